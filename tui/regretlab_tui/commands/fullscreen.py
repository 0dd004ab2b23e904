"""Starting the full-screen app, or line mode in its place."""

import sys
from collections.abc import Sequence
from contextvars import ContextVar
from typing import NoReturn

from regretlab import InputError
from regretlab_tui.ui.routes import Route

PLAIN = ContextVar("plain", default=False)
"""Whether --plain was given, which any command may be."""


def require_terminal(instead: str = "play --moves 1212111") -> None:
    if not (PLAIN.get() or all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))):
        raise InputError(
            "this command is full-screen and needs a terminal. "
            f"Without one, add --plain, or try: regretlab {instead}"
        )


def run(start: "Route | None" = None, warnings: Sequence[str] = (), pinned: str = "") -> NoReturn:
    if PLAIN.get():
        from regretlab_tui.plain.home import converse

        converse(start, warnings)
        sys.exit(0)
    from regretlab_tui.app import RegretLab

    app = RegretLab(start, warnings, pinned)
    app.run()
    # Textual leaves the code unset when its own input thread fails.
    sys.exit(1 if app.return_code is None else app.return_code)
