"""The workshop's sliders, and the chart that follows them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message

from regretlab.bandit.workshop import DIALS, Bench
from regretlab_tui.charts.plot import Plot
from regretlab_tui.palette import MARKERS, Ink
from regretlab_tui.plots import workshop as plots
from regretlab_tui.widgets.chart_pair import ROOM_FOR_TWO, ChartPair
from regretlab_tui.widgets.controls import Controls
from regretlab_tui.widgets.painted import Caption, Row
from regretlab_tui.words import workshop as words


@dataclass(frozen=True)
class _View:
    title: str
    plot: Callable[[Bench], Plot]
    sentence: Callable[[Bench], str]
    companion: str
    """The view beside it on a wide screen."""
    best_marked: int = 0


VIEWS = {
    "costs": _View("Two costs", plots.by_explore, words.two_costs, "games", 3),
    "gaps": _View("By gap", lambda b: plots.by_gap(b.etc, b.gap), words.at_gap, "worst"),
    "worst": _View("Worst case", plots.worst_by_explore, words.worst_case, "gaps", 2),
    "games": _View("Many games", plots.realised, words.simulated, "costs"),
}


class BenchDesk(Vertical):
    class Read(Message):
        """A slider has moved."""

    def __init__(
        self,
        bench: Bench,
        view: str = "costs",
        free: Collection[str] = DIALS,
        *,
        name_best: bool = True,
    ) -> None:
        super().__init__()
        self.bench, self._view, self._free, self._name_best = bench, view, free, name_best
        self.controls = Controls([bench.family(free)], self._moved)
        self._charts, self._caption = ChartPair(), Caption(classes="caption")

    def compose(self) -> ComposeResult:
        yield from (self.controls, self._charts, self._caption)

    def on_resize(self) -> None:
        self.show_view(self._view)

    def show_view(self, name: str) -> None:
        self._view, view, bench = name, VIEWS[name], self.bench
        wide = self.size.width >= ROOM_FOR_TWO
        self._charts.show(view.plot(bench), VIEWS[view.companion].plot(bench) if wide else None)
        marked = max(view.best_marked, wide * VIEWS[view.companion].best_marked) * self._name_best
        legend = [_best_named(bench)[:marked]] if marked else []
        self._caption.show(*legend, [(view.sentence(bench), Ink.TEXT)])

    def next_best(self) -> None:
        """Move N to the next of the three best."""
        best = sorted(self.bench.best_three)
        self._set(
            self.bench.exploring(next((n for n in best if n > self.bench.etc.explore), best[0]))
        )

    def _moved(self) -> None:
        self._set(Bench.of(self.controls.spec))

    def _set(self, bench: Bench) -> None:
        self.bench = bench
        self.controls.offer(bench.family(self._free))
        self.show_view(self._view)
        self.post_message(self.Read())


def _best_named(bench: Bench) -> Row:
    named = zip(bench.best_three, words.BEST_NAMES, plots.BEST_INKS, strict=True)
    return [(f"{MARKERS[ink]} {n:,} {name}   ", ink) for n, name, ink in named]
