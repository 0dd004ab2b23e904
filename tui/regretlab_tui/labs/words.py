"""What is said of a lab's steps, on screen and in line mode."""

from fractions import Fraction

from regretlab.labs.results import Summary
from regretlab.labs.step_session import Said, StepView
from regretlab.labs.steps.base import Grasp
from regretlab.labs.transcript import advice_in_words
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.phrases import counted, sentence
from regretlab_tui.ui.prose import inline

GLYPHS = {
    Grasp.OPEN: ("○", Ink.MUTED),
    Grasp.OWN: ("●", Ink.GAIN),
    Grasp.GUESSED: ("?", Ink.RIVAL),
    Grasp.REVEALED: ("◇", Ink.TRUTH),
}
# A label, its ink, and what is said when the author has nothing to say.
_SAYINGS = {
    Said.NOTHING: ("", Ink.TEXT, ""),
    Said.RIGHT: ("Right", Ink.GAIN, ""),
    Said.WRONG: ("Not quite", Ink.LOSS, "Try again, or take a hint."),
    Said.EARLIER: ("Your last answer", Ink.MUTED, ""),
    Said.RECORDED: (
        "Recorded",
        Ink.YOU,
        "It is marked after you hand in. Reset the step to change it.",
    ),
    Said.NOTED: ("Noted", Ink.YOU, "A prediction is not marked."),
    Said.UNRECORDED: ("Not recorded", Ink.RIVAL, "Enter makes this setting your answer."),
    Said.OUTCOME: ("Outcome", Ink.TRUTH, ""),
    Said.UNREAD: ("Not read", Ink.RIVAL, ""),
    Said.PICKS_COST: ("Marked", Ink.MUTED, "Each wrong pick costs a share of this step's mark."),
    Said.TOO_ROUGH: ("More digits", Ink.RIVAL, "One digit is too few here. That cost no attempt."),
    Said.SOLUTION_COSTS: (
        "Sure?",
        Ink.RIVAL,
        "The next hint is the solution. Seeing it gives up this step's mark. Ask again to see it.",
    ),
    Said.HINT: ("Hint {} of {}", Ink.TRUTH, ""),
    Said.SOLUTION: ("Solution", Ink.TRUTH, ""),
    Said.GOAL_OPEN: (
        "Goal",
        Ink.MUTED,
        "Set the slider by keys, mouse or typing. Enter submits it.",
    ),
    Said.GOAL_MISSED: ("Not yet", Ink.RIVAL, ""),
    Said.GOAL_REACHED: ("Goal met", Ink.GAIN, ""),
    Said.GAME_LOST: ("Not this time", Ink.LOSS, "Enter plays it again."),
}

_BEFORE_A_PICK = Said.WRONG, Said.PICKS_COST


def saying(view: StepView) -> tuple[str, Ink, Row]:
    """A label for the latest answer or hint, its ink, and what is said of it."""
    feedback = view.feedback
    label, ink, usual = _SAYINGS[feedback.said]
    text = feedback.text or advice_in_words(feedback.advice) or usual
    if feedback.said is Said.UNREAD:  # it quotes what was typed, which is not markup
        return label, ink, [(f"{sentence(text)} That cost no attempt.", Ink.TEXT)]
    if feedback.said is Said.GOAL_MISSED:
        text = f"The goal is not met at {text}."
    if feedback.said is Said.RECORDED and feedback.text:
        text = f"Your answer is {text}. It is marked after you hand in."
    if view.grasp.shaky:
        how = "on a later try" if view.grasp is Grasp.GUESSED else "but revealed"
        label, ink = f"{label}, {how}", GLYPHS[view.grasp][1]
        text += f" {_earns(view.worth)} comes back another day as practice."
    elif feedback.said in _BEFORE_A_PICK and view.worth is not None and view.worth < 1:
        text += f" A right answer now earns {_part(view.worth)} of this step's mark."
    return label.format(*feedback.hint), ink, inline(text.strip())


def _earns(worth: float | None) -> str:
    if worth is None:
        return "It"
    return "It counts in full, and" if worth == 1 else f"It earns {_part(worth)} of its mark, and"


def _part(worth: float) -> str:
    return str(Fraction(worth).limit_denominator(10)) if worth else "none"


def tally(summary: Summary, grasps: tuple[Grasp, ...], *, glyphs: bool) -> Row:
    """With `glyphs`, it also explains the marks that the screen puts beside the steps."""
    left, problems = grasps.count(Grasp.OPEN), counted(summary.asked, "problem")
    text = f"**Still open: {left} of {len(grasps)} steps.**" if left else "**Lab complete.**"
    if summary.sealed:
        text += f" You answered {summary.solved} of {problems}."
        return inline(f"{text} Your answers are marked after you hand in.")
    text += f" You solved {summary.solved} of {problems},"
    text += f" {summary.unaided} at the first try with no hint."
    if shaky := " and ".join(
        f"{verb} {grasps.count(grasp)}" + (f" ({GLYPHS[grasp][0]})" if glyphs else "")
        for grasp, verb in ((Grasp.GUESSED, "guessed"), (Grasp.REVEALED, "revealed"))
        if grasp in grasps
    ):
        text += f" You {shaky}: those come back another day as practice."
    if summary.surprises:
        text += f" {summary.surprises} of your predictions met a surprise."
    return inline(text)


def second_tries(grasps: tuple[Grasp, ...]) -> Row:
    if not grasps:
        return inline(
            "**Nothing is due today.** A lab step that you guess, or whose solution you look at, "
            "comes back here on a later day, with fresh numbers."
        )
    own = grasps.count(Grasp.OWN)
    rest = " The rest will come back." if own < len(grasps) else ""
    return inline(f"**You solved {own} of {len(grasps)} by yourself.**{rest}")
