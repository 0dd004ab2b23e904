"""Starting the full-screen app, or line mode in its place."""

import sys
from collections.abc import Sequence
from contextvars import ContextVar
from typing import NoReturn

from regretlab import InputError
from regretlab.classroom.desk import Desk
from regretlab.errors import printable
from regretlab_tui.ui.routes import Route

PLAIN = ContextVar("plain", default=False)
"""Whether --plain was given, which any command may be."""


def require_terminal(instead: str = "play --moves 1212111") -> None:
    if not (PLAIN.get() or all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))):
        raise InputError(
            "this command is full-screen and needs a terminal. "
            f"Without one, add --plain, or try: regretlab {instead}"
        )


def run(
    start: "Route | None" = None,
    warnings: Sequence[str] = (),
    pinned: str = "",
    desk: Desk | None = None,
) -> NoReturn:
    desk = desk or Desk()
    try:
        if PLAIN.get():
            from regretlab_tui.plain.home import converse

            converse(start, warnings, desk)
            sys.exit(0)
        from regretlab_tui.app import RegretLab

        sys.exit(RegretLab(start, warnings, pinned, desk).run_until_ended())
    finally:
        _say_what_to_hand_in(desk)


def _say_what_to_hand_in(desk: Desk) -> None:
    for joining in desk.joinings.values():
        if joining.session:
            from regretlab_tui.classroom.words import parting

            print(printable(parting(joining.session.view())))
