"""Starting the full-screen app."""

import sys
from collections.abc import Sequence

import typer

from regretlab import InputError
from regretlab_tui.saved_games import SavedGame


def require_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise InputError(
            "this command is full-screen and needs a terminal. "
            "Without one, try: regretlab play --moves 1212111"
        )


def run(game: SavedGame | None = None, warnings: Sequence[str] = ()) -> None:
    from regretlab_tui.app import RegretLab

    app = RegretLab(game, warnings)
    app.run()
    raise typer.Exit(app.return_code or 0)
