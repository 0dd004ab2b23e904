"""A finished game: skill and luck, the truth, a replay, and how other rivals would have done."""

from enum import Enum

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from regretlab.bandit import Debrief, Game, Grading, grade
from regretlab.bandit.modes.onward import after_review
from regretlab.bandit.occasion import occasion_of
from regretlab.bandit.past.saved_game import SavedGame
from regretlab.bandit.perfect.comparison import compare_rivals
from regretlab.bandit.settings import why_ungraded
from regretlab_tui.palette import Ink, Row, marked, marked_rows
from regretlab_tui.play.plots import losses_by_round, true_regret
from regretlab_tui.play.widgets.game_summary import verdict_row
from regretlab_tui.play.widgets.regret_split import RegretSplit
from regretlab_tui.play.widgets.rivals_table import RivalsTable
from regretlab_tui.play.widgets.round_review import describe_round, overview
from regretlab_tui.play.widgets.timeline import Timeline
from regretlab_tui.play.words import scoresheet
from regretlab_tui.play.words.scoresheet import story
from regretlab_tui.ui.chart import Chart
from regretlab_tui.ui.page import Open, Page
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.phrases import aligned, sentence
from regretlab_tui.ui.tab_row import TabRow, digit_keys
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.ui.workers import Latest

_REPLAY = Binding.Group("Replay", compact=True)


class _Tab(Enum):
    SKILL = "Skill and luck"
    REGRET = "Regret"
    RIVALS = "All rivals"


