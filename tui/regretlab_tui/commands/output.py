"""What headless commands print: JSON, tables and charts."""

import json
import math
import shutil
import textwrap
from collections.abc import Mapping, Sequence

from rich.cells import cell_len, set_cell_size

from regretlab_tui.charts.in_words import in_words
from regretlab_tui.charts.plot import Plot
from regretlab_tui.commands.fullscreen import PLAIN
from regretlab_tui.palette import PRINTED
from regretlab_tui.ui.phrases import aligned

_WIDEST = 100
_CHART_HEIGHT = 14


def _width() -> int:
    return min(shutil.get_terminal_size().columns, _WIDEST)


def print_json(fields: Mapping[str, object]) -> None:
    spelled = {key: "inf" if value == math.inf else value for key, value in fields.items()}
    print(json.dumps(spelled, allow_nan=False))


def print_wrapped(text: str) -> None:
    for paragraph in text.split("\n"):
        print(textwrap.fill(paragraph, _width()))


def print_table(rows: Sequence[Sequence[str]]) -> None:
    print("\n".join(aligned(rows)))


def print_facts(rows: Sequence[tuple[str, str]]) -> None:
    """Labels, each with a figure and perhaps some words after it."""
    indent = max(cell_len(label) for label, _ in rows) + 3
    for label, text in rows:
        first = set_cell_size(label, indent)
        print(textwrap.fill(text, _width(), initial_indent=first, subsequent_indent=" " * indent))


def print_chart(plot: Plot) -> None:
    if PLAIN.get():
        return print("", *in_words(plot), "", sep="\n")
    # Imported late: JSON output needs none of these.
    from rich.console import Console
    from rich.segment import SegmentLines

    from regretlab_tui.charts.render import render

    console = Console()
    plain = console.no_color or console.color_system is None
    true_colour = console.color_system == "truecolor"
    rows = render(plot, _width(), _CHART_HEIGHT, PRINTED, monochrome=plain, true_colour=true_colour)
    return console.print(SegmentLines([[], *rows, []], new_lines=True))
