"""A student's work in one lab, and the seed of their numbers."""

from pathlib import Path

from regretlab.labs.files import Lab
from regretlab.labs.results import with_numbers_answered
from regretlab.labs.variant import Variant
from regretlab.labs.work import WORK_FORMAT, LabWork
from regretlab.randomness import fresh_seed
from regretlab.store import files
from regretlab.store.kept import Kept


class LabProgress(Kept[LabWork]):
    def __init__(self, lab: Lab, path: Path, seed: int | None = None, text: str = "") -> None:
        """A seed given here is the student's for good. `text` is that of a lab from a file."""
        self._lab, self.fixed_seed, self.text = lab, seed, text
        super().__init__(path, WORK_FORMAT, LabWork(fresh_seed() if seed is None else seed))

    @classmethod
    def own(cls, lab: Lab, text: str = "") -> "LabProgress":
        folder = files.data_folder() / "labs"
        return cls(lab, (folder / "other" if text else folder) / f"{lab.id}.json", text=text)

    @property
    def lab(self) -> Lab:
        return with_numbers_answered(self._lab, self.work.steps, self.work.seed)

    @property
    def drawn(self) -> dict[str, float]:
        """The numbers to keep with an answer, if the lab is an instructor's, who may edit it."""
        is_set = self.text and self.fixed_seed is not None
        return Variant(self.lab, self.work.seed).drawn if is_set else {}

    @property
    def key(self) -> str:
        """It tells a lab from a file apart from a bundled one with the same id."""
        return f"file:{self.lab.id}" if self.text else self.lab.id

    def reload(self) -> None:
        super().reload()
        if self.fixed_seed is not None:
            self.work.seed = self.fixed_seed

    def reset(self, *step_ids: str) -> None:
        def erase(work: LabWork) -> None:
            for step_id in step_ids:
                work.at(step_id).reset()

        self.change(erase)

    def start_again(self) -> None:
        """With the same numbers, what was seen of the answers is not forgotten."""
        if self.fixed_seed is not None:
            return self.reset(*self.work.steps)
        seed = fresh_seed()

        def clear(work: LabWork) -> None:
            work.seed, work.steps = seed, {}

        return self.change(clear)
