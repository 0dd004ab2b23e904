"""What the home screen and the map share: they show where the player stands."""

import asyncio

from regretlab.course.marks import Marks
from regretlab.course.standing import Standing
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.workers import in_background


class StandingPage(Page):
    _marking = False

    def show(self, standing: Standing) -> None:
        raise NotImplementedError

    def on_screen_resume(self) -> None:
        self.show(standing := Standing())
        if standing.marks.stale and not self._marking:
            self._marking = True
            self.call_after_refresh(in_background, self, self._mark)

    async def _mark(self) -> None:
        """It stops when the screen is left, so as not to slow a game."""
        steps = (marks := Marks()).refresh()
        while self.is_active and await asyncio.to_thread(next, steps, True) is None:
            self.show(Standing(marks))
        self._marking = False
