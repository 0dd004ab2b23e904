"""A student's tries at a step in words, for their notebook and for their feedback."""

from collections.abc import Iterator

from regretlab.labs.steps.base import Advice, Off, Step, StepResult, Text
from regretlab.labs.steps.options import Order, Prediction, WrongLine
from regretlab.labs.variant import Variant
from regretlab.notation.prose import blocks, markdown_code, markdown_line

_ADVICE = {
    Off.DIGITS: "Very close. Keep more digits.",
    Off.ROUNDED_CONSTANT: (
        "Very close, but a constant seems rounded. Give it exactly, as in sqrt(2) or 1/3."
    ),
    Off.SIGN: "Every symbol is in its place, and the sign is off.",
    Off.FACTOR: "Every symbol is in its place, and a constant factor is off.",
    Off.POWER: "Look at {}: its power is off.",
    Off.ONE_POWER: "Look at {}: its power is off in one place.",
    Off.ONE_FACTOR: "Look at {}: the factor beside it is off in one place.",
    Off.FIRST_LINE: "That is not the place to start.",
    Off.SECOND_LINE: "The first line is right; the next is not.",
    Off.LATER_LINE: "The first {} lines are right; the next is not.",
}


def advice_in_words(advice: Advice | None) -> str:
    return _ADVICE[advice.off].format(advice.at) if advice else ""


def question(text: str) -> Iterator[str]:
    for block, displayed in blocks(text):
        yield f"    {block}" if displayed else markdown_line(block)


def transcript(variant: Variant, step: Step, result: StepResult) -> Iterator[str]:
    """Blocks of Markdown. Nothing in them gives away an answer that the student did not give."""
    yield from question(variant.scope.text(step.text))
    if isinstance(step, WrongLine):
        yield numbered(variant, [option.text for option in step.options])
    if not result.marked or isinstance(step, Text):
        return
    if isinstance(step, Order):
        tick = "" if step.withheld else " ✓"
        yield f"Your order:{tick if result.done else ' ✗'}"
        order = (line for line in step.order_in(result.last) if line < len(step.lines))
        yield numbered(variant, [step.lines[line] for line in order])
        return
    right = "You answered" if step.withheld else "✓"
    right = "You predicted" if isinstance(step, Prediction) else right
    tries = []
    for attempt, verdict in result.marked:
        given = markdown_code(step.in_words(variant, attempt))
        line = f"- {right if verdict.right else '✗'} {given}"
        says = markdown_line(verdict.says or advice_in_words(verdict.advice))
        tries.append(f"{line} — {says}" if says else line)
    yield "\n".join(tries)


def numbered(variant: Variant, lines: list[str]) -> str:
    texts = (markdown_line(variant.scope.text(line)) for line in lines)
    return "\n".join(f"{number}. {text}" for number, text in enumerate(texts, 1))
