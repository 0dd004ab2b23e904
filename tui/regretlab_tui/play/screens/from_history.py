"""What the tour and the progress screen share: they are drawn from the games that count."""

import asyncio

from regretlab.bandit.past.history import History
from regretlab.bandit.past.results import Result
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.title_bar import TitleBar
from regretlab_tui.ui.workers import in_background


class HistoryPage(Page):
    def __init__(self, title: str, kind: str = "") -> None:
        super().__init__()
        self._heading, self.title_bar, self._history = title, TitleBar(title), History(kind)

    def show(self, results: list[Result]) -> None:
        raise NotImplementedError

    def show_so_far(self, results: list[Result]) -> None:
        """While older games are still being graded."""

    def on_mount(self) -> None:
        in_background(self, self._load)

    async def _load(self) -> None:
        steps = self._history.read()
        while (share := await asyncio.to_thread(next, steps, None)) is not None:
            if latest := self._history.counted:
                self.show_so_far(latest)
            self.title_bar.show(self._heading, progress=("Grading your older games", share))
        self.show(self._history.counted)
