"""An event that is written in standard units is one about Z, whatever letters it has."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from regretlab.checker.closed_form import closed_form
from regretlab.checker.findings import Unchecked
from regretlab.checker.moments import is_normal
from regretlab.checker.outcomes import Member
from regretlab.checker.reasons.floats import agree
from regretlab.checker.reasons.opaque import Opaque
from regretlab.checker.settings import Setting
from regretlab.notation.tree import ORDERS, Tree, name


def standardised(member: Member) -> Member:
    setting = member.setting
    if "Z" not in setting.laws or "P" not in member.tree.ops:
        return member
    own_z = {"Z": setting.definitions["Z"]} if "Z" in setting.definitions else {}

    def rewrite(part: Tree) -> Tree:
        if part.op == "P" and (event := part.args[0]).op in ORDERS:
            return Tree("P", Tree(event.op, *(_as_z(side, setting) for side in event.args)))
        return part

    return Member(member.tree.given(own_z).rebuilt(rewrite), _with_the_usual_z(setting))


def _as_z(side: Tree, setting: Setting) -> Tree:
    unfolded, opaque = setting.unfolded(side), Opaque(setting)
    signed = unfolded.rebuilt(lambda part: part.args[0] if part.op == "abs" else part)
    with suppress(Unchecked):
        mean, variance = (closed_form(Tree(op, signed), setting) for op in ("E", "Var"))
        is_standard = agree(opaque(mean), 0.0) and agree(opaque(variance), 1.0)
        if is_standard and "Z" not in signed.names and is_normal(signed, setting.laws):
            return name("Z") if signed == unfolded else Tree("abs", name("Z"))
    return side


@lru_cache(maxsize=256)
def _with_the_usual_z(setting: Setting) -> Setting:
    if "Z" not in setting.definitions:
        return setting
    own_z = {"Z": setting.definitions["Z"]}
    others = {word: x.given(own_z) for word, x in setting.definitions.items() if word != "Z"}
    return replace(setting, definitions=others)
