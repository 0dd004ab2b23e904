"""What the checker's facts are in words, for every front end."""

from typing import assert_never

from regretlab.checker.findings import Cause, Finding, Verdict
from regretlab.checker.outcomes import Note, Outcome, Roles
from regretlab.notation.writer import SIGNS, as_condition, spelled_out, symbol

_ROLES = {
    Roles.ABOVE_AND_THIS: ("the line above", "this"),
    Roles.LEFT_AND_RIGHT: ("the left side", "the right"),
    Roles.CONDITIONS: ("the line above", "this"),
    Roles.OLD_AND_NEW_DEFINITION: ("the earlier {}", "this"),
    Roles.MEANS: ("its mean", "yours"),
    Roles.VARIANCES: ("its variance", "yours"),
    Roles.GOAL_AND_BOUND: ("the goal", "yours"),
    Roles.VALUE_AND_BOUND: ("the value at that {}", "the bound"),
    Roles.SIDES_AT_THE_BEST: ("the left side, at the best {},", "the right"),
    Roles.GUESS_AND_BEST: ("your {}", "the best {}"),
    Roles.SLOPE_AND_ZERO: ("the slope at your {}", "that at a best {}"),
    Roles.LEVEL_AT_THE_GUESS: ("f", "f at your {}"),
    Roles.LEVEL_AT_THE_BEST: ("f", "f at the best {}"),
}
_DRAWN_AS = {Roles.GUESS_AND_BEST: Roles.LEVEL_AT_THE_GUESS, Roles.CONDITIONS: Roles.LEFT_AND_RIGHT}
_LONGEST_VALUES = 90
_NOTES = {
    Note.ON_THE_SIDE: "This is not equal to the start. It is taken as a side calculation.",
    Note.WRONG_WAY: "Its {sign} is an aside: this stage needs {about}.",
    Note.OTHER_LIMIT: "True, but it is not the limit that this stage asks for.",
    Note.ADRIFT: "It follows from a line that is not checked, so it shows nothing yet.",
    Note.GOES_ON_BELOW: "It goes on in the next row.",
    Note.ONLY_FOLLOWS: "It follows. Neither claim is said to be always true.",
    Note.ATTAINED: "The bound is attained there.",
    Note.ALWAYS_TRUE: "That is always true, so it stands aside.",
    Note.AT_THE_EDGE: "True at the edge of the range.",
    Note.AT_THE_BEST: "True at the best {about}.",
    Note.MIXES_SIGNS: "True, but a chain may not mix ≤ with ≥.",
    Note.SAYS_LESS: "True, but it says less than the line above, and this stage needs all of it.",
}


def says(outcome: Outcome) -> str:
    """Why a line is refused, or what there is to know of it. Most true lines need nothing."""
    if outcome.obstacle:
        verb = "read" if outcome.verdict is Verdict.UNREAD else "check"
        return f"Cannot {verb} this: {outcome.obstacle}" + (
            "" if outcome.obstacle.endswith((".", "…")) else "."
        )
    supposed = " and ".join(map(as_condition, outcome.supposed))
    if outcome.finding.cause:
        fault = _fault(outcome, outcome.finding.cause)
        return f"Given {supposed}: {fault[0].lower()}{fault[1:]}" if supposed else fault
    if supposed and outcome.verdict is Verdict.HOLDS and not outcome.note:
        return f"True where {supposed}."
    sign = SIGNS.get(outcome.sign, outcome.sign)
    about = symbol(outcome.about)
    if outcome.note is Note.WRONG_WAY:
        about = "=" if about in ("=", "->") else f"= or {SIGNS.get(about, about)}"
    return _NOTES[outcome.note].format(sign=sign, about=about) if outcome.note else ""


def curve_labels(outcome: Outcome) -> tuple[str, str]:
    roles = _DRAWN_AS.get(outcome.roles, outcome.roles)
    first, second = (x.removeprefix("the ").format(symbol(outcome.about)) for x in _ROLES[roles])
    return first, second


def _fault(outcome: Outcome, cause: Cause) -> str:
    finding, sign = outcome.finding, outcome.sign
    first, second = (role.format(symbol(outcome.about)) for role in _ROLES[outcome.roles])
    values = f"{first} is {finding.values[0]}, and {second} is {finding.values[1]}."
    match cause:
        case Cause.SIDES_DIFFER if len(values) > _LONGEST_VALUES:
            return _placed(finding, f"{first} has passed {second}.")
        case Cause.SIDES_DIFFER:
            return _placed(finding, values)
        case Cause.ROUNDED_CONSTANT:
            advice = "A constant seems rounded: give it exactly, or use ≈, ≤ or ≥."
            return f"{_placed(finding, values)} {advice}"
        case Cause.SIDES_TIE:
            return _placed(finding, f"the two are equal, so {sign} must be {SIGNS[sign + '=']}.")
        case Cause.ATTAINED_ELSEWHERE:
            return _placed(finding, "the bound is attained too.")
        case Cause.ONLY_FIRST_TRUE:
            return _placed(finding, f"{first} is true, but {second} is false.")
        case Cause.ONLY_SECOND_TRUE:
            return _placed(finding, f"{first} is false, but {second} is true.")
        case Cause.OTHER_LIMIT:
            return _placed(finding, f"it is {finding.values[0]}, and it comes no nearer.")
        case Cause.GROWS_FASTER:
            return f"The ratio of {first} to that rate grows without bound."
        case Cause.GROWS_SLOWER:
            return f"The ratio of {first} to that rate falls to 0."
        case Cause.NEGATIVE_ROOT:
            return _placed(finding, "it takes a root or a logarithm of a negative number.")
        case Cause.ZERO_DIVISOR:
            return _placed(finding, "it divides by 0, or takes the logarithm of 0.")
        case Cause.ONLY_SAME_DISTRIBUTION:
            advice = "Compare chances, or use ~ N(…)."
            return f"These have the same distribution, but are not equal. {advice}"
        case Cause.EDGES_DIFFER:
            return "It differs only where the two sides are equal: mind < and ≤."
        case Cause.TOO_WILD:
            return "Its values are too large or too delicate to compare."
        case Cause.TOO_CLOSE:
            return "A strict inequality or a divisor comes too close to a tie to tell."
        case Cause.TOO_SLOW:
            return "Its limit is too slow or too delicate to tell."
    assert_never(cause)


def _placed(finding: Finding, clause: str) -> str:
    """After `At N = 8, Δ = 1`. Each clause starts with an English word."""
    digits = 4 if finding.rounded else 15
    values = {word: _plain(x, digits) for word, x in (finding.point or {}).items()}
    if finding.beyond:
        values[finding.beyond[0]] = spelled_out(finding.beyond[1])
    if not values:
        return clause[0].upper() + clause[1:]
    place = ", ".join(f"{symbol(word)} = {value}" for word, value in values.items())
    return f"{'Near' if finding.rounded else 'At'} {place} {clause}"


def _plain(value: float, digits: int) -> str:
    mantissa, _, power = f"{value:.{digits}g}".partition("e")
    if not power and abs(value) >= 1e7 and value % 1e6 == 0:
        return _plain(value, len(f"{abs(value):.0f}".rstrip("0")))
    return (f"{mantissa}e{int(power)}" if power else mantissa).replace("-", "−")
