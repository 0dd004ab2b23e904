"""A level's screen: its brief, hint and medals, around the seat that is played."""

from collections.abc import Callable
from dataclasses import replace
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from regretlab.duel.bout import LastBoutSession
from regretlab.duel.level import Level, Score
from regretlab.duel.level_session import LevelSession
from regretlab.duel.session import PriorSession, RuleSession
from regretlab.duel.strike import Showdown
from regretlab.priors import Prior
from regretlab.sliders import Selection
from regretlab_tui.duel import words
from regretlab_tui.duel.screens.showdown import Judged, ShowdownScreen
from regretlab_tui.duel.widgets.explorer import GaugeBar, PriorExplorer, RuleExplorer
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.page import HINT, Page
from regretlab_tui.ui.painted import Caption, length
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.ui.workers import Latest

NEXT = Binding("n", "next_level", "Next")

_NARROWEST = 78
_MEDAL_INKS = (Ink.MUTED, Ink.SAND, Ink.TEXT, Ink.LIME)
_Session = TypeVar("_Session", bound=LevelSession)
_TASK = (
    "These atoms are the strikes that you took, and their mirror images. If μ is drawn from them, "
    "no rule averages below your floor. "
)
_MOVE = "Move them and their weights until it is within 5% of your ceiling."
_DONE = "It is within 5% of your ceiling: Enter locks it in."
_TOO_HIGH = "Your ceiling is too high for any floor to come within 5%: r plays again."


class LevelScreen(Page, Generic[_Session]):
    def __init__(self, session: _Session, go_on: Callable[[], object] | None = None) -> None:
        super().__init__()
        self.session, self.level, self._go_on = session, session.level, go_on
        self._brief = Static(self.level.brief, id="brief", markup=False)
        self.title_bar = TitleBar(self.level.title, words.terms(self.level.problem))
        self._medals = Caption(id="medals")
        self._showing_brief = True
        self._medals.show(_medals(self.level, session.view().best))

    def compose_seat(self) -> ComposeResult:
        raise NotImplementedError

    def compose_page(self) -> ComposeResult:
        yield from (self.title_bar, self._brief, *self.compose_seat(), self._medals)

    def say(self, text: Content | None) -> None:
        """Put text in place of the brief, or with None bring it back."""
        if text is not None or not self._showing_brief:
            self._brief.update(self.level.brief if text is None else text)
        self._showing_brief = text is None

    def show_hint(self) -> None:
        self.say(Content.assemble(("Hint: ", Ink.TRUTH.bold), self.level.hint))

    def action_hint(self) -> None:
        return self.show_hint() if self._showing_brief else self.say(None)

    def action_next_level(self) -> None:
        (self._go_on or self.action_back)()

    def verdict(self) -> Content | None:
        """Bring the medals up to date, and give the verdict on the latest entry."""
        view = self.session.view()
        self.warn_if(view.not_saved)
        self._medals.show(_medals(self.level, view.best))
        return verdict_on(self.level, view.latest, view.improved) if view.latest else None


def _medals(level: Level, best: Score | None) -> Row:
    row: Row = []
    for medal in words.MEDALS:
        won = best is not None and best.medal >= medal
        label = f"{'★' if won else '☆'} {medal.name.lower()} {words.needs(level, medal)}  "
        row.append((label, _MEDAL_INKS[medal] if won else Ink.MUTED))
    row.append((f"par {words.amount(level, level.par)}", Ink.MUTED))
    if best and best.medal:
        yours: Row = [(f"  best {words.result(level, best)}", Ink.TEXT)]
        if length(row + yours) <= _NARROWEST:
            row += yours
    return row


def verdict_on(level: Level, score: Score, improved: bool) -> Content:
    medal, scored, best, advice = words.verdict(level, score, improved)
    badge = f" {score.medal.stars} {medal} ", _MEDAL_INKS[score.medal].badge
    praise = f" {best}" if best else "", Ink.GAIN.bold
    return Content.assemble(badge, (f" {scored}", "bold"), praise, f"\n{advice}")


class StatisticianScreen(LevelScreen[RuleSession]):
    TOPIC = "duel/statistician"
    BINDINGS = [Binding("enter", "lock_in", "Lock in"), HINT]

    def compose_seat(self) -> ComposeResult:
        level = self.level
        self._judge = Latest(self, self.session.lock_in, self._show_down)
        self._explorer = RuleExplorer(level.problem, level.families, self.session.start)
        self._explorer.window, self._explorer.friendly_mean = level.window, level.friendly_mean
        yield self._explorer

    def action_lock_in(self) -> None:
        # A second entry would hide the verdict on the first, which is already being saved.
        if not (self._explorer.refused or self._judge.busy):
            self._judge.ask(self._explorer.controls.selection)

    def _show_down(self, showdown: Showdown) -> None:
        if (verdict := self.verdict()) and self.is_active:
            judged = Judged(verdict, self.show_hint, self.action_next_level)
            self.app.push_screen(ShowdownScreen(showdown, judged))


class PriorScreen(LevelScreen[PriorSession]):
    TOPIC = "duel/prior"
    BINDINGS = [Binding("enter", "lock_in", "Lock in"), HINT, NEXT]

    _locked: Selection[Prior] | None = None

    def compose_seat(self) -> ComposeResult:
        self._judge = Latest(self, self.session.lock_in, lambda _: self.say(self.verdict()))
        self._explorer = PriorExplorer(self.level.problem, self.level.families, self.session.start)
        self._gauge = GaugeBar()
        yield from (self._explorer, self._gauge)

    def on_explorer_changed(self) -> None:
        self._gauge.show(self._explorer.result.gauge if self._explorer.result else None)
        if self._locked not in (None, self._explorer.controls.selection):
            self._set_locked(None)
            self.say(None)

    def action_lock_in(self) -> None:
        if not self._explorer.refused:
            self._set_locked(self._explorer.controls.selection)
            self._judge.ask(self._explorer.controls.selection)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != ("lock_in" if self._locked else "next_level")

    def _set_locked(self, locked: Selection[Prior] | None) -> None:
        self._locked = locked
        self.refresh_bindings()


class ProvingScreen(LevelScreen[LastBoutSession]):
    """The last bout's second half: the strikes become a prior, and raise a floor."""

    TOPIC = "duel/prior"
    CROWDED = True
    BINDINGS = [
        Binding("enter", "lock_in", "Lock in"),
        Binding("r", "again", "New bout"),
        replace(NEXT, show=False),
    ]

    def __init__(
        self, session: LastBoutSession, again: Callable[[], object], go_on: Callable[[], object]
    ) -> None:
        super().__init__(session, go_on)
        self._again, self._gauge = again, GaugeBar()
        self._explorer = PriorExplorer(self.level.problem, [session.prior_from_strikes()])
        self._judge = Latest(self, session.prove, lambda _: self.say(self.verdict()))

    def compose_seat(self) -> ComposeResult:
        yield from (self._explorer, self._gauge)

    def on_explorer_changed(self) -> None:
        gauge = self.session.gauge(reply) if (reply := self._explorer.result) else None
        self._gauge.show(gauge)
        advice = _DONE if gauge and (gauge.share or 0) >= self.level.bars[-1] else _MOVE
        self.say(Content(_TASK + (advice if self.session.gold_is_in_reach else _TOO_HIGH)))

    def action_lock_in(self) -> None:
        if not self._explorer.refused:
            self._judge.ask(self._explorer.controls.selection)

    def action_again(self) -> None:
        self.action_back()
        self._again()

    def action_next_level(self) -> None:
        self.action_back()
        super().action_next_level()
