"""`regretlab play`: a game on screen, or headless from a string of moves."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from regretlab import InputError
from regretlab.bandit import Game, Settings
from regretlab.bandit.modes.match import DEALS
from regretlab.bandit.past import saved_game
from regretlab.bandit.past.saved_game import Report, SavedGame
from regretlab.bandit.policies import forms
from regretlab.bandit.settings import GAME_HORIZON, GAME_MEAN, GAME_SIGMA, SEED
from regretlab.errors import located, quoted
from regretlab.specs import listed
from regretlab_tui.commands import flags, fullscreen
from regretlab_tui.commands.figure_file import Figure, FigureFile
from regretlab_tui.commands.game_report import print_debrief
from regretlab_tui.commands.out_file import OutFile
from regretlab_tui.play.plots import true_regret
from regretlab_tui.ui.routes import Route

Sigma = Annotated[
    str | None, Option(metavar="SD", help=f"Noise σ, {GAME_SIGMA.span}.  [default: 0.5]")
]
Rival = Annotated[str | None, Option(metavar="POLICY", help=f"{listed(forms())}.  [default: etc]")]


def play(
    seed: Annotated[
        str | None, Option(metavar="S", help="Play this deal. Makes the game practice.")
    ] = None,
    horizon: Annotated[
        str | None, Option(metavar="T", help=f"Rounds, {GAME_HORIZON.span}.  [default: 50]")
    ] = None,
    sigma: Sigma = None,
    means: Annotated[
        str | None, Option(metavar="A,B", help="Fix both means, 0 to 1. Makes the game practice.")
    ] = None,
    rival: Rival = None,
    resume: Annotated[
        bool, Option("--resume", help="Continue the latest unfinished game.")
    ] = False,
    moves: Annotated[
        str | None, Option(metavar="1121…", help="Play headless: one digit, 1 or 2, per round.")
    ] = None,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="With --moves: write the game to this file.")
    ] = None,
    figure_path: Figure = None,
    as_json: flags.AsJson = False,
) -> None:
    """Play one deal of the two-armed bandit against the computer."""
    for flag, given in {"--save": save, "--figure": figure_path, "--json": as_json}.items():
        if given and moves is None:
            raise InputError(f"{flag} needs --moves")
    figure = FigureFile(figure_path, save)
    if resume:
        if any(flag is not None for flag in (seed, horizon, sigma, means, rival, moves)):
            raise InputError("--resume continues a game as it was set up, and takes no other flag")
        return resume_on_screen(saved_game.resume, "game", "play")

    arms = flags.read_optional("--moves", moves, parse_moves)
    rounds = len(arms) if arms else Settings().horizon
    game = Game(settings := read_settings(rounds, horizon, sigma, seed, rival, means))
    if arms is None:
        fullscreen.require_terminal()
        fullscreen.run(SavedGame(game))

    if len(arms) != settings.horizon:
        raise InputError(f"--moves has {len(arms)} moves, but --horizon is {settings.horizon}")
    for arm in arms:
        game.pull(arm)
    if save:
        OutFile("--save", save, "a finished game", _is_finished_game).write(game.to_json())
    figure.write(lambda: true_regret(game.debrief(), average=False))
    return print_debrief(game.debrief(), as_json=as_json)


def read_settings(
    rounds: int,
    horizon: str | None,
    sigma: str | None,
    seed: str | None,
    rival: str | None,
    means: str | None = None,
) -> Settings:
    """The game has this many `rounds` unless --horizon was given."""
    settings = Settings(
        horizon=flags.read_optional("--horizon", horizon, GAME_HORIZON.parse) or rounds,
        sigma=flags.read_optional("--sigma", sigma, GAME_SIGMA.parse) or Settings().sigma,
        seed=flags.read_optional("--seed", seed, SEED.parse),
        means=flags.read_optional("--means", means, _parse_means),
    )
    against = flags.read_optional("--rival", rival, lambda text: replace(settings, rival=text))
    return against or settings


def resume_on_screen(find: Callable[[Report], "Route | None"], kind: str, command: str) -> None:
    unreadable: list[str] = []
    session = find(unreadable.append)
    if session is None and unreadable:
        raise InputError(f"cannot resume {unreadable[0]}")
    fullscreen.require_terminal()
    if session is None:
        raise InputError(
            f"there is no unfinished {kind} to resume. Start one with: regretlab {command}"
        )
    fullscreen.run(session, unreadable)


def parse_moves(text: str) -> list[int]:
    digits = re.sub(r"[\s,]", "", text)
    if wrong := re.search("[^12]", digits):
        raise InputError(f"move {wrong.end()} is {quoted(wrong[0])}, but an arm is 1 or 2")
    GAME_HORIZON.check(len(digits))
    return [int(digit) for digit in digits]


def parse_deals(text: str) -> list[list[int]]:
    parts, deals = text.strip().removesuffix(",").split(","), []
    DEALS.check(len(parts))
    for number, part in enumerate(parts, 1):
        with located(f"deal {number}"):
            deals.append(parse_moves(part))
    return deals


def play_through(games: list[Game], moves: list[list[int]]) -> None:
    for number, (game, arms) in enumerate(zip(games, moves, strict=True), 1):
        if len(arms) != (rounds := game.settings.horizon):
            raise InputError(f"--moves: deal {number} has {len(arms)} moves, not {rounds}")
        for arm in arms:
            game.pull(arm)


def _parse_means(text: str) -> tuple[float, float]:
    if text.count(",") != 1:
        raise InputError(f"give two means and one comma, like 0.4,0.6, not {quoted(text)}")
    first, second = map(GAME_MEAN.parse, text.split(","))
    return first, second


def _is_finished_game(data: bytes) -> bool:
    return Game.from_json(data).finished
