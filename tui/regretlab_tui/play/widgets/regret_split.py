"""Total regret = par + mistakes − luck, in figures and as a walk along a line."""

from regretlab.bandit import Grading
from regretlab.bandit.perfect.grading import Grades
from regretlab_tui.palette import Ink, Row
from regretlab_tui.play.words import grades as words
from regretlab_tui.ui.painted import Showing
from regretlab_tui.ui.phrases import aligned

_KEY, _SHORT_KEY = "▒ par █ mistakes ─▸ luck", "▒par █mistakes ▸luck"


class RegretSplit(Showing[Grading]):
    """Par and mistakes make a bar. Luck is an arrow from its end to the regret that came about."""

    WAITING = "Grading your moves…"

    def __init__(self, rival: str, you: str = "You") -> None:
        super().__init__()
        self._names = you, rival

    def rows(self, grading: Grading, width: int, height: int) -> list[Row]:
        players = {Ink.YOU: grading.you, Ink.RIVAL: grading.rival}
        table = words.split_table(grading, *self._names)
        heading, *lines = aligned(table, gap=2)
        if len(heading) + 2 + len(_SHORT_KEY) > width:
            heading, *lines = aligned(table, gap=1)
        ends = [0, *(end for g in players.values() for end in (g.par + g.mistakes, g.total_regret))]
        low, left = min(ends), len(heading) + 2
        scale = (width - left - 1) / (max(ends) - low)
        key = _KEY if left + len(_KEY) <= width else _SHORT_KEY
        rows: list[Row] = [[(heading.ljust(left), Ink.MUTED), (key, Ink.MUTED)]]
        for line, (ink, grades) in zip(lines, players.items(), strict=True):
            bar, arrow = _drawn(grades, low, scale)
            rows += [[(line.ljust(left), ink), (bar, ink)], [(" " * left + arrow, Ink.TRUTH)]]
        return rows


def _drawn(grades: Grades, low: float, scale: float) -> tuple[str, str]:
    zero, par, deserved, actual = (
        round((value - low) * scale)
        for value in (0, grades.par, grades.par + grades.mistakes, grades.total_regret)
    )
    bar = " " * zero + "▒" * (par - zero) + "█" * (deserved - par)
    reach = "─" * (abs(actual - deserved) - 1)
    if actual == deserved:
        return bar, ""
    return bar, " " * min(deserved, actual) + (f"╰{reach}▸" if actual > deserved else f"◂{reach}╯")
