"""Slow work kept off the UI thread."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from textual.dom import DOMNode

_Question = TypeVar("_Question")
_Answer = TypeVar("_Answer")


class Latest(Generic[_Question, _Answer]):
    """Computes one answer at a time, skips to the newest question, and drops stale answers."""

    def __init__(
        self,
        owner: DOMNode,
        compute: Callable[[_Question], _Answer],
        deliver: Callable[[_Answer], object],
    ) -> None:
        self._owner, self._compute, self._deliver = owner, compute, deliver
        self._waiting: list[_Question] = []
        self.busy = False

    def ask(self, question: _Question) -> None:
        self._waiting = [question]
        if not self.busy:
            self.busy = True
            self._owner.run_worker(self._work())  # cancelled when its owner is removed

    async def _work(self) -> None:
        while self._waiting:
            answer = await asyncio.to_thread(self._compute, self._waiting.pop())
            if not self._waiting and self._owner.is_attached:
                self._deliver(answer)
        self.busy = False
