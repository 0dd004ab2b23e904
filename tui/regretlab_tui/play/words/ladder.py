"""The ladder's goals and scores in words."""

from regretlab.bandit.modes.ladder import Attempt, Rung, place_of
from regretlab.notation.printing import fixed
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.phrases import aligned, counted


def goal(rung: Rung) -> str:
    bar = f"{rung.margin:g}" if rung.margin else f"{rung.settings.policy.TITLE}'s"
    return f"Keep the cost of your mistakes below {bar}, over {counted(rung.games, 'deal')}."


def _rival(rung: Rung) -> str:
    title = rung.settings.policy.TITLE
    return f"{title} + {rung.margin:g}" if rung.margin else title


def standing(attempt: Attempt) -> str:
    name = f"Rung {place_of(attempt.rung) + 1}"
    if attempt.finished:
        return f"{name} won!" if attempt.won else f"{name} lost"
    return f"{name}." if attempt.results else f"{name}: {goal(attempt.rung)}"


def mistakes(attempt: Attempt) -> tuple[str, str, str]:
    """A heading, your total, and the total that it must stay below."""
    heading = f"Mistakes after {counted(len(attempt.results), 'deal')}:"
    rival = f"{_rival(attempt.rung)} =" if attempt.rung.margin else _rival(attempt.rung)
    return heading, f"you {fixed(attempt.mistakes)}", f"{rival} {fixed(attempt.target)}"


def scoreboard(attempt: Attempt) -> list[Row]:
    rung, results = attempt.rung, attempt.results
    to_come = ["·"] * (rung.games - len(results))
    heading = ["Mistakes", *(f"deal {number + 1}" for number in range(rung.games)), "total"]
    yours = ["● You", *(fixed(result.mistakes) for result in results), *to_come]
    its = [f"▲ {_rival(rung)}", *(fixed(result.rival_mistakes) for result in results), *to_come]
    lines = aligned([heading, [*yours, fixed(attempt.mistakes)], [*its, fixed(attempt.target)]])
    return [[cell] for cell in zip(lines, (Ink.MUTED, Ink.YOU, Ink.RIVAL), strict=True)]


def outcome(attempt: Attempt) -> str:
    """How an attempt ended."""
    place, rival = place_of(attempt.rung), attempt.rung.settings.policy.TITLE
    return f"You beat {rival}: rung {place + 1} is won" if attempt.won else f"{rival} held its rung"


def onward(attempt: Attempt) -> str:
    if not attempt.finished:
        return f"Enter plays deal {len(attempt.results) + 1}."
    if not attempt.won:
        return "Enter starts another try."
    above = attempt.next_rung
    return f"Next up: {above.settings.policy.TITLE}." if above else "That was the top."
