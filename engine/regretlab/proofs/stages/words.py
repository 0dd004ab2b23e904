"""Stages that are not algebra: a reason to pick, and an explanation to write."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec import Meta

from regretlab.checker.settings import Setting
from regretlab.errors import InputError
from regretlab.proofs.stages.base import Stage, Standing
from regretlab.store.toml_files import Strict, Words


class Reason(Strict, frozen=True, kw_only=True):
    text: Words
    says: str = ""
    answer: bool = False
    accept: bool = False
    """It earns the mark too."""

    @property
    def earns(self) -> bool:
        return self.answer or self.accept


class ReasonStage(Stage, frozen=True, kw_only=True, tag="reason"):
    """Its entries are the texts of the reasons that were picked."""

    options: Annotated[tuple[Reason, ...], Meta(min_length=2, max_length=6)]

    def standing(self, setting: Setting, entries: Sequence[str]) -> Standing:
        picked = [one for entry in entries for one in self.options if one.text == entry]
        last = next((one for one in picked if one.earns), picked[-1] if picked else None)
        return Standing(last.earns, last.says) if last else Standing(False)

    def solved(self) -> Sequence[str]:
        return [one.text for one in self.options if one.answer]

    def check(self, setting: Setting) -> None:
        if len(self.solved()) != 1:
            raise InputError("options: just one needs answer = true; others may have accept = true")


class ExplainStage(Stage, frozen=True, kw_only=True, tag="explain"):
    """Its entries are the student's paragraphs. The model answer is shown after the first."""

    MARKED: ClassVar[bool] = False

    model: Words

    def standing(self, setting: Setting, entries: Sequence[str]) -> Standing:
        return Standing(bool(entries), self.model * bool(entries))

    def solved(self) -> Sequence[str]:
        return [self.model]
