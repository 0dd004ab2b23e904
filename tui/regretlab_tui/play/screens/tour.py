"""The tour's tables, and the stars won at each."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from regretlab.bandit.past.results import Result
from regretlab.bandit.tour.sitting import next_table
from regretlab.bandit.tour.stars import MOST_STARS, Score, best_scores
from regretlab.bandit.tour.tables import TABLES, Table
from regretlab.notation.printing import fixed
from regretlab_tui.palette import Ink, Row
from regretlab_tui.play.screens.from_history import HistoryPage
from regretlab_tui.play.words import tour as words
from regretlab_tui.ui.menu import NumberedMenu
from regretlab_tui.ui.page import Open
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.phrases import counted


class TourScreen(HistoryPage):
    TOPIC = "play/tour"
    DEFAULT_CLASSES = "column"
    BINDINGS = [Binding("enter,n", "play", "Play", priority=True)]

    def __init__(self) -> None:
        super().__init__("The tour", "tour")
        self._best: dict[str, Score] = {}
        self._menu, self._about = NumberedMenu(), Caption(id="about")

    def compose_page(self) -> ComposeResult:
        yield from (self.title_bar, self._menu, self._about)

    def on_mount(self) -> None:
        self._list(TABLES.index(next_table()))

    def show(self, results: list[Result]) -> None:
        self._best = best_scores(results)
        won = sum(score.stars for score in self._best.values())
        self.title_bar.show("The tour", f"{won} of {MOST_STARS * len(TABLES)} stars")
        self._list(self._menu.highlighted or 0)

    def _list(self, highlighted: int) -> None:
        self._menu.fill(map(self._row, TABLES), highlighted)

    def _row(self, table: Table) -> Option:
        best = self._best.get(table.id)
        number, deals = TABLES.index(table) + 1, counted(table.length, "deal")
        won = f"{words.stars(best.stars)}  mistakes {fixed(best.mistakes)}" if best else ""
        return Option(
            Content.assemble(f" {number}  ", (f"{table.title:<22}", "bold"), f"{deals}     {won}")
        )

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        table = TABLES[message.option_index]
        rows: list[Row] = [[(table.question, Ink.TEXT.bold)]]
        if table.id in self._best:
            rows.append([(table.idea, Ink.TRUTH)])
        bars = [
            ("What mistakes may cost:  ", Ink.MUTED),
            (words.bars(Score(table.length, 0)), Ink.RIVAL),
        ]
        self._about.show(*rows, [], bars, [("The cards are new each time.", Ink.MUTED)])

    def action_play(self) -> None:
        if self._menu.highlighted is not None and self.is_active:
            self.post_message(Open(TABLES[self._menu.highlighted]))
