"""A level's screen: its brief, hint and medals, around the seat that is played."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from regretlab import InputError
from regretlab.duel.level import Level, Score
from regretlab.duel.level_session import LevelSession, LevelView
from regretlab.duel.rule_bout import LastBout
from regretlab.duel.session import PriorSession, RuleSession
from regretlab.duel.strike import Showdown
from regretlab.estimation.curves import BayesReply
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

NEXT = Binding("enter", "next_level", "Next")
AGAIN = Binding("r", "again", "Again")

_NARROWEST = 78
_MEDAL_INKS = (Ink.MUTED, Ink.SAND, Ink.TEXT, Ink.LIME)
_Session = TypeVar("_Session", bound=LevelSession[Any])
_TASK = (
    "These atoms are the strikes that you took, and their mirror images. If μ is drawn from them, "
    "no rule averages below your floor. "
)
_MOVE = "Move them and their weights until it is within 5% of your ceiling."
_DONE = "It is within 5% of your ceiling: Enter locks it in."
_TOO_HIGH = "Your ceiling is too high for any floor to come within 5%: r plays again."


class DuelPage(Page):
    def give_way_to(self, following: Callable[[], Page]) -> None:
        """It replaces the screen on top, unless it cannot be opened."""
        try:
            self.app.switch_screen(following())
        except InputError as error:
            self.fail("Cannot open", error)


class LevelScreen(DuelPage, Generic[_Session]):
    def __init__(self, session: _Session, go_on: Callable[[], object] | None = None) -> None:
        super().__init__()
        self._claim = session.claim()
        self.session, self._go_on = session, go_on
        self.level: Level = session.level
        self._brief = Static(self.brief, id="brief", markup=False)
        self.title_bar = TitleBar(self.level.title, self.terms)
        self._medals = Caption(id="medals")
        self._showing_brief = True
        self.show_medals()

    def on_unmount(self) -> None:
        self._claim.close()

    @property
    def brief(self) -> str:
        return self.level.brief

    @property
    def terms(self) -> str:
        return words.terms_of(self.level)

    def compose_seat(self) -> ComposeResult:
        raise NotImplementedError

    def compose_page(self) -> ComposeResult:
        yield from (self.title_bar, self._brief, *self.compose_seat(), self._medals)

    def say(self, text: Content | None) -> None:
        """Put text in place of the brief, or with None bring it back."""
        if text is not None or not self._showing_brief:
            self._brief.update(self.brief if text is None else text)
        self._showing_brief = text is None

    def show_hint(self) -> None:
        self.say(Content.assemble(("Hint: ", Ink.TRUTH.bold), self.level.hint))

    def action_hint(self) -> None:
        return self.show_hint() if self._showing_brief else self.say(None)

    def on_control_panel_entered(self) -> None:
        """The Enter that ends a typed value also plays it."""
        # Sent from this screen, the key would not rise past it to the app, which runs bindings.
        self.app.call_later(self.app.simulate_key, "enter")

    def action_next_level(self) -> None:
        if self.is_active:
            (self._go_on or self.action_back)()

    def show_medals(self) -> None:
        self._medals.show(_medals(self.level, self.session.view()))

    def verdict(self) -> Content | None:
        """Bring the medals up to date, and give the verdict on the latest entry."""
        view = self.session.view()
        self.warn_if(view.not_saved)
        self.show_medals()
        return verdict_on(self.level, view.latest, view.improved) if view.latest else None


def _medals(level: Level, view: LevelView) -> Row:
    """The stars are those of this go, whatever an earlier one won."""
    row: Row = []
    latest, best = view.latest, view.best
    for medal in words.MEDALS:
        won = latest is not None and latest.medal >= medal
        label = f"{'★' if won else '☆'} {medal.name.lower()} {words.needs(level, medal)}  "
        row.append((label, _MEDAL_INKS[medal] if won else Ink.MUTED))
    if best and best.medal:
        yours: Row = [(f" your best {words.result(level, best)}", Ink.TEXT)]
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
        level = self.session.level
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


class _FloorScreen(LevelScreen[_Session]):
    """Enter locks a prior in. Pressed again with nothing moved, it goes on."""

    CROWDED = True

    _locked: Selection[Prior] | None = None

    def compose_floor(
        self,
        explorer: PriorExplorer,
        lock_in: Callable[[Selection[Prior]], object],
    ) -> ComposeResult:
        self._explorer, self._gauge = explorer, GaugeBar()
        self._judge = Latest(self, lock_in, lambda _: self.say(self.verdict()))
        yield from (self._explorer, self._gauge)

    def show_reply(self, reply: BayesReply | None) -> None:
        """Bring the gauge up to date, and the words above it unless they are a verdict."""
        raise NotImplementedError

    def on_explorer_changed(self) -> None:
        if self._locked not in (None, self._explorer.controls.selection):
            self._set_locked(None)
            self.say(None)
        self.show_reply(self._explorer.result)

    def action_lock_in(self) -> None:
        if not self._explorer.refused:
            self._set_locked(self._explorer.controls.selection)
            self._judge.ask(self._explorer.controls.selection)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_locked = self._locked is not None and self._locked == self._explorer.controls.selection
        return action != ("lock_in" if is_locked else "next_level")

    def _set_locked(self, locked: Selection[Prior] | None) -> None:
        self._locked = locked
        self.refresh_bindings()


class PriorScreen(_FloorScreen[PriorSession]):
    TOPIC = "duel/prior"
    BINDINGS = [Binding("enter", "lock_in", "Lock in"), NEXT, HINT]

    def compose_seat(self) -> ComposeResult:
        level = self.session.level
        explorer = PriorExplorer(level.problem, level.families, self.session.start)
        return self.compose_floor(explorer, self.session.lock_in)

    def show_reply(self, reply: BayesReply | None) -> None:
        self._gauge.show(reply.gauge if reply else None)


class ProvingScreen(_FloorScreen[LastBout]):
    """The second half of both seats: the strikes become a prior, and raise a floor."""

    TOPIC = "duel/prior"
    BINDINGS = [Binding("enter", "lock_in", "Lock in"), NEXT, Binding("r", "again", "New bout")]

    def __init__(
        self, session: LastBout, again: Callable[[], object], go_on: Callable[[], object]
    ) -> None:
        super().__init__(session, go_on)
        self._again = again

    def compose_seat(self) -> ComposeResult:
        explorer = PriorExplorer(self.session.level.problem, [self.session.prior_from_strikes()])
        return self.compose_floor(explorer, self.session.prove)

    def show_reply(self, reply: BayesReply | None) -> None:
        gauge = self.session.gauge(reply) if reply else None
        self._gauge.show(gauge)
        advice = _DONE if gauge and (gauge.share or 0) >= self.level.bars[-1] else _MOVE
        if not self._locked:
            self.say(Content(_TASK + (advice if self.session.gold_is_in_reach else _TOO_HIGH)))

    def action_again(self) -> None:
        self.action_back()
        self._again()

    def action_next_level(self) -> None:
        if self.is_active and self._go_on:
            self.action_back()
            self._go_on()
