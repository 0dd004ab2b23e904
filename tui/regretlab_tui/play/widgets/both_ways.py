"""What a look was worth in each of a thousand plays, from the worst to the best.

Each side's area is the money that it stands for.
"""

import numpy as np

from regretlab.bandit.tour.both_ways import BothWays
from regretlab_tui.charts.picture import EIGHTHS
from regretlab_tui.palette import Ink, Row
from regretlab_tui.play.words import tour as words
from regretlab_tui.ui.painted import Showing, wrapped

_HANGING = " ▔▔▀▀▀███"


class BothWaysPicture(Showing[BothWays]):
    WAITING = "Playing these free cards 1,000 times…"

    def rows(self, ways: BothWays, width: int, height: int) -> list[Row]:
        verdict, ink = words.worth_a_look(ways)
        heading = wrapped([(words.BOTH_WAYS, Ink.TEXT.bold)], width)
        ending = wrapped(
            [(f" {verdict} ", ink.badge), (f" {words.on_average(ways)}", Ink.TEXT)], width
        )
        room = height - len(heading) - len(ending)
        return [*heading, *(_picture(ways, width, room) if room >= 4 else ()), *ending]


def _picture(ways: BothWays, width: int, height: int) -> list[Row]:
    gains = np.array([plays.mean() for plays in np.array_split(ways.gains, width)])
    # The last hundredth is cut off at each end, so that it does not flatten the rest.
    low, high = np.quantile(ways.gains, (0.01, 0.99)).clip((-np.inf, 0), (0, np.inf))
    below = int(np.clip(round(height * -low / (high - low)), 2, height - 2))
    above = height - below
    unit = max(high / above, -low / below)
    eighths = np.round(8 * gains / unit).astype(int)
    rows: list[Row] = []
    for level in reversed(range(above)):
        rows.append([(EIGHTHS[x], Ink.GAIN) for x in (eighths - 8 * level).clip(0, 8).tolist()])
    for level in range(below):
        rows.append([(_HANGING[x], Ink.LOSS) for x in (-eighths - 8 * level).clip(0, 8).tolist()])
    rows[above - 1] = [("▁", Ink.FAINT) if cell[0] == " " else cell for cell in rows[above - 1]]
    lost, won = words.sides(ways)
    _write(rows[above - 2], 0, f"▼ {lost}", Ink.LOSS)
    _write(rows[above + 1], width - len(won) - 3, f" ■ {won}", Ink.GAIN)
    return rows


def _write(cells: Row, column: int, text: str, ink: Ink) -> None:
    cells[column : column + len(text)] = [(letter, ink) for letter in text]
