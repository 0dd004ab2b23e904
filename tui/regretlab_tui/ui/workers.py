"""Work kept out of the way of keys."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Generic, ParamSpec, TypeVar

from textual.dom import DOMNode
from textual.worker import Worker

from regretlab import InputError

_Question = ParamSpec("_Question")
_Answer = TypeVar("_Answer")


def in_background(owner: DOMNode, work: Callable[[], Coroutine[None, None, None]]) -> Worker[None]:
    """It ends with its owner. A ready-made coroutine would warn if that came before it began."""
    return owner.run_worker(work)


def once_a_burst(owner: DOMNode, update: Callable[[], object]) -> Callable[[], None]:
    """What asks for an update. However many keys ask at once, it runs once, after them."""
    due = False

    def run() -> None:
        nonlocal due
        due = False
        update()

    def ask() -> None:
        nonlocal due
        due = due or owner.call_later(run)

    return ask


class Latest(Generic[_Question, _Answer]):
    """Computes one answer at a time, skips to the newest question, and drops stale answers.

    If a question is refused, its message goes to `refuse`, or else to a notification.
    """

    def __init__(
        self,
        owner: DOMNode,
        compute: Callable[_Question, _Answer],
        deliver: Callable[[_Answer], object],
        refuse: Callable[[str], object] | None = None,
    ) -> None:
        self._owner, self._compute, self._deliver = owner, compute, deliver
        self._refuse = refuse or (lambda why: owner.app.notify(why, severity="error", markup=False))
        self._waiting: list[Callable[[], _Answer]] = []
        self.busy = False

    def ask_quickly(self, *args: _Question.args, **kwargs: _Question.kwargs) -> None:
        """It is answered on the spot if it can be, so that it shows in the very next frame."""
        if self.busy:
            self.ask(*args, **kwargs)
        else:
            self._answer(partial(self._compute, *args, **kwargs))()

    def ask(self, *args: _Question.args, **kwargs: _Question.kwargs) -> None:
        self._waiting = [partial(self._compute, *args, **kwargs)]
        if not self.busy:
            self.busy = True
            in_background(self._owner, self._work)

    async def _work(self) -> None:
        while self._waiting:
            hand_over = await asyncio.to_thread(self._answer, self._waiting.pop())
            if not self._waiting and self._owner.is_attached:
                hand_over()
        self.busy = False

    def _answer(self, question: Callable[[], _Answer]) -> Callable[[], object]:
        """Work it out, and return the call that hands it over."""
        try:
            return partial(self._deliver, question())
        except InputError as error:
            return partial(self._refuse, str(error))
