"""Estimation results in words."""

import math

from regretlab.duel.chips import ChipsLevel
from regretlab.duel.estimation_level import EstimationLevel, Seat
from regretlab.duel.level import Level, Medal, Score
from regretlab.estimation import MaxRisk, Problem
from regretlab.estimation.problem import BERNOULLI, BOUNDED_VARIANCE, REAL_LINE
from regretlab.notation.printing import figure
from regretlab_tui.ui.phrases import counted, figure_below, share

MEDALS = {Medal.BRONZE: "Bronze", Medal.SILVER: "Silver", Medal.GOLD: "Gold"}


def domain(problem: Problem) -> str:
    if problem.domain == REAL_LINE:
        return "the real line"
    low, high = problem.domain
    opening, closing = "(" if math.isinf(low) else "[", ")" if math.isinf(high) else "]"
    return f"{opening}{figure(low, 6)}, {figure(high, 6)}{closing}"


def terms(problem: Problem, between: str = "   ", *, with_domain: bool = True) -> str:
    sigma = figure(problem.sigma, 6)
    noise = {BERNOULLI: "coins", BOUNDED_VARIANCE: f"any shape, sd ≤ {sigma}"}
    parts = [f"n = {problem.n:,}", noise.get(problem.model, f"σ = {sigma}")]
    return between.join([*parts, f"μ on {domain(problem)}"] if with_domain else parts)


def terms_of(level: Level, between: str = "   ") -> str:
    """The opening level has yet to meet n and σ, and a bot's terms go with each of its legs."""
    if not isinstance(level, EstimationLevel | ChipsLevel):
        return ""
    problem = level.problem
    if isinstance(level, EstimationLevel) and level.seat is Seat.BY_HAND:
        return "μ is from {:g} to {:g}".format(*problem.domain)
    _, *rest = terms(problem, between, with_domain=problem.bounded).split(between, 1)
    size = counted(problem.n, "flip" if problem.model == BERNOULLI else "draw")
    return between.join([f"n = {size}", *rest])


def maximum(worst: MaxRisk, digits: int = 4) -> str:
    return f"{'' if worst.is_ceiling else 'at least '}{figure(worst.value, digits)}"


def where(worst: MaxRisk) -> str:
    """How the maximum comes about, to follow its value."""
    if worst.worst_shape:
        return f"under the {worst.worst_shape} shape, worst of the four tried"
    if math.isinf(worst.value):
        return "since the bias grows without limit"
    if worst.still_rising:
        place = "and still rising where the search ended"
    elif worst.worst_mean is not None:
        place = f"at μ = {figure(worst.worst_mean)}"
    else:
        place = "at every μ" if worst.constant else "approached as μ runs off, and never reached"
    return place + (f" (searched {worst.searched})".replace("-", "−") if worst.searched else "")


def amount(level: Level, value: float) -> str:
    """A floor is rounded down, as a share is, so that neither claims too much."""
    if level.scores_a_share:
        return share(value)
    return figure(value) if level.lowest_wins else figure_below(value)


def result(level: Level, score: Score) -> str:
    if score.value is None:
        return "no floor"
    return f"{'≥ ' if score.at_least else ''}{amount(level, score.value)}"


def needs(level: Level, medal: Medal) -> str:
    sign = "≤" if level.lowest_wins else "≥"
    return f"{sign} {amount(level, level.bars[medal - 1])}"


def _advice(level: Level, score: Score) -> str:
    if score.at_least:
        return "The search may have missed something worse, so it earns no medal."
    if score.medal is Medal.GOLD or level.always_teaches:
        return level.lesson
    goal = Medal(score.medal + 1)
    return f"{MEDALS[goal]} needs {needs(level, goal)}."


def verdict(level: Level, score: Score, improved: bool) -> tuple[str, str, str, str]:
    """The medal, the score, whether it is a new best, and what to do next."""
    scored = f"Score {result(level, score)}; the best possible is {amount(level, level.par)}."
    best = "Your best yet." if improved and score.medal else ""
    return MEDALS.get(score.medal, "No medal"), scored, best, _advice(level, score)
