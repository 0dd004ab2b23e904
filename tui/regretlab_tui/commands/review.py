"""`regretlab review`: a saved game's debrief."""

from pathlib import Path
from typing import Annotated

import typer

from regretlab.bandit import Game
from regretlab.store import files
from regretlab_tui.commands import flags
from regretlab_tui.commands.figure_file import Figure, FigureFile
from regretlab_tui.commands.game_report import print_debrief
from regretlab_tui.play.plots import true_regret


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A finished game's file.")],
    figure_path: Figure = None,
    as_json: flags.AsJson = False,
) -> None:
    """Print the debrief of a saved game."""
    debrief = files.read(file, lambda data: Game.from_json(data).debrief())
    FigureFile(figure_path, file).write(lambda: true_regret(debrief, average=False))
    print_debrief(debrief, as_json=as_json)
