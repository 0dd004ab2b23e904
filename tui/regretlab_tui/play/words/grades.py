"""A grading in words."""

from regretlab.bandit import View
from regretlab.bandit.perfect.grading import Fault, Grades, Grading, Mark, fault_in
from regretlab.bandit.perfect.tables import solver_error
from regretlab.notation.printing import fixed
from regretlab_tui.palette import Ink
from regretlab_tui.ui.phrases import counted

NAMES = ("total regret", "par", "mistakes", "luck")
HEADINGS = ("total regret", "=  par", "+ mistakes", "± luck")
INKS = {Mark.BEST: Ink.GAIN, Mark.SLIP: Ink.MUTED, Mark.ERROR: Ink.LOSS, Mark.BLUNDER: Ink.LOSS}

FAULTS = {
    Fault.EXPLORED_TOO_LONG: "explored too long",
    Fault.GAVE_UP_TOO_SOON: "gave up too soon",
    Fault.IGNORED_THE_EVIDENCE: "ignored the evidence",
}
HABITS = {
    Fault.EXPLORED_TOO_LONG: (
        "You explore too long",
        "Try the weaker arm only while it could still be the better, and enough rounds remain "
        "to profit if it is.",
    ),
    Fault.GAVE_UP_TOO_SOON: (
        "You give up on an arm too soon",
        "An arm with few cards, or none, may yet be the better. While its hill is wide and the "
        "game is young, it deserves a look.",
    ),
    Fault.IGNORED_THE_EVIDENCE: (
        "You stay loyal to a fading arm",
        "When the arm that you know best has also fallen behind, it neither pays more nor "
        "teaches more. Switch.",
    ),
}


def cells(grades: Grades) -> tuple[str, str, str, str]:
    return fixed(grades.total_regret), fixed(grades.par), fixed(grades.mistakes), luck(grades)


def split_table(grading: Grading, you: str, rival: str) -> list[tuple[str, ...]]:
    yours, its = cells(grading.you), cells(grading.rival)
    return [("", *HEADINGS), (f"● {you}", *yours), (f"▲ {rival}", *its)]


def luck(grades: Grades) -> str:
    """It is called good or bad, since a sign could be read both ways."""
    size = fixed(abs(grades.luck))
    return size if size == fixed(0) else f"{'good' if grades.luck > 0 else 'bad'} {size}"


def tally(grades: Grades) -> str:
    """A run of bad pulls counts once."""
    marks = [mistake.mark for mistake in grades.costliest]
    errors = [counted(marks.count(mark), mark.name.lower()) for mark in Mark if mark in marks]
    best = f"{grades.marks.count(Mark.BEST)} of {len(grades.marks)} moves were best"
    return f"{best}; {', '.join(errors)}." if marks else f"{best}."


def hint(view: View, advantage: float) -> str:
    if abs(advantage) <= solver_error(view.horizon, view.sigma):
        return "Either arm: to perfect play they are worth the same just now."
    arm = 1 if advantage > 0 else 2
    exploring = fault_in(view, 3 - arm) is Fault.GAVE_UP_TOO_SOON
    reason = "for what it may teach" if exploring else "as it should pay more"
    return f"Pull arm {arm}, {reason}. The other would lose {fixed(abs(advantage), 3)}."
