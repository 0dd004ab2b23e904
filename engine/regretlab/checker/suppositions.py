"""What a line takes for granted: `take μ = 0`, `for all t > 0`, `if μ² < v`."""

from contextlib import suppress
from dataclasses import replace

from regretlab.checker.closed_form import closed_condition, closed_form
from regretlab.checker.conditions import inequalities, truth
from regretlab.checker.findings import Unchecked
from regretlab.checker.settings import Setting
from regretlab.notation.tree import Tree
from regretlab.notation.writer import symbol


def value_in(condition: Tree, setting: Setting) -> tuple[str, Tree] | None:
    """The symbol and its value, if it gives one as `p = 1/2` does."""
    if condition.op != "=":
        return None
    subject, value = condition.args
    is_free = subject.op == "name" and subject.label in setting.symbols.keys() - setting.definitions
    if is_free and subject.label not in setting.unfolded(value).names:
        return subject.label, value
    return None


def supposing(setting: Setting, condition: Tree, *, for_all: bool = False) -> Setting:
    """With `for_all`, a range may be wider than the symbol's own."""
    if condition.op == "and":
        for part in condition.args:
            setting = supposing(setting, part, for_all=for_all)
        return setting
    if given := value_in(condition, setting):
        return taking(setting, *given)
    if not inequalities(condition):
        raise Unchecked("a condition is an inequality, or one symbol's value")
    is_the_line = all("inf" in end.names for end in (condition.args[0], condition.args[-1]))
    closed = condition if is_the_line else closed_condition(condition, setting)
    word, free = ranged_by(closed), setting.symbols.keys() - setting.definitions
    supposed = (*setting.supposed, condition)
    if word in (free if for_all else setting.letters) and setting.space().is_free(word):
        with suppress(Unchecked):  # other ranges depend on it, so it can only be narrowed
            return replace(setting.over(word, closed), supposed=supposed)
    if is_the_line:
        return setting
    if setting.strangers_in(closed):
        raise Unchecked(f"{symbol(min(setting.strangers_in(closed)))} has no range here")
    narrower = replace(setting, assumed=(*setting.assumed, truth(closed)), supposed=supposed)
    if not narrower.space(closed).allows_some():
        raise Unchecked("no allowed values were found that meet its condition")
    return narrower


def ranged_by(condition: Tree) -> str:
    """The letter of `t > 0` or `0 < t < 1`."""
    if condition.op in ("and", "or") or not inequalities(condition) or len(condition.args) > 3:
        return ""
    sides = condition.args[1:2] if len(condition.args) == 3 else condition.args
    return next((side.label for side in sides if side.op == "name"), "")


def taking(setting: Setting, word: str, value: Tree) -> Setting:
    others = {other: x for other, x in setting.taken.items() if other != word}
    closed = closed_form(value, replace(setting, taken=others))
    if any(word in other.needs for other in setting.symbols.values()):
        raise Unchecked(f"{symbol(word)} cannot be fixed, since another range depends on it")
    if word in closed.names or setting.strangers_in(closed) or not setting.admits(word, closed):
        raise Unchecked(f"that value is not always in the range of {symbol(word)}")
    others = {other: x.given({word: closed}) for other, x in others.items()}
    return replace(setting, taken={**others, word: closed})
