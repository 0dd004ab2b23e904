"""Stages that are not algebra: a reason to pick, and an explanation to write."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec import Meta

from regretlab.checker.settings import Setting
from regretlab.errors import InputError
from regretlab.proofs.stages.base import Stage, check_is_given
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

    @property
    def lacks_its_key(self) -> bool:
        return not self.solved()

    def share_left(self, picks: Sequence[str]) -> float:
        """Each wrong pick costs an equal share, so that trying every one earns nothing."""
        wrong = [option.text for option in self.options if not option.earns]
        return 1 - sum(text in picks for text in wrong) / max(len(wrong), 1)

    def standing(self, setting: Setting, entries: Sequence[str]) -> Standing:
        picked = [option for entry in entries for option in self.options if option.text == entry]
        if not picked:
            return Standing(Need.A_START)
        if self.lacks_its_key:
            return Standing(None)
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

    model: Annotated[str, Meta(max_length=5000)] = ""

    def standing(self, setting: Setting, entries: Sequence[str]) -> Standing:
        return Standing(None, author_says=self.model) if entries else Standing(Need.A_START)

    def solved(self) -> Sequence[str]:
        return [self.model]

    def check(self, setting: Setting) -> None:
        check_is_given(model=self.model.strip())
