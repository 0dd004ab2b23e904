"""A finished game: the truth, the score, and a replay."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from regretlab.bandit import Debrief, Game
from regretlab_tui import scoresheet
from regretlab_tui.palette import Ink
from regretlab_tui.phrases import aligned, counted, fixed, signed
from regretlab_tui.plots.bandit import true_regret
from regretlab_tui.saved_games import SavedGame
from regretlab_tui.screens.page import BACK, HELP, Page
from regretlab_tui.screens.routes import ToGame
from regretlab_tui.story import story
from regretlab_tui.widgets.chart import Chart
from regretlab_tui.widgets.timeline import Timeline
from regretlab_tui.widgets.title_bar import TitleBar

_REPLAY = Binding.Group("Replay", compact=True)


class DebriefScreen(Page):
    TOPIC = "debrief"
    BINDINGS = [
        Binding("n,enter", "again", "New game"),
        Binding("left", "step(-1)", "Earlier", group=_REPLAY),
        Binding("right", "step(1)", "Later", group=_REPLAY),
        Binding("comma", "step(-10)", show=False),
        Binding("full_stop", "step(10)", show=False),
        Binding("home", "go_to(1)", show=False),
        Binding("end", "go_to(None)", show=False),
        Binding("v", "next_chart", "Chart"),
        Binding("s", "share", "Share"),
        HELP,
        BACK,
    ]

    def __init__(self, debrief: Debrief) -> None:
        super().__init__()
        self.debrief = debrief
        self._cursor: int | None = None
        self._average = False
        self._chart = Chart()
        self._timeline = Timeline(debrief)
        self._moment = Static(id="moment")

    def compose_page(self) -> ComposeResult:
        debrief = self.debrief
        badges = (("practice", Ink.TRUTH),) if debrief.practice else ()
        yield TitleBar("Debrief", scoresheet.terms(debrief.settings), badges)
        headline, detail, ink = scoresheet.verdict(debrief)
        verdict = Content.assemble((f" {headline} ", ink.badge), " ", (detail, ink.bold))
        yield Static(verdict, id="verdict")
        yield Static(story(debrief), markup=False)
        yield Static(Content.styled(scoresheet.true_means(debrief), Ink.TRUTH))
        yield Static(_table(debrief), id="scores")
        yield self._chart
        yield self._timeline
        yield self._moment
        command = scoresheet.same_deal_command(debrief)
        yield Static(Content.assemble(("Same deal for a friend: ", Ink.MUTED), command))

    def on_mount(self) -> None:
        self._show_replay()

    def on_timeline_picked(self, message: Timeline.Picked) -> None:
        self.action_go_to(message.round)

    def action_step(self, rounds: int) -> None:
        """The overview lies past both ends of the game, so either arrow starts the replay."""
        horizon = self.debrief.settings.horizon
        start = self._cursor or (0 if rounds > 0 else horizon + 1)
        self.action_go_to(min(max(start + rounds, 1), horizon))

    def action_go_to(self, round_: int | None) -> None:
        self._cursor = round_
        self._show_replay()

    def action_next_chart(self) -> None:
        self._average = not self._average
        self._show_replay()

    def action_again(self) -> None:
        self.post_message(ToGame(SavedGame(Game(replace(self.debrief.settings, seed=None)))))

    def action_share(self) -> None:
        self.app.copy_to_clipboard(scoresheet.same_deal_command(self.debrief))
        self.notify("Sent to your clipboard, if your terminal allows it.", timeout=3)

    def _show_replay(self) -> None:
        debrief, cursor = self.debrief, self._cursor
        self._chart.show(true_regret(debrief, average=self._average, cursor=cursor))
        self._timeline.point_at(cursor)
        self._moment.update(_moment(debrief, cursor) if cursor else _KEY, layout=False)


_KEY = Content.styled(
    "Moves: a digit starts each stretch, ━ on the worse arm and ─ on the better.\n"
    "Press ← or →, or click a move, to replay the game.",
    Ink.MUTED,
)


def _table(debrief: Debrief) -> Content:
    rows = [(Ink.MUTED, "", scoresheet.HEADINGS), *scoresheet.rows(debrief)]
    lines = aligned([(label, *cells) for _, label, cells in rows])
    return Content("\n").join(
        Content.styled(line, ink) for line, (ink, _, _) in zip(lines, rows, strict=True)
    )


def _moment(debrief: Debrief, round_: int) -> Content:
    """What you knew before a round, and what both of you did in it."""
    view = debrief.view_after(round_ - 1)
    knew = "; ".join(
        f"arm {number} "
        + (
            "untried"
            if arm.mean is None
            else f"mean {fixed(arm.mean)} in {counted(arm.pulls, 'pull')}"
        )
        for number, arm in ((1, view.arm(1)), (2, view.arm(2)))
    )
    yours, its = (
        f"arm {side.arms[round_ - 1]} for {signed(side.rewards[round_ - 1])}"
        for side in (debrief.you, debrief.rival)
    )
    return Content.assemble(
        (f"Round {round_}  ", "bold"),
        (f"● You pulled {yours}", Ink.YOU),
        "   ",
        (f"▲ ETC pulled {its}", Ink.RIVAL),
        (f"\nYou had seen: {knew}.", Ink.MUTED),
    )
