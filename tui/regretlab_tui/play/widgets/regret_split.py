"""Total regret = par + mistakes − luck, as a sum that names its own terms."""

from regretlab.bandit import Grading
from regretlab_tui.palette import Ink, Row
from regretlab_tui.play.words import grades as words
from regretlab_tui.ui.painted import Showing

_TERMS = (
    "  Par: what even perfect play expects to lose",
    "+ Mistakes: what the choices gave away",
    "± Luck: what the cards added or took",
    "= Regret: short of always taking the better arm",
)
_COLUMN = 13


class RegretSplit(Showing[Grading]):
    WAITING = "Grading your moves…"

    def __init__(self, rival: str, you: str = "You") -> None:
        super().__init__()
        self._names = f"● {you}", f"▲ {rival}"

    def rows(self, grading: Grading, width: int, height: int) -> list[Row]:
        columns = []
        for name, grades in zip(self._names, (grading.you, grading.rival), strict=True):
            regret, *parts = words.cells(grades)
            columns.append([cell.rjust(_COLUMN) for cell in (name, *parts, regret)])
        left = max(map(len, _TERMS))
        return [
            [(term.ljust(left), Ink.TEXT), (yours, Ink.YOU), (its, Ink.RIVAL)]
            for term, yours, its in zip(("", *_TERMS), *columns, strict=True)
        ]
