"""The large part of the game screen: the goal before the first pull, and charts after it."""

from enum import Enum, auto

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from regretlab.bandit import Debrief, Estimate, View
from regretlab.bandit.curve import Curve
from regretlab_tui.palette import Ink
from regretlab_tui.phrases import fixed, times
from regretlab_tui.plots.bandit import arm_rewards, estimated_regret, true_regret
from regretlab_tui.widgets.chart import Chart


class ChartKind(Enum):
    TOTAL = auto()
    AVERAGE = auto()
    REWARDS = auto()


class LiveCharts(Horizontal):
    def __init__(self) -> None:
        super().__init__()
        self.caption = Content()
        """One sentence on what is shown."""
        self._goal = Static(id="goal")
        self._first, self._second = Chart(), Chart(id="second-chart")
        self._estimate_drawn: object = None

    def compose(self) -> ComposeResult:
        yield from (self._goal, self._first, self._second)

    def show(
        self, kind: ChartKind, view: View, estimate: Estimate | None, truth: Debrief | None
    ) -> None:
        average = kind is ChartKind.AVERAGE
        opening = not view.played and kind is ChartKind.TOTAL
        self._goal.display, self._first.display = opening, not opening
        self._second.display = kind is ChartKind.REWARDS
        drawn, self._estimate_drawn = self._estimate_drawn, None
        if opening:
            self._goal.update(_goal(view))
            self.caption = Content("Press 1 or 2 to pull an arm.")
        elif kind is ChartKind.REWARDS:
            for number, chart in enumerate((self._first, self._second), 1):
                chart.show(arm_rewards(view, number, truth.means[number - 1] if truth else None))
            self.caption = Content("The true mean is probably in the band; more pulls narrow it.")
        elif truth:
            self._first.show(true_regret(truth, average=average))
            self.caption = _cost(truth.you.pseudo_regret, truth.rival.pseudo_regret, average)
        elif estimate:
            self._estimate_drawn = (estimate, kind)
            if drawn != self._estimate_drawn:
                self._first.show(estimated_regret(estimate, view.horizon, average=average))
                self.caption = _cost(estimate.you, estimate.rival, average)


def _goal(view: View) -> Content:
    return Content.assemble(
        "Each arm pays a noisy reward around a hidden mean between 0 and 1.\n\n",
        (f"Find the better arm and earn more in {view.horizon} rounds than ", "bold"),
        ("▲ ETC", Ink.RIVAL.bold),
        f",\nwhich tries each arm {times(view.explore)} and then sticks with one for good.",
    )


def _cost(you: Curve, rival: Curve, average: bool) -> Content:
    if not you.rounds[-1]:
        return Content("Regret starts with the first pull.")
    yours, its = (
        fixed((curve.per_round() if average else curve).values[-1], 3 if average else 2)
        for curve in (you, rival)
    )
    about = "" if you.low is None else "about "
    return Content.assemble(
        f"Pulling the worse arm has cost you {about}",
        (yours, Ink.YOU.bold),
        f" and ETC {about}",
        (its, Ink.RIVAL.bold),
        " a round." if average else " so far.",
    )
