"""The ladder's goals and scores in words."""

from regretlab.bandit.modes.ladder import RUNGS, Attempt, Rung, place_of
from regretlab.notation.printing import fixed
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.phrases import aligned, counted


def goal(rung: Rung) -> str:
    bar = f"{rung.margin:g}" if rung.margin else f"{rung.settings.policy.TITLE}'s"
    return f"Keep the cost of your mistakes below {bar}, over {counted(rung.games, 'deal')}."


def _rival(rung: Rung) -> str:
    return f"▲ {rung.settings.policy.TITLE}" + f" + {rung.margin:g}" * bool(rung.margin)


def score_line(attempt: Attempt) -> Row:
    rung = attempt.rung
    name = f"Rung {place_of(rung) + 1}"
    if not attempt.results:
        return [(f"{name}: {goal(rung)}", Ink.MUTED)]
    opening: tuple[str, str] = (f"{name}.", Ink.MUTED)
    if attempt.finished:
        opening = (
            (f" {name} won! ", Ink.GAIN.badge)
            if attempt.won
            else (f" {name} lost ", Ink.LOSS.badge)
        )
    return [
        opening,
        (f" Mistakes after {counted(len(attempt.results), 'deal')}:  ", Ink.MUTED),
        (f"● you {fixed(attempt.mistakes)}", Ink.YOU.bold),
        (f"   {_rival(rung)}{' =' * bool(rung.margin)} {fixed(attempt.target)}", Ink.RIVAL.bold),
    ]


def scoreboard(attempt: Attempt) -> list[Row]:
    rung, results = attempt.rung, attempt.results
    to_come = ["·"] * (rung.games - len(results))
    lines = aligned(
        [
            ["Mistakes", *(f"deal {number + 1}" for number in range(rung.games)), "total"],
            ["● You", *(fixed(r.mistakes) for r in results), *to_come, fixed(attempt.mistakes)],
            [
                _rival(rung),
                *(fixed(r.rival_mistakes) for r in results),
                *to_come,
                fixed(attempt.target),
            ],
        ]
    )
    return [[cell] for cell in zip(lines, (Ink.MUTED, Ink.YOU, Ink.RIVAL), strict=True)]


def outcome(attempt: Attempt) -> Row:
    place, rival = place_of(attempt.rung), attempt.rung.settings.policy.TITLE
    if attempt.won:
        above = RUNGS[place + 1 :]
        onward = f" Next up: {above[0].settings.policy.TITLE}." if above else " That was the top."
        return [
            (f" You beat {rival}: rung {place + 1} is won ", Ink.GAIN.badge),
            (onward, Ink.TEXT),
        ]
    if attempt.finished:
        return [
            (f" {rival} held its rung ", Ink.LOSS.badge),
            (" Enter starts another try.", Ink.TEXT),
        ]
    return [(f"Enter plays deal {len(attempt.results) + 1}.", Ink.TEXT)]
