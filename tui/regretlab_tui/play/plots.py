"""The bandit game's charts."""

from collections.abc import Mapping, Sequence

import numpy as np

from regretlab.bandit import Debrief, Etc, Grading, RegretEstimate, View
from regretlab.bandit.arena.portrait import Portrait
from regretlab.bandit.debrief import Curve
from regretlab.bandit.past.results import Result
from regretlab.bandit.theory.workshop import GAPS
from regretlab.bandit.view import ArmView
from regretlab.notation.printing import fixed
from regretlab_tui.charts.plot import Axis, Band, Bars, Dots, Guide, Layer, Line, Plot
from regretlab_tui.palette import MARKERS, Ink

_LIVE_TITLE = "pseudo-regret: the worse arm's cost"
_FIRST_WINDOW = 25
_SMOOTHING = 10


def estimated_regret(estimate: RegretEstimate, horizon: int, name: str, *, average: bool) -> Plot:
    title = "Estimated average pseudo-regret" if average else f"Estimated {_LIVE_TITLE}"
    return _regret(title, estimate.you, estimate.rival, name, horizon, average, [])


def true_regret(
    truth: Debrief, *, average: bool, cursor: int | None = None, live: bool = False
) -> Plot:
    """On the table it is `live`: the same chart as the estimate's, under a like title."""
    horizon = truth.settings.horizon
    guides = [] if cursor is None else [Guide(Ink.TEXT, x=cursor - 0.5)]
    if len(truth.you.arms) == horizon and not live:
        expected = truth.etc_expected_average_regret if average else truth.etc_expected_total_regret
        guides.append(Guide(Ink.MUTED, y=expected, label="ETC expected"))
    kind = "average" if average else "total"
    title = f"True {_LIVE_TITLE}" if live and not average else f"True {kind} pseudo-regret"
    you, rival = truth.you.pseudo_regret, truth.rival.pseudo_regret
    return _regret(title, you, rival, truth.settings.policy.TITLE, horizon, average, guides, live)


def _regret(
    title: str,
    you: Curve,
    rival: Curve,
    name: str,
    horizon: int,
    average: bool,
    guides: list[Guide],
    live: bool = True,
) -> Plot:
    window = _window(int(you.rounds[-1]), horizon, _FIRST_WINDOW)
    rounds = Axis(0, window, "round", whole=True, stretches=live)
    layers: list[Layer] = []
    top = 0.1 if average else 1.0
    for total, ink, label in ((rival, Ink.RIVAL, name), (you, Ink.YOU, "you")):
        curve = total.per_round() if average else total
        latest = f" {fixed(curve.values[-1])}" if len(curve.values) else ""
        layers.append(Line(curve.rounds, curve.values, ink, label + latest))
        while top < max([0, *curve.values, *(guide.y or 0 for guide in guides)]):
            top *= 1.5  # in steps, so that the axis mostly holds still
    return Plot(title, [*layers, *guides], rounds, Axis(0, top))


def _window(used: int, horizon: int, first: int) -> int:
    """Room for what is to come, doubling now and then so that the axis mostly holds still."""
    while first < used:
        first *= 2
    return min(first, horizon)


def reward_axes(view: View) -> tuple[Axis, Axis]:
    """Axes that hold both arms' rewards."""
    window = _window(max(view.arms.count(1), view.arms.count(2)) + 1, view.horizon, 10)
    heights = Axis(min((-view.sigma, *view.rewards)), max((1 + view.sigma, *view.rewards)))
    return Axis(0, window, "pull", whole=True), heights


def arm_rewards(
    number: int, arm: ArmView, axes: tuple[Axis, Axis], true_mean: float | None
) -> Plot:
    window = axes[0].high or 0
    pulls, rewards = np.arange(1, arm.pulls + 1), np.array(arm.rewards)
    low, high = arm.interval
    layers: list[Layer] = [
        Band([0, window], [low, low], [high, high], Ink.YOU, "90% sure"),
        Line(pulls, arm.running_means, Ink.YOU, "mean"),
        Dots(pulls[rewards >= 0], rewards[rewards >= 0], Ink.GAIN, "+"),
        Dots(pulls[rewards < 0], rewards[rewards < 0], Ink.LOSS, MARKERS[Ink.LOSS]),
    ]
    if true_mean is not None:
        layers.append(Guide(Ink.TRUTH, y=true_mean, label="true"))
    return Plot(f"Arm {number}", layers, *axes)


