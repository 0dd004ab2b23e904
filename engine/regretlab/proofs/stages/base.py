"""What every stage of a proof has."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, ClassVar

from msgspec import Meta

from regretlab.checker.derivation import Derivation
from regretlab.checker.outcomes import Member
from regretlab.checker.settings import Setting
from regretlab.checker.words import says
from regretlab.errors import InputError, located
from regretlab.notation.tree import Tree
from regretlab.notation.writer import symbol
from regretlab.proofs import words
from regretlab.proofs.extension import Extension, expression
from regretlab.proofs.standing import Need, Standing
from regretlab.store.toml_files import Id, Words


class Stage(Extension, frozen=True, kw_only=True, tag_field="kind"):
    MARKED: ClassVar[bool] = True

    id: Id
    text: Words
    hints: Annotated[tuple[Words, ...], Meta(max_length=9)] = ()

    def __hash__(self) -> int:
        return hash(self.id)

    def standing(self, setting: Setting, entries: Sequence[str]) -> Standing:
        raise NotImplementedError

    def solved(self) -> Sequence[str]:
        raise NotImplementedError

    def check(self, setting: Setting) -> None:
        """Refuse an author's mistake."""


class Worked(Stage, frozen=True, kw_only=True):
    """A stage in which lines of mathematics are written."""

    def heading(self, setting: Setting) -> Tree | None:
        """What stands above the student's first line."""
        return None

    def guide(self) -> str:
        """What a line of this stage looks like."""
        return "an expression, then = …, <= … or >= …"

    def derivation(self, setting: Setting) -> Derivation:
        return Derivation(setting)

    def progress(self, derivation: Derivation, setting: Setting) -> Standing:
        return Standing(Need.A_START)

    def standing(self, setting: Setting, entries: Sequence[str]) -> Standing:
        blank = _blank_derivation(self, setting)
        derivation = blank.add_all(entries)
        standing = self.progress(derivation, blank.setting)
        return replace(standing, lines=derivation.lines, setting=derivation.setting)

    def solved(self) -> Sequence[str]:
        return ()


class Posed(Worked, frozen=True, kw_only=True):
    """One with a start, a goal, and lines that lead from the one to the other."""

    start: Words
    goal: Words
    solution: Annotated[tuple[Words, ...], Meta(min_length=1, max_length=30)]

    def opening(self, setting: Setting) -> Tree:
        with located("start"):
            return expression(self.start, setting)

    def heading(self, setting: Setting) -> Tree:
        return self.opening(setting)

    def first(self, setting: Setting) -> Member:
        return Member(self.opening(setting), setting)

    def target(self, setting: Setting) -> Member:
        with located("goal"):
            return Member(expression(self.goal, setting), setting)

    def solved(self) -> Sequence[str]:
        return self.solution

    def in_one_line(self) -> list[str]:
        """The goal, with no working."""
        raise NotImplementedError

    def check(self, setting: Setting) -> None:
        self.target(setting)
        if not setting.space(self.opening(setting)).allows_some():
            raise InputError("no values meet its ranges and assumptions")
        standing = self.standing(setting, self.solution)
        for number, line in enumerate(standing.lines, 1):
            if not line.outcome.accepted:
                raise InputError(f"solution {number}: {says(line.outcome)}")
        if not standing.done:
            raise InputError(
                f"solution: it does not finish the stage. {words.still_needed(standing)}"
            )
        if self.standing(setting, self.in_one_line()).done:
            raise InputError("the goal typed as one line would finish it")


@lru_cache(maxsize=256)  # judged lines are cached by the very derivation that they were added to
def _blank_derivation(stage: Worked, setting: Setting) -> Derivation:
    return stage.derivation(setting.starting_from(stage.heading(setting)))


def check_is_free(field: str, word: str, setting: Setting) -> None:
    if word not in setting.symbols or word in setting.definitions:
        names = ", ".join(setting.symbols.keys() - setting.definitions.keys())
        raise InputError(f"{field}: {symbol(word)} is not one of the symbols, which are {names}")
