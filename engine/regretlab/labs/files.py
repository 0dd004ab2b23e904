"""Labs read from TOML, and the ones that come with regretlab."""

from functools import cache
from importlib.resources import files
from typing import Annotated, Any, ClassVar

from msgspec import Meta, field
from msgspec.structs import replace

from regretlab.errors import InputError, located
from regretlab.labs.steps.base import Step
from regretlab.store.toml_files import (
    Id,
    Strict,
    converted,
    converted_kind,
    id_from,
    numbered_texts,
    toml_table,
)

_FOLDER = files("regretlab.labs")
_MOST_STEPS = 100
VERSION = 2


class Lab(Strict, frozen=True, kw_only=True):
    SEALED: ClassVar[bool] = False
    """It has no answers in it: a student's are recorded, and not marked."""

    id: Id
    title: Annotated[str, Meta(pattern=r"\S", max_length=60, description="1 to 60 characters")]
    minutes: Annotated[int, Meta(ge=1, le=600)]
    about: str = ""
    numbers: Annotated[
        dict[str, Annotated[tuple[float, ...], Meta(min_length=1, max_length=1000)] | float | str],
        Meta(max_length=100),
    ] = {}
    """Each is drawn from a list for the student, or is a formula in those before it."""
    steps: tuple[Step, ...] = field(name="step", default=())


def step_name(number: int, step_id: object) -> str:
    return f"step {number} ({step_id:.40})" if isinstance(step_id, str) else f"step {number}"


def read_lab(text: str) -> Lab:
    """Its form is checked, but none of its formulas."""
    return lab_from(toml_table(text, "lab", VERSION))


def lab_from(table: dict[str, Any], kind: type[Lab] = Lab) -> Lab:
    lab: Lab = converted({name: one for name, one in table.items() if name != "step"}, kind)
    return replace(lab, steps=tuple(read_step(*pair) for pair in enumerate(step_tables(table), 1)))


def step_tables(table: dict[str, Any]) -> list[Any]:
    steps = table.get("step")
    if not isinstance(steps, list) or not 1 <= len(steps) <= _MOST_STEPS:
        raise InputError(f"step: a lab needs 1 to {_MOST_STEPS} steps, each headed [[step]]")
    return steps


def read_step(number: int, table: Any) -> Step:
    with located(step_name(number, table.get("id") if isinstance(table, dict) else None)):
        return converted_kind(table, Step)


@cache
def bundled_texts() -> dict[str, str]:
    """By id, in the order of the course."""
    return numbered_texts(_FOLDER / "content")


@cache
def bundled(lab_id: str) -> Lab:
    return read_lab(bundled_texts()[lab_id])


def example_text(name: str) -> str:
    """A working lab, whose id is made from this name."""
    lab_id = id_from(name, "my-lab")
    text = (_FOLDER / "example.toml").read_text("utf-8")
    return text.replace('"my-lab"', f'"{lab_id}"')
