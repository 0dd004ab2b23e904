"""What a stage still needs, in words, for the workbench, line mode and feedback alike."""

from regretlab.checker.lines import Line
from regretlab.checker.reasons.words import objection
from regretlab.checker.words import says
from regretlab.notation.writer import symbol
from regretlab.proofs.standing import Need, Standing

_NEEDS = {
    Need.A_START: "",
    Need.ANOTHER_REASON: "{author}",
    Need.FEWER_SYMBOLS: "Still to get rid of: {symbols}.",
    Need.A_SIMPLER_FORM: "Now simplify it to the form that is asked for.",
    Need.ISOLATION: "Go on until {symbols} stands alone in an inequality.",
    Need.THE_BEST_VALUE: "End with {symbols} = …",
    Need.A_LIMIT: "End with -> and the limit as {symbols} grows.",
    Need.THE_LIMIT_ITSELF: "A bound's limit is not yet the limit.",
    Need.THE_EXACT_RATE: "True, but it falls faster than that. Give its exact rate.",
    Need.A_TIGHTER_BOUND: "True, but too loose. {against}",
    Need.A_CHECK: "{against}",
    Need.A_WITNESS: "That bounds it for every {symbols}. "
    "Now show that it is attained: type {typed} = …",
    Need.A_STEP: "{why} Add steps, with one or two facts in each.",
    Need.A_DERIVATIVE: "{why} Add a step: the derivative, or a completed square.",
    Need.AN_INEQUALITY: "{why} Add an inequality on the way.",
}
_OPERATORS = {
    "E": "the expectation",
    "Phi": "Φ",
    "sum": "Σ",
    "Ind": "an indicator",
    "d/d": "a derivative",
}


def line_says(line: Line) -> str:
    """All that there is to say of a line, but for the facts that it uses."""
    slip = f"A known slip: {line.slip}." if line.slip else ""
    return " ".join(filter(None, [says(line.outcome), slip, objection(line.why)]))


def still_needed(standing: Standing, *, marking: bool = False) -> str:
    """In `marking`, the student may not have seen that a line of theirs is refused."""
    if not standing.need:
        return ""
    stumbled = marking and not all(line.outcome.accepted for line in standing.lines)
    return _NEEDS[standing.need].format(
        symbols=", ".join(_OPERATORS.get(word) or symbol(word) for word in standing.symbols),
        typed=", ".join(standing.symbols),
        author=standing.author_says,
        against=says(standing.against) if standing.against else "",
        why="A line with no ✓ is no step." if stumbled else "True, but a proof shows why.",
    )


def unfinished_parts(numbers: list[str]) -> str:
    return f"Not finished, and marked so in the document: {', '.join(numbers)}."
