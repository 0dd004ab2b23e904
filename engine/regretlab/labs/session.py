"""A lab in play: which step is open, and how the whole has gone."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from regretlab.errors import InputError, located
from regretlab.labs.files import step_name
from regretlab.labs.progress import LabProgress
from regretlab.labs.results import summary_of
from regretlab.labs.second_tries import bring_back, grasps
from regretlab.labs.series import Series, SeriesView
from regretlab.labs.step_session import StepSession
from regretlab.labs.steps.base import Grasp, Step
from regretlab.proofs.files import Proof, offered_by
from regretlab.proofs.session import ProofSession
from regretlab.store.files import failure_of


class LabSession(Series):
    """It opens at the first step that is not done."""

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
        self.open([*self._grasps, Grasp.OPEN].index(Grasp.OPEN))

    def open(self, index: int) -> None:
        if self.step:
            self.view()
        self._index, self.step = min(max(index, 0), len(self._grasps)), None
        self._mistake: InputError | None = None
        if self._index == len(self._grasps):
            return
        step = self.lab.steps[self._index]
        try:
            with located(step_name(self._index + 1, step.id)):
                opened = StepSession(
                    self.progress, step, self._solutions, self._finished, self._bring_back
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

    def reset_step(self) -> None:
        if self.step:
            self._not_saved = failure_of(partial(self.progress.reset, self.step.step.id))
            self._grasps[self._index], self.step = Grasp.OPEN, None
            self.turn(0)

    def start_again(self) -> None:
        self._not_saved = failure_of(self.progress.start_again)
        self._grasps, self.step = [Grasp.OPEN] * len(self._grasps), None
        self.open(0)

    def view(self) -> SeriesView:
        if not self.step:
            other = self._mistake or summary_of(self.lab, self.progress.work)
            return SeriesView(tuple(self._grasps), self._index, other, self._not_saved)
        page = self.step.view()
        if page.done != (self._grasps[self._index] is not Grasp.OPEN):  # in another running copy
            self._grasps[self._index] = page.grasp
        page = replace(page, grasp=self._grasps[self._index])
        if page.not_saved or not self.progress.behind:
            self._not_saved = page.not_saved
        return SeriesView(tuple(self._grasps), self._index, page, self._not_saved)
