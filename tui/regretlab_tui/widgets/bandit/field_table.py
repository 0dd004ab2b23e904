"""How every rival would have done on this deal."""

from collections.abc import Sequence

from regretlab.bandit.field import Finisher
from regretlab.figures import fixed
from regretlab_tui.palette import Ink
from regretlab_tui.phrases import aligned
from regretlab_tui.widgets.painted import Row, Written
from regretlab_tui.words import rivals


class FieldTable(Written):
    _field: Sequence[Finisher] = ()
    _rival = ""

    def show(self, field: Sequence[Finisher], rival: str) -> None:
        self._field, self._rival = field, rival
        self.repaint()

    def write(self, width: int, height: int) -> list[Row]:
        if not self._field:
            return [[("Playing every rival on this deal…", Ink.MUTED)]]
        graded = self._field[0].grades is not None
        headings = ["", *["mistakes", "luck"] * graded, "earned", "worse pulls", "pseudo-regret"]
        heading, *lines = aligned([headings, *map(self._cells, self._field)], within=width)
        inks = {None: Ink.YOU.bold, self._rival: Ink.RIVAL.bold}
        order = "mistakes, which measure skill" if graded else "earnings"
        return [
            [(heading, Ink.MUTED)],
            *(
                [(line, inks.get(finisher.policy, Ink.TEXT))]
                for line, finisher in zip(lines, self._field, strict=True)
            ),
            [],
            [(f"All played your deal, and are in order of {order}.", Ink.MUTED)],
        ]

    def _cells(self, finisher: Finisher) -> list[str]:
        policy, side, grades = finisher.policy, finisher.side, finisher.grades
        marker = {None: "●", self._rival: "▲"}.get(policy, " ")
        return [
            f"{marker} {rivals.full_name(policy) if policy else 'You'}",
            *([fixed(grades.mistakes), fixed(grades.luck)] if grades else []),
            fixed(side.total_reward),
            str(side.worse_pulls),
            fixed(side.total_pseudo_regret),
        ]