class DebriefScreen(Page):
    TOPIC = "play/debrief"
    BINDINGS = [
        Binding("n,enter", "again", "Next"),
        Binding("n,enter", "back", show=False),
        Binding("left", "step(-1)", "Earlier", group=_REPLAY),
        Binding("right", "step(1)", "Later", group=_REPLAY),
        Binding("comma", "step(-10)", show=False),
        Binding("full_stop", "step(10)", show=False),
        Binding("home", "go_to(1)", show=False),
        Binding("end", "go_to(None)", show=False),
        Binding("m", "costliest", "Costliest"),
        Binding("v", "next_chart", "Chart"),
        Binding("p", "play_on", "Play on"),
        Binding("s", "share", "Share"),
        Binding("tab", "open", show=False),
        *digit_keys(len(_Tab)),
    ]

    def __init__(self, debrief: Debrief, over_table: bool = False) -> None:
        """`over_table`: it was opened from a table or a match's result, which Enter returns to."""
        super().__init__()
        self.debrief, self._over_table = debrief, over_table
        self._grading: Grading | None = None
        self._ungraded = why_ungraded(debrief.settings)
        self._rival = debrief.settings.policy.TITLE
        self._cursor: int | None = None
        self._average = False
        self._offered = [_Tab.REGRET, _Tab.RIVALS] if self._ungraded else list(_Tab)
        self._tabs = TabRow([tab.value for tab in self._offered], self.action_open)
        self._verdict, self._scores = Caption(id="verdict"), Caption(id="scores")
        self._split, self._chart = RegretSplit(self._rival), Chart()
        self._rivals_table = RivalsTable(debrief.settings.policy)
        self._timeline = Timeline(debrief, self.action_go_to)
        self._round_review = Caption(id="round-review")
        self._runner = Latest(self, compare_rivals, self._rivals_table.show)

    def compose_page(self) -> ComposeResult:
        debrief = self.debrief
        badges = scoresheet.badges(occasion_of(debrief.event), debrief.practice)
        yield TitleBar("Debrief", scoresheet.terms(debrief.settings), badges)
        yield from (self._verdict, self._tabs, self._split, self._scores, self._rivals_table)
        yield from (self._chart, self._timeline, self._round_review)

    def on_mount(self) -> None:
        self._scores.show(*_scores(self.debrief))
        self._show_verdict()
        self.action_open(0)
        if not self._ungraded:
            Latest(self, grade, self._show_grading).ask([self.debrief])

    @property
    def _tab(self) -> _Tab:
        return self._offered[self._tabs.chosen]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        replaying = self._tab is not _Tab.RIVALS
        offered = {
            "again": not self._over_table,
            "step": replaying,
            "go_to": replaying,
            "costliest": self._tab is _Tab.SKILL
            and bool(self._grading and self._grading.you.costliest),
            "next_chart": self._tab is _Tab.REGRET,
            "play_on": replaying and self._cursor is not None,
            "share": bool(scoresheet.same_deal_command(self.debrief))
            and (not replaying or self._cursor is None),
        }
        return offered.get(action, True)

    def action_open(self, index: int | None = None) -> None:
        index = (self._tabs.chosen + 1) % len(self._offered) if index is None else index
        self._tabs.choose(min(index, len(self._offered) - 1))
        tab = self._tab
        self._split.display, self._scores.display = tab is _Tab.SKILL, tab is _Tab.REGRET
        self._rivals_table.display = tab is _Tab.RIVALS
        self._chart.display = self._timeline.display = tab is not _Tab.RIVALS
        if tab is _Tab.RIVALS:
            self._runner.ask(self.debrief)
        self._show_replay()

    def on_click(self, event: events.Click) -> None:
        """The chart's rounds line up with the timeline's."""
        if self._chart.region.contains_point(event.screen_offset):
            self._timeline.pick_at(event.screen_x - self._timeline.region.x)

    def action_step(self, rounds: int) -> None:
        """The overview lies past both ends of the game, so either arrow starts the replay."""
        horizon = self.debrief.settings.horizon
        start = self._cursor or (0 if rounds > 0 else horizon + 1)
        self.action_go_to(min(max(start + rounds, 1), horizon))

    def action_costliest(self) -> None:
        """Each press goes to the next costliest."""
        if self._grading and (mistakes := self._grading.you.costliest):
            rounds = [mistake.worst_round for mistake in mistakes]
            following = rounds.index(self._cursor) + 1 if self._cursor in rounds else 0
            self.action_go_to(rounds[following % len(rounds)])

    def action_go_to(self, round_: int | None) -> None:
        self._cursor = round_
        self._show_replay()

    def action_next_chart(self) -> None:
        self._average = not self._average
        self._show_replay()

    def action_play_on(self) -> None:
        if self._cursor:
            game = Game.branching_from(self.debrief, self._cursor - 1)
            self.post_message(Open(SavedGame(game, branch=True)))

    def action_again(self) -> None:
        self.post_message(Open(after_review(self.debrief)))

    def action_share(self) -> None:
        self.copy(scoresheet.same_deal_command(self.debrief))

    def _show_grading(self, gradings: list[Grading]) -> None:
        self._grading = gradings[0]
        self._split.show(self._grading)
        self._show_verdict()
        self._show_replay()

    def _show_verdict(self) -> None:
        note = f" {sentence(self._ungraded)}" if self._ungraded else ""
        self._verdict.show(
            [*verdict_row(self.debrief, self._grading), (note, Ink.MUTED)],
            [(marked(scoresheet.true_means(self.debrief), Ink.TRUTH), Ink.TRUTH)],
        )

    def _show_replay(self) -> None:
        debrief, cursor = self.debrief, self._cursor
        grading = self._grading if self._tab is _Tab.SKILL else None
        self._timeline.show(cursor)
        self._round_review.set_class(grading is not None, "-graded")
        if self._tab is _Tab.REGRET:
            self._chart.show(true_regret(debrief, average=self._average, cursor=cursor))
        else:
            self._chart.show(losses_by_round(grading, self._rival, cursor) if grading else None)
        command = scoresheet.same_deal_command(debrief)
        share: Row = (
            [("Same deal for a friend: ", Ink.MUTED), (command, Ink.TEXT)] if command else []
        )
        if self._tab is _Tab.RIVALS:
            self._round_review.show(share)
        elif cursor:
            self._round_review.show(*describe_round(debrief, grading, cursor))
        elif self._tab is _Tab.REGRET:
            self._round_review.show(*overview(debrief, grading), share)
        else:
            self._round_review.show(*overview(debrief, grading))
        self.refresh_bindings()


def _scores(debrief: Debrief) -> list[Row]:
    lines = aligned(marked_rows(scoresheet.table(debrief), scoresheet.INKS))
    table: list[Row] = [[cell] for cell in zip(lines, scoresheet.INKS, strict=True)]
    return [[(story(debrief), Ink.TEXT)], *table]
