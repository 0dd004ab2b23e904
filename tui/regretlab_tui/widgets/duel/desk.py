"""Controls above charts that follow them: what the statistician's and the prior's seats share."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.message import Message

from regretlab.dials import Family
from regretlab.estimation import Problem
from regretlab.estimation.duel.readings import is_quick
from regretlab_tui.charts.plot import Plot
from regretlab_tui.palette import Ink
from regretlab_tui.widgets.chart_pair import ROOM_FOR_TWO, ChartPair
from regretlab_tui.widgets.controls import Controls
from regretlab_tui.widgets.latest import Latest
from regretlab_tui.widgets.painted import Caption, Row

_Reading = TypeVar("_Reading")


class Desk(Vertical, Generic[_Reading]):
    BINDINGS = [Binding("v", "toggle_graph", "Graph")]

    class Read(Message):
        """The reading has changed."""

    def __init__(self, problem: Problem, families: Sequence[Family]) -> None:
        super().__init__()
        self.problem = problem
        self.controls = Controls(families, self._ask)
        self.reading: _Reading | None = None
        """None while the choice is refused."""
        self._graph: bool | None = None
        self._charts, self._caption = ChartPair(), Caption(classes="caption")
        self._reader: Latest[tuple[str, Problem], _Reading] = Latest(
            self, lambda asked: self.read(*asked), self._show, self._refuse
        )

    def read(self, spec: str, problem: Problem) -> _Reading:
        """May run in another thread."""
        raise NotImplementedError

    def describe(self, reading: _Reading) -> tuple[Plot, Row]:
        raise NotImplementedError

    def graph(self, reading: _Reading) -> Plot | None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from (self.controls, self._charts, self._caption)

    def on_mount(self) -> None:
        self._ask()

    def on_resize(self) -> None:
        self.redraw()

    def _ask(self) -> None:
        self._reader.ask((self.controls.spec, self.problem), quick=self.is_quick())

    def is_quick(self) -> bool:
        return is_quick(self.controls.spec, self.problem)

    @property
    def refused(self) -> bool:
        return self.reading is None and not self._reader.busy

    def set_problem(self, problem: Problem) -> None:
        self.problem = problem
        self._ask()

    def pose(self, spec: str, problem: Problem) -> None:
        """Show a choice that is made elsewhere."""
        self.controls.offer(Family("", "", spec))
        self.set_problem(problem)

    def action_toggle_graph(self) -> None:
        self._graph = not self._graph_shown
        self.redraw()

    @property
    def _graph_shown(self) -> bool:
        return self.size.width >= ROOM_FOR_TWO if self._graph is None else self._graph

    def redraw(self) -> None:
        if self.reading is not None:
            plot, caption = self.describe(self.reading)
            self._charts.show(plot, self.graph(self.reading) if self._graph_shown else None)
            self._caption.show(caption)

    def _show(self, reading: _Reading) -> None:
        self.reading = reading
        self.redraw()
        self.post_message(self.Read())

    def _refuse(self, why: str) -> None:
        self.reading = None
        self._charts.show(None)
        self._caption.show([(f"✗ {why}", Ink.LOSS)])
        self.post_message(self.Read())
