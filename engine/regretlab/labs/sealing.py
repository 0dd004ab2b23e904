"""A lab with nothing in it that says what is right."""

from contextlib import suppress
from functools import lru_cache
from typing import Any, ClassVar

from regretlab.errors import InputError
from regretlab.labs.files import VERSION, Lab, lab_from
from regretlab.labs.variant import Variant
from regretlab.store.sealed import Sealed, digest_of, only
from regretlab.store.toml_files import toml_table

_SHOWN = "id", "kind", "text", "show", "sliders", "hints", "tolerance", "whole", "symbols"


class SealedLab(Lab, frozen=True, kw_only=True):
    SEALED: ClassVar[bool] = True


@lru_cache(maxsize=64)  # every page of feedback compares with it
def seal_lab(text: str) -> Sealed:
    """The lab must be sound."""
    whole = toml_table(text, "lab", VERSION)
    table = only(whole, "id", "title", "minutes", "about", "numbers")
    table["step"] = [_sealed_step(step) for step in whole["step"]]
    shown = _shown(table)
    for name in reversed(list(table.get("numbers", ()))):
        fewer = table | {"numbers": {k: v for k, v in table["numbers"].items() if k != name}}
        with suppress(InputError):  # something that is shown needs it
            table = fewer if _shown(fewer) == shown else table
    return Sealed(digest_of(whole), table)


def _sealed_step(step: dict[str, Any]) -> dict[str, Any]:
    kind, kept = step["kind"], only(step, *_SHOWN)
    if kind in ("number", "formula"):
        kept["answer"] = "0"
    if kind == "order":
        kept["lines"] = sorted(step["lines"])
    elif field := next((field for field in ("options", "lines") if field in step), None):
        texts = [option["text"] for option in step[field]]
        # Authors tend to write the right choice first.
        kept[field] = [{"text": text} for text in (sorted(texts) if kind == "choice" else texts)]
    return kept


def _shown(table: dict[str, Any]) -> list[object]:
    variant, shown = Variant(lab_from(table, SealedLab), 0), list[object]()
    for step in variant.lab.steps:
        shown += [*(variant.scope.text(text) for _, text in step.texts()), variant.sliders(step)]
        if step.show:
            variant.state(step, {})
    return shown
