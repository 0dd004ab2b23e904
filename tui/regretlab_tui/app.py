"""Navigation. Screens past the first are imported as they are opened, to keep start-up quick."""

import asyncio
import codecs
import os
import signal
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.driver import Driver
from textual.screen import Screen

from regretlab import InputError
from regretlab.classroom.desk import Desk
from regretlab.course.outline import Activity
from regretlab.store import preferences
from regretlab_tui.home.entries import EVERYTHING, Entry
from regretlab_tui.home.screens.menu import HomeScreen
from regretlab_tui.palette import PALETTES
from regretlab_tui.routes import screen_for
from regretlab_tui.ui.page import Open, Page, ScreenRoute
from regretlab_tui.ui.routes import Route
from regretlab_tui.ui.theme import theme_from

_SECONDS_BEFORE_LOADING = 0.3
_SECONDS_BETWEEN_LOOKS = 0.5
_STDIN, _HANG_UP = 0, 1


class RegretLab(App[None]):
    """The home screen is always at the bottom of the stack."""

    TITLE = "regretlab"
    COMMAND_PALETTE_BINDING = "f4"
    ALLOW_SELECT = False  # Textual crashes if a selection starts on a widget that is leaving
    # What is shared comes first, so that a feature's own rules win a tie.
    CSS_PATH = [
        *sorted(Path(__file__).parent.glob("*/*.tcss"), key=lambda p: (p.parent.name != "ui", p))
    ]
    BINDINGS = [
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("f4", "command_palette", "Go to", show=False, priority=True),
        Binding("ctrl+p", "command_palette", "Go to", show=False, priority=True),
    ]

    def __init__(
        self,
        start: "Route | None" = None,
        warnings: Sequence[str] = (),
        pinned: str = "",
        desk: Desk | None = None,
    ) -> None:
        """`pinned` names the start, if home should lead back to it."""
        super().__init__()
        self._start, self._warnings = start, list(warnings)
        self._desk, self._has_terminal = desk or Desk(), False
        self._pinned = Entry("o", "Back to it", pinned, start) if start and pinned else None
        for name, palette in PALETTES.items():
            self.register_theme(theme_from(name, palette))
        try:
            self.theme = preferences.load().theme
        except InputError as error:
            self.theme = preferences.Preferences().theme
            self._warnings.append(str(error))

    def run_until_ended(self) -> int:
        """Return the exit code. A signal, or the loss of its terminal, ends it as Quit does."""
        self._has_terminal = os.isatty(_STDIN)
        for number in signal.Signals:
            if number.name in ("SIGHUP", "SIGTERM"):
                signal.signal(number, lambda number, _: self._signalled(number))
        self.run()
        # Textual leaves the code unset when its own input thread fails.
        return 1 if self.return_code is None else self.return_code

    def _signalled(self, number: int) -> None:
        if not self.is_running:
            raise SystemExit(128 + number)
        asyncio.get_running_loop().call_soon_threadsafe(self._end, number)

    def _look_for_terminal(self) -> None:
        """Textual would read the end of a closed terminal's input over and over."""
        if not os.isatty(_STDIN):
            self._end(_HANG_UP)

    def _end(self, signal_number: int) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.put_aside()
        if self._has_terminal and not os.isatty(_STDIN):
            os._exit(128 + signal_number)  # closing in order would wait on writes to the terminal
        self.exit(return_code=128 + signal_number)

    def get_driver_class(self) -> type[Driver]:
        """Textual decodes keys strictly, so one Latin-1 byte would end the app."""
        driver = super().get_driver_class()
        lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
        vars(import_module(driver.__module__))["getincrementaldecoder"] = lambda _: lenient
        return driver

    def get_default_screen(self) -> Screen[None]:
        return HomeScreen(self.open, self._pinned)

    def on_mount(self) -> None:
        if self._has_terminal:
            self.set_interval(_SECONDS_BETWEEN_LOOKS, self._look_for_terminal)
        if self._start is None:
            # While the menu is being read, so that the first game opens at once.
            load = partial(import_module, "regretlab_tui.play.screens.routes")
            self.set_timer(_SECONDS_BEFORE_LOADING, load)
        else:
            self.open(self._start)
        for warning in self._warnings:
            self._warn(warning)

    async def on_event(self, event: events.Event) -> None:
        """Caps Lock changes no key. Bindings go by a key's name, and typing by its character."""
        if isinstance(event, events.Key) and len(event.key) == 1:
            event.key = event.key.lower()
        await super().on_event(event)

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        """A key that was typed ahead waits until the new screen is ready for it."""
        while (
            self.screen_stack
            and self.is_running
            and not self.return_code
            and not self.screen.is_mounted
        ):
            await asyncio.sleep(0.002)
        return await super().run_action(*args, **kwargs)

    def action_command_palette(self) -> None:
        """In place of Textual's own, which crashes if it is paged before it is drawn."""
        from regretlab_tui.home.screens.go_to import Destinations, GoToScreen

        entries = (*filter(None, [self._pinned]), *EVERYTHING)
        destinations: Destinations = {
            "Home": ("The first screen", self.action_home),
            **{entry.title: (entry.about, partial(self.open, entry.opens)) for entry in entries},
            "Figure": ("Save the charts in view as SVG, PDF or PNG", self.action_figure),
            "Theme": ("Switch between dark and light", self.action_toggle_theme),
            "Quit": ("Your work is saved", self.action_quit),
        }
        if not isinstance(self.screen, GoToScreen):
            self.push_screen(GoToScreen(destinations))

    def action_figure(self) -> None:
        from regretlab_tui.ui.figure_screen import offer_figures

        if isinstance(self.screen, Page):
            offer_figures(self.screen)

    def action_toggle_theme(self) -> None:
        chosen = preferences.Preferences("light" if self.theme == "dark" else "dark")
        self.theme = chosen.theme
        try:
            preferences.save(chosen)
        except (OSError, InputError) as error:
            self._warn(f"The theme will not be remembered. {error}")

    def on_open(self, message: Open) -> None:
        self.open(message.route)

    def open(self, route: ScreenRoute) -> None:
        self.action_home()
        try:
            self.push_screen(self.screen_for(route))
        except InputError as error:  # a file is missing or damaged
            self._warn(str(error))

    def screen_for(self, route: ScreenRoute) -> Page:
        if isinstance(route, Activity):
            route = self._desk.joining_for(route.kind, route.name) or route
        return screen_for(route, self._warn)

    def action_home(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def _warn(self, message: str) -> None:
        self.notify(message, severity="warning", markup=False, timeout=10)
