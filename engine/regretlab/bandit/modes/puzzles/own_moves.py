"""Finding the costliest move of each recent game, to bring it back as a puzzle."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from regretlab import clock
from regretlab.bandit.modes.puzzles.solution import LEAST_LOSS
from regretlab.bandit.past.saved_game import read_game
from regretlab.bandit.perfect.grading import grade
from regretlab.errors import InputError
from regretlab.store.games import finished_games
from regretlab.store.revision import CostlyMove, Position, Revision, Try, kept_revision

_RECENT, _MOST_KEPT = 10, 200


def gather() -> None:
    """It is slow, and safe in another thread. What cannot be saved is found again next time."""
    kept = kept_revision()
    fresh = [path for path in finished_games()[:_RECENT] if path.name not in kept.work.searched]
    if fresh and not kept.trouble:
        costliest = {path.name: _costliest(path) for path in fresh}
        with suppress(OSError, InputError):
            kept.change(partial(_add, costliest))


def _costliest(path: Path) -> CostlyMove | None:
    with suppress(InputError):  # it is damaged, or not a game that is graded
        game = read_game(path)
        debrief = game.debrief()
        losses = () if game.aided else grade([debrief])[0].you.losses
        if (loss := max(losses, default=0)) >= LEAST_LOSS:
            seen = debrief.view_after(losses.index(loss))
            free = seen.opening
            arms, rewards = free.arms + seen.arms, free.rewards + seen.rewards
            position = Position(len(free) + seen.horizon, seen.sigma, arms, rewards)  # type: ignore[arg-type]
            day = min(game.started.astimezone().date(), clock.today())
            return CostlyMove([Try(day, False)], position, loss)
    return None


def _add(costliest: dict[str, CostlyMove | None], revision: Revision) -> None:
    new = {name: move for name, move in costliest.items() if name not in revision.searched}
    revision.searched = [*new, *revision.searched][: 10 * _RECENT]
    today = clock.today()
    moves = [
        (name, move)
        for name, move in (new | revision.moves).items()
        if move and not (move.learnt and move.tries[-1].day < today)
    ]
    moves.sort(key=lambda pair: (len(pair[1].tries) == 1, -pair[1].loss))
    revision.moves = dict(moves[:_MOST_KEPT])
