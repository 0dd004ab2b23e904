"""The --figure flag."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Option

from regretlab.errors import InputError, located, quoted
from regretlab_tui.charts.figure import FORMATS, check_installed, figure_file
from regretlab_tui.charts.plot import Plot
from regretlab_tui.commands.out_file import ResultFile

Figure = Annotated[
    Path | None, Option("--figure", metavar="FILE", help="Write the chart as .svg, .pdf or .png.")
]


def names_a_figure(path: Path) -> bool:
    return path.suffix[1:].lower() in FORMATS


class FigureFile:
    def __init__(self, path: Path | None, *others: Path | None) -> None:
        """Checked now, so that no long work is done in vain. `others` are the command's files."""
        self._kind, self._file = path.suffix[1:].lower() if path else "", None
        if path:
            with located("--figure"):
                if not names_a_figure(path):
                    raise InputError(f"{quoted(path.name)} must end in .svg, .pdf or .png")
                if path.resolve() in (other.resolve() for other in others if other):
                    raise InputError(f"{path} is named twice; choose another name")
                check_installed()
            self._file = ResultFile("--figure", path)

    def write(self, plot: Callable[[], Plot]) -> None:
        if self._file:
            self._file.write(figure_file(plot(), self._kind))
