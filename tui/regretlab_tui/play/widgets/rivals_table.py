"""How every rival would have done on this deal."""

from collections.abc import Sequence

from regretlab.bandit.perfect.comparison import Placing
from regretlab.bandit.policies import NamedPolicy
from regretlab.notation.printing import fixed
from regretlab_tui.palette import Ink, Row
from regretlab_tui.play.words.grades import luck
from regretlab_tui.ui.painted import Showing
from regretlab_tui.ui.phrases import aligned


def _with_argument(policy: NamedPolicy) -> str:
    argument = str(policy).partition(":")[2]
    named = map(" = ".join, zip(policy.SYMBOL.split(","), argument.split(","), strict=False))
    return f"{policy.TITLE} ({', '.join(named)})" if argument else policy.TITLE


class RivalsTable(Showing[Sequence[Placing]]):
    WAITING = "Playing every rival on this deal…"

    def __init__(self, rival: NamedPolicy) -> None:
        super().__init__()
        self._rival = rival

    def rows(self, placings: Sequence[Placing], width: int, height: int) -> list[Row]:
        graded = placings[0].grades is not None
        grades = ["mistakes", "luck"] if graded else []
        headings = ["", *grades, "earned", "worse pulls", "pseudo-regret"]
        heading, *lines = aligned([headings, *map(self._cells, placings)], within=width)
        inks = {None: Ink.YOU.bold, self._rival: Ink.RIVAL.bold}
        order = "mistakes, which measure skill" if graded else "earnings"
        pens = (inks.get(placing.policy, Ink.TEXT) for placing in placings)
        table: list[Row] = [[cell] for cell in zip(lines, pens, strict=True)]
        note = f"All played your deal, and are in order of {order}."
        return [[(heading, Ink.MUTED)], *table, [], [(note, Ink.MUTED)]]

    def _cells(self, placing: Placing) -> list[str]:
        policy, side, grades = placing.policy, placing.side, placing.grades
        marker = {None: "●", self._rival: "▲"}.get(policy, " ")
        return [
            f"{marker} {_with_argument(policy) if policy else 'You'}",
            *([fixed(grades.mistakes), luck(grades)] if grades else []),
            fixed(side.total_reward),
            str(side.worse_pulls),
            fixed(side.total_pseudo_regret),
        ]
