"""The statistician's seat: a rule, and its risk curve."""

from collections.abc import Sequence

from textual.binding import Binding

from regretlab.dials import Family
from regretlab.estimation import Problem, average_risk, risks
from regretlab.estimation.duel.readings import RuleReading, Window, read_rule
from regretlab.estimation.rules import Median
from regretlab.figures import figure
from regretlab_tui.charts.plot import Plot
from regretlab_tui.palette import Ink
from regretlab_tui.plots import duel as plots
from regretlab_tui.widgets.duel.desk import Desk
from regretlab_tui.widgets.painted import Row
from regretlab_tui.words import duel as duel_words


class RuleDesk(Desk[RuleReading]):
    """It tells the average under a prior, the risk at one μ, the maximum, or the peak in view."""

    BINDINGS = [Binding("b", "toggle_split", "Bias")]

    def __init__(
        self,
        problem: Problem,
        families: Sequence[Family],
        *,
        window: Window | None = None,
        friendly_mean: float | None = None,
        reveal: bool = False,
        split: bool = False,
    ) -> None:
        super().__init__(problem, families)
        self.window, self.friendly_mean, self._reveal = window, friendly_mean, reveal
        self.prior: str | None = None
        self._split = split
        self.kept: list[RuleReading | None] = []

    def action_toggle_split(self) -> None:
        self._split = not self._split
        self.redraw()

    def read(self, spec: str, problem: Problem) -> RuleReading:
        return read_rule(spec, problem, self.window, with_worst=self._reveal)

    def graph(self, reading: RuleReading) -> Plot | None:
        return plots.rule_graph(reading, Ink.YOU, "you")

    def describe(self, reading: RuleReading) -> tuple[Plot, Row]:
        label = "median" if isinstance(reading.rule, Median) else "you"
        plot = plots.risk_curve(reading, label=label, split=self._split, kept=self.kept)
        if self.prior:
            average = average_risk(self.controls.spec, reading.problem, self.prior)
            sentence = _sentence("Your average risk is", figure(average), "under this prior")
            return plots.averaged(plot, self.prior, average), sentence
        if (mean := self.friendly_mean) is not None:
            return plots.at_mean(plot, mean), _at(reading, mean)
        return plot, _maximum(reading) if self._reveal else _in_view(reading)


def _sentence(opening: str, value: str, rest: str) -> Row:
    return [(f"{opening} ", Ink.MUTED), (value, Ink.YOU.bold), (f" {rest}.", Ink.MUTED)]


def _at(reading: RuleReading, mean: float) -> Row:
    bias, variance, risk = reading.split_at(mean)
    parts = f"= bias² {figure(bias**2)} + variance {figure(variance)}"
    baseline = float(risks.risk("mean", reading.problem, mean).risk)
    return _sentence("Your risk there is", figure(risk), f"{parts}; x̄ has {figure(baseline)}")


def _maximum(reading: RuleReading) -> Row:
    worst = reading.worst
    where = duel_words.where(worst)
    return _sentence("Maximum risk", duel_words.maximum(worst), where)


def _in_view(reading: RuleReading) -> Row:
    mean, peak = reading.peak_in_view
    if shapes := reading.by_shape:
        where = "for every shape" if len(set(shapes.values())) == 1 else "for the worst shape here"
    else:
        where = "all across" if reading.all_but_flat else f"near μ = {figure(mean, 2)}"
    baseline = figure(float(reading.baseline.max()))
    return _sentence("Your highest risk in view is", figure(peak), f"{where}; x̄ has {baseline}")
