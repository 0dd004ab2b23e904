"""The tour and the daily deal in words."""

from regretlab.bandit import Debrief, Grading, View
from regretlab.bandit.tour.both_ways import PLAYS, BothWays
from regretlab.bandit.tour.sitting import SittingView
from regretlab.bandit.tour.stars import MOST_STARS, Score
from regretlab.notation.printing import fixed
from regretlab.store.streak import Streak
from regretlab_tui.palette import Ink
from regretlab_tui.ui.phrases import counted

FREE_CARDS = "The first cards were turned over for free. From now on you win what you take."
_SAME_START = f"The same start, played {PLAYS:,} times"
BOTH_WAYS = f"{_SAME_START}: a look's gain in each, worst to best"
_GLYPHS = "✗○●●"  # by the stars of one deal
_AS_GOOD = 0.005


def stars(count: int) -> str:
    return "★" * count + "☆" * (MOST_STARS - count)


def goal(score: Score) -> str:
    return f"Stars are for choices, not luck. Three if mistakes give away {score.bar(3):g} or less."


def bars(score: Score) -> str:
    return "   ".join(f"{'★' * count} up to {score.bar(count):g}" for count in (3, 2, 1))


def question(seen: View) -> str:
    """Before the first round."""
    favourite, rounds = seen.leader, counted(seen.horizon, "round")
    look = f"spend one on a look at arm {3 - favourite}"
    return f"You have {rounds}. Stay with arm {favourite}, or {look}?"


def sides(ways: BothWays) -> tuple[str, str]:
    """The plays in which the look lost, and those in which it won."""

    def side(verb: str, sign: int) -> str:
        sizes = ways.gains[sign * ways.gains >= _AS_GOOD]
        if not len(sizes):
            return f"it never {verb}"
        return f"{counted(len(sizes), 'time')} it {verb}, by {fixed(abs(sizes.mean()))} on average"

    ties = int((abs(ways.gains) < _AS_GOOD).sum())
    return side("lost", -1) + (f"; {counted(ties, 'tie')}" if ties else ""), side("won", 1)


def worth_a_look(ways: BothWays) -> tuple[str, Ink]:
    if ways.worth > 0:
        return "A first look pays", Ink.GAIN
    return "A look does not pay", Ink.LOSS


def on_average(ways: BothWays) -> str:
    looking, staying = fixed(ways.looking.mean()), fixed(ways.staying.mean())
    return f"On average it earns {looking}, and never looking {staying}."


def both_ways_in_words(ways: BothWays) -> list[str]:
    lost, won = sides(ways)
    return [
        f"{_SAME_START}, with a look at arm {ways.other}: {lost}; {won}.",
        f"{worth_a_look(ways)[0]}. {on_average(ways)}",
    ]


def _stars_of(grading: Grading) -> int:
    """A deal is judged as a table of one deal would be."""
    return Score(1, grading.you.mistakes).stars


def choices(grading: Grading) -> tuple[str, Ink]:
    headlines = ("Costly", Ink.LOSS), ("Shaky", Ink.RIVAL), ("Good", Ink.YOU), ("Sharp", Ink.GAIN)
    headline, ink = headlines[_stars_of(grading)]
    return f"{headline} choices", ink


def costs(debrief: Debrief, grading: Grading) -> str:
    won = f"You won {fixed(debrief.you.total_reward)}, and ETC {fixed(debrief.rival.total_reward)}."
    return f"Mistakes cost you {fixed(grading.you.mistakes)}. {won}"


def result(view: SittingView) -> str:
    score = view.score
    cost = f"Mistakes cost you {fixed(score.mistakes)} in {counted(score.deals, 'deal')}."
    if view.practice:
        return f"{cost} It was practice, so the stars are not kept."
    if score.stars == MOST_STARS:
        return cost
    return f"{cost} The next star is at {score.bar(score.stars + 1):g}."


def to_share(view: SittingView, streak: Streak) -> str:
    """Only how well each deal was played. Arms or money would tell of the deals."""
    glyphs = "".join(_GLYPHS[_stars_of(grading)] for grading in view.gradings)
    run = f", {streak.length} days in a row" if streak.length > 1 else ""
    helped = ", with help" if view.practice else ""
    cost = f"mistakes cost {fixed(view.score.mistakes)}"
    return f"regretlab daily {view.seat.day} {stars(view.score.stars)} {glyphs} {cost}{helped}{run}"
