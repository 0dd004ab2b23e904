"""A finished game in brief: the truth, skill and luck, and each move's loss."""

from textual.app import ComposeResult
from textual.containers import Vertical

from regretlab.bandit import Debrief, Grading, grade
from regretlab.bandit.perfect.verdict import verdict_on
from regretlab.bandit.policies import NamedPolicy
from regretlab.notation.printing import fixed
from regretlab_tui.palette import Ink, Row
from regretlab_tui.play.plots import losses_by_round
from regretlab_tui.play.widgets.regret_split import RegretSplit
from regretlab_tui.play.words import verdicts
from regretlab_tui.ui.chart import Chart
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.workers import Latest


class GameSummary(Vertical):
    def __init__(
        self, debrief: Debrief, player: NamedPolicy | None = None, *, judged: bool = False
    ) -> None:
        """`player` is a policy that played your side. If `judged`, it opens with a verdict."""
        super().__init__()
        self._verdict = Caption(id="verdict")
        self._verdict.display = judged
        self._debrief, self._rival = debrief, debrief.settings.policy.TITLE
        self._you = player.TITLE if player else "You"
        self._truth, self._chart = Caption(classes="truth"), Chart()
        self._split = RegretSplit(self._rival, self._you)

    def compose(self) -> ComposeResult:
        yield from (self._verdict, self._truth, self._split, self._chart)

    def on_mount(self) -> None:
        debrief = self._debrief
        self._truth.show(
            [
                (f"◆ True means {' and '.join(map(fixed, debrief.means))}   ", Ink.TRUTH),
                (f"● {self._you} earned {fixed(debrief.you.total_reward)}   ", Ink.YOU),
                (f"▲ {self._rival} earned {fixed(debrief.rival.total_reward)}", Ink.RIVAL),
            ]
        )
        Latest(self, grade, self._show).ask([debrief])

    def _show(self, gradings: list[Grading]) -> None:
        self._verdict.show(verdict_row(self._debrief, gradings[0]))
        self._split.show(gradings[0])
        self._chart.show(losses_by_round(gradings[0], self._rival, None, self._you))


def verdict_row(debrief: Debrief, grading: Grading | None) -> Row:
    rival = debrief.settings.policy.TITLE
    headline, ink = verdicts.money(debrief.margin, rival)
    if grading is None:
        return [(f" {headline} ", ink.badge)]
    verdict = verdict_on([debrief], [grading])
    skill, ink = verdicts.skill(verdict, rival)
    headline = headline if debrief.margin else "The money is tied"
    return [(f" {skill} ", ink.badge), (f" {headline}. {verdicts.deserts(verdict)}", Ink.TEXT.bold)]
