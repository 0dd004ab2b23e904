"""A bot's wall and bar, with games running between them and piling up beside them."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from textual import events
from textual.binding import Binding
from textual.strip import Strip

from regretlab.bandit.theory.lead import Lead
from regretlab.duel.bot import Games, Loss
from regretlab.duel.bot_bout import BotBout
from regretlab.notation.printing import figure, fixed
from regretlab_tui.charts.render import GUTTER
from regretlab_tui.duel import bot_plots, bot_words
from regretlab_tui.duel.widgets.felt import Felt
from regretlab_tui.palette import MARKERS, Ink, Palette, Row
from regretlab_tui.ui.painted import strip_of, wrapped

_WALL, _BAR = Binding.Group("Wall", compact=True), Binding.Group("Bar", compact=True)
_PILES, _TALL = 28, 28


@dataclass(frozen=True)
class Race:
    games: Games
    loss: Loss | None = None
    """None until the adversary has picked a gap."""
    shown: float = 1
    trying: float | None = None


class BotBoard(Felt, can_focus=True):
    BINDINGS = [
        Binding("left", "wall(-1)", "Earlier", group=_WALL),
        Binding("right", "wall(1)", "Later", group=_WALL),
        Binding("up", "bar(1)", "Higher", group=_BAR),
        Binding("down", "bar(-1)", "Lower", group=_BAR),
        Binding("shift+left", "wall(-5)", show=False),
        Binding("shift+right", "wall(5)", show=False),
        Binding("shift+up,pageup", "bar(5)", show=False),
        Binding("shift+down,pagedown", "bar(-5)", show=False),
        Binding("full_stop", "stride(5)", "×5", key_display=", ."),
        Binding("comma", "stride(-5)", show=False),
    ]

    def __init__(self, session: BotBout, changed: Callable[[], object]) -> None:
        super().__init__()
        self._session, self._changed = session, changed
        self._race: Race | None = None
        self._held = session.leg.sliders[0].name
        """The handle that was moved last."""
        self._dragging = False

    def show(self, race: Race) -> None:
        self._race = race
        self.repaint()

    @property
    def _offered(self) -> list[str]:
        session = self._session
        is_closed = session.leg_is_over or session.bout.reveal
        return [] if is_closed else [slider.name for slider in session.leg.sliders]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._offered) if action == "stride" else action in self._offered

    def action_wall(self, steps: int) -> None:
        self._held = "wall"
        self._session.move(wall=steps)
        self._changed()

    def action_bar(self, steps: int) -> None:
        self._held = "bar"
        self._session.move(bar=steps)
        self._changed()

    def action_stride(self, steps: int) -> None:
        if offered := self._offered:
            held = self._held if self._held in offered else offered[0]
            (self.action_wall if held == "wall" else self.action_bar)(steps)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """The nearer of the wall and the bars comes to the pointer."""
        if self._offered and (point := self.value_at(event)):
            bot, (_, lead) = self._session.bot, point
            column, row = self.cell_of(bot.explore, math.copysign(bot.lead, lead))
            apart = {"wall": abs(event.x - column) / 2, "bar": abs(event.y - row)}
            self._held, self._dragging = min(self._offered, key=lambda name: apart[name]), True
            self.capture_mouse()
            self.on_mouse_move(event)

    def on_mouse_move(self, event: events.MouseEvent) -> None:
        if self._dragging and (point := self.value_at(event, anywhere=True)):
            pairs, lead = point
            if self._held == "wall":
                self._session.put(wall=pairs)
            else:
                self._session.put(bar=abs(lead))
            self._changed()

    def on_mouse_up(self) -> None:
        self._dragging = False
        self.release_mouse()

    def on_mouse_scroll_up(self) -> None:
        self.action_stride(1)

    def on_mouse_scroll_down(self) -> None:
        self.action_stride(-1)

    def paint(self, width: int, height: int, palette: Palette) -> list[Strip]:
        if not (race := self._race):
            return []
        # An odd number of rows has 0 in one, and a bare axis is not widened to suit its ticks.
        even = height - height % 2
        plot = bot_plots.board(
            race.games, self._session.leg, max(even - 3, 1), race.shown, race.trying
        )
        bare = replace(plot, y=replace(plot.y, names=()))
        rows = self.lay(bare, width - _PILES, even, palette)
        self.plot = plot
        self._label(rows, race.games.bot, plot.y.high or 0)
        piles = [*_piles(race, _PILES - 3, tall=height >= _TALL), *[[]] * height]
        return [
            Strip.join([left, strip_of((("  ", Ink.TEXT), *right), self.app.theme)])
            for left, right in zip(rows, piles, strict=False)
        ]

    def _label(self, rows: list[Strip], bot: Lead, reach: float) -> None:
        """The axis is numbered at the bars. Each arm is named past the wall, or else by its bar."""
        has_bar = bot.lead < reach
        level = bot.lead if has_bar else 5 * max(round(reach / 7), 1)
        for lead in 0, level, -level:
            tick = f"{figure(lead)}┤".rjust(GUTTER)
            self.write_on(rows, 0, self.cell_of(0, lead)[1], tick, Ink.MUTED)
        for side, name in (1, "keep arm 1"), (-1, "keep arm 2"):
            column, row = self.cell_of(bot.explore, side * level)
            if not self.write_on(rows, column + 2, row, name, Ink.YOU) and has_bar:
                self.write_on(rows, column - len(name), row - side, name, Ink.YOU)


def _piles(race: Race, width: int, *, tall: bool) -> list[Row]:
    if race.trying is not None:
        return [[(f"▲ Gap {fixed(race.trying)}?", Ink.RIVAL.bold)]]
    if not (loss := race.loss):
        heading: Row = [("Some practice games", Ink.TEXT.bold)]
        ends: list[Row] = [[("■ kept the better arm", Ink.GAIN)], [("▼ kept the worse", Ink.LOSS)]]
        return [heading, [], *wrapped([(bot_words.WALKS, Ink.MUTED)], width), [], *ends]
    wrong, landed = bot_words.wrong_games(loss), race.shown**2
    rows: list[Row] = [
        [(f"▲ Gap {fixed(race.games.gap)}", Ink.RIVAL.bold), (": 100 games", Ink.TEXT.bold)]
    ]
    for count, ink, arm in (100 - wrong, Ink.GAIN, "better"), (wrong, Ink.LOSS, "worse"):
        so_far, token = round(landed * count), MARKERS[ink] + (" " if tall else "")
        rows += [[], [(f"{so_far if count else '<1'} kept the {arm} arm", ink.bold)]]
        across = 10 if tall else width
        rows += [[(token * min(so_far - start, across), ink)] for start in range(0, count, across)]
    rows += [[], [("Cost in reward, per game", Ink.TEXT.bold)]]
    full = max(loss.total, 1.1 * math.sqrt(race.games.bot.horizon))
    for cost, ink, what in (
        (loss.testing, Ink.SAND, "testing"),
        (loss.keeping, Ink.LOSS, "wrong pick"),
    ):
        cells = round(2 * (width - 18) * landed * cost / full)
        bar = "█" * (cells // 2) + "▌" * (cells % 2)
        rows.append([(f"{what:<10}{fixed(-landed * cost, 1):>7} ", Ink.TEXT), (bar, ink)])
    return rows
