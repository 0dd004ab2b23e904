"""A lab in play: which step is open, and how the whole has gone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from regretlab.errors import InputError, located
from regretlab.labs.files import step_name
from regretlab.labs.progress import LabProgress
from regretlab.labs.results import Summary, summary_of
from regretlab.labs.second_tries import bring_back, grasps
from regretlab.labs.step_session import StepSession, StepView
from regretlab.labs.steps.base import Grasp, Step
from regretlab.labs.work import Attempt
from regretlab.proofs.files import Proof, offered_by
from regretlab.proofs.session import ProofSession
from regretlab.store.files import failure_of


@dataclass(frozen=True)
class LabView:
    grasps: tuple[Grasp, ...]
    index: int
    page: StepView | Summary | InputError
    """The summary follows the last step. An error is its author's mistake in this step."""
    not_saved: str

    @property
    def done(self) -> tuple[bool, ...]:
        return tuple(one is not Grasp.OPEN for one in self.grasps)


class LabSession:
    """It opens at the first step that is not done. `step` takes the actions within a step."""

    def __init__(
        self,
        progress: LabProgress,
        *,
        solutions: bool = True,
        open_proof: Callable[[Proof], ProofSession] = ProofSession.own,
        assigned: bool = False,
    ) -> None:
        self.assigned = assigned
        self.proofs, self.open_proof = offered_by(progress.lab.id), open_proof
        self.progress, self.lab = progress, progress.lab
        self._solutions = solutions and not self.lab.SEALED
        self._grasps = grasps(progress, solutions=self._solutions)
        self._not_saved = ""
        self.step: StepSession | None = None
        self.open([*self._grasps, Grasp.OPEN].index(Grasp.OPEN))

    def open(self, index: int) -> None:
        if self.step:
            self.view()
        self._index, self._confirming = min(max(index, 0), len(self._grasps)), False
        self.step = None
        self._mistake: InputError | None = None
        for step in self.lab.steps[self._index :][:1]:
            try:
                with located(step_name(self._index + 1, step.id)):
                    opened = StepSession(
                        self.progress,
                        step,
                        solutions=self._solutions,
                        finished=self._finished,
                        revealed=self._bring_back,
                    )
                    opened.view()
                    self.step = opened
            except InputError as error:
                self._mistake = error

    def _finished(self, step: Step, grasp: Grasp) -> None:
        self._grasps[self.lab.steps.index(step)] = grasp
        if grasp.shaky:
            self._bring_back(step)

    def _bring_back(self, step: Step) -> None:
        bring_back(self.progress, step, solutions=self._solutions)

    def turn(self, steps: int) -> None:
        self.open(self._index + steps)

    def go_on(self) -> None:
        """Past a step that is done, or a text, which then counts as read."""
        if self.step and "next" in self.step.view().actions:
            self.step.answer(Attempt())
            self.turn(1)

    def reset_step(self) -> bool:
        """Whether it did: answers are erased only when that is asked for twice running."""
        if not (self.step and self._confirmed()):
            return False
        step_id, self.step = self.step.step.id, None
        erase = partial(self.progress.reset, step_id)
        self._grasps[self._index] = Grasp.OPEN
        self._not_saved = failure_of(erase)
        self.turn(0)
        return True

    def start_again(self) -> bool:
        if not self._confirmed():
            return False
        self._not_saved = failure_of(self.progress.start_again)
        self._grasps, self.step = [Grasp.OPEN] * len(self._grasps), None
        self.open(0)
        return True

    def _confirmed(self) -> bool:
        asked_before, self._confirming = self._confirming, True
        return asked_before

    def view(self) -> LabView:
        if not self.step:
            other = self._mistake or summary_of(self.lab, self.progress.work)
            return LabView(tuple(self._grasps), self._index, other, self._not_saved)
        page = self.step.view()
        if page.done != (self._grasps[self._index] is not Grasp.OPEN):  # in another running copy
            self._grasps[self._index] = page.grasp
        page = replace(page, grasp=self._grasps[self._index])
        self._not_saved = page.not_saved or self._not_saved * self.progress.behind
        return LabView(tuple(self._grasps), self._index, page, self._not_saved)
