"""`regretlab tour`: the tour on screen, a table's deals, or a table played headless."""

from typing import Annotated

from typer import Option

from regretlab import InputError
from regretlab.bandit import Game
from regretlab.bandit.settings import SEED
from regretlab.bandit.tour.dealer import game_at
from regretlab.bandit.tour.sitting import Sitting, SittingView
from regretlab.bandit.tour.tables import TABLES, Table
from regretlab.limits import WholeRange
from regretlab.randomness import fresh_seed
from regretlab.store.seats import Seat
from regretlab_tui.commands import flags, fullscreen, output
from regretlab_tui.commands.game_report import opening_fields, print_table_played
from regretlab_tui.commands.play import parse_deals, play_through
from regretlab_tui.ui.phrases import counted
from regretlab_tui.ui.routes import Place

_NUMBER = WholeRange("the table", 1, len(TABLES))


def tour(
    table: Annotated[
        str | None, Option(metavar="K", help=f"Open this table, {_NUMBER.span}, or its id.")
    ] = None,
    seed: Annotated[
        str | None, Option(metavar="S", help="Play these deals. Makes the table practice.")
    ] = None,
    moves: Annotated[
        str | None,
        Option(metavar="1121…,2211…", help="Play headless: a string of digits for each deal."),
    ] = None,
    as_json: flags.AsJson = False,
) -> None:
    """Play the tour: short tables that ask when a look at the other arm is worth its price."""
    chosen = flags.read_optional("--table", table, _parse_table)
    own_seed = flags.read_optional("--seed", seed, SEED.parse)
    played = flags.read_optional("--moves", moves, parse_deals)
    if played and (chosen is None or own_seed is None):
        raise InputError("--moves needs --table and --seed, so that the deals are known")
    if not (as_json or played):
        fullscreen.require_terminal("tour --json")
        if own_seed is None:
            fullscreen.run(chosen or Place.TOUR)
        fullscreen.run(Sitting.begin(chosen or TABLES[0], own_seed))
    if chosen is None:
        return output.print_json({"tables": [{"id": x.id, "title": x.title} for x in TABLES]})
    last = Seat(
        chosen.id, fresh_seed() if own_seed is None else own_seed, chosen.length, chosen.length
    )
    games = [game_at(chosen, last.at(n + 1), practice=True) for n in range(chosen.length)]
    if not played:
        return output.print_json(
            {"table": chosen.id, "seed": last.seed, "deals": list(map(_terms, games))}
        )
    if len(played) != len(games):
        raise InputError(
            f"--moves has {counted(len(played), 'deal')}, but the table has {len(games)}"
        )
    play_through(games, played)
    view = SittingView(chosen, last, tuple(game.debrief() for game in games))
    return print_table_played(view, as_json=as_json)


def _parse_table(text: str) -> Table:
    named = {table.id: table for table in TABLES}
    return named.get(text.strip().lower()) or TABLES[_NUMBER.parse(text) - 1]


def _terms(game: Game) -> dict[str, object]:
    seen = game.view()
    return {"horizon": seen.horizon, "sigma": seen.sigma, "opening": opening_fields(seen.opening)}
