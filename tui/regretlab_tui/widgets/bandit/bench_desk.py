"""The workshop's sliders, and the chart that follows them."""

from textual.app import ComposeResult
from textual.containers import Vertical

from regretlab.bandit.workshop import Bench
from regretlab_tui.bench_views import VIEWS
from regretlab_tui.palette import MARKERS, Ink
from regretlab_tui.plots import workshop as plots
from regretlab_tui.widgets.chart_pair import ROOM_FOR_TWO, ChartPair
from regretlab_tui.widgets.controls import Controls
from regretlab_tui.widgets.painted import Caption, Row
from regretlab_tui.words import workshop as words


class BenchDesk(Vertical):
    def __init__(self, bench: Bench, view: str = "costs", *, name_best: bool = True) -> None:
        super().__init__()
        self.bench, self._view, self._name_best = bench, view, name_best
        self.controls = Controls([bench.family], self._moved)
        self._charts, self._caption = ChartPair(), Caption(classes="caption")

    def compose(self) -> ComposeResult:
        yield from (self.controls, self._charts, self._caption)

    def on_resize(self) -> None:
        self.show_view(self._view)

    def show_view(self, name: str) -> None:
        self._view, view, bench = name, VIEWS[name], self.bench
        shown = [view, VIEWS[view.companion]][: 1 + (self.size.width >= ROOM_FOR_TWO)]
        charts = [one.plot(bench) for one in shown]
        self._charts.show(*(charts if self._name_best else map(plots.without_best, charts)))
        marked = max(one.best_marked for one in shown) * self._name_best
        legend = [_best_named(bench)[:marked]] if marked else []
        self._caption.show(*legend, [(view.sentence(bench), Ink.TEXT)])

    def next_best(self) -> None:
        """Move N to the next of the three best."""
        best = sorted(self.bench.best_three)
        self.set_bench(
            self.bench.exploring(next((n for n in best if n > self.bench.etc.explore), best[0]))
        )

    def _moved(self) -> None:
        self.set_bench(Bench.of(self.controls.spec))

    def set_bench(self, bench: Bench) -> None:
        self.bench = bench
        self.controls.offer(bench.family)
        self.show_view(self._view)


def _best_named(bench: Bench) -> Row:
    named = zip(bench.best_three, words.BEST_NAMES, plots.BEST_INKS, strict=True)
    return [(f"{MARKERS[ink]} {n:,} {name}   ", ink) for n, name, ink in named]
