"""Mistakes per game over time, and the habit behind them."""

from textual.app import ComposeResult
from textual.binding import Binding

from regretlab.bandit.past.results import RECENT, Result, asked_to_explore, recent_faults
from regretlab.course.outline import Activity
from regretlab.notation.printing import fixed
from regretlab_tui.palette import Ink, Row
from regretlab_tui.play.plots import mistakes_over_time
from regretlab_tui.play.screens.from_history import HistoryPage
from regretlab_tui.play.words.grades import FAULTS, HABITS
from regretlab_tui.ui.chart import Chart
from regretlab_tui.ui.page import Open
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.phrases import counted
from regretlab_tui.ui.routes import Place

_NO_HABIT = 0.05  # the cost per game below which an error is not worth naming
_BAR = 30
_NOTHING_YET = (
    "No game counts yet. Finish one without a hint, x-ray, a chosen seed or fixed means, and its "
    "mistakes will be charted here."
)


class ProgressScreen(HistoryPage):
    TOPIC = "play/progress"
    BINDINGS = [
        Binding("enter,g", "past_games", "Past games"),
        Binding("k", "course_map", "Course map"),
        Binding("n", "play", "Play"),
    ]

    def __init__(self) -> None:
        super().__init__("Progress")
        self._chart, self._habit = Chart(), Caption(id="habit")

    def compose_page(self) -> ComposeResult:
        yield from (self.title_bar, self._habit, self._chart)

    def show(self, results: list[Result]) -> None:
        self.title_bar.show("Progress", f"{counted(len(results), 'game')} outside practice")
        if results:
            self._chart.show(mistakes_over_time(results))
        self._habit.show(*(_habit(results) if results else [[(_NOTHING_YET, Ink.TEXT)]]))

    show_so_far = show

    def action_play(self) -> None:
        self.post_message(Open(Activity("table")))

    def action_past_games(self) -> None:
        self.visit(Place.PAST_GAMES)

    def action_course_map(self) -> None:
        self.visit(Place.MAP)


def _habit(results: list[Result]) -> list[Row]:
    costs = recent_faults(results)
    worst, cost = next(iter(costs.items()))
    name, advice = HABITS[worst]
    if cost < _NO_HABIT:
        name, advice = "You have no bad habit", "Your recent play is very close to perfect."
        if not asked_to_explore(results):
            name, advice = "No habit shows yet", "These deals ask little. The tour asks for more."
    count = min(len(results), RECENT)
    lately = "game" if count == 1 else f"{count} games"
    bars: list[Row] = []
    for fault, its_cost in costs.items():
        bar = "█" * round(_BAR * its_cost / max(cost, _NO_HABIT))
        bars.append([(f"{FAULTS[fault]:<22}{fixed(its_cost):>5} ", Ink.TEXT), (bar, Ink.YOU)])
    return [
        [(f" {name} ", Ink.YOU.badge), (f" {advice}", Ink.TEXT)],
        [],
        [(f"Cost per game over your last {lately}, of moves where you…", Ink.MUTED)],
        *bars,
    ]
