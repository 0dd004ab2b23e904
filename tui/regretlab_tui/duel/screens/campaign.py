"""The duel's menu: its levels and medals, a quick bout, the sandbox and the solver."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from regretlab import InputError
from regretlab.duel.campaign import LEVELS
from regretlab.duel.level import DuelProgress, Level, Medal, Score
from regretlab.duel.session import (
    AdversarySession,
    PriorSession,
    RuleSession,
    SeatSession,
    open_level,
)
from regretlab_tui.duel import words
from regretlab_tui.duel.screens.adversary import AdversaryScreen
from regretlab_tui.duel.screens.bout import BoutScreen, QuickBoutScreen
from regretlab_tui.duel.screens.level import PriorScreen, StatisticianScreen
from regretlab_tui.duel.screens.sandbox import SandboxScreen
from regretlab_tui.duel.screens.solver import SolverScreen
from regretlab_tui.ui.menu import Menu, menu_row
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.routes import Place
from regretlab_tui.ui.title_bar import TitleBar

_EXTRAS: dict[str, tuple[Place, Callable[[], Page]]] = {
    "u": (Place.BOUT, QuickBoutScreen),
    "s": (Place.SANDBOX, SandboxScreen),
    "w": (Place.SOLVER, SolverScreen),
}
_KEYS = [*(str(number % 10) for number in range(1, len(LEVELS) + 1)), *_EXTRAS]


def screen_for_level(session: SeatSession, go_on: Callable[[], object] | None = None) -> Page:
    if isinstance(session, RuleSession):
        return StatisticianScreen(session, go_on)
    if isinstance(session, PriorSession):
        return PriorScreen(session, go_on)
    if isinstance(session, AdversarySession):
        return AdversaryScreen(session, go_on)
    return BoutScreen(session, go_on)


class CampaignScreen(Page):
    TOPIC = "duel/duel"
    DEFAULT_CLASSES = "column"
    BINDINGS = [
        Binding("enter", "open", "Play"),
        *(Binding(key, f"open({index})", show=False) for index, key in enumerate(_KEYS)),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._progress = DuelProgress()
        self._title_bar, self._menu = TitleBar(), Menu()
        self._about = Static(id="about", markup=False)
        self._notes: list[str] = []

    def compose_page(self) -> ComposeResult:
        yield from (self._title_bar, self._menu, self._about)

    def on_screen_resume(self) -> None:
        scores, self._notes = [], []
        for level in LEVELS:
            try:
                scores.append(self._progress.best(level))
                self._notes.append(level.brief)
            except InputError as error:
                scores.append(None)
                self._notes.append(f"✗ Progress on this level is not being saved. {error}")
        self._notes += [f"{place.about}." for place, _ in _EXTRAS.values()]
        medals = [score.medal if score else Medal.NONE for score in scores]
        self._title_bar.show("Estimator duel", f"{sum(medals)} of {3 * len(LEVELS)} stars")
        extras = (menu_row(key, place.title) for key, (place, _) in _EXTRAS.items())
        rows, place = [*map(_row, _KEYS, LEVELS, scores), None, *extras], self._menu.highlighted
        self._menu.fill(rows, medals.index(min(medals)) if place is None else place)

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        self._about.update(self._notes[message.option_index])

    def action_open(self, index: int | None = None) -> None:
        self.app.push_screen(self._screen(self._menu.highlighted or 0 if index is None else index))

    def _screen(self, index: int) -> Page:
        self._menu.highlighted = index
        if index >= len(LEVELS):
            _, screen = _EXTRAS[_KEYS[index]]
            return screen()
        session = open_level(LEVELS[index], self._progress)
        return screen_for_level(session, partial(self._go_on_to, index + 1))

    def _go_on_to(self, index: int) -> None:
        self.app.switch_screen(self._screen(index))


def _row(key: str, level: Level, best: Score | None) -> Option:
    medal = best.medal if best else Medal.NONE
    details = f"{level.seat.value:<14}{medal.stars}  par {words.amount(level, level.par):<8}"
    if best and medal:
        details += f"best {words.result(level, best)}"
    return menu_row(key, f"{level.title:<22}", details)
