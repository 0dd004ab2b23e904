"""Steps that were guessed or revealed come back on a later day, with fresh numbers."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import partial

from regretlab import clock
from regretlab.errors import InputError
from regretlab.labs.files import Lab, bundled, bundled_texts, read_lab
from regretlab.labs.progress import LabProgress
from regretlab.labs.results import step_results
from regretlab.labs.step_session import StepSession, StepView
from regretlab.labs.steps.base import Grasp, Step
from regretlab.labs.variant import Variant
from regretlab.store import files
from regretlab.store.revision import Revision, ShakyStep, Try, due, kept_revision

_SEEDS_TRIED, _MOST_TRIES = 30, 20


def bring_back(
    progress: LabProgress, step: Step, *, solutions: bool, day: date | None = None
) -> None:
    """Once for each set of numbers."""
    key, seed, failed = (
        f"{progress.key}/{step.id}",
        progress.work.seed,
        Try(day or clock.today(), False),
    )

    def add(revision: Revision) -> None:
        shaky = revision.steps.setdefault(key, ShakyStep([failed], progress.key, step.id, []))
        shaky.tries += [failed] * shaky.learnt
        shaky.seeds.append(seed)
        shaky.solutions = solutions
        revision.labs |= {progress.key: progress.text} if progress.text else {}

    kept = kept_revision()
    if key not in kept.work.steps or seed not in kept.work.steps[key].seeds:
        files.failure_of(partial(kept.change, add))  # saving the step itself warns


def grasps(progress: LabProgress, *, solutions: bool = True) -> list[Grasp]:
    """Of each step. One that has since been solved unaided with other numbers is your own."""
    lab, returning, found = progress.lab, kept_revision().work.steps, []
    for step, result in zip(lab.steps, step_results(lab, progress.work), strict=True):
        grasp, shaky = (
            step.grasp(result, solutions=solutions),
            returning.get(f"{progress.key}/{step.id}"),
        )
        redeemed = grasp.shaky and shaky and shaky.learnt and progress.work.seed in shaky.seeds
        found.append(Grasp.OWN if redeemed else grasp)
    return found


@dataclass(frozen=True)
class TriesView:
    grasps: tuple[Grasp, ...]
    index: int
    page: StepView | None
    """None after the last."""
    not_saved: str


class SecondTries:
    """Today's, in turn. `step` takes the actions within a step."""

    def __init__(self) -> None:
        self._kept = kept_revision()
        opened = (self._opened(*pair) for pair in due(self._kept.work.steps).items())
        self._steps, self._index, self._not_saved = list(filter(None, opened)), 0, ""

    @property
    def step(self) -> StepSession | None:
        return self._steps[self._index] if self._index < len(self._steps) else None

    def open(self, index: int) -> None:
        self._index = min(max(index, 0), len(self._steps))

    def turn(self, steps: int) -> None:
        self.open(self._index + steps)

    def go_on(self) -> None:
        if self.step and self.step.view().done:
            self.turn(1)

    def view(self) -> TriesView:
        page = self.step.view() if self.step else None
        return TriesView(
            tuple(step.grasp for step in self._steps),
            self._index,
            page,
            (page.not_saved if page else "") or self._not_saved,
        )

    def _opened(self, key: str, shaky: ShakyStep) -> StepSession | None:
        name = f"{key.replace(':', '.').replace('/', '.')}.{len(shaky.tries)}.json"
        path = files.data_folder() / "labs" / "again" / name

        def note(step: Step, grasp: Grasp) -> None:
            tried = Try(clock.today(), grasp is Grasp.OWN)
            change = partial(
                self._kept.change,
                lambda work: work.steps.setdefault(key, shaky).tries.append(tried),
            )
            self._not_saved = files.failure_of(change)
            with suppress(OSError):
                path.unlink()

        with suppress(InputError):
            lab = self._lab(shaky.lab)
            for step in (step for step in lab.steps if step.id == shaky.step):
                progress = LabProgress(lab, path, _fresh_seed(lab, step, shaky))
                return StepSession(progress, step, solutions=shaky.solutions, finished=note)
        # Its lab has changed, and no longer has it.
        files.failure_of(partial(self._kept.change, lambda work: work.steps.pop(key, None)))
        return None

    def _lab(self, key: str) -> Lab:
        return (
            bundled(key) if key in bundled_texts() else read_lab(self._kept.work.labs.get(key, ""))
        )


def _fresh_seed(lab: Lab, step: Step, shaky: ShakyStep) -> int:
    """With another answer than each earlier try had, as far as the step's numbers allow."""

    def posed(seed: int) -> tuple[str, str]:
        variant = Variant(lab, seed)
        played = step.show and step.show.played
        answer = "" if played else step.in_words(variant, step.solution(variant))
        return answer, variant.scope.text(step.text)

    seed = shaky.seeds[0] if shaky.seeds else 0
    seen = [posed(one) for one in shaky.seeds]
    for _ in shaky.tries[:_MOST_TRIES]:
        offered = {one: posed(one) for one in range(seed + 1, seed + 1 + _SEEDS_TRIED)}
        answers = [answer for answer, _ in seen]
        seed = min(
            offered, key=lambda one: (answers.count(offered[one][0]), seen.count(offered[one]))
        )
        seen.append(offered[seed])
    return seed
