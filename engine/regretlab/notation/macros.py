"""A document's own commands, written out. Every line keeps its number."""

import re
from dataclasses import dataclass

from regretlab.errors import InputError
from regretlab.notation.decorations import closing_brace

MOST_NESTED, MOST_WRITTEN_OUT = 10, 200_000
_COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)")
_NAME = r"\s*(?:\{\s*(?P<braced>\\[A-Za-z]+)\s*}|(?P<bare>\\[A-Za-z]+))\s*"
_NEW = re.compile(rf"\*?{_NAME}(?:\[(?P<count>\d)]\s*(?:\[(?P<usual>[^][]*)]\s*)?)?(?=[{{\\])")
_DEF = re.compile(rf"{_NAME}(?P<marks>(?:#\d)*)\s*(?=\{{)")
_DEFINERS = dict.fromkeys((r"\newcommand", r"\renewcommand", r"\providecommand"), _NEW)
_DEFINERS |= {r"\DeclareMathOperator": _NEW, r"\DeclarePairedDelimiter": _NEW, r"\def": _DEF}
_TOKEN = re.compile(r"\s*(\\[A-Za-z]+|\\?[^\s}])")
_WANTS_AN_ARGUMENT = re.compile(r"(?:[_^]|\\sqrt|\\[dt]?frac\s*(?:\{[^{}]*}|\w|\\\w+)?)\s*$")
_OPTION = re.compile(r"[ \t]*\[([^][]*)]")


@dataclass(frozen=True)
class _Macro:
    body: str
    count: int = 0
    usual: str | None = None
    """The value of its first argument, if that may be left out."""


def expanded(text: str) -> str:
    """Raises InputError, with the line, past a limit."""
    return _Expander().of(text, depth=0)


class _Expander:
    def __init__(self) -> None:
        self._macros: dict[str, _Macro] = {}
        self._written, self._line = 0, 1

    def of(self, text: str, depth: int) -> str:
        done, place = list[str](), 0
        while command := _COMMAND.search(text, place):
            self._line += 0 if depth else text.count("\n", place, command.start())
            word, end, made = command[0], command.end(), command[0]
            if word in _DEFINERS and (start := _DEFINERS[word].match(text, end)):
                made, end = "", self._define(word, start, text)
            elif word in self._macros:
                body, end = self._applied(word, text, end, depth)
                made = f" {self.of(body, depth + 1).strip()} "
            breaks = text.count("\n", command.start(), end)
            self._line += 0 if depth else breaks
            before = text[place : command.start()]
            recent = "".join([*done[-6:], before])[-80:] if word in self._macros else ""
            is_an_argument = _WANTS_AN_ARGUMENT.search(recent)
            done += [before, f"{{{made.strip()}}}" if is_an_argument else made, "\n" * breaks]
            place = end
        return "".join([*done, text[place:]])

    def _define(self, definer: str, start: re.Match[str], text: str) -> int:
        given = start.groupdict()
        body, end = self._argument(text, start.end())
        count = int(given.get("count") or 0) or (given.get("marks") or "").count("#")
        if definer == r"\DeclareMathOperator":
            body = rf"\operatorname{{{body}}}" if body.isalpha() else body
        elif definer == r"\DeclarePairedDelimiter":
            closing, end = self._argument(text, end)
            body, count = f"{body} #1 {closing}", 1
        self._macros[start["braced"] or start["bare"]] = _Macro(body, count, given.get("usual"))
        return end

    def _applied(self, word: str, text: str, end: int, depth: int) -> tuple[str, int]:
        macro, arguments = self._macros[word], []
        end += bool(macro.count and text.startswith("*", end))
        if macro.usual is not None:
            option = _OPTION.match(text, end)
            arguments, end = [option[1] if option else macro.usual], option.end() if option else end
        while len(arguments) < macro.count:
            argument, end = self._argument(text, end)
            arguments.append(argument)
        longest = max(map(len, arguments), default=0)
        self._written += 1 + len(macro.body) + longest * macro.body.count("#")
        if depth == MOST_NESTED or self._written > MOST_WRITTEN_OUT:
            limit = f"{MOST_NESTED} deep, and to {MOST_WRITTEN_OUT:,} characters in all"
            raise InputError(f"line {self._line}: {word} is too large; commands expand {limit}")
        values = {f"#{number}": value for number, value in enumerate(arguments, 1)}
        return re.sub(r"#\d", lambda mark: values.get(mark[0], mark[0]), macro.body), end

    def _argument(self, text: str, place: int) -> tuple[str, int]:
        token = _TOKEN.match(text, place)
        if token and token[1] != "{":
            return token[1], token.end()
        if not token or (end := closing_brace(text, token.start(1))) == len(text):
            raise InputError(f"line {self._line}: a command lacks its argument, or a }}")
        return " ".join(text[token.end() : end].split()), end + 1
