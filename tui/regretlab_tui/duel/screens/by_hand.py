"""The campaign's opening: five guesses made by hand, before any word of a rule."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding

from regretlab.duel.by_hand import GUESSES, HandBout
from regretlab.notation.printing import figure
from regretlab_tui.duel import bout_words
from regretlab_tui.duel.screens.level import LevelScreen
from regretlab_tui.duel.screens.rule_bout import RuleBoutScreen
from regretlab_tui.duel.widgets.hand_view import HandView
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.painted import Caption

_SECONDS_A_CARD = 0.15


class HandBoutScreen(RuleBoutScreen):
    """The bout that follows the guesses."""

    @property
    def brief(self) -> str:
        return bout_words.YOUR_GUESSES


class GuessScreen(LevelScreen[HandBout]):
    TOPIC = "duel/by_hand"
    DEFAULT_CLASSES = "column"
    BINDINGS = [Binding("enter", "guess", "Guess it"), Binding("enter", "proceed", "Next")]

    def __init__(self, session: HandBout, go_on: Callable[[], object] | None = None) -> None:
        super().__init__(session, go_on)
        self._view = HandView(session, self._draw)
        self._saying, self._log = Caption(id="saying"), Caption(id="log")
        self._hand = session.hand(len(session.guesses))
        self._medals.display = False

    def compose_seat(self) -> ComposeResult:
        yield from (self._view, self._saying, self._log)

    def on_mount(self) -> None:
        self._clock = self.set_interval(_SECONDS_A_CARD, self._turn_a_card)
        self._deal()

    def _deal(self) -> None:
        self._hand = self.session.hand(len(self.session.guesses))
        self._dealt = len(self._hand.draws) if self.app.animation_level == "none" else 0
        self._clock.resume()
        self._draw()

    def _turn_a_card(self) -> None:
        self._dealt += 1
        if self._dealt >= len(self._hand.draws):
            self._clock.pause()
        self._draw()

    def _draw(self) -> None:
        hand, session = self._hand, self.session
        progress = f"Guess {hand.number} of {GUESSES}", len(session.guesses) / GUESSES
        self.title_bar.show(self.level.title, self.terms, progress=progress)
        self._view.show(hand, self._dealt)
        low, second, *_, high = session.slider.stops
        stops = f"{figure(low)} to {figure(high)} in steps of {figure(second - low)}"
        ask = f"Where is μ? Use ← →, or type {stops}. Then press Enter."
        self._saying.show(
            [(ask, Ink.YOU)] if hand.guess is None else [(bout_words.guessed(hand), Ink.TEXT)]
        )
        log: Row = [("Average → guess  ", Ink.MUTED)] if session.guesses else []
        for made in map(session.hand, range(len(session.guesses))):
            log.append((f"{figure(made.average)} → {figure(made.guess or 0)}   ", Ink.YOU))
        self._log.show(log)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != ("proceed" if self._hand.guess is None else "guess")

    def action_guess(self) -> None:
        self.session.guess(self._view.guess)
        self.warn_if(self.session.view().not_saved)
        self._hand, self._dealt = self.session.hand(self._hand.number - 1), len(self._hand.draws)
        self._draw()

    def action_proceed(self) -> None:
        if self.session.is_guessing:
            self._deal()
        elif self.is_active:
            self.app.switch_screen(HandBoutScreen(self.session, self._go_on))
