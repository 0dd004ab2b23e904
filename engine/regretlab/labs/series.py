"""What a lab and the second tries share: steps that are taken one at a time."""

from abc import ABC, abstractmethod
from contextlib import ExitStack
from dataclasses import dataclass

from regretlab.errors import InputError
from regretlab.labs.results import Summary
from regretlab.labs.step_session import Action, StepSession, StepView
from regretlab.labs.steps.base import Grasp
from regretlab.labs.work import Attempt


@dataclass(frozen=True)
class SeriesView:
    grasps: tuple[Grasp, ...]
    index: int
    page: StepView | Summary | InputError | None
    """A summary, or None, follows the last step. An error is the author's mistake in this step."""
    not_saved: str

    @property
    def done(self) -> tuple[bool, ...]:
        return tuple(grasp is not Grasp.OPEN for grasp in self.grasps)


class Series(ABC):
    step: StepSession | None = None
    """It takes the actions within the step that is open."""
    _index = 0

    @abstractmethod
    def open(self, index: int) -> None: ...

    @abstractmethod
    def view(self) -> SeriesView: ...

    @abstractmethod
    def claim(self) -> ExitStack:
        """Be its only writer until that is closed. Raises InputError if another copy is."""

    def turn(self, steps: int) -> None:
        self.open(self._index + steps)

    def go_on(self) -> None:
        """Go past a step that is done, or past a text, which then counts as read."""
        if self.step and Action.NEXT in self.step.view().actions:
            self.step.answer(Attempt())
            self.turn(1)
