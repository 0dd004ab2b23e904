"""`regretlab match`: a match on screen, or headless from a string of moves for each deal."""

from typing import Annotated

from typer import Option

from regretlab import InputError
from regretlab.bandit.modes.match import DEALS, DEFAULT_DEALS, DEFAULT_SETTINGS, Match
from regretlab.bandit.modes.match_session import MatchSession, resume_match
from regretlab.bandit.settings import GAME_HORIZON
from regretlab.randomness import fresh_seed
from regretlab_tui.commands import flags, fullscreen
from regretlab_tui.commands.game_report import print_match
from regretlab_tui.commands.play import (
    Rival,
    Sigma,
    parse_deals,
    play_through,
    read_settings,
    resume_on_screen,
)
from regretlab_tui.ui.phrases import counted


def match(
    seed: Annotated[
        str | None, Option(metavar="S", help="Play these deals. Makes the match practice.")
    ] = None,
    deals: Annotated[
        str | None, Option(metavar="N", help=f"{DEALS.span}.  [default: {DEFAULT_DEALS}]")
    ] = None,
    horizon: Annotated[
        str | None, Option(metavar="T", help=f"Rounds a deal, {GAME_HORIZON.span}.  [default: 20]")
    ] = None,
    sigma: Sigma = None,
    rival: Rival = None,
    resume: Annotated[
        bool, Option("--resume", help="Continue the latest unfinished match.")
    ] = False,
    moves: Annotated[
        str | None,
        Option(metavar="1121…,2211…", help="Play headless: a string of digits for each deal."),
    ] = None,
    as_json: flags.AsJson = False,
) -> None:
    """Play a few short deals against the computer, for the most money in all."""
    if moves is None and as_json:
        raise InputError("--json needs --moves")
    if resume:
        if any(flag is not None for flag in (seed, deals, horizon, sigma, rival, moves)):
            raise InputError("--resume continues a match as it was set up, and takes no other flag")
        return resume_on_screen(resume_match, "match", "match")
    played = flags.read_optional("--moves", moves, parse_deals) or []
    rounds = len(played[0]) if played else DEFAULT_SETTINGS.horizon
    settings = read_settings(rounds, horizon, sigma, seed, rival)
    count = flags.read_optional("--deals", deals, DEALS.parse) or len(played) or DEFAULT_DEALS
    chosen = Match(fresh_seed() if settings.seed is None else settings.seed, settings, count)
    if not played:
        fullscreen.require_terminal("match --moves 121,212,112")
        fullscreen.run(MatchSession(chosen))
    if len(played) != count:
        raise InputError(f"--moves has {counted(len(played), 'deal')}, but --deals is {count}")
    games = [chosen.game(index) for index in range(chosen.deals)]
    play_through(games, played)
    return print_match(chosen, [game.debrief() for game in games], as_json=as_json)
