"""Saving the charts in view as figures."""

import re
from collections.abc import Sequence
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from regretlab import InputError
from regretlab_tui.charts.figure import FORMATS, check_installed, figure_file
from regretlab_tui.charts.plot import Plot
from regretlab_tui.ui.menu import Menu, menu_row
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.tab_row import digit_keys
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.ui.workers import Latest

_USES = ("for the web, and to edit", "for LaTeX", "for slides")


def offer_figures(page: Page) -> None:
    shown = (widget for widget in page.query("Painted") if widget.region.area)
    if not (plots := [plot for widget in shown if (plot := getattr(widget, "plot", None))]):
        page.warn("There is no chart here to save.")
        return
    try:
        check_installed()
        page.app.push_screen(FigureScreen(plots))
    except InputError as error:
        page.warn(str(error), "Not saved")


class FigureScreen(Page):
    TOPIC = "ui/figure"
    DEFAULT_CLASSES = "column"
    BINDINGS = [Binding("enter", "open", "Save"), *digit_keys(len(FORMATS))]

    def __init__(self, plots: Sequence[Plot]) -> None:
        super().__init__()
        self._plots, self._menu = plots, Menu()
        self._drawer = Latest(self, _drawn, self._write)

    def compose_page(self) -> ComposeResult:
        titles = "\n".join(f"  {plot.title}" for plot in self._plots)
        place = "To download" if self.app.is_web else "In the current folder"
        about = Static(f"{place}, a file for:\n{titles}", id="about", markup=False)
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
