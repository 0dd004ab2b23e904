"""How far each lab and proof has got. Marking is slow, so the marks are cached in one file.

Reading them needs no numpy. Only `refresh` does.
"""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from regretlab import InputError, __version__, clock
from regretlab.course.outline import RESULTS, Activity
from regretlab.store import files
from regretlab.store.records import Format

ACTIVITIES = [
    *dict.fromkeys(Activity("lab", result.lab) for result in RESULTS),
    *(Activity("proof", proof) for result in RESULTS for proof in result.proofs),
]


class Mark(Struct, frozen=True):
    saved: int = 0
    """When the work was last saved, in nanoseconds. 0 if there is none."""
    done: int = 0
    out_of: int = 0
    """0 until it has been marked."""
    shaky: tuple[str, ...] = ()
    """Steps that were guessed or revealed."""


class _Cache(Struct):
    release: str
    marks: dict[str, Mark]


CACHE_FORMAT = Format("course-cache", 1, _Cache)


class Marks:
    def __init__(self) -> None:
        self._path, cached = files.data_folder() / "course-cache.json", {}
        with suppress(InputError):  # it holds nothing that cannot be worked out again
            stored = files.read(self._path, CACHE_FORMAT.decode)
            cached = stored.marks if stored.release == __version__ else {}
        self._marks: dict[Activity, Mark] = {}
        for activity in ACTIVITIES:
            saved, known = 0, cached.get(_key(activity))
            with suppress(OSError):
                saved = (files.data_folder() / f"{_key(activity)}.json").stat().st_mtime_ns
            self._marks[activity] = known if known and known.saved == saved else Mark(saved)

    def __getitem__(self, activity: Activity) -> Mark:
        return self._marks[activity]

    @property
    def stale(self) -> list[Activity]:
        return [one for one, mark in self._marks.items() if mark.saved and not mark.out_of]

    def refresh(self) -> Iterator[None]:
        """It yields after each one that it marks."""
        for activity in self.stale:
            saved = self._marks[activity].saved
            self._marks[activity] = (_lab if activity.kind == "lab" else _proof)(
                activity.name, saved
            )
            marked = {_key(one): mark for one, mark in self._marks.items() if mark.out_of}
            with suppress(OSError):
                files.save(self._path, CACHE_FORMAT.encode(_Cache(__version__, marked)))
            yield


def _key(activity: Activity) -> str:
    return f"{activity.kind}s/{activity.name}"


def _lab(name: str, saved: int) -> Mark:
    from regretlab.labs.files import bundled
    from regretlab.labs.progress import LabProgress
    from regretlab.labs.second_tries import bring_back, grasps
    from regretlab.labs.steps.base import Grasp, Question

    progress = LabProgress.own(bundled(name))
    found = zip(progress.lab.steps, grasps(progress), strict=True)
    asked = [(step, grasp) for step, grasp in found if isinstance(step, Question)]
    shaky = [step for step, grasp in asked if grasp.shaky]
    for step in shaky:  # they may date from before anything was brought back
        bring_back(progress, step, solutions=True, day=clock.at(saved / 1e9).date())
    done = sum(grasp is not Grasp.OPEN for _, grasp in asked)
    return Mark(saved, done, len(asked), tuple(step.id for step in shaky))


def _proof(name: str, saved: int) -> Mark:
    from regretlab.proofs.files import bundled
    from regretlab.proofs.marking import mark_proof
    from regretlab.proofs.session import own_work

    marks = mark_proof(proof := bundled(name), own_work(proof).work)
    done = [mark.standing.done for mark in marks if mark.counts]
    return Mark(saved, sum(done), len(done))
