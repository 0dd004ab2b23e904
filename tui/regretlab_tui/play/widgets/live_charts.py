"""The large part of the game screen: the goal before the first pull, and charts after it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import ParamSpec

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from regretlab.bandit import Debrief, RegretEstimate, View
from regretlab_tui.charts.plot import Plot
from regretlab_tui.palette import Ink
from regretlab_tui.play.plots import arm_rewards, estimated_regret, reward_axes, true_regret
from regretlab_tui.ui.chart import Chart

_Terms = ParamSpec("_Terms")


class ChartKind(Enum):
    TOTAL = auto()
    AVERAGE = auto()
    REWARDS = auto()


class LiveCharts(Horizontal):
    def __init__(self, *, on_mistakes: bool, warm_up: bool) -> None:
        """In the warm-up the rules stay in view, and regret waits for the reveal."""
        super().__init__()
        self._warm_up = warm_up
        self._aim = "lose less to mistakes" if on_mistakes else "win more money"
        self.kinds = list(ChartKind)
        self._goal = Static(id="goal")
        self._charts = [Chart(), Chart(id="second-chart")]
        self._drawn_from: list[object] = [None, None]

    def compose(self) -> ComposeResult:
        yield self._goal
        yield from self._charts

    def show(
        self,
        kind: ChartKind,
        view: View,
        estimated: tuple[View, RegretEstimate] | None,
        truth: Debrief | None,
    ) -> None:
        average, rival = kind is ChartKind.AVERAGE, view.rival.TITLE
        opening = (not view.played or (self._warm_up and not truth)) and kind is self.kinds[0]
        self._goal.display, self._charts[0].display = opening, not opening
        self._charts[1].display = kind is ChartKind.REWARDS and not opening
        if opening:
            self._goal.update(_goal(view, self._aim))
        elif kind is ChartKind.REWARDS:
            axes = reward_axes(view)
            for slot, true_mean in enumerate(truth.means if truth else (None, None)):
                self._draw(slot, arm_rewards, slot + 1, view.arm(slot + 1), axes, true_mean)
        elif truth:
            self._draw(0, true_regret, truth, average=average, live=True)
        elif estimated:
            self._draw(0, estimated_regret, estimated[1], view.horizon, rival, average=average)
        else:
            self._drawn_from[0] = None
            self._charts[0].show(None)

    def _draw(
        self, slot: int, plot: Callable[_Terms, Plot], *args: _Terms.args, **kwargs: _Terms.kwargs
    ) -> None:
        """Only if what it is drawn from has changed, and after the card, which must not wait."""

        def unless_overtaken() -> None:
            if self._drawn_from[slot] is source:
                self._charts[slot].show(plot(*args, **kwargs))

        if self._drawn_from[slot] != (source := (plot, args, kwargs)):
            self._drawn_from[slot] = source
            if plot is estimated_regret:  # it arrives after the card anyway
                unless_overtaken()
            else:
                self.call_after_refresh(unless_overtaken)


def _goal(view: View, aim: str) -> Content:
    if view.opening:
        return Content.assemble(
            "Each arm of a slot machine deals cards around a hidden average, from 0 to 1.\n",
            "Its hill shows where that average may lie, and the dots are its cards.\n",
            ("▲ Your rival, explore-then-commit (ETC), ignores the free cards.\n\n", Ink.RIVAL),
            ("1 or 2 takes one card. Space takes the leader's for as long as it leads.", "bold"),
        )
    about = "" if view.etc_phase else "\n" + "\n".join(view.rival.ABOUT)
    rival = "explore-then-commit (ETC)" if view.etc_phase else view.rival.TITLE
    return Content.assemble(
        "Each arm deals cards around a hidden average between 0 and 1.\n",
        "Its hill shows where that average may lie.\n\n",
        (f"In {view.horizon} rounds, {aim} than ", "bold"),
        (f"▲ {rival}", Ink.RIVAL.bold),
        (about, Ink.MUTED),
    )
