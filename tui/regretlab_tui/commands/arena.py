"""`regretlab arena`: watch policies race."""

from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from regretlab import InputError
from regretlab.bandit.arena.contest import entrants
from regretlab.bandit.arena.parallel import Progress
from regretlab.bandit.arena.simulation import last, stream_results
from regretlab_tui.arena.plots import MOST_CURVES
from regretlab_tui.arena.views import OPENING
from regretlab_tui.commands import fullscreen
from regretlab_tui.commands.own_policy import ABOUT_POLICIES, entrants_named


def arena(
    policy: Annotated[list[str] | None, Option(metavar="P", help=ABOUT_POLICIES)] = None,
    more: Annotated[list[str] | None, Argument(metavar="[P]…", help="More policies.")] = None,
) -> None:
    """Watch policies race. A single one meets the usual four."""
    named = [*(policy or []), *(more or [])]
    if len(named) > MOST_CURVES:
        raise InputError(f"the arena shows up to {MOST_CURVES} policies, not {len(named)}")
    usual = [name for name in OPENING.names if name not in named] if len(named) < 2 else []
    contest = replace(OPENING, entrants=entrants_named(named) + entrants(usual))
    if named:  # so that most errors in a policy show in the shell
        last(stream_results(replace(contest, runs=3), Progress()))
    fullscreen.require_terminal("simulate --policy ucb --means 0.5,0.7 --horizon 1000 --runs 1000")
    fullscreen.run(contest, pinned="The arena")
