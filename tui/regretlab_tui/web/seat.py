"""One browser's connection to its player's process, from the first frame to the goodbye."""

import asyncio
import sys
import time
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from enum import IntEnum
from typing import Annotated

import msgspec
from aiohttp import WSMsgType, web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from regretlab.classroom.room import Player

IDLE_MINUTES = 30
_SECONDS_BETWEEN_CHECKS = 10
_SECONDS_TO_CLOSE = 10
_MOST_COLUMNS, _MOST_ROWS = 320, 100


class Goodbye(IntEnum):
    """Why a connection was closed. The page has a message for each."""

    QUIT = 4000
    ELSEWHERE = 4001
    IDLE = 4002
    ROOM_FULL = 4003
    FOLDER_FULL = 4004
    CRASHED = 4005
    REMOVED = 4006
    SERVER_STOPPED = 1001


class Size(msgspec.Struct):
    width: Annotated[int, msgspec.Meta(ge=1)] = 80
    height: Annotated[int, msgspec.Meta(ge=1)] = 24

    def within_limits(self) -> tuple[int, int]:
        return min(self.width, _MOST_COLUMNS), min(self.height, _MOST_ROWS)


class _Keys(msgspec.Struct, array_like=True, tag="stdin"):
    typed: str


class _Resize(msgspec.Struct, array_like=True, tag="resize"):
    size: Size


_MESSAGES = msgspec.json.Decoder(_Keys | _Resize)


class Seat(AppService):
    """A browser can send it keys and a size, and nothing else."""

    def __init__(
        self, player: Player, socket: web.WebSocketResponse, downloads: DownloadManager
    ) -> None:
        super().__init__(
            "",
            write_bytes=self._send,
            write_str=self._send,
            close=self._wait_for_exit,
            download_manager=downloads,
        )
        self.player, self._socket = player, socket
        self._last_key = time.monotonic()
        self._goodbye: asyncio.Future[Goodbye] = asyncio.get_running_loop().create_future()
        self.is_vacated = asyncio.Event()

    def dismiss(self, why: Goodbye) -> None:
        if not self._goodbye.done():
            self._goodbye.set_result(why)

    async def serve(self, size: Size) -> Goodbye:
        """Run the app until either side ends it. The process is gone when this returns."""
        await self.start(*size.within_limits())
        chores = [asyncio.create_task(chore()) for chore in (self._listen, self._keep_limits)]
        try:
            return await self._goodbye
        finally:
            for chore in chores:
                chore.cancel()
            await self._end_process()

    async def run(self) -> None:
        await super().run()
        assert self._process
        self.dismiss(Goodbye.CRASHED if await self._process.wait() else Goodbye.QUIT)

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        """It needs no shell. Its paths are relative, so no screen shows where the room is."""
        own = {"REGRETLAB_HOME": "data", "OPENBLAS_NUM_THREADS": "1", "NO_COLOR": None}
        environment = self._build_environment(width, height) | own
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "regretlab_tui.web.player"),
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            cwd=self.player.folder,
            env={name: value for name, value in environment.items() if value is not None},
            start_new_session=True,  # Ctrl+C reaches only the server, which closes each in order
        )
        self._stdin = self._process.stdin
        return self._process

    async def _send(self, data: bytes | str) -> None:
        """The app's output is read to its end, even when the browser has gone."""
        with suppress(ConnectionError):
            if isinstance(data, str):
                await self._socket.send_str(data)
            else:
                await self._socket.send_bytes(data)

    async def _wait_for_exit(self) -> None:
        """The app has left its screen, but its last save is still to come."""

    async def _listen(self) -> None:
        async for received in self._socket:
            if received.type is WSMsgType.TEXT:
                with suppress(msgspec.DecodeError):
                    await self._pass_on(_MESSAGES.decode(received.data))
        self.dismiss(Goodbye.QUIT)

    async def _pass_on(self, message: _Keys | _Resize) -> None:
        if isinstance(message, _Keys):
            self._last_key = time.monotonic()
            await self.send_bytes(message.typed.encode())
        else:
            await self.set_terminal_size(*message.size.within_limits())

    async def _keep_limits(self) -> None:
        while not self._goodbye.done():
            await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
            if time.monotonic() - self._last_key > IDLE_MINUTES * 60:
                self.dismiss(Goodbye.IDLE)
            elif self.player.is_removed():
                self.dismiss(Goodbye.REMOVED)
            elif await asyncio.to_thread(self.player.is_over_quota):
                self.dismiss(Goodbye.FOLDER_FULL)

    async def _end_process(self) -> None:
        assert self._process
        with suppress(TimeoutError):
            await asyncio.wait_for(self.stop(), _SECONDS_TO_CLOSE)
        with suppress(ProcessLookupError):
            self._process.kill()
        self.stdin.close()
        await self._process.wait()
