"""A lab with nothing in it that says what is right."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from regretlab.errors import InputError
from regretlab.labs.files import VERSION, Lab, lab_from
from regretlab.labs.steps.base import WITHHELD, Step
from regretlab.labs.variant import Variant
from regretlab.store.sealed import Sealed, digest_of, only
from regretlab.store.toml_files import kind_in, toml_table


def sealed_lab(table: dict[str, Any]) -> Lab:
    """Read what `seal_lab` kept. An earlier release put a stand-in for each answer there."""
    if isinstance(steps := table.get("step"), list):
        table = table | {"step": [_withheld(step) for step in steps]}
    return lab_from(table)


def _withheld(step: Any) -> Any:
    if not isinstance(step, dict):
        return step
    return {field: step[field] for field in step if field != "answer"} | {WITHHELD: True}


@lru_cache(maxsize=64)  # every page of feedback compares with it
def seal_lab(text: str) -> Sealed:
    """Keep only what a student is shown. The lab must be sound."""
    whole = toml_table(text, "lab", VERSION)
    table = only(whole, "id", "title", "minutes", "about", "numbers")
    table["step"] = [kind_in(step, Step).sealed(step) for step in whole["step"]]
    shown = _shown(table)
    for name in reversed(list(table.get("numbers", ()))):
        fewer = table | {"numbers": {k: v for k, v in table["numbers"].items() if k != name}}
        with suppress(InputError):  # something that is shown needs it
            table = fewer if _shown(fewer) == shown else table
    return Sealed(digest_of(whole), table)


def _shown(table: dict[str, Any]) -> list[object]:
    variant, shown = Variant(lab := sealed_lab(table), 0), list[object]()
    for step in lab.steps:
        shown += [*(variant.scope.text(text) for _, text in step.texts()), variant.sliders(step)]
        if step.show:
            variant.state(step, {})
    return shown
