"""What every screen shares: help, going back, a footer, and scrolling on a small terminal."""

import io
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeAlias, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Footer

from regretlab import InputError
from regretlab.store import files
from regretlab_tui.ui.routes import Route

if TYPE_CHECKING:
    from regretlab.bandit import Debrief

HELP = Binding("question_mark", "help", "Help", priority=True)
_CRAMPED_BELOW = 27
_SECONDS_TO_CONFIRM = 5
TALL_FROM = 36
HINT = Binding("h,f2,ctrl+t", "hint", "Hint")
"""Where letters are being typed, the footer shows the next of these."""
ScreenRoute: TypeAlias = "Route | Debrief | Callable[[], Page]"


@dataclass
class Open(Message):
    """Asks the app for a screen, with only the home screen beneath it."""

    route: ScreenRoute


class _Navigator(Protocol):
    def screen_for(self, route: ScreenRoute) -> "Page": ...


class KeyBar(Footer):
    """It is rebuilt only when its keys change, since that costs more than drawing a chart."""

    _listed: object = None

    def bindings_changed(self, screen: Screen[object]) -> None:
        keys = [active.binding for active in screen.active_bindings.values() if active.binding.show]
        if keys != self._listed and screen.app.app_focus:
            self._listed = keys
            super().bindings_changed(screen)


class Page(Screen[None], inherit_bindings=False):
    TOPIC: ClassVar[str]
    """Its feature, and a page in that feature's help folder: `play/tour`."""

    CROWDED: ClassVar[bool] = False
    """Its footer needs all the room there is."""

    LAST_KEYS: ClassVar = (HELP, Binding("escape", "back", "Back"))
    _not_saved = ""
    _warned_of: object = None
    _warned_at = 0.0

    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (140, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL_FROM, "-tall")]
    BINDINGS = [
        Binding("tab", "app.focus_next", show=False),
        Binding("shift+tab", "app.focus_previous", show=False),
        Binding("up,pageup", "scroll_by(0, -3)", show=False),
        Binding("down,pagedown", "scroll_by(0, 3)", show=False),
        Binding("f9", "app.figure", show=False),
        Binding("shift+left", "scroll_by(-10, 0)", show=False),
        Binding("shift+right", "scroll_by(10, 0)", show=False),
    ]

    def __init_subclass__(cls, **options: Any) -> None:
        if "TOPIC" in vars(cls):  # a base class's keys would come first in the footer
            cls.BINDINGS = [*vars(cls).get("BINDINGS", ()), *cls.LAST_KEYS]
        super().__init_subclass__(**options)

    def compose(self) -> ComposeResult:
        with Vertical(id="page"):
            yield from self.compose_page()
        yield KeyBar(show_command_palette=not self.CROWDED)

    def compose_page(self) -> ComposeResult:
        raise NotImplementedError

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.height < _CRAMPED_BELOW, "-cramped")

    def put_aside(self) -> None:
        """Save what is half typed. The app asks for this when it is about to be ended."""

    def action_help(self) -> None:
        from regretlab_tui.ui.help_screen import HelpScreen

        sliders = ["ui/sliders"] if self.query("ControlPanel") else []
        self.app.push_screen(HelpScreen([self.TOPIC, *sliders]))

    def visit(self, route: ScreenRoute) -> None:
        """Open a screen over this one, which Esc returns to."""
        try:
            if self.is_active:
                self.app.clear_notifications()  # they would cover the new screen's instructions
                self.app.push_screen(self.screen_for(route))
        except InputError as error:
            self.fail("Cannot open", error)

    def screen_for(self, route: ScreenRoute) -> "Page":
        return cast(_Navigator, self.app).screen_for(route)

    def action_back(self) -> None:
        if self.is_active:  # a click or a result may arrive just after the screen was left
            self.app.pop_screen()

    def action_scroll_by(self, x: int, y: int) -> None:
        self.scroll_relative(x, y, animate=False)

    def warn(self, message: str, title: str = "") -> None:
        self.app.notify(message, title=title, severity="warning", markup=False, timeout=10)

    def is_confirmed(self, act: object, warning: str) -> bool:
        """An act that loses something must be asked for again while its warning is on show."""
        now = time.monotonic()
        is_again = act == self._warned_of and now - self._warned_at < _SECONDS_TO_CONFIRM
        self._warned_of, self._warned_at = None if is_again else act, now
        self.app.clear_notifications()
        if not is_again:
            self.notify(warning, severity="warning", timeout=_SECONDS_TO_CONFIRM)
        return is_again

    def copy(self, text: str) -> None:
        self.app.copy_to_clipboard(text)
        self.notify(text, title="Copied, if your terminal allows it", markup=False, timeout=2)

    def fail(self, title: str, why: object) -> None:
        self.app.notify(str(why), title=title, severity="error", markup=False)

    def warn_if(self, not_saved: str) -> None:
        """Once, until saving works again."""
        if not_saved and not self._not_saved:
            self.warn(f"{not_saved}. You can play on.", "Not saved")
        self._not_saved = not_saved

    def export(self, path: Path, content: str | bytes) -> None:
        self.export_all({path: content})

    def export_all(self, contents: Mapping[Path, str | bytes]) -> None:
        """Write files for the user, never over another, and say where they went."""
        places = []
        for path, content in contents.items():
            try:
                places.append(self._delivered(path, content))
            except OSError as error:
                self.fail("Not written", f"{path}: {files.cause(error)}")
        if places:
            title = "Downloaded" if self.app.is_web else "Written"
            self.app.notify("\n".join(places), title=title, markup=False, timeout=10)

    def _delivered(self, path: Path, content: str | bytes) -> str:
        if self.app.is_web:
            data = content.encode() if isinstance(content, str) else content
            self.app.deliver_binary(io.BytesIO(data), save_filename=path.name)
            return path.name
        files.write(written := files.free_name(path.absolute()), content)
        return str(written)
