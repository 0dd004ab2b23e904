"""A finished match: who won, who played better, and each deal."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets.option_list import Option

from regretlab.bandit import Grading
from regretlab.bandit.modes.match_session import MatchSession, MatchView
from regretlab.bandit.occasion import Occasion
from regretlab.bandit.perfect.grading import grade_if_possible
from regretlab.bandit.perfect.verdict import verdict_on
from regretlab.bandit.settings import why_ungraded
from regretlab.notation.printing import fixed
from regretlab_tui.palette import Ink, Row
from regretlab_tui.play.plots import lead_over_match
from regretlab_tui.play.widgets.commentary import Commentary, labelled, money, skill_and_costliest
from regretlab_tui.play.words import scoresheet, verdicts
from regretlab_tui.ui.chart import Chart
from regretlab_tui.ui.menu import Menu
from regretlab_tui.ui.page import Open, Page
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.phrases import sentence
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.ui.workers import Latest


class MatchResultScreen(Page):
    TOPIC = "play/play"
    BINDINGS = [
        Binding("enter", "choose", "Choose"),
        Binding("n", "rematch", "Rematch"),
        Binding("s", "share", "Share"),
    ]

    def __init__(self, view: MatchView) -> None:
        super().__init__()
        self._match, self._deals = view.match, view.finished
        self._rival = view.match.settings.policy.TITLE
        self._gradings: list[Grading] = []
        self._onward = {" Play another match": view.match.rematch()}
        if harder := view.harder_match:
            self._onward[f" Play a harder rival: {harder.settings.policy.TITLE}"] = harder
        self._words, self._menu = Commentary(id="result-words"), Menu()
        self._words.can_focus = False

    def compose_page(self) -> ComposeResult:
        badges = scoresheet.badges(Occasion.FREE_PLAY, all(deal.practice for deal in self._deals))
        yield TitleBar("The match is over", scoresheet.terms(self._match.settings), badges)
        chart, share = Chart(), Caption(id="share")
        chart.show(lead_over_match(self._deals))
        command = scoresheet.same_match_command(self._match)
        share.show([("For a friend: ", Ink.MUTED), (command, Ink.TEXT)])
        yield from (self._words, self._menu, chart, share)

    def on_mount(self) -> None:
        self._show([])
        Latest(self, grade_if_possible, self._show).ask(self._deals)

    def _show(self, gradings: list[Grading]) -> None:
        self._gradings = gradings
        self._words.show(self._verdicts)
        self._words.refresh(layout=True)
        onward = [Option(Content.assemble((label, "bold"))) for label in self._onward]
        rows = [*onward, *map(self._row, range(len(self._deals)))]
        self._menu.fill(rows, self._menu.highlighted or 0)

    def _verdicts(self, width: int, height: int) -> list[Row]:
        deals = self._deals
        yours = sum(deal.you.total_reward for deal in deals)
        its = sum(deal.rival.total_reward for deal in deals)
        totals = f"In all: you {fixed(yours)}, {self._rival} {fixed(its)}."
        rows = money(deals, totals, width, " the match")
        if ungraded := why_ungraded(self._match.settings):
            return rows + labelled("Skill", [(sentence(ungraded), Ink.TEXT)], width)
        graded = skill_and_costliest(deals, self._gradings, width) if self._gradings else []
        return rows + [line for lines in graded for line in lines]

    def _row(self, index: int) -> Option:
        deal, skill = self._deals[index], ""
        if self._gradings:
            skill, _ = verdicts.skill(verdict_on([deal], [self._gradings[index]]), self._rival)
        won, _ = verdicts.money(deal.margin, self._rival)
        title = f" Review deal {index + 1}     "
        return Option(Content.assemble((title, "bold"), f"{won:<24}{skill}"))

    def action_choose(self) -> None:
        index, matches = self._menu.highlighted or 0, list(self._onward.values())
        if index < len(matches):
            self.post_message(Open(MatchSession(matches[index])))
        else:
            self.visit(self._deals[index - len(matches)])

    def action_rematch(self) -> None:
        self.post_message(Open(MatchSession(self._match.rematch())))

    def action_share(self) -> None:
        self.copy(scoresheet.same_match_command(self._match))
