"""The workshop's sliders, and the chart that follows them."""

from textual.containers import Vertical

from regretlab.bandit.theory.lead import LEAD_HORIZON
from regretlab.bandit.theory.workshop import EtcAtGap, LeadRival, lead_rival
from regretlab_tui.charts.plot import Plot
from regretlab_tui.palette import MARKERS, Ink, Row, marked
from regretlab_tui.ui.chart import ROOM_FOR_TWO, ChartPair
from regretlab_tui.ui.controls import Controls
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.workers import Latest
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
        self._view, setting = name, self.setting
        shown = [name, VIEWS[name].companion] if self.size.width >= ROOM_FOR_TWO else [name]
        charts = list(map(self._plot, shown))
        self._charts.show(*(charts if self._name_best else map(plots.without_best, charts)))
        count = max(VIEWS[each].best_marked for each in shown) if self._name_best else 0
        legend = [_best_named(setting)[:count]] if count else []
        self._legend.show(*([_best_named(setting, named=False)[:count]] if count else []))
        self._caption.show(*legend, *self._said_of(name))

    def _plot(self, view: str) -> Plot:
        return VIEWS[view].plot(self.setting)

    def _said_of(self, view: str) -> list[Row]:
        return [[(VIEWS[view].sentence(self.setting), Ink.TEXT)]]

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


class RivalledExplorer(EtcExplorer):
    """Its chart by gap also shows the best lead rule, which is worked out in the background."""

    def __init__(self, setting: EtcAtGap) -> None:
        super().__init__(setting)
        self._found: LeadRival | None = None
        self._finder = Latest(self, lead_rival, self._show_rival)

    @property
    def _rival(self) -> LeadRival | None:
        etc, rule = self.setting.etc, self._found and self._found.rule
        suits = rule and (rule.horizon, rule.sigma) == (etc.horizon, etc.sigma)
        return self._found if suits else None

    def _show_rival(self, rival: LeadRival) -> None:
        self._found = rival
        if self._rival:
            self.show_view(self._view)

    def _plot(self, view: str) -> Plot:
        plot, etc = super()._plot(view), self.setting.etc
        if view != "gaps" or etc.horizon > LEAD_HORIZON.high:
            return plot
        if self._rival:
            return plots.beside_lead(plot, self._rival)
        self._finder.ask(etc.horizon, etc.sigma)
        return plot

    def _said_of(self, view: str) -> list[Row]:
        rows = super()._said_of(view)
        if view == "gaps":
            said = words.rival(self.setting.etc, self._rival.rule if self._rival else None)
            rows.append([(marked(said, Ink.SAND), Ink.SAND)])
        return rows


def _best_named(setting: EtcAtGap, *, named: bool = True) -> Row:
    best = zip(setting.best_three, words.BEST_NAMES, plots.BEST_INKS, strict=True)
    labels = ((f"{n:,} {name}" if named else f"N = {n:,}", ink) for n, name, ink in best)
    return [(f"{MARKERS[ink]} {label}   ", ink) for label, ink in labels]
