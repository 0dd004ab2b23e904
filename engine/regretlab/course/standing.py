"""Where a player stands today, and the one thing to do next. It needs no numpy."""

import os
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from functools import cached_property

from regretlab import clock
from regretlab.course.marks import ACTIVITIES, Marks
from regretlab.course.outline import RESULTS, Activity, Result
from regretlab.store import files, games, joined
from regretlab.store.revision import due, kept_revision
from regretlab.store.streak import streak

_LAST_TABLE = "final"
_LEFT_FOR = timedelta(days=2)  # after which an unfinished game is no longer suggested


class Reached(Enum):
    NOT_BEGUN = auto()
    BEGUN = auto()
    SHAKY = auto()
    """Finished, with steps that are still to be solved unaided."""
    DONE = auto()


@dataclass(frozen=True)
class Cell:
    """One result's game, lab or proofs."""

    result: Result
    opens: Activity
    reached: Reached
    count: tuple[int, int] | None = None
    """How many are done, of how many: problems of a lab, or whole proofs."""


class Why(Enum):
    ASSIGNMENT = auto()
    UNFINISHED = auto()
    NEW_HERE = auto()
    TOUR = auto()
    KEEP_THE_STREAK = auto()
    OWN_MOVES = auto()
    SECOND_TRIES = auto()
    COURSE = auto()
    DAILY = auto()
    FREE_PLAY = auto()


@dataclass(frozen=True)
class Suggestion:
    why: Why
    opens: Activity | None
    """None once the course has nothing left to point to."""
    cell: Cell | None = None


class Standing:
    def __init__(self, marks: Marks | None = None) -> None:
        self.marks, self._events = marks or Marks(), games.finished_events()
        self._revision = kept_revision().work
        self.streak, self.bookmark = streak(self._events), games.latest_bookmark()
        self.moves_due = len(due(self._revision.moves))
        self.steps_due = len(due(self._revision.steps))
        self.tables_played = games.tables_played(self._events)
        self.assignments = joined.current()
        self.assignment_due = next((x for x in self.assignments if not x.is_handed_in), None)

    @cached_property
    def course(self) -> list[tuple[Cell, Cell, Cell]]:
        return [(self._played(row), self._understood(row), self._proved(row)) for row in RESULTS]

    @property
    def course_begun(self) -> bool:
        return any(cell.reached is not Reached.NOT_BEGUN for row in self.course for cell in row)

    @property
    def suggestion(self) -> Suggestion:
        """What would be lost by waiting, then the tour, a piece of the course a day, more play."""
        if self.assignment_due:
            return Suggestion(Why.ASSIGNMENT, Activity("assignment", self.assignment_due.id))
        lately = self.bookmark and clock.now() - clock.at(games.last_played()) < _LEFT_FOR
        daily, cell = not self.streak.played_today, self.frontier
        course = Suggestion(Why.COURSE, cell.opens, cell) if cell else None
        tour = _LAST_TABLE not in self.tables_played and Suggestion(Why.TOUR, Activity("table"))
        is_studying = any(self.marks[activity].saved for activity in ACTIVITIES)
        offers = (
            lately and Suggestion(Why.UNFINISHED, Activity("resume")),
            not (self._events or self.course_begun) and Suggestion(Why.NEW_HERE, Activity("table")),
            daily and self.streak.length and Suggestion(Why.KEEP_THE_STREAK, Activity("daily")),
            self.moves_due and Suggestion(Why.OWN_MOVES, Activity("puzzles")),
            self.steps_due and Suggestion(Why.SECOND_TRIES, Activity("again")),
            not is_studying and tour,
            not self._studied_today() and course,
            daily and Suggestion(Why.DAILY, Activity("daily")),
            tour,
            course,
        )
        suggestions = (offer for offer in offers if isinstance(offer, Suggestion))
        return next(suggestions, Suggestion(Why.FREE_PLAY, None))

    @cached_property
    def frontier(self) -> Cell | None:
        """The first that is unfinished after the lab or proof touched last, so skipping is fine."""
        cells = [cell for row in self.course for cell in row]
        latest = max(ACTIVITIES, key=lambda activity: self.marks[activity].saved)
        is_lab = latest.kind == "lab"
        row = next(row for row in RESULTS if latest.name in ([row.lab] if is_lab else row.proofs))
        start = 3 * RESULTS.index(row) + (1 if is_lab else 2) if self.marks[latest].saved else 0
        unfinished = (Reached.NOT_BEGUN, Reached.BEGUN)
        # A lab that was left for its proof was not skipped.
        passed = cells[start - start % 3 : start][1:]
        left = [cell for cell in passed if cell.reached is Reached.BEGUN]
        order = [cells[start], *left, *cells[start:], *cells]
        return next((cell for cell in order if cell.reached in unfinished), None)

    def _studied_today(self) -> bool:
        marks = (self.marks[activity] for activity in ACTIVITIES)
        finished = (mark.saved for mark in marks if mark.done == mark.out_of > 0)
        return any(clock.at(saved / 1e9).date() >= self.streak.today for saved in finished)

    def _played(self, result: Result) -> Cell:
        kind, name, events = result.game.kind, result.game.name, self._events
        played = {
            "match": "match" in events,
            "deal": "" in events,
            "table": name in self.tables_played or not events.keys().isdisjoint(result.rungs),
            "level": any(_exists(f"duel/{bout}.json") for bout in (name, result.bout) if bout),
            "puzzles": _exists("puzzles.json"),
        }[kind]
        return Cell(result, result.game, Reached.DONE if played else Reached.NOT_BEGUN)

    def _understood(self, result: Result) -> Cell:
        mark = self.marks[lab := Activity("lab", result.lab)]
        returning = (self._revision.steps.get(f"{result.lab}/{step}") for step in mark.shaky)
        own = mark.done - sum(not (step and step.learnt) for step in returning)
        if not mark.out_of or mark.done < mark.out_of:
            reached = Reached.BEGUN if mark.saved else Reached.NOT_BEGUN
        else:
            reached = Reached.DONE if own == mark.out_of else Reached.SHAKY
        return Cell(result, lab, reached, (own, mark.out_of) if mark.out_of else None)

    def _proved(self, result: Result) -> Cell:
        proofs = [Activity("proof", name) for name in result.proofs]
        marks = {proof: self.marks[proof] for proof in proofs}
        left = [proof for proof, mark in marks.items() if not mark.done == mark.out_of > 0]
        begun = Reached.BEGUN if any(mark.saved for mark in marks.values()) else Reached.NOT_BEGUN
        count = (len(marks) - len(left), len(marks)) if len(marks) > 1 else None
        return Cell(result, (left or proofs)[0], begun if left else Reached.DONE, count)


def _exists(name: str) -> bool:
    return os.path.lexists(files.data_folder() / name)
