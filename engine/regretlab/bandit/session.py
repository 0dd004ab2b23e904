"""A game in play: what may be done now, and when it is saved."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from regretlab.bandit.debrief import Debrief
from regretlab.bandit.game import Game
from regretlab.bandit.occasion import Occasion, occasion_of
from regretlab.bandit.race import Race, settled_moves
from regretlab.bandit.view import View
from regretlab.bandit.warm_up import Tip, tip_for
from regretlab.store.files import failure_of


@dataclass(frozen=True)
class GameView:
    race: Race
    occasion: Occasion
    practice: bool
    hint: float | None
    """How much more arm 1 is worth now than arm 2, if that was asked this round."""
    tip: tuple[Tip, int] | None
    """In a first deal: what to point out, and the best move."""
    truth: Debrief | None
    """Under x-ray, or once the game is over."""
    not_saved: str
    on_mistakes: bool

    @property
    def seen(self) -> View:
        return self.race.seen

    @property
    def finished(self) -> bool:
        return self.seen.played == self.seen.horizon

    def after(self, rounds: int) -> "GameView":
        """As it stood earlier, for showing moves one by one that were made at once."""
        seen = self.seen.after(rounds)
        race = Race(seen, settled_moves(seen))
        return replace(self, race=race, hint=None, tip=None, truth=None)


class GameSession:
    """Whatever a view shows has been saved, so a burst of actions costs one save.

    Once the game is over, no action changes anything.
    """

    title = ""
    """An assignment's name for it."""

    def __init__(
        self,
        game: Game,
        save: Callable[[], object],
        *,
        aids: bool = False,
        on_mistakes: bool = False,
    ) -> None:
        """`aids` allows hints and x-ray. `on_mistakes` says that earnings are not the aim."""
        self.game, self._save, self.aids, self.on_mistakes = game, save, aids, on_mistakes
        self.occasion = occasion_of(game.event)
        self._xray = self._hint_asked = False
        self._settled: tuple[int, ...] = ()
        self._unsaved, self._not_saved = True, ""

    def pull(self, arm: int) -> None:
        if not self.game.finished:
            self.game.pull(arm)
            self._hint_asked, self._unsaved = False, True

    def commit(self, arm: int) -> None:
        while not self.game.finished:
            self.pull(arm)

    def stay(self) -> None:
        """Pull the arm that is expected to pay more, until it no longer is or the deal ends."""
        arm = self.game.view().leader
        while not self.game.finished and self.game.view().leader == arm:
            self.pull(arm)

    @property
    def offers_aids(self) -> bool:
        return self.aids and not self.game.finished

    def toggle_xray(self) -> None:
        """It makes the game practice for good."""
        if self.offers_aids:
            self.game.make_practice()
            self._xray, self._unsaved = not self._xray, True

    def ask_hint(self) -> None:
        """It makes the game practice for good."""
        if self.offers_aids:
            self.game.hint()
            self._hint_asked = self._unsaved = True

    def leave(self) -> None:
        self._flush()

    def view(self) -> GameView:
        self._flush()
        game, truth, tip = self.game, None, None
        if self._xray or game.finished:
            race = Race.revealed(truth := game.xray())
        else:
            self._settled = settled_moves(seen := game.view(), self._settled)
            race = Race(seen, self._settled)
            if self.occasion is Occasion.WARM_UP:
                best_move = 1 if game.advantage >= 0 else 2
                tip = tip_for(race, best_move), best_move
        hint = game.advantage if self._hint_asked else None
        return GameView(
            race, self.occasion, game.practice, hint, tip, truth, self._not_saved, self.on_mistakes
        )

    def _flush(self) -> None:
        if self._unsaved:
            self._not_saved = failure_of(self._save)
            self._unsaved = bool(self._not_saved)
