"""The prior's seat: a prior, and the risk of the best reply to it."""

from regretlab.estimation import Problem
from regretlab.estimation.duel.readings import PriorReading, read_prior
from regretlab_tui.charts.plot import Plot
from regretlab_tui.palette import Ink
from regretlab_tui.phrases import figure_below
from regretlab_tui.plots import duel as plots
from regretlab_tui.widgets.duel.desk import Desk
from regretlab_tui.widgets.painted import Row
from regretlab_tui.words import duel as duel_words


class PriorDesk(Desk[PriorReading]):
    def read(self, spec: str, problem: Problem) -> PriorReading:
        return read_prior(spec, problem)

    def graph(self, reading: PriorReading) -> Plot | None:
        return plots.rule_graph(reading.reply, Ink.RIVAL, "reply")

    def describe(self, reading: PriorReading) -> tuple[Plot, Row]:
        return plots.reply_risk(reading), _caption(reading)


def _caption(reading: PriorReading) -> Row:
    if reading.gauge.floor is None:
        domain = duel_words.domain(reading.reply.problem)
        why = f"No floor: this prior has mass outside {domain}, where the adversary may not go."
        return [(why, Ink.LOSS)]
    return [
        ("The best reply, the posterior mean, averages ", Ink.MUTED),
        (figure_below(reading.bayes_risk), Ink.GAIN.bold),
        (" under your prior.", Ink.MUTED),
    ]
