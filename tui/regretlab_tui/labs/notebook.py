"""A student's work in a lab as Markdown: predictions, answers and charts."""

from collections.abc import Iterator

from regretlab import InputError
from regretlab.labs.files import Lab
from regretlab.labs.results import step_results
from regretlab.labs.steps.base import Question, Step, StepResult, Text
from regretlab.labs.steps.options import Prediction
from regretlab.labs.transcript import transcript
from regretlab.labs.variant import Variant
from regretlab.labs.work import LabWork
from regretlab.notation.prose import markdown_line
from regretlab_tui.charts.plot import Plot
from regretlab_tui.charts.render import render
from regretlab_tui.labs.figures import Part, parts_of
from regretlab_tui.palette import PRINTED
from regretlab_tui.ui.phrases import aligned

_CHART_SIZE = (78, 15)


def gather(lab: Lab, work: LabWork) -> list[Part]:
    """Work out the parts of the notebook. This is slow, and may run in any thread."""
    variant = Variant(lab, work.seed)
    parts: list[Part] = [f"# {markdown_line(lab.title)}", markdown_line(lab.about)]
    results = step_results(lab, work)
    for number, (step, result) in enumerate(zip(lab.steps, results, strict=True), 1):
        parts.append(f"## Step {number}")
        try:
            parts += _step(variant, step, result)
        except InputError as error:
            parts.append(markdown_line(f"This step has a mistake in it: {error}"))
    return parts


def markdown(parts: list[Part]) -> str:
    return "\n\n".join(map(_written, filter(None, parts))) + "\n"


def _written(part: Part) -> str:
    if isinstance(part, Plot):
        rows = render(part, *_CHART_SIZE, PRINTED, monochrome=True)
        lines = ("".join(segment.text for segment in row).rstrip() for row in rows)
        return "\n".join(["```text", *lines, "```"])
    return part if isinstance(part, str) else "\n".join(f"    {line}" for line in aligned(part))


def _step(variant: Variant, step: Step, result: StepResult) -> Iterator[Part]:
    text = variant.scope.text
    yield from transcript(variant, step, result)
    if not (result.done or isinstance(step, Text)):
        yield "*Not finished.*"
        return
    if isinstance(step, Prediction):
        for outcome in (option.text for option in step.options if option.answer):
            yield f"**Outcome:** {markdown_line(text(outcome))}"
    if isinstance(step, Prediction | Question):
        yield markdown_line(text(step.explain))
    if scene := variant.scene(step, result.last):
        charts, caption = parts_of(scene)
        yield from (*charts, caption)
