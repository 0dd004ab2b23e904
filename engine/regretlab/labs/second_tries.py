"""Steps that were guessed or revealed come back on a later day, with fresh numbers."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from datetime import date
from functools import partial

from regretlab import clock
from regretlab.errors import InputError
from regretlab.labs.files import Lab, bundled, bundled_texts, read_lab
from regretlab.labs.progress import LabProgress
from regretlab.labs.results import step_results
from regretlab.labs.series import Series, SeriesView
from regretlab.labs.step_session import StepSession
from regretlab.labs.steps.base import Grasp, Step
from regretlab.labs.variant import Variant
from regretlab.store import files
from regretlab.store.claims import claim
from regretlab.store.revision import Revision, ShakyStep, Try, due, kept_revision

_SEEDS_TRIED, _MOST_TRIES = 30, 20


def bring_back(
    progress: LabProgress, step: Step, *, solutions: bool, day: date | None = None
) -> None:
    """Have the step come back on a later day, once for each set of numbers."""
    key, seed = f"{progress.key}/{step.id}", progress.work.seed
    failed = Try(day or clock.today(), False)

    def add(revision: Revision) -> None:
        shaky = revision.steps.setdefault(key, ShakyStep([failed], progress.key, step.id, []))
        if shaky.learnt:
            shaky.tries.append(failed)
        shaky.seeds.append(seed)
        shaky.solutions = solutions
        revision.labs |= {progress.key: progress.text} if progress.text else {}

    kept = kept_revision()
    if key not in kept.work.steps or seed not in kept.work.steps[key].seeds:
        files.failure_of(partial(kept.change, add))  # saving the step itself warns


def grasps(progress: LabProgress, *, solutions: bool = True) -> list[Grasp]:
    """How each step was done. One since solved unaided with other numbers is the student's own."""
    lab, returning, by_step = progress.lab, kept_revision().work.steps, []
    for step, result in zip(lab.steps, step_results(lab, progress.work), strict=True):
        grasp = step.grasp(result, solutions=solutions)
        shaky = returning.get(f"{progress.key}/{step.id}")
        redeemed = grasp.shaky and shaky and shaky.learnt and progress.work.seed in shaky.seeds
        by_step.append(Grasp.OWN if redeemed else grasp)
    return by_step


class SecondTries(Series):
    """The steps that are due today, in turn."""

    def __init__(self) -> None:
        self._kept = kept_revision()
        opened = (self._opened(*pair) for pair in due(self._kept.work.steps).items())
        self._steps, self._not_saved = list(filter(None, opened)), ""
        self.open(0)

    def claim(self) -> ExitStack:
        return claim(files.data_folder() / "labs" / "again", "Second tries")

    def open(self, index: int) -> None:
        self._index = min(max(index, 0), len(self._steps))
        self.step = [*self._steps, None][self._index]

    def view(self) -> SeriesView:
        page = self.step.view() if self.step else None
        not_saved = (page.not_saved if page else "") or self._not_saved
        return SeriesView(tuple(step.grasp for step in self._steps), self._index, page, not_saved)

    def _opened(self, key: str, shaky: ShakyStep) -> StepSession | None:
        name = f"{key.replace(':', '.').replace('/', '.')}.{len(shaky.tries)}.json"
        path = files.data_folder() / "labs" / "again" / name

        def note(step: Step, grasp: Grasp) -> None:
            tried = Try(clock.today(), grasp is Grasp.OWN)
            self._revise(lambda work: work.steps.setdefault(key, shaky).tries.append(tried))
            with suppress(OSError):
                path.unlink()

        with suppress(InputError):
            text = self._kept.work.labs.get(shaky.lab, "")
            lab = bundled(shaky.lab) if shaky.lab in bundled_texts() else read_lab(text)
            for step in (step for step in lab.steps if step.id == shaky.step):
                progress = LabProgress(lab, path, _fresh_seed(lab, step, shaky))
                return StepSession(progress, step, solutions=shaky.solutions, finished=note)
        self._revise(lambda work: work.steps.pop(key, None))  # its lab no longer has it
        return None

    def _revise(self, change: Callable[[Revision], object]) -> None:
        self._not_saved = files.failure_of(partial(self._kept.change, change))


def _fresh_seed(lab: Lab, step: Step, shaky: ShakyStep) -> int:
    """Find numbers with another answer than each earlier try had, as far as the step allows."""

    def posed(seed: int) -> tuple[str, str]:
        variant = Variant(lab, seed)
        played = step.show and step.show.played
        answer = "" if played else step.in_words(variant, step.solution(variant))
        return answer, variant.scope.text(step.text)

    seed = shaky.seeds[0] if shaky.seeds else 0
    seen = list(map(posed, shaky.seeds))
    for _ in shaky.tries[:_MOST_TRIES]:
        offered = {new: posed(new) for new in range(seed + 1, seed + 1 + _SEEDS_TRIED)}
        answers = [answer for answer, _ in seen]
        seed = min(
            offered, key=lambda new: (answers.count(offered[new][0]), seen.count(offered[new]))
        )
        seen.append(offered[seed])
    return seed
