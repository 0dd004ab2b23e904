"""Proofs read from TOML, and the ones that come with regretlab."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Annotated, Any

from msgspec import Meta, structs

from regretlab.checker.findings import Unchecked
from regretlab.checker.settings import Setting, setting_named
from regretlab.errors import InputError, located, quoted
from regretlab.proofs.extension import Extension
from regretlab.proofs.stages.base import Posed, Stage, Worked
from regretlab.proofs.standing import Standing
from regretlab.proofs.upgrades import is_of_version_1, upgraded
from regretlab.store.toml_files import (
    Id,
    converted,
    converted_kind,
    id_from,
    numbered_texts,
    toml_table,
)

VERSION = 2
_FOLDER = files("regretlab.proofs")
_MOST_STAGES = 12


class _Heading(Extension, frozen=True, kw_only=True):
    id: Id
    title: Annotated[str, Meta(pattern=r"\S", max_length=60)]
    minutes: Annotated[int, Meta(ge=1, le=600)]
    about: Annotated[str, Meta(max_length=1000)] = ""
    setting: str = ""
    labs: tuple[str, ...] = ()
    """Those of the course that end by offering it."""


@dataclass(frozen=True, eq=False)
class Proof:
    heading: _Heading
    stages: tuple[Stage, ...]
    sealed: bool = False
    """Its solutions, model answers and keys to choices are withheld."""

    @property
    def id(self) -> str:
        return self.heading.id

    @property
    def title(self) -> str:
        return " ".join(self.heading.title.split())

    @property
    def counted_stages(self) -> Sequence[Stage]:
        """Those that earn marks. If no stage is marked, all do."""
        marked = [stage for stage in self.stages if stage.MARKED and not stage.optional]
        return marked or self.stages

    @cached_property
    def settings(self) -> tuple[Setting, ...]:
        """Of each stage."""
        with located("setting"):
            base = setting_named(self.heading.setting) if self.heading.setting else Setting()
        shared, settings = self.heading.extending(base), []
        for index, stage in enumerate(self.stages):
            with located(_stage_name(index + 1, stage.id)):
                settings.append(stage.extending(shared))
        return tuple(settings)

    def index_of(self, stage_id: str) -> int:
        ids = [stage.id for stage in self.stages]
        if stage_id not in ids:
            raise InputError(f"{quoted(stage_id)} is not one of its stages: {', '.join(ids)}")
        return ids.index(stage_id)

    def standing(self, index: int, entries: Sequence[str]) -> Standing:
        return self.stages[index].standing(self.settings[index], entries)


def _stage_name(number: int, stage_id: object) -> str:
    return f"stage {number} ({stage_id:.40})" if isinstance(stage_id, str) else f"stage {number}"


def read_proof(text: str) -> Proof:
    """Its form is checked, but none of its mathematics."""
    proof = proof_from(table := toml_table(text, "proof", VERSION))
    return _with_its_own_leaps(proof) if is_of_version_1(table["stage"]) else proof


def _with_its_own_leaps(proof: Proof) -> Proof:
    """A solution from before steps were judged by their facts must still finish its stage."""
    stages = list(proof.stages)
    for index, stage in enumerate(stages):
        with suppress(InputError, Unchecked):  # `mistakes_in` names these
            if isinstance(stage, Posed) and proof.standing(index, stage.solution).lacks_only_a_step:
                stages[index] = structs.replace(stage, leaps=True)
    return Proof(proof.heading, tuple(stages))


def proof_from(whole: dict[str, Any]) -> Proof:
    table = dict(whole)
    stages = table.pop("stage", None)
    if not isinstance(stages, list) or not 1 <= len(stages) <= _MOST_STAGES:
        raise InputError(f"stage: a proof needs 1 to {_MOST_STAGES} stages, each headed [[stage]]")
    heading: _Heading = converted(table, _Heading)
    read = []
    for number, stage in enumerate(stages, 1):
        with located(_stage_name(number, stage.get("id") if isinstance(stage, dict) else None)):
            read.append(converted_kind(upgraded(stage), Stage))
    return Proof(heading, tuple(read))


def mistakes_in(proof: Proof) -> list[str]:
    """The first in each stage. With none, every stage can be finished."""
    try:
        settings = proof.settings
    except (InputError, Unchecked) as error:
        return [str(error)]
    mistakes = []
    for index, (stage, setting) in enumerate(zip(proof.stages, settings, strict=True)):
        try:
            if any(other.id == stage.id for other in proof.stages[:index]):
                raise InputError("id: an earlier stage has the same id")
            stage.check(setting)
        except (InputError, Unchecked) as error:
            mistakes.append(f"{_stage_name(index + 1, stage.id)}: {error}")
    return mistakes


def sound_proof(text: str) -> Proof:
    for mistake in mistakes_in(proof := read_proof(text)):
        raise InputError(mistake)
    return proof


def scratchpad(setting: str) -> Proof:
    about = setting_named(setting).about
    name = setting.lower()
    heading = _Heading(id=name, title=f"Scratchpad: {name}", minutes=1, setting=name)
    return Proof(heading, (Worked(id="scratch", text=about),))


@cache
def bundled_texts() -> dict[str, str]:
    return numbered_texts(_FOLDER / "content")


@cache
def bundled(proof_id: str) -> Proof:
    return read_proof(bundled_texts()[proof_id])


def offered_by(lab_id: str) -> list[Proof]:
    return [proof for proof in map(bundled, bundled_texts()) if lab_id in proof.heading.labs]


def example_text(name: str) -> str:
    """A working proof, whose id is made from this name."""
    text = (_FOLDER / "example.toml").read_text("utf-8")
    return text.replace('"my-proof"', f'"{id_from(name, "my-proof")}"')
