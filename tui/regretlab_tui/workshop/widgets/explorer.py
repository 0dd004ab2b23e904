"""The workshop's sliders, and the chart that follows them."""

from textual.containers import Vertical

from regretlab.bandit.theory.workshop import EtcAtGap
from regretlab_tui.palette import MARKERS, Ink, Row
from regretlab_tui.ui.chart import ROOM_FOR_TWO, ChartPair
from regretlab_tui.ui.controls import Controls
from regretlab_tui.ui.painted import Caption
from regretlab_tui.workshop import plots, words
from regretlab_tui.workshop.views import VIEWS


class EtcExplorer(Vertical):
    def __init__(self, setting: EtcAtGap, view: str = "costs", *, name_best: bool = True) -> None:
        self.setting, self._view, self._name_best = setting, view, name_best
        self.controls = Controls([setting.family], self._moved)
        self._charts, self._caption = ChartPair(), Caption(classes="caption")
        self._legend = Caption(classes="legend")
        """For a lab that hides the caption, since the markers' names would give its answer."""
        super().__init__(self.controls, self._charts, self._caption, self._legend)

    def on_resize(self) -> None:
        self.show_view(self._view)

    def show_view(self, name: str) -> None:
        self._view, view, setting = name, VIEWS[name], self.setting
        shown = [view, VIEWS[view.companion]] if self.size.width >= ROOM_FOR_TWO else [view]
        charts = [each.plot(setting) for each in shown]
        self._charts.show(*(charts if self._name_best else map(plots.without_best, charts)))
        marked = max(each.best_marked for each in shown) if self._name_best else 0
        legend = [_best_named(setting)[:marked]] if marked else []
        self._legend.show(*([_best_named(setting, named=False)[:marked]] if marked else []))
        self._caption.show(*legend, [(view.sentence(setting), Ink.TEXT)])

    def next_best(self) -> None:
        """Move N to the next of the three best."""
        best, now = sorted(self.setting.best_three), self.setting.etc.explore
        self.show_setting(self.setting.exploring(next((n for n in best if n > now), best[0])))

    def _moved(self) -> None:
        self.show_setting(self.controls.selection.made)

    def show_setting(self, setting: EtcAtGap) -> None:
        self.setting = setting
        self.controls.offer(setting.family)
        self.show_view(self._view)


def _best_named(setting: EtcAtGap, *, named: bool = True) -> Row:
    best = zip(setting.best_three, words.BEST_NAMES, plots.BEST_INKS, strict=True)
    labels = ((f"{n:,} {name}" if named else f"N = {n:,}", ink) for n, name, ink in best)
    return [(f"{MARKERS[ink]} {label}   ", ink) for label, ink in labels]
