"""What a student has done in a lab. Marks are not stored: they are worked out from this."""

from typing import Annotated

from msgspec import Meta, Struct

from regretlab.records import Format

_Count = Annotated[int, Meta(ge=0)]
_Finite = Annotated[float, Meta(ge=-1e300, le=1e300)]


class Attempt(Struct, frozen=True, omit_defaults=True):
    text: str = ""
    """What was typed, the option as the file has it, or a game's moves."""
    picks: tuple[_Count, ...] = ()
    """Options or lines by their place in the file, or each N picked."""
    sliders: dict[str, _Finite] = {}


class StepWork(Struct, omit_defaults=True):
    attempts: list[Attempt] = []
    hints: _Count = 0
    moves: str = ""
    """Of a game in progress."""


class LabWork(Struct):
    seed: _Count
    steps: dict[str, StepWork] = {}
    """By id. Those of steps that the lab no longer has are kept."""

    def at(self, step_id: str) -> StepWork:
        return self.steps.setdefault(step_id, StepWork())


WORK_FORMAT = Format("lab-work", 1, LabWork)
