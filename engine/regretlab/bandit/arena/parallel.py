"""Batches of work spread over threads, with progress and cancelling."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import TypeVar

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


class Progress:
    """Shared between a simulation and whoever waits for it."""

    def __init__(self) -> None:
        self.done, self.total = 0, 1
        self.cancelled = False

    @property
    def share(self) -> float:
        return min(self.done / self.total, 1)

    def advance(self, pulls: int) -> None:
        if self.cancelled:
            raise CancelledError
        self.done += pulls


def in_parallel(
    work: Callable[[_Task], _Result], tasks: Iterable[_Task], jobs: int | None, progress: Progress
) -> Generator[_Result]:
    """Results in the order of the tasks, with few in hand at once. Leaving early stops the work.

    Threads suffice, since numpy lets go of the interpreter, and they can run any policy.
    """
    jobs = jobs or min(os.cpu_count() or 1, 4)
    if jobs == 1:  # nothing runs ahead, so a policy that keeps state is never in two games
        yield from map(work, tasks)
        return
    pending: deque[Future[_Result]] = deque()
    with ThreadPoolExecutor(jobs, "regretlab") as pool:
        try:
            for task in tasks:
                pending.append(pool.submit(work, task))
                if len(pending) > jobs:
                    yield _result_of(pending.popleft())
            while pending:
                yield _result_of(pending.popleft())
        except BaseException:
            progress.cancelled = True
            raise


def _result_of(future: Future[_Result]) -> _Result:
    while not future.done():
        wait([future], timeout=0.1)  # on Windows, Ctrl+C cannot end a wait
    return future.result()
