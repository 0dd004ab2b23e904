"""LaTeX that marks a formula up without changing it: a labelled brace or sign, a colour, a gap."""

import re

from regretlab.notation.vocabulary import Malformed

_COMMAND = re.compile(
    r"\\(?:(?P<brace>underbrace|overbrace)|(?P<sign>overset|underset|stackrel)|(?P<ink>textcolor|cancelto)"
    r"|(?P<struck>[bx]?cancel)|(?P<blank>[hv]?phantom|hspace\*?|color)|(?P<plain>mathrel|mathbin|mathop|ensuremath|smash))"
    r"(?![A-Za-z])"
)
_LABELLED_ARROW = re.compile(
    r"\\xrightarrow\s*(?:\[([^][]+)]\s*\{}|(?:\[])?\{([^{}]+)})(.*?)[.,\s]*(\\q?quad.*|\\\\.*|$)"
)
_ONE_TOKEN = re.compile(r"\s*(\\text\s*(?=\{)|\\[A-Za-z]+|[^\s{}]|(?=\{))")
_A_SIGN = re.compile(r"\s*(?:[=<>]|\\(?:[lg]eq?|approx|sim|to|iff|implies|\w+arrow))\s*")
_AN_OPERATOR = re.compile(r"\s*\\(?:sup|inf|max|min|lim|mathbb\s*\{?[EP]}?)\s*")


def closing_brace(text: str, opening: int) -> int:
    """Its place, or the end of the text if there is none."""
    depth = 0
    for brace in re.compile(r"\\.|[{}]").finditer(text, opening):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return brace.start()
    return len(text)


def argument(text: str) -> tuple[str, str]:
    """What a command at the start of this text would take, and what is left."""
    if not (token := _ONE_TOKEN.match(text)):
        raise Malformed("a command lacks its argument")
    if token[1] and not token[1].startswith(r"\text"):
        return token[1], text[token.end() :]
    if (end := closing_brace(text, token.end())) == len(text):
        raise Malformed("a bracket is not closed")
    return text[: end + 1] if token[1] else text[token.end() + 1 : end], text[end + 1 :]


def undecorated(text: str) -> tuple[str, list[str]]:
    """The formula alone, and the labels that it carried."""
    labels: list[str] = []
    text = _LABELLED_ARROW.sub(lambda m: rf" \to {m[3]} \text{{ as }} {m[1] or m[2]} {m[4]}", text)
    while command := _COMMAND.search(text):
        kept, rest = argument(text[command.end() :])
        if command["struck"]:
            kept = f"{{{kept}}}"
        elif command["brace"]:
            kept = f"{{{kept}}}"
            if script := re.match(r"\s*_" if "under" in command[0] else r"\s*\^", rest):
                label, rest = argument(rest[script.end() :])
                labels.append(label if r"\text" in label else f"${label}$")
        elif command["sign"]:
            label, (kept, rest) = kept, argument(rest)
            if "under" in command[0] and _AN_OPERATOR.fullmatch(kept):
                kept += f"_{{{label}}}"
            elif _A_SIGN.fullmatch(kept) and not re.fullmatch(r"\W*(?:text\W*)?[dD?]\W*", label):
                labels.append(label)
            else:
                raise Malformed(f"{command[0]} may only label a sign with its reason")
        elif command["ink"]:
            kept, rest = argument(rest)
            kept = kept if _A_SIGN.match(kept) or kept.strip()[:1] in "+-" else f"{{{kept}}}"
        text = f"{text[: command.start()]} {'' if command['blank'] else kept} {rest}"
    return text, labels
