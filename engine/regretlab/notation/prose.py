"""An author's text: paragraphs, indented lines that stand as they are, and **bold**."""

import re
import textwrap

from regretlab.errors import printable


def blocks(text: str) -> list[tuple[str, bool]]:
    """Each paragraph on one line, and whether it is a displayed formula."""
    found: list[tuple[str, bool]] = []
    joining = False
    for line in textwrap.dedent(text).splitlines():
        words, displayed = " ".join(line.split()), line[:1].isspace()
        if words and joining and not displayed:
            found[-1] = (f"{found[-1][0]} {words}", False)
        elif words:
            found.append((words, displayed))
        joining = bool(words) and not displayed
    return found


def pieces(block: str) -> list[tuple[str, bool]]:
    """Each run of text, and whether it is bold. The ** of a power, as in c**2, opens nothing."""
    parts = re.split(r"(?<![\w)])\*\*(\S(?:.*?\S)??)\*\*", block)
    return [(part, bool(index % 2)) for index, part in enumerate(parts) if part]


def as_markdown(text: str) -> str:
    """On one line, with nothing that can turn into markup."""
    escaped = re.sub(r"[\\`*_<\[&~$]|^[#>+=-]", r"\\\g<0>", _one_line(text))
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", escaped)


def markdown_line(text: str) -> str:
    """Bold stays bold, and nothing else can turn into markup."""
    runs = pieces(_one_line(text))
    escaped = ((_padded(run), bold) for run, bold in runs)
    return "".join(f"**{run}**" if bold else run for run, bold in escaped)


def _padded(run: str) -> str:
    return run.replace(run.strip(), as_markdown(run)) if run.strip() else run


def markdown_code(text: str) -> str:
    return f"`{_one_line(text).replace('`', 'ˋ')}`"


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))
