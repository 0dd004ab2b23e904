"""The class's results for a projector. No name or ID reaches this screen."""

from collections.abc import Sequence

import numpy as np
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.geometry import Size

from regretlab.arrays import Floats
from regretlab.classroom.overview import Count, DealOverview, Overview, Poll
from regretlab.notation.printing import fixed
from regretlab_tui.classroom import plots
from regretlab_tui.classroom.widgets import Tallies, count_rows
from regretlab_tui.palette import Ink, Row
from regretlab_tui.ui.chart import ChartPair
from regretlab_tui.ui.page import TALL_FROM, Page
from regretlab_tui.ui.painted import Caption
from regretlab_tui.ui.phrases import counted
from regretlab_tui.ui.prose import inline
from regretlab_tui.ui.tab_row import TabRow, digit_keys
from regretlab_tui.ui.title_bar import TitleBar

_Slide = DealOverview | Poll | list[Count]
_TABS = ("Deals", "Predictions", "Hardest steps", "Common slips")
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

    def __init__(self, overview: Overview) -> None:
        super().__init__()
        self._overview, self._at = overview, 0
        parts = overview.deals, overview.polls, overview.hardest, overview.slips
        self._names = [name for name, part in zip(_TABS, parts, strict=True) if part] or [_TABS[2]]
        self._slides = self._paged(Size(80, 24))
        self._title_bar, self._tabs = TitleBar(), TabRow(self._names, self.action_open)
        self._above, self._below = Caption(classes="note"), Caption(classes="note")
        self._charts, self._tallies = ChartPair(), Tallies()
        self._scroller = VerticalScroll(self._tallies, can_focus=False)

    def compose_page(self) -> ComposeResult:
        yield from (self._title_bar, self._tabs)
        yield from (self._above, self._charts, self._scroller, self._below)

    def _paged(self, size: Size) -> list[tuple[int, _Slide]]:
        """Each slide, with its tab. A part with nothing in it has neither."""
        overview = self._overview
        room = size - (_TALL_FRAME if size.height >= TALL_FROM else _FRAME)
        counts = _pages(overview.hardest, room), _pages(overview.slips, room)
        parts: list[Sequence[_Slide]] = [overview.deals, overview.polls, *counts]
        tabs = enumerate(filter(None, parts))
        return [(tab, slide) for tab, slides in tabs for slide in slides] or [(0, [])]

    def on_mount(self) -> None:
        self.action_turn(0)

    def on_resize(self, event: events.Resize) -> None:
        slides = self._paged(event.size)
        if slides != self._slides:
            (tab, slide), self._slides = self._slides[self._at], slides
            if isinstance(slide, list):
                self.action_open(tab)
            self.action_turn(0)

    def action_open(self, index: int) -> None:
        if index < len(self._names):
            self.action_turn([tab for tab, _ in self._slides].index(index) - self._at)

    def action_next(self) -> None:
        """The rest of a long page comes first, so that nothing is skipped unseen."""
        if self._scroller.display and self._scroller.scroll_y < self._scroller.max_scroll_y:
            self._scroller.scroll_page_down(animate=False)
        else:
            self.action_turn(1)

    def action_turn(self, steps: int) -> None:
        self._at = min(max(self._at + steps, 0), len(self._slides) - 1)
        tab, slide = self._slides[self._at]
        self._tabs.choose(tab)
        students = counted(self._overview.students, "student")
        place = f"{students}   {self._at + 1} of {len(self._slides)}"
        self._title_bar.show(self._overview.title[:50], place)
        self._charts.display = isinstance(slide, DealOverview)
        self._scroller.display = not self._charts.display
        self._scroller.scroll_home(animate=False)
        self._below.show()
        if isinstance(slide, DealOverview):
            self._show_deal(slide)
        elif isinstance(slide, Poll):
            self._above.show([(slide.place.where, Ink.MUTED)], inline(slide.place.text))
        else:
            self._above.show([(_lead(slide), Ink.MUTED)])
        self._tallies.show(None if isinstance(slide, DealOverview) else slide)
        self._tallies.refresh(layout=True)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "answers" or bool(self._tallies.value)

    def action_answers(self) -> None:
        self._tallies.answers = not self._tallies.answers
        self.action_turn(0)

    def action_scroll(self, rows: int) -> None:
        self._scroller.scroll_relative(y=rows, animate=False)

    def _show_deal(self, deal: DealOverview) -> None:
        means = f"   ◆ true means {' and '.join(map(fixed, deal.means))}"
        self._above.show([(deal.task.title, Ink.TEXT.bold), (means, Ink.TRUTH)])
        self._charts.show(*plots.spreads(deal))
        par = f", par {fixed(deal.etc.par)}"
        regrets = _against("Regret", deal.regrets, deal.etc.total_regret, par)
        self._below.show(regrets, _against("Mistakes", deal.mistakes, deal.etc.mistakes))


def _lead(counts: list[Count]) -> str:
    if not counts:
        return "The hand-ins have nothing to show here."
    if counts[0].name:
        return "Students who made each slip, of those who tried the step:"
    return "Of those who tried: wrong at first, took a hint, or did not finish"


def _pages(counts: list[Count], room: Size) -> list[list[Count]]:
    """As many on each as will fit with their answers."""
    pages, width = list[list[Count]](), max(room.width, 1)
    for count in counts:
        if not pages or len(count_rows([*pages[-1], count], width, answers=True)) > room.height:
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
