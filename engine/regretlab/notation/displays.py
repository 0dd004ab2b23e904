"""The rows of displayed mathematics in a LaTeX or Markdown document."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from regretlab.errors import InputError
from regretlab.notation.decorations import closing_brace
from regretlab.notation.macros import expanded
from regretlab.notation.spelling import DISPLAYS, MEANS_NOTHING, ROW_BREAK

LONGEST_DOCUMENT = 200_000
_UNSEEN_IN_LATEX = (
    r"\\begin\{(?P<listing>verbatim|comment|lstlisting|minted)\*?}(?s:.*?)(?:\\end\{(?P=listing)|\Z)"
    r"|\\verb\*?(?P<mark>[^\w\s]).*?(?:(?P=mark)|$)|\\iffalse\b(?s:.*?)(?:\\fi\b|\Z)"
    r"|\\end\{document}(?s:.*)|%.*|(?P<kept>\\.)"
)
_UNSEEN_IN_MARKDOWN = (
    r"^ *```+ *math\b(?P<formula>(?s:.*?))(?:^ *```+|\Z)"
    r"|^ *(?P<fence>```|~~~)(?s:.*?)(?:^ *(?P=fence)|\Z)"
    r"|<!--(?s:.*?)(?:-->|\Z)|`[^`\n]*`|^(?: *>)+|(?P<kept>\\.)"
)
_ENVIRONMENTS = rf"(?:{DISPLAYS}|alignat|alignedat|dmath)\*?"
_OPENS = re.compile(rf"\\begin\{{(?P<name>{_ENVIRONMENTS})}}|(?P<bare>\\\[|\$\$)|\\.|\$[^$]+\$")
_WRAPPING = re.compile(
    rf"\\begin\{{align(?:ed)?at\*?}}\{{\d+}}|\\(?:begin|end)\{{{_ENVIRONMENTS}}}(?:\[[tcb]])?"
    r"|(?<!\\)%.*|~(?!\s*(?:N\b|\\mathcal))"
)
_STRUCTURE = re.compile(
    rf"(?P<row>{ROW_BREAK}\*?)|(?P<words>\\(?:short)?intertext\s*\{{)"
    r"|(?P<opens>\\begin\b|\{)|(?P<closes>\\end\b|})|\\."
)
_NOTHING = re.compile(rf"(?:{'|'.join(MEANS_NOTHING)}|[.,])*+")


@dataclass(frozen=True)
class Row:
    line: int
    """Where it starts in the file, from 1."""
    text: str


@dataclass(frozen=True)
class Display:
    prose: str
    """All that stands between it and the display before."""
    rows: tuple[Row, ...]


def displays(document: str, *, markdown: bool = False) -> list[Display]:
    """The last has no rows, and holds the closing prose. Raises InputError."""
    if len(document) > LONGEST_DOCUMENT:
        raise InputError(f"a document may have {LONGEST_DOCUMENT:,} characters")
    unseen = re.compile(_UNSEEN_IN_MARKDOWN if markdown else _UNSEEN_IN_LATEX, re.MULTILINE)
    text = expanded(unseen.sub(_blanked, re.sub(r"\r\n?", "\n", document)))
    shown, place, prose_from, line = [], 0, 0, 1
    while start := _OPENS.search(text, place):
        place = start.end()
        if not (start["name"] or start["bare"]):
            continue
        closing = {r"\[": r"\]", "$$": "$$"}.get(start["bare"], rf"\end{{{start['name']}}}")
        line += text.count("\n", prose_from, place)
        if (end := text.find(closing, place)) < 0:
            raise InputError(f"line {line}: {start[0]} is not closed by {closing}")
        shown.append(Display(text[prose_from : start.start()], (*_rows(text[place:end], line),)))
        line += text.count("\n", place, end)
        place = prose_from = end + len(closing)
    return [*shown, Display(text[prose_from:], ())]


def is_a_document(text: str) -> bool:
    return bool(re.search(r"\\begin\{|(?<!\\)\\\[|\$\$|```", text))


def pasted_lines(text: str) -> list[str]:
    """A block of LaTeX is cut where its rows end, and anything else where its lines do."""
    lines = re.split(r"\r\n?|\n", text)
    if not (is_a_document(text) or (lines[1:] and r"\\" in text)):
        return lines
    try:
        shown = displays(text)
        shown = shown if shown[1:] else displays(f"\\[{text}\n\\]")
    except InputError:
        return lines
    return [*(row.text for display in shown for row in display.rows), ""]


def _blanked(unseen: re.Match[str]) -> str:
    if formula := unseen.groupdict().get("formula"):
        return rf"\[{formula}\]"
    return unseen["kept"] or "\n" * unseen[0].count("\n")


def _rows(body: str, line: int) -> Iterator[Row]:
    body = _WRAPPING.sub(" ", body)
    if (boxed := re.match(r"\s*\\boxed\s*\{", body)) and r"\\" in body:
        end = closing_brace(body, boxed.end() - 1)
        body = "\n" * boxed[0].count("\n") + body[boxed.end() : end] + body[end + 1 :]
    start, depth = 0, 0
    for mark in _STRUCTURE.finditer(body + r"\\"):
        if mark.start() < start:
            continue
        depth += bool(mark["opens"]) - bool(mark["closes"])
        if mark["words"] or (mark["row"] and (depth <= 0 or mark.start() >= len(body))):
            typed, nothing = body[start : mark.end("row") if mark["row"] else mark.start()], ""
            if blank := _NOTHING.match(typed):
                nothing = blank[0]
            if nothing != typed:
                yield Row(line + nothing.count("\n"), " ".join(typed.split()))
            end = closing_brace(body, mark.end() - 1) + 1 if mark["words"] else mark.end()
            line, start = line + body.count("\n", start, end), end
