"""Controls for a rule, a prior or a problem, and the charts and the gauge that follow them."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from textual.binding import Binding
from textual.containers import Vertical
from textual.message import Message

from regretlab.duel.sandbox import SolvedProblem, solve_problem
from regretlab.estimation import Problem, curves
from regretlab.estimation.bounds import Gauge
from regretlab.estimation.curves import BayesReply, RiskCurve, Window
from regretlab.estimation.estimators import Estimator
from regretlab.estimation.rules import Median
from regretlab.notation.printing import figure
from regretlab.priors import Prior
from regretlab.sliders import Family, Selection
from regretlab_tui.charts.plot import Guide, Plot
from regretlab_tui.duel import captions, plots, words
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.chart import ROOM_FOR_TWO, ChartPair
from regretlab_tui.ui.controls import Controls
from regretlab_tui.ui.painted import Caption, Showing, length
from regretlab_tui.ui.phrases import figure_below, share
from regretlab_tui.ui.workers import Latest

_Made = TypeVar("_Made")
_Result = TypeVar("_Result")


class Explorer(Vertical, Generic[_Made, _Result]):
    BINDINGS = [Binding("v", "toggle_graph", "Graph")]

    class Changed(Message):
        """The result has changed."""

    def __init__(
        self,
        problem: Problem,
        families: Sequence[Family[_Made]],
        start: Selection[_Made] | None = None,
    ) -> None:
        self.controls = Controls(families, self._ask, start)
        self._charts, self._caption = ChartPair(), Caption(classes="caption")
        super().__init__(self.controls, self._charts, self._caption)
        self.problem = problem
        self.result: _Result | None = None
        """None while the choice is refused."""
        self._graph: bool | None = None
        self._computer = Latest(self, self.compute, self._show, self._refuse)

    def compute(self, chosen: Selection[_Made], problem: Problem) -> _Result:
        """May run in another thread."""
        raise NotImplementedError

    def describe(self, result: _Result) -> tuple[Plot, Plot | None, Row]:
        """A chart of risk, the graph of the rule, and a caption."""
        raise NotImplementedError

    def _ask(self) -> None:
        quick = curves.is_quick(selection := self.controls.selection, self.problem)
        (self._computer.ask_quickly if quick else self._computer.ask)(selection, self.problem)

    @property
    def refused(self) -> bool:
        return self.result is None and not self._computer.busy

    def set_problem(self, problem: Problem) -> None:
        self.problem = problem
        self._ask()

    def pose(self, chosen: _Made, problem: Problem) -> None:
        """Show a choice that is made elsewhere."""
        self.controls.offer(Family(lambda: chosen))
        self.set_problem(problem)

    def action_toggle_graph(self) -> None:
        self._graph = not self._graph_shown
        self.redraw()

    @property
    def _graph_shown(self) -> bool:
        return self.size.width >= ROOM_FOR_TWO if self._graph is None else self._graph

    def redraw(self) -> None:
        if self.result is not None:
            risks, graph, caption = self.describe(self.result)
            self._charts.show(risks, graph)
            self._caption.show(caption)

    def graph_of(self, curve: RiskCurve, ink: Ink, label: str) -> Plot | None:
        return plots.rule_graph(curve.graph, ink, label) if self._graph_shown else None

    on_mount, on_resize = _ask, redraw

    def _show(self, result: _Result) -> None:
        self.result = result
        self.redraw()
        self.post_message(self.Changed())

    def _refuse(self, why: str) -> None:
        self.result = None
        self._charts.show(None)
        self._caption.show([(f"✗ {why}", Ink.LOSS)])
        self.post_message(self.Changed())


class RuleExplorer(Explorer[Estimator, RiskCurve]):
    """With `reveal` it tells the maximum, and otherwise only the peak in view."""

    BINDINGS = [Binding("b", "toggle_split", "Bias")]

    def __init__(
        self,
        problem: Problem,
        families: Sequence[Family[Estimator]],
        start: Selection[Estimator] | None = None,
        *,
        reveal: bool = False,
        split: bool = False,
    ) -> None:
        super().__init__(problem, families, start)
        self._reveal, self._split = reveal, split
        self.window: Window | None = None
        self.friendly_mean: float | None = None
        self.prior: Prior | None = None
        self.kept: list[RiskCurve | None] = []

    def action_toggle_split(self) -> None:
        self._split = not self._split
        self.redraw()

    def compute(self, chosen: Selection[Estimator], problem: Problem) -> RiskCurve:
        return curves.risk_curve(chosen.made, problem, self.window, with_worst=self._reveal)

    def describe(self, curve: RiskCurve) -> tuple[Plot, Plot | None, Row]:
        label = "median" if isinstance(curve.rule, Median) else "you"
        plot = plots.risk_plot(curve, label=label, split=self._split, kept=self.kept)
        plot, row = captions.captioned(curve, plot, self.prior, self.friendly_mean, self._reveal)
        return plot, self.graph_of(curve, Ink.YOU, "you"), row


class PriorExplorer(Explorer[Prior, BayesReply]):
    def compute(self, chosen: Selection[Prior], problem: Problem) -> BayesReply:
        return curves.bayes_reply(chosen.made, problem)

    def describe(self, result: BayesReply) -> tuple[Plot, Plot | None, Row]:
        graph = self.graph_of(result.reply, Ink.RIVAL, "reply")
        return plots.reply_risk(result), graph, captions.reply(result)


class ProblemExplorer(Explorer[Problem, SolvedProblem]):
    def compute(self, chosen: Selection[Problem], problem: Problem) -> SolvedProblem:
        return solve_problem(chosen.made)

    def describe(self, result: SolvedProblem) -> tuple[Plot, Plot | None, Row]:
        bounds, graph = result.bounds, self.graph_of(result.best, Ink.RIVAL, "best rule")
        plot = plots.risk_plot(result.best, ink=Ink.RIVAL, label="best rule")
        plot = plots.with_layers(plot, Guide(Ink.GAIN, y=bounds.floor, label="floor"))
        value = " to ".join(dict.fromkeys(map(figure, (bounds.floor, bounds.ceiling))))
        caption: Row = [("The minimax risk is ", Ink.MUTED), (value, Ink.TEXT.bold)]
        caption.append((f". The floor comes from {bounds.floor_from}, ", Ink.MUTED))
        return plot, graph, [*caption, (f"and the ceiling from {bounds.ceiling_from}.", Ink.MUTED)]


class GaugeBar(Showing[Gauge]):
    """Floor ÷ ceiling as a bar."""

    def __init__(self, floor_name: str = "Floor") -> None:
        super().__init__()
        self._floor_name = floor_name

    def rows(self, gauge: Gauge, width: int, height: int) -> list[Row]:
        floor = "none" if gauge.floor is None else figure_below(gauge.floor)
        ceiling = "none" if gauge.ceiling is None else words.maximum(gauge.ceiling)
        left: Row = [(f"{self._floor_name} {floor:<8} ", Ink.GAIN.bold)]
        right: Row = [(f" Ceiling {ceiling:<8}", Ink.LOSS.bold)]
        if gauge.share is None:
            why = _why_unproved(gauge).center(width - length(left + right))
            return [[*left, (why, Ink.MUTED), *right]]
        right.append((f" {share(gauge.share):>5} proved", Ink.TEXT.bold))
        span = max(width - length(left + right), 0)
        filled = int(gauge.share * span)
        return [[*left, ("█" * filled, Ink.GAIN), ("░" * (span - filled), Ink.FAINT), *right]]


def _why_unproved(gauge: Gauge) -> str:
    if gauge.floor is None:
        return "the prior must lie in the domain"
    return "the rule is refused" if gauge.ceiling is None else "a search is no proof"
