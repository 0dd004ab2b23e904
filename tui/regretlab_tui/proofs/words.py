"""What the workbench says of a stage."""

from dataclasses import dataclass

from regretlab.notation.writer import symbol
from regretlab.proofs.session import ProofView
from regretlab.proofs.stages.base import Stage, Worked
from regretlab.proofs.stages.best import BestStage
from regretlab.proofs.stages.chain import ChainStage
from regretlab.proofs.stages.solve import SolveStage
from regretlab.proofs.stages.words import ExplainStage, ReasonStage
from regretlab.proofs.standing import Need, Standing
from regretlab.proofs.words import still_needed
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.prose import inline

_ANYWHERE = (
    ("let rate = 1/3  # a remark", "names something"),
    (r"xbar, sigma, \frac{\sigma^2}{3}", "x̄, σ and σ²/3: words or LaTeX"),
)
_CHAIN = (
    ("= 3 x^2 (1 + y)", "goes on from the line above"),
    ("E[3x + 1] = 3 E[x] + 1", "stands on the side"),
)
_EXAMPLES = {
    SolveStage: (("3x^2 <= 1 + y", "says just what the line above says"),),
    BestStage: (("f'(x) = 3x^2 - y", "differentiates"), ("3x^2 = y", "holds at the best value")),
}
_SOLUTION_COSTS = (
    "The next hint is a line of the solution. In an assignment, seeing it gives up this stage's "
    "mark. Ask again to see it."
)
_FUNCTIONS = {"Phi": "Φ"}


def terms(view: ProofView) -> str:
    """What there is to know of a stage besides its question."""
    stage = view.stage
    if stage and stage.optional:
        return f"Optional. {_may_use(view)}".strip()
    if isinstance(stage, ReasonStage) and not stage.lacks_its_key:
        return "A wrong pick costs part of the mark."
    return _may_use(view)


def _may_use(view: ProofView) -> str:
    if not (isinstance(stage := view.stage, ChainStage) and stage.may_use):
        return ""
    names = " ".join(_FUNCTIONS.get(word) or symbol(word) for word in stage.may_use)
    if stage.or_goals:
        return ""
    return f"End with only: {names}".replace(" ", "\N{NO-BREAK SPACE}")


@dataclass(frozen=True)
class Status:
    text: Row
    label: str = ""
    ink: Ink = Ink.TEXT
    """Of the label."""
    may_go_on: bool = False


def status(view: ProofView, standing: Standing | None) -> Status:
    """A hint that was asked for, or else how far the stage has got."""
    stage = view.stage
    if hint := view.hint:
        line: Row = [("A line of one solution:  ", Ink.TEXT), (hint.text, Ink.TRUTH)]
        label = f"Hint {hint.number} of {hint.count}"
        return Status(line if hint.is_line else inline(hint.text), label, Ink.TRUTH)
    if view.warns_of_solution:
        return Status([(_SOLUTION_COSTS, Ink.TEXT)], "Careful", Ink.RIVAL)
    if not (stage and standing) or standing.need is Need.A_START:
        return Status([])
    is_withheld = stage.lacks_its_key or (view.proof.sealed and not stage.MARKED)
    if is_withheld and standing.done:
        later = "is marked" if stage.MARKED else "has no marks, and is read"
        return Status([(f"It {later} after you hand in.", Ink.TEXT)], "Recorded", Ink.YOU, True)
    if isinstance(stage, ExplainStage):
        return Status(inline(standing.author_says), "A model answer", Ink.TRUTH, True)
    if isinstance(stage, ReasonStage):
        label, ink = ("Right", Ink.GAIN) if standing.done else ("Not quite", Ink.LOSS)
        return Status(inline(standing.author_says), label, ink, standing.done)
    if standing.done:
        unmarked: Row = [("You saw the solution, so it earns no mark.", Ink.MUTED)]
        return Status(unmarked if view.saw_solution else [], "Shown", Ink.GAIN, True)
    if standing.ends_in_a_leap and standing.is_on_its_way:
        return Status([("The stage waits for the step between.", Ink.RIVAL)])
    is_going_well = standing.is_on_its_way and not standing.ends_in_a_refusal
    is_a_warning = standing.lacks_only_a_step or standing.against
    praise = "So far so good. " if is_going_well else ""
    return Status([(praise + still_needed(standing), Ink.RIVAL if is_a_warning else Ink.MUTED)])


def status_row(said: Status) -> Row:
    end_of_proof = "" if said.text else " ∎"
    badge: Row = [(f" {said.label}{end_of_proof} ", said.ink.badge)] if said.label else []
    gap: Row = [(" ", Ink.TEXT)] if badge and said.text else []
    onward: Row = [(" Enter goes on.", Ink.YOU.bold)] if said.may_go_on else []
    return [*badge, *gap, *said.text, *onward]


def primer(stage: Stage | None) -> list[Row]:
    """How to type, in the room that an empty stage leaves."""
    if not isinstance(stage, Worked):
        return []
    examples = *_EXAMPLES.get(type(stage), _CHAIN), *_ANYWHERE
    rows: list[Row] = [
        [(f"     {typed:<36}", Ink.TEAL), (meaning, Ink.MUTED)] for typed, meaning in examples
    ]
    return [
        [],
        [
            (
                "     Type a line, and Enter checks it. In your own symbols, lines look like:",
                Ink.MUTED,
            )
        ],
        *rows,
    ]


def tally(view: ProofView, finished: list[bool]) -> str:
    stages = view.proof.stages
    done = [is_done for stage, is_done in zip(stages, finished, strict=True) if not stage.optional]
    left, is_withheld = done.count(False), any(stage.lacks_its_key for stage in stages)
    opening = f"Still open: {left} of {len(done)} stages." if left else "Proof complete."
    opening = "Every stage has an answer." if is_withheld and not left else opening
    return f"**{opening}** Export writes your own lines and remarks as LaTeX and as Markdown."
