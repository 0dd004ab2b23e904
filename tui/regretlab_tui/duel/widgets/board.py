"""A rule's graph, with draws rising to it and piling up beside it as guesses."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np
from rich.cells import cell_len
from textual import events
from textual.binding import Binding
from textual.strip import Strip

from regretlab.arrays import Floats
from regretlab.duel.families import Handles
from regretlab.duel.rule_bout import RuleBout
from regretlab.duel.strike import DRAWS, Board, Volley
from regretlab.notation.printing import figure
from regretlab_tui.charts.plot import Axis, Bars, Dots, Guide, Layer, Line, Plot, histogram
from regretlab_tui.charts.render import GUTTER, scales
from regretlab_tui.charts.scale import Scale
from regretlab_tui.duel.plots import adversary_at
from regretlab_tui.duel.widgets.felt import Felt
from regretlab_tui.palette import Ink, Palette, Row
from regretlab_tui.ui.painted import spread, strip_of

_PICK, _MOVE = Binding.Group("Pick", compact=True), Binding.Group("Move", compact=True)
_IN_THE_AIR, _LABELS = 14, 16
_DIAGONAL = "guess = x̄"


@dataclass(frozen=True)
class Scene:
    board: Board | None = None
    handles: Handles | None = None
    landed: float = 1
    """The share of the volley that has landed."""
    hunting: float | None = None
    """Where the adversary is, on its way to a strike."""


class BoardView(Felt, can_focus=True):
    BINDINGS = [
        Binding("left", "pick(-1)", "Left", group=_PICK),
        Binding("right", "pick(1)", "Right", group=_PICK),
        Binding("up", "move(1)", "Up", group=_MOVE),
        Binding("down", "move(-1)", "Down", group=_MOVE),
        Binding("shift+up,full_stop,pageup", "move(5)", "Move ×5", key_display=", ."),
        Binding("shift+down,comma,pagedown", "move(-5)", show=False),
        Binding("m", "mirror", show=False),
    ]

    def __init__(self, session: RuleBout, changed: Callable[[], object]) -> None:
        super().__init__()
        self._session, self._changed, self._scene = session, changed, Scene()
        self.chosen = len(session.handles.places) - 1 if session.handles else 0
        self._dragging = False

    def show(self, scene: Scene) -> None:
        self._scene = scene
        self.repaint()

    def action_pick(self, step: int) -> None:
        if handles := self._session.handles:
            self.chosen = (self.chosen + step) % len(handles.places)
            if handles.is_pinned(self.chosen):
                self.chosen += step
            self._changed()

    def action_move(self, steps: int) -> None:
        self._session.move_handle(self.chosen, steps)
        self._changed()

    def action_mirror(self) -> None:
        self._session.toggle_mirror()
        if self._session.handles and self._session.handles.is_pinned(self.chosen):
            self.chosen += 1
        self._changed()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        handles, board = self._scene.handles, self._scene.board
        columns = self._split(self.size.width)
        if handles and board and event.x < columns:
            x, _ = scales(self._plot(board), self.size.height)
            apart = abs(x.unit(handles.places) - (event.x - GUTTER + 0.5) / (columns - GUTTER))
            self.chosen = min(handles.free, key=lambda index: apart[index])
            self._dragging = True
            self.capture_mouse()
            self._changed()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._dragging and (board := self._scene.board):
            _, y = scales(self._plot(board), self.size.height)
            share = 1 - (event.pointer_y - 0.5) / max(self.size.height - 3, 1)
            self._session.put_handle(self.chosen, y.low + share * (y.high - y.low))
            self._changed()

    def on_mouse_up(self) -> None:
        self._dragging = False
        self.release_mouse()

    def on_mouse_scroll_up(self) -> None:
        self._nudge(1)

    def on_mouse_scroll_down(self) -> None:
        self._nudge(-1)

    def _nudge(self, steps: int) -> None:
        """A row is several steps, so the wheel finishes what a drag began."""
        if self._scene.handles:
            self.action_move(steps)

    def _split(self, width: int) -> int:
        return max(width - max(width // 3, 27), 0)

    def paint(self, width: int, height: int, palette: Palette) -> list[Strip]:
        if not (board := self._scene.board):
            return []
        plot, columns = self._plot(board), self._split(width)
        graph = self.lay(plot, columns, height, palette)
        if board.graph:
            self._name_the_diagonal(graph, *board.window)
        y = scales(plot, height)[1] if board.graph else Scale.fit(Axis(*board.window), [])
        pile = self._pile(board.volley, y, width - columns, height)
        return [
            Strip([*left, *strip_of(tuple(right), self.app.theme)], width)
            for left, right in zip(graph, pile, strict=False)
        ]

    def _name_the_diagonal(self, rows: list[Strip], low: float, high: float) -> None:
        """The name goes beside it, as high as it can without hiding anything."""
        for x in np.linspace(high, low, 4 * len(rows))[1:]:
            column, row = self.cell_of(x, x)
            left = column - cell_len(_DIAGONAL) - 2
            is_clear = row < len(rows) and rows[row].crop(left - 1, column - 1).text.isspace()
            if is_clear and self.write_on(rows, left, row, _DIAGONAL, Ink.MUTED):
                return

    @property
    def _count(self) -> int:
        """Slowly at first, while single draws can still be told apart."""
        return round(DRAWS * self._scene.landed**3)

    def _plot(self, board: Board) -> Plot:
        scene, (low, high), volley = self._scene, board.window, board.volley
        if board.graph is None:
            return _shape(volley) if volley else _middle_draw(self._session.level.problem.n)
        x, guesses = board.graph
        layers: list[Layer] = [Line(x, x, Ink.FAINT, name="x̄ itself"), Line(x, guesses, Ink.YOU)]
        if volley:
            heap = _heap(volley.sample_means, self._count, low, high, "x̄ falls here", 0.22)
            layers += [Guide(Ink.TRUTH, y=volley.mean), heap]
            if scene.landed < 1:
                layers.append(_in_the_air(volley, scene.landed, low, high))
        if scene.hunting is not None:
            layers.append(adversary_at(scene.hunting, board.window, low))
        if handles := scene.handles:
            places, heights = np.array([handles.places, handles.heights])[:, handles.free]
            layers.append(Dots(places, heights, Ink.YOU, "○"))
            place, height = handles.places[self.chosen], handles.heights[self.chosen]
            label = f"{figure(place)} → {figure(height)}"
            layers.append(Dots([place], [height], Ink.TEXT, "◉", label))
        return Plot("Your guess", layers, Axis(low, high, "x̄"), Axis(low, high))

    def _pile(self, volley: Volley | None, y: Scale, width: int, height: int) -> list[Row]:
        rows = max(height - 3, 1)
        if not volley:
            return [spread([], [], width)] * height

        def halves(values: Floats) -> Floats:
            cells = ((1 - y.unit(values)) * 2 * rows).clip(0, 2 * rows - 1)
            return np.bincount(cells.astype(int), minlength=2 * rows).astype(float)

        longest = max(width - _LABELS, 1)
        shares = halves(volley.estimates[: self._count]) / halves(volley.estimates).max()
        lengths = np.ceil(shares * longest - 0.3)
        truth, average = (
            int(halves(np.array([x])).argmax()) // 2
            for x in (volley.mean, volley.mean + volley.exact[0])
        )
        pile: list[Row] = [[("  Where your guesses land", Ink.TEXT.bold)]]
        for row, (upper, lower) in enumerate(lengths.clip(0).astype(int).reshape(rows, 2).tolist()):
            bar = "█" * min(upper, lower) + ("▀" if upper > lower else "▄") * abs(upper - lower)
            label: Row = []
            if row == truth:
                leader = "┈" * (longest - len(bar))
                label = [(f"{leader}◆ μ = {figure(volley.mean, 3)}", Ink.TRUTH.bold)]
            elif row == average and self._scene.landed == 1:
                label = [(" " * (longest - len(bar)) + "● average guess", Ink.YOU)]
            pile.append([("│", Ink.FAINT), (bar, Ink.YOU), *label])
        return [spread(row, [], width) for row in [*pile, [], []]]


def _heap(values: Floats, count: int, low: float, high: float, label: str, share: float) -> Bars:
    edges = np.linspace(low, high, 41)
    counts, full = (np.histogram(part, edges)[0] for part in (values[:count], values))
    heights = share * counts / max(full.max(), 1)
    return replace(histogram(edges, heights, Ink.RIVAL, label), own_scale=True)


def _in_the_air(volley: Volley, landed: float, low: float, high: float) -> Dots:
    """Each rises from its x̄ to the rule, and then flies across to the pile."""
    x, guesses = volley.sample_means[:_IN_THE_AIR], volley.estimates[:_IN_THE_AIR]
    along = (2.5 * landed - np.arange(_IN_THE_AIR) / _IN_THE_AIR) % 1 * 2
    up, across = along.clip(0, 1), (along - 1).clip(0, 1)
    return Dots(x + across * (high - x), low + up * (guesses - low), Ink.RIVAL, "•")


def _middle_draw(count: int) -> Plot:
    """The median is no function of x̄, so some draws are shown in its place."""
    draws = np.array([NormalDist().inv_cdf((rank + 0.5) / count) for rank in range(count)])
    ranks, middle = np.arange(1, count + 1), np.s_[(count - 1) // 2 : count // 2 + 1]
    layers: list[Layer] = [
        Guide(Ink.YOU, x=0),
        Dots(draws, ranks, Ink.RIVAL, "•"),
        Dots(draws[middle], ranks[middle], Ink.YOU, "●", "your guess"),
    ]
    return Plot(f"{count} draws, in order", layers, Axis(-3, 3), Axis(0, count + 1, whole=True))


def _shape(volley: Volley) -> Plot:
    low, high = volley.mean - 3 * volley.problem.sigma, volley.mean + 3 * volley.problem.sigma
    layers: list[Layer] = [_heap(volley.single_draws, DRAWS, low, high, "", 0.9)]
    layers.append(Guide(Ink.TRUTH, x=volley.mean, label="mean μ"))
    title = f"Its draws: {volley.shape or 'normal'}"
    return Plot(title, layers, Axis(low, high), Axis(0, 1, names=()))
