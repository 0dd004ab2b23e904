"""What is said during a bout, in plain words. The terms come at its end."""

import math

from regretlab.estimation.duel.bout import TURNS, BoutView, Reveal
from regretlab.estimation.duel.level import Medal
from regretlab.estimation.duel.strike import Strike, Volley
from regretlab.estimation.problem import BOUNDED_VARIANCE
from regretlab.notation.printing import figure
from regretlab_tui.palette import Ink, Row


def opening(*, drawing: bool) -> Row:
    handles = "; drag a handle, and its twin follows" * drawing
    return [
        (f"The bright line is your rule{handles}. ", Ink.TEXT),
        ("Press Enter, and the adversary picks the μ at which it misses by most.", Ink.YOU),
    ]


def hunting(mean: float | None = None, risk: float = 0) -> Row:
    if mean is None:
        return [("▲ The adversary is looking for your weakest spot…", Ink.RIVAL.bold)]
    run = f"▲ The adversary runs on: at μ = {figure(mean, 2)} your miss is {figure(risk, 3)}…"
    return [(run, Ink.RIVAL.bold)]


def struck(strike: Strike) -> Row:
    worst, volley = strike.worst, strike.volley
    if math.isinf(worst.value):
        where = "▲ The further out μ is, the more you miss: your worst miss is infinite."
    elif strike.flight:
        where = f"▲ It runs off for good, and your worst miss creeps up to {figure(worst.value)}."
    elif worst.worst_shape:
        where = f"▲ It picks {worst.worst_shape} draws: you miss by at least {figure(worst.value)}."
    elif worst.constant:
        alike = "No μ or shape" if volley.problem.model == BOUNDED_VARIANCE else "No μ"
        where = f"▲ {alike} is worse than another: you miss by {figure(worst.value)} everywhere."
    else:
        where = f"▲ It strikes at μ = {figure(volley.mean, 3)}: your worst miss is {_size(strike)}."
    there = fault(volley)
    if strike.flight:
        there = f"At μ = {figure(volley.mean)} it is only {figure(volley.exact[2])}. {there}"
    return [(where, Ink.RIVAL.bold), (f" {there}", Ink.TEXT)]


def _size(strike: Strike) -> str:
    return "at least " * (not strike.worst.is_ceiling) + figure(strike.worst.value)


def fault(volley: Volley) -> str:
    bias, variance, risk = volley.exact
    side = f"land {figure(abs(bias), 2)} too {'high' if bias > 0 else 'low'} on average"
    if bias**2 > 0.7 * risk:
        return f"Your guesses {side}."
    if variance > 0.85 * risk:
        return "Your guesses are about right on average, but they scatter."
    return f"Your guesses scatter, and {side}."


def mended(volley: Volley, was: float) -> Row:
    """How a changed rule would fare against the last strike."""
    return [
        (f"At μ = {figure(volley.mean, 3)} you would now miss by ", Ink.TEXT),
        (figure(volley.exact[2]), Ink.GAIN.bold if volley.exact[2] < was else Ink.LOSS.bold),
        (f", not {figure(was)}. But the adversary may move. ", Ink.TEXT),
        ("Enter faces it.", Ink.YOU.bold),
    ]


def log(view: BoutView) -> Row:
    """Each strike stays on the board. The lowest is the score."""
    row: Row = [
        (
            "Strikes "
            if view.strikes
            else "Your miss is the average of (guess − μ)². Your best of six turns counts.",
            Ink.MUTED,
        )
    ]
    for index, strike in enumerate(view.strikes):
        pen = Ink.YOU.badge if index == view.lowest else Ink.RIVAL
        row += [(f" {figure(strike.worst.value, 3)} ", pen), (" ", Ink.TEXT)]
    left = TURNS - len(view.strikes)
    return row + [(" · " * left + "  lowest counts", Ink.MUTED)] * bool(
        view.strikes and not view.reveal
    )


def over(view: BoutView) -> Row:
    gold = view.score is not None and view.score.medal is Medal.GOLD
    badge = (" ★★★ Gold ", Ink.GAIN.badge) if gold else (" The bout is over ", Ink.YOU.badge)
    return [
        badge,
        (" Enter shows your miss at every μ. ", Ink.YOU.bold),
        *struck(view.strikes[-1])[:1],
    ]


def leaving(*, counts: bool) -> str:
    return "Esc again ends it." + " Your lowest strike so far counts." * counts


def why_there(reveal: Reveal) -> str:
    strike = reveal.strike
    if strike.worst.worst_shape:
        return "Your miss is called risk. The adversary picked the shape under which it is highest."
    if strike.worst.constant:
        return "Your miss at each μ is called risk. Yours is level: nothing to aim at."
    bias, variance, _ = strike.volley.exact
    cause = "bias, a lean to one side" if bias**2 > variance else "variance, the scatter"
    where = "where it rises" if strike.flight else "at its peak, the maximum risk"
    return f"Your miss at each μ is called risk. The adversary struck {where}: mostly {cause}."
