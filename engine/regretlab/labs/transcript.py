"""One step and a student's tries at it, as Markdown."""

from collections.abc import Iterator

from regretlab.labs.steps.base import Step, StepResult, Text
from regretlab.labs.steps.options import Order, Prediction, WrongLine
from regretlab.labs.variant import Variant
from regretlab.notation.prose import blocks, markdown_code, markdown_line


def question(text: str) -> Iterator[str]:
    for block, displayed in blocks(text):
        yield f"    {block}" if displayed else markdown_line(block)


def transcript(variant: Variant, step: Step, found: StepResult) -> Iterator[str]:
    """Blocks of Markdown. Nothing in them gives away an answer that the student did not give."""
    yield from question(variant.scope.text(step.text))
    if isinstance(step, WrongLine):
        yield numbered(variant, [one.text for one in step.options])
    if isinstance(step, Order):
        if found.marked:
            yield (
                "Your order:"
                + " ✓" * (found.done and not variant.lab.SEALED)
                + " ✗" * (not found.done)
            )
            order = (line for line in step.order_in(found.last) if line < len(step.lines))
            yield numbered(variant, [step.lines[line] for line in order])
    elif found.marked and not isinstance(step, Text):
        right = "You answered" if variant.lab.SEALED else "✓"
        right = "You predicted" if isinstance(step, Prediction) else right
        yield "\n".join(
            f"- {right if verdict.right else '✗'} {markdown_code(step.in_words(variant, attempt))} "
            f"{'— ' * bool(verdict.says)}{markdown_line(verdict.says)}".rstrip()
            for attempt, verdict in found.marked
        )


def numbered(variant: Variant, lines: list[str]) -> str:
    texts = (markdown_line(variant.scope.text(line)) for line in lines)
    return "\n".join(f"{number}. {text}" for number, text in enumerate(texts, 1))
