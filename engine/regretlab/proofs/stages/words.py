"""Stages that are not algebra: a reason to pick, and an explanation to write."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec import Meta

from regretlab.checker.settings import Setting
from regretlab.errors import InputError
from regretlab.proofs.stages.base import Stage
from regretlab.proofs.standing import Need, Standing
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
        picked = [option for entry in entries for option in self.options if option.text == entry]
        if not picked:
            return Standing(Need.A_START)
        last = next((option for option in picked if option.earns), picked[-1])
        return Standing(None if last.earns else Need.ANOTHER_REASON, author_says=last.says)

    def solved(self) -> Sequence[str]:
        return [option.text for option in self.options if option.answer]

    def check(self, setting: Setting) -> None:
        if len(self.solved()) != 1:
            raise InputError("options: just one needs answer = true; others may have accept = true")


class ExplainStage(Stage, frozen=True, kw_only=True, tag="explain"):
    """Its entries are the student's paragraphs. The model answer is shown after the first."""

    MARKED: ClassVar[bool] = False

    model: Words

    def standing(self, setting: Setting, entries: Sequence[str]) -> Standing:
        return Standing(None, author_says=self.model) if entries else Standing(Need.A_START)

    def solved(self) -> Sequence[str]:
        return [self.model]
