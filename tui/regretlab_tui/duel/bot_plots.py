"""Charts of a bot: its games on the board, and its losses."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from regretlab.bandit.theory.lead import Lead
from regretlab.bandit.theory.rates import line_through
from regretlab.duel.bot import Games, Leg
from regretlab.duel.bot_bout import GapStrike, Results, Series
from regretlab.duel.bot_levels import HORIZONS
from regretlab.notation.printing import figure
from regretlab_tui.charts.plot import FINE, Axis, Band, Dots, Guide, Layer, Line, Plot, marker
from regretlab_tui.duel.bot_words import per_hundred
from regretlab_tui.palette import MARKERS, Ink

_GAPS = np.linspace(0, 1, 101)
_GAP_AXIS = Axis(0, 1, "gap")
_FENCE = 300  # marks along a bar or a wall, which is more than it has cells
_CORNERS, _DOTS_A_WALK = 60, 700
_FIRST_WALK, _LATER_WALKS = 0.35, 0.3  # how long each takes, as a share of the whole animation


def board_axes(leg: Leg) -> tuple[Axis, Axis]:
    pairs = max(leg.wall.stops) if leg.wall else leg.horizon // 2
    reach = 1.05 * max(leg.bar.stops) if leg.bar else 2.4 * math.sqrt(pairs)
    return Axis(0, pairs, "pair", whole=True), Axis(-reach, reach)


def handles(bot: Lead, leg: Leg) -> dict[str, tuple[float, float]]:
    """Where each is on the board."""
    places = {"wall": (bot.explore, 0.0), "bar": (bot.explore / 2, bot.lead)}
    return {slider.name: places[slider.name] for slider in leg.sliders}


def board(games: Games, leg: Leg, rows: int, shown: float = 1, trying: float | None = None) -> Plot:
    """`shown` is how far the games have run. Before they do, the adversary is `trying` gaps."""
    bot, (x, y) = games.bot, board_axes(leg)
    top = min(bot.lead, 0.999 * (y.high or 0))
    row = 2 * (y.high or 0) / rows
    shaded = (math.floor(top / row + 0.5) + 0.5) * row  # through the row that the bar is drawn in
    layers: list[Layer] = [Band([0, bot.explore], [-shaded] * 2, [shaded] * 2, Ink.YOU)]
    layers.append(Guide(Ink.FAINT, y=0))
    ends: list[Layer] = []
    if trying is not None:
        reached = min(bot.explore, top / max(trying, 1e-9))
        layers.append(Line([0, reached], [0, reached * trying], Ink.RIVAL))
        ends.append(marker(reached, reached * trying, Ink.RIVAL))
    else:
        walks, ends = _walks(games, shown, top)
        layers += walks
    if leg.bar:
        along = np.linspace(0, bot.explore, _FENCE)
        layers += [Dots(along, np.full(_FENCE, side), Ink.YOU, "━") for side in (top, -top)]
    if leg.wall:
        layers.append(
            Dots(np.full(_FENCE, bot.explore), np.linspace(-top, top, _FENCE), Ink.YOU, "┃")
        )
    if leg.wall and leg.bar:
        layers += [
            Dots([bot.explore], [side], Ink.YOU, corner)
            for side, corner in ((top, "┓"), (-top, "┛"))
        ]
    layers += ends
    for name, (across, up) in handles(bot, leg).items():
        value = bot.explore if name == "wall" else bot.lead
        layers.append(Dots([across], [up], Ink.TEXT, "◉", f"{name} {figure(value)}"))
    return Plot("Arm 1's lead", layers, x, y)


def _walks(games: Games, shown: float, top: float) -> tuple[list[Layer], list[Layer]]:
    """The paths, with wrong ones on top, and a mark at each one's end. The first runs alone."""
    later, bar = len(games.stops) - 1, games.bot.lead
    starts = np.append(0, np.linspace(_FIRST_WALK, 1 - _LATER_WALKS, later))
    done = ((shown - starts) / np.append(_FIRST_WALK, np.full(later, _LATER_WALKS))).round(9)
    pairs = np.outer(done.clip(0, 1) * games.stops, np.linspace(0, 1, _DOTS_A_WALK))
    leads = np.empty_like(pairs)
    for index, (walk, stop) in enumerate(zip(games.walks, games.stops, strict=True)):
        corners = np.linspace(0, stop, min(stop + 1, _CORNERS)).round().astype(int)
        leads[index] = np.interp(pairs[index], corners, walk[corners].clip(-bar, bar))
    is_wrong, has_ended = games.final_leads < 0, done >= 1
    groups = {
        Ink.GAIN: has_ended & ~is_wrong,
        Ink.LOSS: has_ended & is_wrong,
        Ink.TEXT: ~has_ended & (done > 0),
    }
    paths: list[Layer] = []
    ends: list[Layer] = []
    for ink, group in groups.items():
        if group.any():
            paths.append(Dots(pairs[group].ravel(), leads[group].ravel(), ink, FINE))
            last = leads[group, -1].clip(-top, top)
            ends.append(Dots(pairs[group, -1], last, ink, MARKERS.get(ink, "●")))
    return paths, ends


