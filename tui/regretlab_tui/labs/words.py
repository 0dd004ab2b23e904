"""What is said of a lab's steps, on screen and in line mode."""

from regretlab.labs.results import Summary
from regretlab.labs.step_session import Said, StepView
from regretlab.labs.steps.base import Grasp
from regretlab_tui.palette import Ink
from regretlab_tui.ui.phrases import counted

GLYPHS = {
    Grasp.OPEN: ("○", Ink.MUTED),
    Grasp.OWN: ("●", Ink.GAIN),
    Grasp.GUESSED: ("?", Ink.RIVAL),
    Grasp.REVEALED: ("◇", Ink.TRUTH),
}
# A label, its ink, and the words if the session has none of its own.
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


def saying(view: StepView) -> tuple[str, Ink, str]:
    feedback = view.feedback
    label, ink, words = _SAYINGS[feedback.said]
    text = feedback.text or words
    if feedback.said is Said.UNREAD:
        text = f"{text[:1].upper()}{text[1:]}. That cost no attempt."
    if feedback.said is Said.GOAL_MISSED:
        text = f"The goal is not met at {text}."
    if view.grasp.shaky:
        how = "on a later try" if view.grasp is Grasp.GUESSED else "but revealed"
        label, ink = f"{label}, {how}", GLYPHS[view.grasp][1]
        text += " It counts in full, and comes back another day as practice."
    return label.format(*feedback.hint), ink, text.strip()


def tally(summary: Summary, grasps: tuple[Grasp, ...]) -> str:
    left = grasps.count(Grasp.OPEN)
    opening = f"Still open: {left} of {len(grasps)} steps." if left else "Lab complete."
    if summary.sealed:
        answered = f"You answered {summary.solved} of {counted(summary.asked, 'problem')}"
        return f"**{opening}** {answered}. Your answers are marked after you hand in."
    surprises = summary.surprises
    surprised = f" {surprises} of your predictions met a surprise." if surprises else ""
    shaky = " and ".join(
        f"{grasp.name.lower()} {grasps.count(grasp)} ({GLYPHS[grasp][0]})"
        for grasp in (Grasp.GUESSED, Grasp.REVEALED)
        if grasp in grasps
    )
    returning = f" You {shaky}: those count, and come back another day as practice." * bool(shaky)
    return (
        f"**{opening}** You solved {summary.solved} of {counted(summary.asked, 'problem')}, "
        f"{summary.unaided} at the first try with no hint.{returning}{surprised}"
    )


def second_tries(grasps: tuple[Grasp, ...]) -> str:
    if not grasps:
        return (
            "**Nothing is due today.** A lab step that you guess, or whose solution you look at, "
            "comes back here on a later day, with fresh numbers."
        )
    own, left = grasps.count(Grasp.OWN), len(grasps) - grasps.count(Grasp.OWN)
    rest = " The rest will come back." * bool(left)
    return f"**You solved {own} of {len(grasps)} by yourself.**{rest}"
