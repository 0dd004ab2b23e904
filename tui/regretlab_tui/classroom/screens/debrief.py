"""The class's results for a projector. No name or ID reaches this screen."""

from collections.abc import Callable, Sequence

import numpy as np
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.geometry import Size

from regretlab.arrays import Floats
from regretlab.classroom.overview import Count, DealOverview, Overview, Poll
from regretlab.notation.printing import fixed
from regretlab_tui.classroom import plots, words
from regretlab_tui.classroom.widgets import Tallies, count_rows
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.chart import ChartPair
from regretlab_tui.ui.page import TALL_FROM, Page
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.phrases import counted
from regretlab_tui.ui.prose import inline
from regretlab_tui.ui.tab_row import TabRow, digit_keys
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.ui.workers import Latest

_Slide = Overview | DealOverview | Poll | list[Count]
_TABS = ("The room", "Deals", "Predictions", "Hardest steps", "Common slips")
_SECONDS_BETWEEN_LOOKS = 1.5
_FRAME, _TALL_FRAME = Size(4, 7), Size(4, 10)
"""The columns and rows that the tallies cannot have."""


class ClassDebriefScreen(Page):
    TOPIC = "classroom/class_debrief"
    BINDINGS = [
        Binding("left", "turn(-1)", "Previous"),
        Binding("right,space,enter", "next", "Next"),
        Binding("a", "answers", "Answers"),
        Binding("pageup", "turn(-1)", show=False),
        Binding("pagedown", "next", show=False),
        Binding("up", "scroll(-3)", show=False),
        Binding("down", "scroll(3)", show=False),
        *digit_keys(len(_TABS)),
    ]

    def __init__(
        self, overview: Overview, look_again: Callable[[], Overview] | None = None
    ) -> None:
        super().__init__()
        self._overview, self._is_revealed = overview, False
        self._watcher = Latest(self, look_again or (lambda: overview), self._update)
        self._slides: list[tuple[int, _Slide]] = [(0, overview)]
        self._at = 0
        self._title_bar, self._tabs = TitleBar(), TabRow(_TABS, self.action_open)
        self._above, self._below = Caption(classes="note"), Caption(classes="note")
        self._charts, self._tallies = ChartPair(), Tallies()
        self._scroller = VerticalScroll(self._tallies, can_focus=False)

    def compose_page(self) -> ComposeResult:
        yield from (self._title_bar, self._tabs)
        yield from (self._above, self._charts, self._scroller, self._below)

    def on_mount(self) -> None:
        self._lay_out()
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self._look)

    def on_resize(self, event: events.Resize) -> None:
        self._lay_out()

    def _look(self) -> None:
        if not self._watcher.busy:  # or a large class's answer would always come too late
            self._watcher.ask()

    def _update(self, overview: Overview) -> None:
        if overview is not self._overview:
            self._overview = overview
            self._lay_out()

    def _lay_out(self) -> None:
        """Cut the overview into slides, and stay at the same page of the same tab."""
        tab, _ = self._slides[self._at]
        page, size = self._at - self._pages_of(tab)[0], self.app.size
        room = size - (_TALL_FRAME if size.height >= TALL_FROM else _FRAME)
        shown = self._overview if self._is_revealed else self._overview.without_answers()
        counts = _pages(shown.hardest, room), _pages(shown.slips, room)
        parts: list[Sequence[_Slide]] = [[shown], shown.deals, shown.polls, *counts]
        self._slides = [(at, slide) for at, part in enumerate(parts) for slide in part or [[]]]
        self._at = self._pages_of(tab)[: page + 1][-1]
        self._show()

    def _pages_of(self, tab: int) -> list[int]:
        return [index for index, (own, _) in enumerate(self._slides) if own == tab]

    def action_open(self, index: int) -> None:
        self.action_turn(self._pages_of(index)[0] - self._at)

    def action_next(self) -> None:
        """The rest of a long page comes first, so that nothing is skipped unseen."""
        if self._scroller.display and self._scroller.scroll_y < self._scroller.max_scroll_y:
            self._scroller.scroll_page_down(animate=False)
        else:
            self.action_turn(1)

    def action_turn(self, steps: int) -> None:
        self._at = min(max(self._at + steps, 0), len(self._slides) - 1)
        self._scroller.scroll_home(animate=False)
        self._show()

    def action_answers(self) -> None:
        self._is_revealed = not self._is_revealed
        self._lay_out()

    def action_scroll(self, rows: int) -> None:
        self._scroller.scroll_relative(y=rows, animate=False)

    def _show(self) -> None:
        tab, slide = self._slides[self._at]
        self._tabs.choose(tab)
        students = counted(self._overview.students, "student")
        place = f"{students}   {self._at + 1} of {len(self._slides)}"
        self._title_bar.show(self._overview.title[:50], place)
        self._charts.display = isinstance(slide, DealOverview)
        self._scroller.display = not self._charts.display
        self._below.show()
        if isinstance(slide, Overview):
            self._above.show([(words.joined(slide), Ink.TEXT.bold)])
            self._below.show(*(_regrets(deal) for deal in slide.deals[-1:]))
        elif isinstance(slide, DealOverview):
            self._show_deal(slide)
        elif isinstance(slide, Poll):
            self._above.show([(slide.place.where, Ink.MUTED)], inline(slide.place.text))
        elif tab == len(_TABS) - 1 and not self._is_revealed:
            self._above.show([("Slips would give answers away. Press a to show both.", Ink.MUTED)])
        else:
            self._above.show([(_lead(slide), Ink.MUTED)])
        self._tallies.show(None if isinstance(slide, DealOverview) else slide)
        self._tallies.refresh(layout=True)

    def _show_deal(self, deal: DealOverview) -> None:
        truth = "   a shows the true means", Ink.MUTED
        if deal.means:
            truth = f"   ◆ true means {' and '.join(map(fixed, deal.means))}", Ink.TRUTH
        self._above.show([(deal.task.title, Ink.TEXT.bold), truth])
        self._charts.show(*plots.spreads(deal))
        self._below.show(_regrets(deal), _against("Mistakes", deal.mistakes, deal.etc.mistakes))


def _regrets(deal: DealOverview) -> Row:
    return _against(
        "Regret, luck included", deal.regrets, deal.etc.total_regret, f", par {fixed(deal.etc.par)}"
    )


def _lead(counts: list[Count]) -> str:
    if not counts:
        return "The hand-ins have nothing to show here yet."
    if counts[0].name:
        return "Students who made each slip, of those who tried the step:"
    return "Of those who tried: wrong at first, took a hint, or did not finish"


def _pages(counts: list[Count], room: Size) -> list[list[Count]]:
    """As many on each as will fit."""
    pages, width = list[list[Count]](), max(room.width, 1)
    for count in counts:
        if not pages or len(count_rows([*pages[-1], count], width)) > room.height:
            pages.append([])
        pages[-1].append(count)
    return pages


def _against(name: str, values: Floats, etc: float, more: str = "") -> Row:
    fewer = sum(value < etc - 1e-9 for value in values)
    return [
        (f"{name}: ", Ink.TEXT.bold),
        (f"class median {fixed(float(np.median(values)))}, ", Ink.YOU),
        (f"ETC {fixed(etc)}", Ink.RIVAL),
        (more, Ink.TRUTH),
        (f". {fewer} of {len(values)} had less than ETC.", Ink.TEXT),
    ]
