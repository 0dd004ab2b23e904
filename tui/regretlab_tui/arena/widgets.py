"""A contest as it is simulated: a chart, a table that is also its legend, and progress."""

import asyncio
from concurrent.futures import CancelledError

from textual.containers import Vertical
from textual.message import Message

from regretlab import InputError
from regretlab.bandit.arena.contest import Contest
from regretlab.bandit.arena.parallel import Progress
from regretlab.bandit.arena.simulation import Results
from regretlab.bandit.arena.sweeps import Sweep
from regretlab_tui.arena import plots, words
from regretlab_tui.arena.views import VIEWS, display_of, simulation_for
from regretlab_tui.palette import MARKERS, Ink, Row
from regretlab_tui.ui.chart import ROOM_FOR_TWO, ChartPair
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.phrases import aligned, printable
from regretlab_tui.ui.workers import in_background

_SECONDS_A_FRAME = 0.15


class Stream:
    def __init__(self, view: str, contest: Contest) -> None:
        self.progress = Progress()
        self._results = simulation_for(view, contest, self.progress)
        self.latest: Results | Sweep | None = None
        self.ended, self.fault = False, ""

    def stop(self) -> None:
        """The results so far are kept."""
        if not self.ended:
            self.progress.cancelled = self.ended = True

    async def advance(self) -> None:
        result = await asyncio.to_thread(self._next)
        if result is None:
            self.ended = True
        elif not self.ended:
            self.latest = result

    def _next(self) -> Results | Sweep | None:
        try:
            return next(self._results, None)
        except CancelledError:
            return None
        except InputError as error:  # in a policy of the user's
            self.fault, self.progress.cancelled = printable(str(error)), True
            return None


class ArenaBoard(Vertical):
    class Moved(Message):
        """There is more progress, or a different simulation in view."""

    def __init__(self, contest: Contest, view: str = "regret") -> None:
        self._charts, self._table = ChartPair(), Caption(classes="table")
        self._caption = Caption(classes="caption")
        super().__init__(self._charts, self._table, self._caption)
        self._view, self._drawn = view, object()
        self._pulling = False
        self._prepare(contest)

    def _prepare(self, contest: Contest) -> None:
        self.contest = contest
        self._streams = {view: Stream(view, contest) for view in VIEWS}
        self._streams["share"] = self._streams["regret"]

    @property
    def stream(self) -> Stream:
        return self._streams[self._view]

    def on_mount(self) -> None:
        self._ticker = self.set_interval(_SECONDS_A_FRAME, self._tick)

    def on_resize(self) -> None:
        self.show_view(self._view)

    def on_unmount(self) -> None:
        for stream in self._streams.values():
            stream.stop()

    def start(self, contest: Contest) -> None:
        self.on_unmount()
        self._prepare(contest)
        self.show_view(self._view)

    def show_view(self, view: str) -> None:
        self._view, self._drawn = view, object()
        self._tick()
        if not self._pulling:
            self._pulling = True
            self._ticker.resume()
            in_background(self, self._pull)

    async def _pull(self) -> None:
        while not self.stream.ended:
            await self.stream.advance()
        self._pulling = False
        self._ticker.pause()
        self._tick()

    def _tick(self) -> None:
        self.post_message(self.Moved())
        result = self.stream.latest
        if self.stream.fault:
            self._charts.show(None)
            self._table.show(*([(line, Ink.LOSS)] for line in self.stream.fault.splitlines()))
            self._caption.show()
        elif result is None:
            self._charts.show(None)
            self._table.show()
            waiting = "Stopped before any result." if self.stream.ended else "Simulating…"
            self._caption.show([(waiting, Ink.MUTED)])
        elif result is not self._drawn:
            shown = display_of(self._view, result)
            self._charts.show(shown.main, shown.side if self.size.width >= ROOM_FOR_TWO else None)
            self._table.show(*self._inked(shown.table))
            self._caption.show([(shown.sentence, Ink.TEXT)])
        self._drawn = result

    def _inked(self, table: words.Table) -> list[Row]:
        heading, *lines = aligned(table, within=self.size.width - 2)
        inked = zip(lines, plots.inks_for(self.contest.names), strict=True)
        rows: list[Row] = [[(f"{MARKERS[ink]} {line}", ink)] for line, ink in inked]
        return [[(f"  {heading}", Ink.MUTED)], *rows]
