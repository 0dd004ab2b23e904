"""A student's work in a lab as Markdown: predictions, answers and charts."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from regretlab import InputError
from regretlab.bandit.arena.parallel import Progress
from regretlab.bandit.explore_game import ExploreGame
from regretlab.estimation import average_risk
from regretlab.estimation.duel.readings import read_prior, read_rule
from regretlab.estimation.sampling import Sampling
from regretlab.estimation.updating import Updating
from regretlab.labs.marking import stage_after
from regretlab.labs.progress import Standing, standings
from regretlab.labs.prose import blocks, pieces
from regretlab.labs.scenes import Stage
from regretlab.labs.scenes.bandit import ArenaStage, EtcStage
from regretlab.labs.scenes.estimation import PriorStage, RuleStage
from regretlab.labs.schema import Lab, Order, Prediction, Question, Reading, Step, WrongLine
from regretlab.labs.variant import Variant
from regretlab.labs.work import Attempt, LabWork
from regretlab_tui import arena_views, bench_views
from regretlab_tui.charts.plot import Plot
from regretlab_tui.charts.render import render
from regretlab_tui.palette import MARKERS, PRINTED
from regretlab_tui.phrases import aligned
from regretlab_tui.plots import arena, duel, grades, labs, workshop
from regretlab_tui.words import labs as words
from regretlab_tui.words import rivals

Part = str | Plot

_RESULTS_ENOUGH = 16  # two passes over the horizons of the slowest view
_CHART_SIZE = (78, 15)


def gather(lab_and_work: tuple[Lab, LabWork]) -> list[Part]:
    """The slow half, which may run in any thread."""
    lab, work = lab_and_work
    variant = Variant(lab, work.seed)
    parts: list[Part] = [f"# {_inline(lab.title)}", _inline(lab.about)]
    for number, (step, found) in enumerate(zip(lab.steps, standings(lab, work), strict=True), 1):
        parts.append(f"## Step {number}")
        try:
            parts += _step(variant, step, found)
        except InputError as error:
            parts.append(_inline(f"This step has a mistake in it: {error}"))
    return parts


def markdown(parts: list[Part]) -> str:
    return "\n\n".join(_drawn(p) if isinstance(p, Plot) else p for p in parts if p) + "\n"


def _step(variant: Variant, step: Step, found: Standing) -> Iterator[Part]:
    text = variant.scope.text
    for block, displayed in blocks(text(step.text)):
        yield f"    {block}" if displayed else _inline(block)
    if isinstance(step, WrongLine) or (isinstance(step, Order) and found.done):
        lines = step.lines if isinstance(step, Order) else [one.text for one in step.options]
        yield "\n".join(f"{n}. {_inline(text(line))}" for n, line in enumerate(lines, 1))
    if not isinstance(step, Reading | Order):
        right = "You predicted" if isinstance(step, Prediction) else "✓"
        yield "\n".join(
            f"- {right if verdict.right else '✗'} {_code(words.answer(variant, step, attempt))} "
            f"{_inline(verdict.says)}".rstrip()
            for attempt, verdict in found.marked
        )
    if not (found.done or isinstance(step, Reading)):
        yield "*Not finished.*"
        return
    if isinstance(step, Prediction):
        yield from (f"**Outcome:** {_inline(text(one.text))}" for one in step.options if one.answer)
    if isinstance(step, Prediction | Question):
        yield _inline(text(step.explain))
    if step.show:
        yield from _figure(
            stage_after(variant, step, found.marked[-1][0] if found.done else Attempt())
        )


def _figure(stage: Stage) -> list[Part]:
    match stage:
        case RuleStage():
            plot = duel.risk_curve(
                read_rule(stage.rule, stage.problem, stage.window), split=stage.split
            )
            if stage.prior:
                return [
                    duel.averaged(
                        plot, stage.prior, average_risk(stage.rule, stage.problem, stage.prior)
                    )
                ]
            return [plot if stage.at is None else duel.at_mean(plot, stage.at)]
        case PriorStage():
            return [duel.reply_risk(read_prior(stage.prior, stage.problem))]
        case Sampling():
            return [labs.heap(stage), words.heap(stage)]
        case Updating():
            return [labs.belief(stage), words.belief(stage)]
        case EtcStage():
            view = bench_views.VIEWS[stage.view]
            return [workshop.without_best(view.plot(stage.bench)), view.sentence(stage.bench)]
        case ExploreGame():
            return [workshop.picks(stage, fitted=True)]
        case ArenaStage():
            results = arena_views.simulation_for(stage.view, stage.contest, Progress())
            (result,) = deque(islice(results, _RESULTS_ENOUGH), 1)
            display = arena_views.display_of(stage.view, result)
            marks = [" ", *(MARKERS[ink] for ink in arena.inks_for(stage.contest.names))]
            return [display.main, "\n".join(map("    {} {}".format, marks, aligned(display.table)))]
        case _:
            you = rivals.name(stage.player) if stage.player else "You"
            return [
                grades.losses_by_round(stage.grading, rivals.name(stage.settings.rival), None, you)
            ]


def _drawn(plot: Plot) -> str:
    rows = render(plot, *_CHART_SIZE, PRINTED, monochrome=True)
    lines = ("".join(segment.text for segment in row).rstrip() for row in rows)
    return "\n".join(["```text", *lines, "```"])


def _inline(text: str) -> str:
    """Bold stays bold, and nothing else can turn into markup."""
    runs = pieces(" ".join(text.split()))
    escaped = ((re.sub(r"[\\`*_<\[&~$]|^[#>+-]", r"\\\g<0>", run), bold) for run, bold in runs)
    return "".join(f"**{run}**" if bold else run for run, bold in escaped)


def _code(text: str) -> str:
    return f"`{' '.join(text.replace('`', 'ˋ').split())}`"
