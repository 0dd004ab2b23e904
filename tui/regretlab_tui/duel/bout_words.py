"""What is said during a bout, in plain words. The terms come at its end."""

import math
from collections.abc import Sequence

from regretlab.duel.bout import TURNS
from regretlab.duel.by_hand import Hand
from regretlab.duel.level import Medal, Score
from regretlab.duel.rule_bout import Reveal
from regretlab.duel.strike import Board, Strike, Volley
from regretlab.estimation.problem import BOUNDED_VARIANCE
from regretlab.notation.printing import figure
from regretlab_tui.duel import words
from regretlab_tui.palette import Ink, Row

RULES = "Your miss is (guess − μ)², averaged over many games. The lowest counts."
YOUR_GUESSES = (
    "This is what you do: your five guesses, joined up. It is a rule, with a guess for every "
    "average x̄. Now an adversary reads it, and picks μ."
)


def guessed(hand: Hand) -> str:
    off = abs((hand.guess or 0) - (hand.truth or 0))
    how = f"You were {figure(off, 2)} off." if off > 1e-9 else "Spot on."
    squared = f"Squared, that is {figure(off**2, 3)}."
    return f"μ was {figure(hand.truth or 0)}. {how} {squared}"


def opening(board: Board, *, drawing: bool, by_hand: bool) -> Row:
    rule = "The bright line is your rule"
    if board.graph is None:
        rule = "Your rule guesses the middle one of the draws"
    elif drawing:
        rule += (
            ": move a handle to change it" if by_hand else "; move a handle, and its twin follows"
        )
    return [
        (f"{rule}. ", Ink.TEXT),
        ("Press Enter, and the adversary picks the μ at which it misses by most.", Ink.YOU),
    ]


def hunting(mean: float | None = None, risk: float = 0) -> str:
    if mean is None:
        return "The adversary is looking for your weakest spot…"
    return f"The adversary runs on: at μ = {figure(mean, 2)} your miss is {figure(risk, 3)}…"


def struck(strike: Strike) -> str:
    worst, volley, miss = strike.worst, strike.volley, figure(strike.worst.value)
    if math.isinf(worst.value):
        return "The further out μ is, the more you miss: your worst miss is infinite."
    if strike.flight:
        return f"It runs off for good, and your worst miss creeps up to {miss}."
    if worst.worst_shape:
        return f"It picks {worst.worst_shape} draws: you miss by at least {miss}."
    if worst.constant:
        alike = "No μ or shape" if volley.problem.model == BOUNDED_VARIANCE else "No μ"
        return f"{alike} is worse than another: you miss by {miss} everywhere."
    return f"It strikes at μ = {figure(volley.mean, 3)}: your worst miss is {words.maximum(worst)}."


def why_it_hurt(strike: Strike) -> str:
    volley = strike.volley
    there = f"At μ = {figure(volley.mean)} it is only {figure(volley.exact[2])}."
    return f"{there} {_fault(volley)}" if strike.flight else _fault(volley)


def _fault(volley: Volley) -> str:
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
    ]


def log(values: Sequence[str], best: int | None, *, highest: bool = False) -> Row:
    """Each turn's result stays on the board, and the best is the score."""
    row: Row = [("Its misses " if highest else "Scores ", Ink.MUTED)]
    for index, value in enumerate(values):
        pen = Ink.YOU.badge if index == best else Ink.RIVAL
        row += [(f" {value} ", pen), (" ", Ink.TEXT)]
    to_come = " · " * (TURNS - len(values))
    return [*row, (f"{to_come} {'highest' if highest else 'lowest'} counts", Ink.MUTED)]


def over(score: Score | None, result: Row, seen: str) -> Row:
    """`seen` is what the reveal will show."""
    gold = score is not None and score.medal is Medal.GOLD
    badge = (" ★★★ Gold ", Ink.GAIN.badge) if gold else (" The bout is over ", Ink.YOU.badge)
    return [badge, (" ", Ink.TEXT), *result, (f" Enter shows {seen}.", Ink.YOU.bold)]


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
