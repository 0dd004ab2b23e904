"""Navigation. Screens past the first are imported as they are opened, to keep start-up quick."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import partial

from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.screen import Screen

from regretlab import InputError
from regretlab.bandit import Game
from regretlab.bandit.ladder import daily_game
from regretlab_tui import preferences
from regretlab_tui.palette import PALETTES
from regretlab_tui.saved_games import SavedGame, finished_games, latest_unfinished, read_game
from regretlab_tui.screens.home import HomeScreen
from regretlab_tui.screens.places import PLACES
from regretlab_tui.screens.routes import ToDebrief, ToEvent, ToGame, ToPlace
from regretlab_tui.theme import theme_from

Start = SavedGame | str | Callable[[], Screen[None]] | None
"""A game, the name of a place, or what makes the first screen."""


class RegretLab(App[None]):
    """The home screen is always at the bottom of the stack."""

    TITLE = "regretlab"
    CSS_PATH = [f"styles/{name}.tcss" for name in ("common", "bandit", "duel", "labs", "classroom")]
    BINDINGS = [
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("ctrl+p", "command_palette", "Go to", show=False, priority=True),
    ]

    def __init__(self, start: Start = None, warnings: Sequence[str] = (), pinned: str = "") -> None:
        """`pinned` names the first screen, if the home screen should lead back to it."""
        super().__init__()
        self._start, self._pinned = start, pinned
        self._warnings = list(warnings)
        for name, palette in PALETTES.items():
            self.register_theme(theme_from(name, palette))
        try:
            self.theme = preferences.load().theme
        except InputError as error:
            self.theme = preferences.Preferences().theme
            self._warnings.append(str(error))

    def get_default_screen(self) -> Screen[None]:
        return HomeScreen(self._pinned)

    def on_mount(self) -> None:
        if isinstance(self._start, SavedGame):
            self._play(self._start)
        elif isinstance(self._start, str):
            self.action_go(self._start)
        else:
            self.action_pinned()
        for warning in self._warnings:
            self._warn(warning)

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        yield SystemCommand("Home", "The first screen", self._go_home)
        if self._pinned:
            yield SystemCommand("Back to it", "Where you began this time", self.action_pinned)
        yield SystemCommand("Play", "A new bandit game", self.action_new_game)
        yield SystemCommand("Continue", "The latest unfinished game", self.action_resume)
        yield SystemCommand("Daily deal", "The deal that everyone gets today", self.action_daily)
        for name, place in PLACES.items():
            yield SystemCommand(place.title, place.about, partial(self.action_go, name))
        yield SystemCommand("Theme", "Switch between dark and light", self.action_toggle_theme)
        yield SystemCommand("Quit", "Your game is saved", self.action_quit)

    def action_pinned(self) -> None:
        if callable(self._start):
            self._open(self._start())

    def action_new_game(self) -> None:
        self._play(SavedGame(Game()))

    def action_resume(self) -> None:
        self._go_home()
        if not self._resume():
            self.notify("There is no unfinished game.")

    def action_daily(self) -> None:
        game = daily_game(date.today())
        if not (finished := finished_games(game.event)):
            return self.on_to_event(ToEvent(game))
        try:
            self.on_to_debrief(ToDebrief(read_game(finished[-1]).debrief()))
        except InputError as error:
            return self._warn(str(error))
        return self.notify("You have played today's deal. Tomorrow brings another.")

    def _resume(self, event: str = "") -> bool:
        try:
            if latest := latest_unfinished(self._warn, event):
                self._play(SavedGame.take_over(latest[0]))
        except InputError as error:  # another copy took it over just now
            self._warn(str(error))
            return True
        return latest is not None

    def action_go(self, place: str) -> None:
        self._open(PLACES[place].screen())

    def action_toggle_theme(self) -> None:
        chosen = preferences.Preferences("light" if self.theme == "dark" else "dark")
        self.theme = chosen.theme
        try:
            preferences.save(chosen)
        except (OSError, InputError) as error:
            self._warn(f"The theme will not be remembered. {error}")

    def on_to_game(self, route: ToGame) -> None:
        self._play(route.saved)

    def on_to_event(self, route: ToEvent) -> None:
        if not self._resume(route.game.event):
            self._play(SavedGame(route.game))

    def on_to_place(self, route: ToPlace) -> None:
        self._open(PLACES[route.place].screen(route.detail))

    def on_to_debrief(self, route: ToDebrief) -> None:
        from regretlab_tui.screens.bandit.debrief import DebriefScreen

        (self._open if route.in_place else self.push_screen)(DebriefScreen(route.debrief))

    def _play(self, saved: SavedGame) -> None:
        from regretlab_tui.screens.bandit.play import PlayScreen

        self._open(PlayScreen(saved))

    def _open(self, screen: Screen[None]) -> None:
        self._go_home()
        self.push_screen(screen)

    def _go_home(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def _warn(self, message: str) -> None:
        self.notify(message, severity="warning", markup=False, timeout=10)
