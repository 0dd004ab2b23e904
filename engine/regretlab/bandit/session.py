"""A game in play: what may be done now, and when it is saved."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from regretlab.bandit.debrief import Debrief
from regretlab.bandit.game import Game
from regretlab.bandit.modes.first_deal import FIRST, Tip, tip_for
from regretlab.bandit.race import Race, settled_moves
from regretlab.bandit.settings import why_ungraded
from regretlab.bandit.view import View
from regretlab.errors import InputError
from regretlab.store.files import failure_of


class Question(Enum):
    """What cannot be undone waits for an answer."""

    COMMIT = "commit"
    HINT = "hint"
    XRAY = "x-ray"


@dataclass(frozen=True)
class GameView:
    race: Race
    event: str
    practice: bool
    question: Question | None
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


class GameSession:
    """Whatever a view shows has been saved, so a burst of actions costs one save.

    Once the game is over, no action changes anything.
    """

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
        self.question: Question | None = None
        self._xray = self._hint_asked = False
        self._settled: tuple[int, ...] = ()
        self._unsaved, self._not_saved = True, ""

    def pull(self, arm: int) -> None:
        """It answers the question of which arm to commit to, and turns any other down."""
        if not self.game.finished:
            (self.game.commit if self.question is Question.COMMIT else self.game.pull)(arm)
            self.question, self._hint_asked, self._unsaved = None, False, True

    def toggle_commit(self) -> None:
        if not self.game.finished:
            self.question = None if self.question is Question.COMMIT else Question.COMMIT

    def toggle_xray(self) -> None:
        self._ask_for(Question.XRAY)

    def ask_hint(self) -> None:
        if self.aids and (why := why_ungraded(self.game.settings)):
            raise InputError(f"{why.capitalize()}, and have no hints.")
        self._ask_for(Question.HINT)

    def confirm(self) -> None:
        """Take the aid that was asked for, which makes the game practice for good."""
        if self.question in (Question.HINT, Question.XRAY):
            self.game.make_practice()
            self._xray ^= self.question is Question.XRAY
            self._hint_asked |= self.question is Question.HINT
            self.question, self._unsaved = None, True

    def cancel(self) -> None:
        self.question = None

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
            if game.event == FIRST:
                best_move = 1 if game.advantage >= 0 else 2
                tip = tip_for(race, best_move), best_move
        hint = game.advantage if self._hint_asked else None
        return GameView(
            race,
            game.event,
            game.practice,
            self.question,
            hint,
            tip,
            truth,
            self._not_saved,
            self.on_mistakes,
        )

    def _ask_for(self, aid: Question) -> None:
        if self.aids and not self.game.finished:
            self.question = aid
            if self.game.practice:  # there is nothing left to lose
                self.confirm()

    def _flush(self) -> None:
        if self._unsaved:
            self._not_saved = failure_of(self._save)
            self._unsaved = bool(self._not_saved)