def strikes_taken(strikes: Sequence[GapStrike], gold: float) -> Plot:
    """All that is known of the losses before they are shown."""
    layers: list[Layer] = [Guide(Ink.LIME, y=gold, label="gold")]
    for number, strike in enumerate(strikes, 1):
        layers.append(Dots([strike.games.gap], [strike.loss.total], Ink.RIVAL, str(number)))
    top = max([gold, *(strike.loss.total for strike in strikes)])
    return Plot("Strikes", layers, _GAP_AXIS, Axis(0, 1.15 * top))


def _losses(bot: Lead, ink: Ink, label: str) -> Line:
    return Line(_GAPS, bot.horizon * bot.costs(_GAPS).regret, ink, label)


def revealed(results: Results, best_wall: Lead) -> Plot:
    walls, bars = results.walls.strikes, results.bars.strikes
    if walls and bars:
        return by_horizon(results)
    (strike,) = walls or bars
    layers: list[Layer] = [_losses(best_wall, Ink.SAND, "best wall alone")]
    if walls:
        early, late = best_wall.explore // 3, 2 * best_wall.explore
        layers = [
            _losses(replace(best_wall, explore=early), Ink.LOSS, "an early wall"),
            _losses(replace(best_wall, explore=late), Ink.SAND, "a late wall"),
        ]
    layers.append(_losses(strike.bot, Ink.YOU, "your bot"))
    layers.append(marker(strike.games.gap, strike.loss.total, Ink.RIVAL, "strike"))
    return Plot("Loss", layers, _GAP_AXIS, Axis(low=0))


def by_horizon(results: Results) -> Plot:
    """On log axes, where a power of the horizon is a straight line."""
    layers = [*_series(results.walls, Ink.SAND, "walls"), *_series(results.bars, Ink.YOU, "bars")]
    losses = [*per_hundred(results.walls), *per_hundred(results.bars)]
    names = [f"{horizon:,}" for horizon in HORIZONS]
    lengths = Axis(-0.15, len(names) - 0.85, "length of game", names=names)
    # An axis that held both 1 and 10 would be numbered at those alone.
    heights = Axis(1.05, 1.1 * max([8, *losses]), log=True)
    return Plot("Loss per 100 pulls", layers, lengths, heights)


def _series(series: Series, ink: Ink, name: str) -> list[Layer]:
    """The horizons are evenly spaced on a log scale, so each stands at its own number."""
    losses, places = per_hundred(series), list(map(HORIZONS.index, series.horizons))
    if len(places) < 2:
        return [Dots(places, losses, ink, MARKERS[ink], name)]
    fit = Line(places, line_through(series.horizons, losses, series.slope), ink)
    return [fit, Dots(places, losses, ink, MARKERS[ink], name)]
