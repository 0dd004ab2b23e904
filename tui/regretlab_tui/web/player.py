"""One player's process. The server starts it in their folder, and speaks to it through pipes."""

import gc
import os
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from textual.drivers.web_driver import WebDriver
from textual.events import AppFocus
from textual.geometry import Offset
from textual.messages import ExitApp
from textual.widgets import Input

from regretlab.classroom.desk import Desk
from regretlab.classroom.room import Player, Room
from regretlab.store.files import failure_of
from regretlab_tui.app import RegretLab

if TYPE_CHECKING:
    from regretlab.classroom.courier import Courier
    from regretlab.classroom.session import Joining

_SECONDS_BETWEEN_DELIVERIES = 1
_SECONDS_TO_CLOSE = 10


class PipeDriver(WebDriver):
    def start_application_mode(self) -> None:
        """Textual's own starts the app out of focus, with its menus dimmed."""
        super().start_application_mode()
        self._app.call_later(self._app.post_message, AppFocus())

    def run_input_thread(self) -> None:
        """Textual's own would leave the app running for ever, if the server were killed."""
        super().run_input_thread()
        if not self.exit_event.is_set():
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno)  # nobody reads the screen now
            self._app.post_message(ExitApp())
        last_resort = threading.Timer(_SECONDS_TO_CLOSE, os._exit, [1])
        last_resort.daemon = True
        last_resort.start()


class ServedApp(RegretLab):
    CSS_PATH = RegretLab.CSS_PATH

    def __init__(
        self, player: Player, joining: "Joining | None" = None, courier: "Courier | None" = None
    ) -> None:
        title = joining.assignment.title if joining else ""
        super().__init__(joining, pinned=title, desk=Desk(joining) if joining else None)
        self._player = player
        self.driver_class, self._courier, self._undelivered = PipeDriver, courier, ""

    @property
    def cursor_position(self) -> Offset:
        """It is in a text box, or else in the corner. By that the page knows a tap on a box."""
        return box.cursor_screen_offset if isinstance(box := self.focused, Input) else Offset()

    @cursor_position.setter
    def cursor_position(self, _: Offset) -> None:
        pass

    def on_mount(self) -> None:
        self.deliver_work()
        self.set_interval(_SECONDS_BETWEEN_DELIVERIES, self.deliver_work)

    def deliver_work(self) -> None:
        if not self._courier or self._player.is_removed():
            return
        trouble = failure_of(self._courier.deliver)
        if trouble and not self._undelivered and self.is_running:
            self._warn(f"Your work is not being handed in. Tell your instructor: {trouble}.")
        self._undelivered = trouble


def _app_for(player: Player, room: Room) -> ServedApp:
    if not player.student:
        return ServedApp(player)
    from regretlab.classroom.assignment import open_assignment
    from regretlab.classroom.courier import Courier
    from regretlab.classroom.session import Joining

    joining = Joining(open_assignment(room.pack)[0], room.pack, is_collected=True)
    session = joining.join(player.student)
    return ServedApp(player, joining, Courier(session, room.hand_in_of(player.student)))


def main() -> int:
    gc.set_threshold(10_000, 10, 10)  # by default nearly every frame waits for a collection
    app = _app_for(Player.in_folder(Path()), Room(Path("../..")))
    try:
        return app.run_until_ended()
    finally:
        app.deliver_work()


if __name__ == "__main__":
    raise SystemExit(main())
