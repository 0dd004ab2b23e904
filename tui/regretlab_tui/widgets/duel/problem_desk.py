"""A choice of problem, and its minimax rule."""

from regretlab.estimation import Problem
from regretlab.estimation.duel.sandbox import ProblemReading, read_problem
from regretlab.figures import figure
from regretlab_tui.charts.plot import Guide, Plot
from regretlab_tui.palette import Ink
from regretlab_tui.plots import duel as plots
from regretlab_tui.widgets.duel.desk import Desk
from regretlab_tui.widgets.painted import Row


class ProblemDesk(Desk[ProblemReading]):
    def is_quick(self) -> bool:
        return False

    def read(self, spec: str, problem: Problem) -> ProblemReading:
        return read_problem(spec)

    def graph(self, reading: ProblemReading) -> Plot | None:
        return plots.rule_graph(reading.best, Ink.RIVAL, "best rule")

    def describe(self, reading: ProblemReading) -> tuple[Plot, Row]:
        bounds = reading.bounds
        plot = plots.risk_curve(reading.best, ink=Ink.RIVAL, label="best rule")
        value = " to ".join(dict.fromkeys(map(figure, (bounds.floor, bounds.ceiling))))
        return plots.with_layers(plot, Guide(Ink.GAIN, y=bounds.floor, label="floor")), [
            ("The minimax risk is ", Ink.MUTED),
            (value, Ink.TEXT.bold),
            (f". The floor comes from {bounds.floor_from}, ", Ink.MUTED),
            (f"and the ceiling from {bounds.ceiling_from}.", Ink.MUTED),
        ]
