"""The room's web server: one seat for each player who is connected."""

import asyncio
import errno
import signal
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
from aiohttp import web
from textual_serve.server import Server

from regretlab import InputError
from regretlab.classroom.room import MOST_MEGABYTES, Player, Room
from regretlab.store.files import cause
from regretlab_tui.web.gate import PLAYER, Gate
from regretlab_tui.web.pages import page
from regretlab_tui.web.seat import IDLE_MINUTES, Goodbye, Seat, Size

_MOST_BYTES_A_MESSAGE = 64_000
_SECONDS_BETWEEN_PINGS = 15


class RoomServer:
    def __init__(self, room: Room, title: str, most_players: int) -> None:
        self._gate, self._title, self._most_players = Gate(room, title), title, most_players
        self._textual = Server("")  # for its terminal's script and its downloads
        self._seats: dict[Path, Seat] = {}

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._gate.guard], client_max_size=_MOST_BYTES_A_MESSAGE)
        app.add_routes(
            [
                web.get("/", self._frame),
                web.post("/", self._gate.join),
                web.post("/leave", self._gate.leave),
                web.get("/ws", self._connect),
                web.get("/download/{key}", self._download),
                web.static("/static", Path(__file__).with_name("static")),
                web.static("/terminal", self._textual.statics_path),
            ]
        )
        app.on_shutdown.append(self._dismiss_everyone)
        return app

    async def run(self, host: str, port: int, announce: Callable[[int], object]) -> None:
        """Serve until Ctrl+C. `announce` is told the port, once it is open."""
        stopping = asyncio.Event()
        for number in signal.Signals:
            if number.name in ("SIGINT", "SIGTERM", "SIGHUP"):
                with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task
                    asyncio.get_running_loop().add_signal_handler(number, stopping.set)
        await (runner := web.AppRunner(self.application(), shutdown_timeout=2)).setup()
        try:
            try:
                await web.TCPSite(runner, host, port).start()
            except (OSError, UnicodeError) as error:
                raise InputError(_why_not_listening(host, port, error)) from None
            announce(runner.addresses[0][1])
            await stopping.wait()
        finally:
            await runner.cleanup()

    async def _frame(self, request: web.Request) -> web.Response:
        limits = {"players": self._most_players, "idle": IDLE_MINUTES, "megabytes": MOST_MEGABYTES}
        return page("frame", title=self._title, player=request[PLAYER], why=Goodbye, **limits)

    async def _connect(self, request: web.Request) -> web.WebSocketResponse:
        try:
            size = msgspec.convert(dict(request.query), Size, strict=False)
        except msgspec.ValidationError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        socket = web.WebSocketResponse(
            heartbeat=_SECONDS_BETWEEN_PINGS, max_msg_size=_MOST_BYTES_A_MESSAGE
        )
        await socket.prepare(request)
        await socket.close(code=await self._seat(request[PLAYER], socket, size))
        return socket

    async def _seat(self, player: Player, socket: web.WebSocketResponse, size: Size) -> Goodbye:
        """A player has one process, so a second tab or device takes over from the first."""
        if await asyncio.to_thread(player.is_over_quota):
            return Goodbye.FOLDER_FULL
        while earlier := self._seats.get(player.folder):
            earlier.dismiss(Goodbye.ELSEWHERE)
            await earlier.is_vacated.wait()
        if len(self._seats) >= self._most_players:
            return Goodbye.ROOM_FULL
        seat = self._seats[player.folder] = Seat(player, socket, self._textual.download_manager)
        try:
            return await seat.serve(size)
        finally:
            del self._seats[player.folder]
            seat.is_vacated.set()

    async def _download(self, request: web.Request) -> web.StreamResponse:
        with suppress(KeyError):
            downloads = self._textual.download_manager
            download = await downloads.get_download_metadata(request.match_info["key"])
            if download.app_service is self._seats[request[PLAYER].folder]:
                return await self._textual.handle_download(request)
        raise web.HTTPNotFound(text="That download has expired. Ask the game for it again.")

    async def _dismiss_everyone(self, app: web.Application) -> None:
        for seat in (seats := list(self._seats.values())):
            seat.dismiss(Goodbye.SERVER_STOPPED)
        await asyncio.gather(*(seat.is_vacated.wait() for seat in seats))


def _why_not_listening(host: str, port: int, error: OSError | UnicodeError) -> str:
    if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
        return f"--port: {port} is in use; stop the program that has it, or give another"
    why = cause(error) if isinstance(error, OSError) else "that is not a host's name"
    return f"cannot listen on {host}, port {port}: {why}"
