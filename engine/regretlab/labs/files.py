"""Labs read from TOML, and the ones that come with regretlab."""

from functools import cache
from importlib.resources import files
from typing import Any

from msgspec import field
from msgspec.structs import replace

from regretlab.errors import InputError
from regretlab.labs.steps.base import Step, Text
from regretlab.labs.variant import Heading
from regretlab.store.toml_files import (
    Faults,
    converted,
    converted_kind,
    id_from,
    numbered_texts,
    toml_table,
)

_FOLDER = files("regretlab.labs")
_MOST_STEPS = 100
VERSION = 2


class Lab(Heading, frozen=True, kw_only=True):
    steps: tuple[Step, ...] = field(name="step", default=())

    @property
    def sealed(self) -> bool:
        """Whether its keys are withheld, so that answers are recorded and not marked."""
        return any(step.withheld for step in self.steps)


def step_name(number: int, step_id: object) -> str:
    return f"step {number} ({step_id:.40})" if isinstance(step_id, str) else f"step {number}"


def read_lab(text: str) -> Lab:
    """Read a lab, checking its form but none of its formulas."""
    return lab_from(toml_table(text, "lab", VERSION))


def lab_from(table: dict[str, Any]) -> Lab:
    heading: Lab = converted({name: x for name, x in table.items() if name != "step"}, Lab)
    steps, faults = steps_in(table)
    if faults:
        raise InputError(faults[0])
    return replace(heading, steps=steps)


def steps_in(table: dict[str, Any]) -> tuple[tuple[Step, ...], list[str]]:
    """A step with faults gives way to a blank one, so that the rest keep their numbers."""
    tables, steps, faults = table.get("step"), list[Step](), []
    if not isinstance(tables, list) or not 1 <= len(tables) <= _MOST_STEPS:
        return (), [f"step: a lab needs 1 to {_MOST_STEPS} steps, each headed [[step]]"]
    for number, given in enumerate(tables, 1):
        try:
            steps.append(converted_kind(given, Step))
        except Faults as error:
            name = step_name(number, given.get("id") if isinstance(given, dict) else None)
            faults += [f"{name}: {fault}" for fault in error.faults]
            steps.append(Text(id=f"unread {number}", text="-"))
    return tuple(steps), faults


@cache
def bundled_texts() -> dict[str, str]:
    """The text of each lab by its id, in the order of the course."""
    return numbered_texts(_FOLDER / "content")


@cache
def bundled(lab_id: str) -> Lab:
    return read_lab(bundled_texts()[lab_id])


def example_text(name: str) -> str:
    """A working lab, whose id is made from this name."""
    lab_id = id_from(name, "my-lab")
    text = (_FOLDER / "example.toml").read_text("utf-8")
    return text.replace('"my-lab"', f'"{lab_id}"')
