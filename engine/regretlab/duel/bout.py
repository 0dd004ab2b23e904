"""A bout: a few turns, in each of which the player commits and the other side answers."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, TypeVar

from regretlab.duel.level import BoutWork, DuelProgress, Entry, Level, Medal, Score
from regretlab.duel.level_session import LevelSession
from regretlab.errors import InputError
from regretlab.store.claims import claim
from regretlab.store.files import failure_of

TURNS = 6

_Level = TypeVar("_Level", bound=Level)
_Strike = TypeVar("_Strike")
_Reveal = TypeVar("_Reveal")


@dataclass(frozen=True)
class BoutView(Generic[_Strike, _Reveal]):
    strikes: tuple[_Strike, ...] = ()
    best: int | None = None
    """Which of them counts."""
    score: Score | None = None
    improved: bool = False
    """Whether this bout has bettered the player's best."""
    reveal: _Reveal | None = None
    """No whole curve is given until the bout is over."""


class BoutSession(LevelSession[_Level], Generic[_Level, _Strike, _Reveal]):
    """Every turn is saved, so a bout that is left loses no medal, and opens where it stood.

    A choice is the text that an entry stores. A subclass sets up its controls before this does.
    """

    CHOSEN: ClassVar[str]
    """What the player changes between turns."""

    def __init__(self, level: _Level, progress: DuelProgress) -> None:
        super().__init__(level, progress)
        self._kept = progress.bout(level.id)
        self._choices: tuple[str, ...] = ()
        self.bout: BoutView[_Strike, _Reveal] = BoutView()
        with suppress(InputError):  # it stands at the last turn that could have been played
            self._resume(self._kept.work)

    @property
    def turn(self) -> tuple[int, int]:
        """How many turns have been taken, and how many there are."""
        return len(self.bout.strikes), TURNS

    @property
    def is_under_way(self) -> bool:
        """Whether there is anything to come back to."""
        return bool(self._choices) and not self.bout.reveal

    def claim(self) -> ExitStack:
        """Raises InputError if another running copy has this bout open."""
        return claim(self._kept.path, "This bout")

    def again(self) -> None:
        """The controls stay where they are."""
        self._choices, self.bout = (), BoutView()
        self._forget_latest()
        self._save()

    def is_unchanged(self, choice: str) -> bool:
        return self._choices[-1:] == (choice,)

    def face(self, choice: str) -> None:
        """A choice that is refused, or that has just been answered, costs no turn."""
        self._take(choice)
        self._save()

    def _take(self, choice: str) -> None:
        before = self.bout
        if before.reveal:
            raise InputError("The bout is over.")
        if self.is_unchanged(choice):
            raise InputError(f"Change your {self.CHOSEN} first.")
        strikes = (*before.strikes, self._strike(choice))
        self._choices += (choice,)
        now = replace(before, strikes=strikes, best=self._best_of(strikes))
        if now.best != before.best:
            score, improved = self._count(now)
            now = replace(now, score=score, improved=improved or before.improved)
        self.bout = replace(now, reveal=self._reveal(now)) if self._is_over(now) else now

    def _resume(self, work: BoutWork) -> None:
        for choice in work.turns:
            self._restore(choice)
            self._take(choice)

    def _save(self) -> None:
        def write(work: BoutWork) -> None:
            work.turns = list(self._choices) if self.is_under_way else []
            work.guesses = list(self._guesses_so_far) if self.is_under_way else []

        failure = failure_of(lambda: self._kept.change(write))
        self._now = replace(self._now, not_saved=self._now.not_saved or failure)

    @property
    def _guesses_so_far(self) -> tuple[float, ...]:
        return ()

    def _count(self, bout: BoutView[_Strike, _Reveal]) -> tuple[Score | None, bool]:
        """The score, and whether it is the player's best."""
        self._enter(self._entry(bout))
        assert self._now.latest
        return self._now.latest, self._now.improved

    def _entry(self, bout: BoutView[_Strike, _Reveal]) -> Entry:
        return Entry(self._choices[bout.best or 0])

    def _is_over(self, bout: BoutView[_Strike, _Reveal]) -> bool:
        return len(bout.strikes) == TURNS or bool(bout.score and bout.score.medal is Medal.GOLD)

    def _restore(self, choice: str) -> None:
        """Put the controls as they were at a stored turn."""
        raise NotImplementedError

    def _strike(self, choice: str) -> _Strike:
        raise NotImplementedError

    def _best_of(self, strikes: tuple[_Strike, ...]) -> int:
        raise NotImplementedError

    def _reveal(self, bout: BoutView[_Strike, _Reveal]) -> _Reveal:
        raise NotImplementedError
