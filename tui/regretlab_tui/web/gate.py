"""Who may come in: the codes, the cookie that stands for them, and the pages that ask."""

import asyncio
import hashlib
import time
from collections import OrderedDict
from urllib.parse import urlsplit

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from regretlab import InputError
from regretlab.classroom.room import Player, Room
from regretlab.classroom.student import Student, parse_id, parse_name
from regretlab.store.files import cause
from regretlab_tui.ui.phrases import sentence
from regretlab_tui.web.pages import page

PLAYER = web.RequestKey("player", Player)
_WRONG_CODE = "That code is not right. The join code has 8 letters, and a personal code has 12."
_FIRST_WAIT, _LONGEST_WAIT, _FORGIVEN_AFTER = 0.25, 3, 60
_MOST_ADDRESSES = 10_000


class Brake:
    """After a wrong code, every try from that address waits, since a quick answer would tell.

    A class may share one address, so the wait is short and nobody is refused.
    """

    def __init__(self) -> None:
        self._waits: OrderedDict[str | None, tuple[float, float]] = OrderedDict()

    def wait_for(self, address: str | None) -> float:
        wait, since = self._waits.get(address, (0, 0))
        return wait if time.monotonic() - since < _FORGIVEN_AFTER else 0

    def note_wrong_code(self, address: str | None) -> None:
        wait = min(max(2 * self.wait_for(address), _FIRST_WAIT), _LONGEST_WAIT)
        self._waits[address] = wait, time.monotonic()
        if len(self._waits) > _MOST_ADDRESSES:
            self._waits.popitem(last=False)


class Gate:
    def __init__(self, room: Room, title: str) -> None:
        self._room, self._title, self._brake = room, title, Brake()
        # Browsers share cookies between ports, and one computer may serve two rooms.
        self._cookie = f"regretlab-{hashlib.sha256(bytes(room.folder.resolve())).hexdigest()[:8]}"

    @web.middleware
    async def guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Everything but the form that asks for a code needs a player's cookie."""
        origin = request.headers.get(hdrs.ORIGIN)
        if origin is not None and origin.partition("://")[2].lower() != request.host.lower():
            raise web.HTTPForbidden(text="That request came from another site.")
        if request.method == "POST" and request.path in ("/", "/leave"):
            return await handler(request)
        if player := self._room.player_with_ticket(request.cookies.get(self._cookie, "")):
            request[PLAYER] = player
            return await handler(request)
        if request.path == "/":
            return self._form()
        raise web.HTTPForbidden(text="Enter the join code first.")

    async def join(self, request: web.Request) -> web.Response:
        fields = {name: x for name, x in (await request.post()).items() if isinstance(x, str)}
        await asyncio.sleep(self._brake.wait_for(request.remote))
        if self._room.is_join_code(code := fields.get("code", "")):
            return self._admit(request, fields)
        if player := await asyncio.to_thread(self._room.player_with_code, code):
            return self._let_in(request, player)
        self._brake.note_wrong_code(request.remote)
        return self._form({"code": code[:40]}, _WRONG_CODE, status=403)

    async def leave(self, request: web.Request) -> web.Response:
        (response := _to_the_start()).del_cookie(self._cookie)
        return response

    def _admit(self, request: web.Request, fields: dict[str, str]) -> web.Response:
        asks_who = bool(self._room.assignment_id)
        if asks_who and "id" not in fields:
            return self._form(fields, asks_who=True)
        try:
            student = _student_in(fields) if asks_who else None
            return self._let_in(request, self._room.admit(student))
        except InputError as error:
            why = sentence(str(error))
        except OSError as error:
            why = f"The server cannot save your work: {cause(error)}. Tell your instructor."
        return self._form(fields, why, asks_who=asks_who, status=400)

    def _let_in(self, request: web.Request, player: Player) -> web.Response:
        """The cookie ends with the browser, since a computer may be shared."""
        is_secure = urlsplit(request.headers.get(hdrs.ORIGIN, "")).scheme == "https"
        response = _to_the_start()
        response.set_cookie(
            self._cookie, player.ticket, httponly=True, samesite="Lax", secure=is_secure or None
        )
        return response

    def _form(
        self,
        fields: dict[str, str] | None = None,
        trouble: str = "",
        *,
        asks_who: bool = False,
        status: int = 200,
    ) -> web.Response:
        title = self._title if asks_who else "regretlab"  # a stranger learns nothing of the class
        return page(
            "join", status, title=title, fields=fields or {}, trouble=trouble, asks_who=asks_who
        )


def _student_in(fields: dict[str, str]) -> Student:
    return Student(parse_id(fields["id"]), parse_name(fields.get("name", "")))


def _to_the_start() -> web.Response:
    return web.Response(status=303, headers={hdrs.LOCATION: "/"})
