"""What the workbench says of a stage."""

from regretlab.notation.writer import symbol
from regretlab.proofs.session import ProofView
from regretlab.proofs.stages.base import Stage, Standing, Worked
from regretlab.proofs.stages.best import BestStage
from regretlab.proofs.stages.chain import ChainStage
from regretlab.proofs.stages.recorded import RecordedLines
from regretlab.proofs.stages.solve import SolveStage
from regretlab.proofs.stages.words import ExplainStage, ReasonStage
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
_FUNCTIONS = {"Phi": "Φ"}


def may_use(view: ProofView) -> str:
    if not (isinstance(stage := view.stage, ChainStage | RecordedLines) and stage.may_use):
        return ""
    names = " ".join(_FUNCTIONS.get(word) or symbol(word) for word in stage.may_use)
    return f"End with only: {names}".replace(" ", "\N{NO-BREAK SPACE}")


def status(view: ProofView, standing: Standing | None) -> Row:
    """A hint that was asked for, or else how far the stage has got."""
    if hint := view.hint:
        label = f" Hint {hint.number} of {hint.count} "
        text: Row = [("A line of one solution:  ", Ink.TEXT), (hint.text, Ink.TRUTH)]
        return [
            (label, Ink.TRUTH.badge),
            (" ", Ink.TEXT),
            *(text if hint.is_line else inline(hint.text)),
        ]
    if not standing or not (standing.done or standing.says):
        return []
    onward: Row = [(" Enter goes on.", Ink.YOU.bold)]
    if view.proof.sealed and standing.done:
        later = "is checked" if view.stage and view.stage.MARKED else "has no marks, and is read"
        steps = ", so show every step" * isinstance(view.stage, Worked)
        return [
            (" Recorded ", Ink.YOU.badge),
            (f" It {later} after you hand in{steps}.", Ink.TEXT),
            *onward,
        ]
    if isinstance(view.stage, ExplainStage):
        return [
            (" A model answer ", Ink.TRUTH.badge),
            (" ", Ink.TEXT),
            *inline(standing.says),
            *onward,
        ]
    if isinstance(view.stage, ReasonStage):
        badge = (" Right ", Ink.GAIN.badge) if standing.done else (" Not quite ", Ink.LOSS.badge)
        return [badge, (" ", Ink.TEXT), *inline(standing.says), *onward * standing.done]
    if standing.done:
        return [(" Shown ∎ ", Ink.GAIN.badge), *onward]
    if standing.says.startswith("So far so good") and not standing.lines[-1].outcome.accepted:
        return [(standing.says.removeprefix("So far so good. "), Ink.MUTED)]
    return [
        (
            standing.says,
            Ink.RIVAL if view.proof.sealed or standing.says.startswith("True") else Ink.MUTED,
        )
    ]


def primer(stage: Stage | None) -> list[Row]:
    """How to type, in the room that an empty stage leaves."""
    if not isinstance(stage, Worked):
        return []
    does = "records" if isinstance(stage, RecordedLines) else "checks"
    unlike_a_chain = isinstance(stage, RecordedLines) and not stage.guide().startswith("=")
    examples = *_EXAMPLES.get(type(stage), () if unlike_a_chain else _CHAIN), *_ANYWHERE
    rows: list[Row] = [
        [(f"     {typed:<36}", Ink.TEAL), (meaning, Ink.MUTED)] for typed, meaning in examples
    ]
    return [
        [],
        [
            (
                f"     Type a line, and Enter {does} it. In your own symbols, lines look like:",
                Ink.MUTED,
            )
        ],
        *rows,
    ]


def tally(done: list[bool], *, sealed: bool) -> str:
    left = done.count(False)
    opening = f"Still open: {left} of {len(done)} stages." if left else "Proof complete."
    opening = "Every stage has an answer." if sealed and not left else opening
    return f"**{opening}** Export writes your own lines and remarks as LaTeX and as Markdown."