def worse_arm_by_round(portrait: Portrait, rival: str) -> Plot:
    rounds = np.arange(1, len(portrait.worse_arm) + 1)
    bars = Bars(rounds, 100 * portrait.worse_arm, Ink.RIVAL, 1)
    axis = Axis(0.5, rounds[-1] + 0.5, "round", whole=True)
    return Plot(f"% of {rival}'s pulls on the worse arm", [bars], axis, Axis(0, 60))


def regret_by_gap(portrait: Portrait, etc: Etc | None) -> Plot:
    """ETC's is exact, and any other rival's is simulated."""
    line = Line(portrait.gaps, portrait.total_regret, Ink.RIVAL, name="the rival")
    if etc:
        totals = [etc.horizon * etc.average_regret(gap) for gap in GAPS.tolist()]
        line = Line(GAPS, totals, Ink.RIVAL, name="ETC")
    return Plot("Total regret", [line], Axis(0, 1, "gap Δ"), Axis(low=0))


def look_by_rounds_left(advantages: Mapping[int, float], arm: int, left: int) -> Plot:
    """`advantages` are arm 1's. `arm` is the one that pays less now."""
    ahead = {rounds: value if arm == 1 else -value for rounds, value in advantages.items()}
    layers: list[Layer] = [
        Line(list(ahead), list(ahead.values()), Ink.TRUTH),
        Guide(Ink.MUTED, y=0),
        Dots([left], [ahead[left]], Ink.YOU, MARKERS[Ink.YOU], "now"),
    ]
    return Plot(f"Arm {arm}'s edge", layers, Axis(0, max(ahead), "rounds left", whole=True))


def losses_by_round(grading: Grading, rival: str, cursor: int | None, player: str = "you") -> Plot:
    you, its = np.array(grading.you.losses), np.array(grading.rival.losses)
    middles, top = np.arange(len(you)) + 0.5, max(you.max(), its.max(), 0.05)
    # The rival's smallest would only litter the axis.
    erred = np.array(grading.rival.marks, dtype=bool) & (its > top / 8)
    layers: list[Layer] = [
        Bars(middles, you * np.array(grading.you.marks, dtype=bool), Ink.YOU, 1, player),
        Dots(middles[erred], its[erred], Ink.RIVAL, MARKERS[Ink.RIVAL], rival),
    ]
    if cursor:
        layers.append(Guide(Ink.TEXT, x=cursor - 0.5))
    return Plot(
        "What each mistake gave away", layers, Axis(0, len(you), "round", whole=True), Axis(0, top)
    )


def mistakes_over_time(results: Sequence[Result]) -> Plot:
    mistakes = np.array([result.mistakes for result in results])
    games = np.arange(1, len(mistakes) + 1)
    totals = np.convolve(mistakes, np.ones(_SMOOTHING))[: len(mistakes)]
    layers: list[Layer] = [
        Dots(games, mistakes, Ink.MUTED, "•", "each game"),
        Line(games, totals / np.minimum(games, _SMOOTHING), Ink.YOU, f"mean of last {_SMOOTHING}"),
    ]
    return Plot("Mistakes", layers, Axis(0, max(len(games), 10), "game", whole=True), Axis(low=0))


def lead_over_match(debriefs: Sequence[Debrief]) -> Plot:
    gains = [np.subtract(deal.you.rewards, deal.rival.rewards) for deal in debriefs]
    lead, horizon = np.append(0, np.cumsum(gains)), debriefs[0].settings.horizon
    rounds = np.arange(len(lead))
    layers: list[Layer] = [
        Line(rounds, lead, Ink.YOU, name="your lead"),
        Guide(Ink.MUTED, y=0, label="level"),
        *(Guide(Ink.FAINT, x=deal * horizon) for deal in range(1, len(debriefs))),
    ]
    title = "Your lead, on the cards that only one of you held"
    return Plot(title, layers, Axis(0, rounds[-1], "round", whole=True))
