"""`regretlab serve`: the app in browsers, for a room."""

import asyncio
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from regretlab import InputError
from regretlab.classroom.assignment import instructors_own, pack
from regretlab.classroom.room import Room
from regretlab.errors import located, printable, shell_words
from regretlab.limits import WholeRange
from regretlab.store.files import cause
from regretlab_tui.commands import flags

_PORT = WholeRange("the port", 0, 65535)
_PLAYERS = WholeRange("the number of players at once", 1, 500)
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def serve(
    file: Annotated[
        Path | None, Argument(metavar="[ASSIGNMENT]", help="Without one, players just play.")
    ] = None,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="0.0.0.0 lets other computers in.")
    ] = "127.0.0.1",
    port: Annotated[str, Option(metavar="N", help="0 takes any that is free.")] = "8000",
    data: Annotated[
        Path | None, Option(metavar="FOLDER", help="For everyone's work. [default: NAME-room]")
    ] = None,
    players: Annotated[str, Option(metavar="N", help="The most at once.")] = "60",
) -> None:
    """Serve the game to browsers, and collect an assignment's hand-ins as students work."""
    from regretlab_tui.web import banner
    from regretlab_tui.web.server import RoomServer

    number = flags.read("--port", port, _PORT.parse)
    most = flags.read("--players", players, _PLAYERS.parse)
    if not host.strip():  # it would mean every address
        raise InputError("--host: give an address, such as 127.0.0.1 or 0.0.0.0")
    assignment = instructors_own(file) if file else None
    folder = data or Path(f"{file.stem if file else 'regretlab'}-room")
    with located("--data"):
        try:
            terms = (assignment.id, pack(assignment)) if assignment else ()
            room = Room.open(folder, *terms)
        except OSError as error:
            raise InputError(f"cannot write in {folder}: {cause(error)}") from None

    def announce(port: int) -> None:
        first, *others = banner.addresses(host, port)
        print(f"\n{banner.in_large_print(first, room.code)}\n")
        print(f"Address:   {'  or  '.join(f'http://{each}' for each in (first, *others))}")
        print(f"Join code: {room.code}")
        print(*map(printable, _notes(room, file, host)), sep="\n", flush=True)

    server = RoomServer(room, assignment.title if assignment else "regretlab", most)
    asyncio.run(server.run(host, number, announce))
    print("\nStopped. All work is saved, and the same command carries on.")


def _notes(room: Room, file: Path | None, host: str) -> list[str]:
    notes = [f"Work is kept in {room.folder}. Ctrl+C stops the server, and loses nothing."]
    if host in _LOOPBACK:
        notes.insert(0, "Only this computer can connect. For a room, add --host 0.0.0.0")
    if file:
        given = shell_words(str(file), str(room.hand_ins))
        notes.append("To project the room, and to grade it:")
        notes.append(f"  regretlab class debrief {given}")
        notes.append(f"  regretlab class grade {given} --out grades.csv")
    return notes
