"""`regretlab puzzles`: on screen, or a seed's puzzles with their answers."""

from itertools import islice
from typing import Annotated

from msgspec.structs import asdict
from typer import Option

from regretlab import InputError
from regretlab.bandit.modes.puzzles.dealer import COUNT, puzzles_from
from regretlab.bandit.modes.puzzles.session import PuzzleRequest
from regretlab.bandit.modes.puzzles.solution import arms_of, solve
from regretlab.bandit.settings import SEED
from regretlab.notation.printing import fixed
from regretlab.randomness import fresh_seed
from regretlab.store.revision import Position
from regretlab_tui.commands import flags, fullscreen, output


def puzzles(
    seed: Annotated[
        str | None, Option(metavar="S", help="Play this run. Makes it practice.")
    ] = None,
    count: Annotated[
        str | None, Option(metavar="N", help=f"Print this many with their answers, {COUNT.span}.")
    ] = None,
    as_json: flags.AsJson = False,
) -> None:
    """One position from a game, and one question: which arm now?"""
    chosen = flags.read_optional("--seed", seed, SEED.parse)
    wanted = flags.read_optional("--count", count, COUNT.parse)
    if wanted is None:
        if as_json:
            raise InputError("--json needs --count")
        fullscreen.require_terminal("puzzles --count 10")
        fullscreen.run(PuzzleRequest(chosen))
    chosen = fresh_seed() if chosen is None else chosen
    dealt = list(islice(puzzles_from(chosen), wanted))
    if as_json:
        return output.print_json({"seed": chosen, "puzzles": list(map(_fields, dealt))})
    headings = (f"Seed {chosen}", "left", "σ", "arm 1's mean", "arm 2's mean", "best", "loss")
    rows = ((str(number), *_cells(position)) for number, position in enumerate(dealt, 1))
    return output.print_table([headings, *rows])


def _fields(position: Position) -> dict[str, object]:
    solution = solve(position)
    return asdict(position) | {"best_arm": solution.best_arm, "loss": solution.loss}


def _cells(position: Position) -> list[str]:
    means = (f"{fixed(arm.mean or 0)} of {arm.pulls}" for arm in arms_of(position))
    answer = str(solve(position).best_arm), fixed(solve(position).loss, 3)
    return [str(position.left), f"{position.sigma:g}", *means, *answer]
