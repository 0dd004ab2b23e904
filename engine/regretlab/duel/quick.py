"""The problems of a quick bout. Their ids name stored files, so they never change."""

import random
from functools import cache

from regretlab.duel.estimation_level import EstimationLevel, Seat
from regretlab.duel.level import DuelProgress
from regretlab.duel.rule_bout import RuleBout
from regretlab.estimation.bounds import minimax
from regretlab.estimation.problem import BERNOULLI, Problem

# n, σ, and the ends of the domain. No two have the same width in units of σ/√n, and none is a
# level's bout over again.
_NORMAL = (
    *((n, 1, 0, 1) for n in (5, 2, 3, 7, 14, 20, 27, 40)),
    *((n, 1, -1, 1) for n in (1, 2, 3, 6, 8)),
    *((n, 1, -2, 2) for n in (1, 3)),
    *((n, 4, 0, 10) for n in (1, 3, 5)),
    *((n, 15, 80, 120) for n in (2, 5)),
    *((n, 2, 1, 3) for n in (6, 9, 18)),
)
_COINS = (4, 6, 9, 12, 20, 25, 49)
PROBLEMS = {
    **{
        f"bout-n{n}-sd{sigma}-{low}-to-{high}": Problem(n=n, sigma=sigma, domain=(low, high))
        for n, sigma, low, high in _NORMAL
    },
    **{f"bout-coins-{n}": Problem(n=n, model=BERNOULLI) for n in _COINS},
}
_BARS = (1.2, 1.08, 1.02)  # as multiples of the minimax risk


@cache
def quick_level(level_id: str) -> EstimationLevel:
    problem = PROBLEMS[level_id]
    par, coins = minimax(problem).floor, problem.model == BERNOULLI
    draws = f"the average of {problem.n} noisy draws" if problem.n > 1 else "one noisy draw"
    seen = f"the share of heads in {problem.n} flips" if coins else draws
    sought = "the coin's chance" if coins else "the true mean"
    return EstimationLevel(
        id=level_id,
        title="Quick bout",
        seat=Seat.STATISTICIAN,
        problem=problem,
        handles=7 if not coins and problem.domain[1] - problem.domain[0] > 4.1 * problem.sd else 5,
        par=par,
        bars=(_BARS[0] * par, _BARS[1] * par, _BARS[2] * par),
        brief=f"Your rule turns x̄, {seen}, into a guess at {sought} μ.",
        hint="Never guess outside μ's range. If your guesses scatter, flatten the rule; if they "
        "land to one side, lean towards the strike.",
        lesson="The best rule's risk has several peaks of one height, so the adversary "
        "has nothing to aim at.",
    )


def quick_bout(other_than: str = "") -> RuleBout:
    """One that is under way; else the first, if none has been tried; else any that has not."""
    progress = DuelProgress()
    others = [level_id for level_id in PROBLEMS if level_id != other_than]
    untried = [level_id for level_id in others if not progress.has_entry(level_id)]
    level_id = untried[0] if len(untried) == len(PROBLEMS) else random.choice(untried or others)
    return RuleBout(quick_level(next(filter(progress.is_under_way, others), level_id)), progress)
