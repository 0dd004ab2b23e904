"""Saving the charts in view as figures."""

import re
from collections.abc import Sequence
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from regretlab_tui.charts.figure import FORMATS, figure_file
from regretlab_tui.charts.plot import Plot
from regretlab_tui.ui.menu import Menu, menu_row
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.ui.workers import Latest

_USES = ("for the web, and to edit", "for LaTeX", "for slides")


class FigureScreen(Page):
    TOPIC = "ui/figure"
    DEFAULT_CLASSES = "column"
    BINDINGS = [
        Binding("enter", "open", "Save"),
        *(Binding(str(index + 1), f"open({index})", show=False) for index in range(len(FORMATS))),
    ]

    def __init__(self, plots: Sequence[Plot]) -> None:
        super().__init__()
        self._plots, self._menu = plots, Menu()
        self._drawer = Latest(self, _drawn, self._write)

    def compose_page(self) -> ComposeResult:
        titles = "\n".join(f"  {plot.title}" for plot in self._plots)
        about = Static(f"In the current folder, a file for:\n{titles}", id="about", markup=False)
        yield from (TitleBar("Save as a figure"), self._menu, about)

    def on_mount(self) -> None:
        rows = enumerate(zip(FORMATS, _USES, strict=True), 1)
        self._menu.fill((menu_row(str(n), f"{kind.upper():<6}", use) for n, (kind, use) in rows), 0)

    def action_open(self, index: int | None = None) -> None:
        if self.is_active:
            kind = FORMATS[self._menu.highlighted or 0 if index is None else index]
            self._drawer.ask(self._plots, kind)

    def _write(self, files: list[tuple[Path, bytes]]) -> None:
        for path, content in files:
            self.export(path, content)
        self.action_back()


def _drawn(plots: Sequence[Plot], kind: str) -> list[tuple[Path, bytes]]:
    titles = (plot.title.lower().replace("%", "share").replace("'s", "") for plot in plots)
    stems = ("-".join(re.findall("[a-z]+", title.partition(":")[0])) or "chart" for title in titles)
    return [
        (Path(f"{stem}.{kind}"), figure_file(plot, kind))
        for stem, plot in zip(stems, plots, strict=True)
    ]
