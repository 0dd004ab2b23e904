"""The daily deal in words."""

from regretlab.bandit.modes.daily import DailyResult
from regretlab.bandit.perfect.grading import Mark
from regretlab.notation.printing import fixed

GLYPHS = {Mark.BEST: "●", Mark.SLIP: "·", Mark.ERROR: "○", Mark.BLUNDER: "✗"}
_MOVES_A_GROUP = 10


def to_share(result: DailyResult) -> tuple[str, str, str]:
    """Only how good each move was. Arms, money and the rival's score would tell of the deal."""
    marks, days = result.grades.marks, result.streak.length
    glyphs = "".join(GLYPHS[mark] for mark in marks)
    groups = (glyphs[i : i + _MOVES_A_GROUP] for i in range(0, len(marks), _MOVES_A_GROUP))
    run = f", {days} days in a row" if days > 1 else ""
    helped = ", with help" if result.debrief.practice else ""
    best = f"{marks.count(Mark.BEST)} best moves of {len(marks)}"
    tally = f"{best}; mistakes cost {fixed(result.grades.mistakes)}{helped}"
    return f"regretlab daily {result.day}{run}", " ".join(groups), tally
