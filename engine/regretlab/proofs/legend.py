"""What the names in a stage stand for."""

from dataclasses import dataclass

from regretlab.checker.settings import Setting
from regretlab.checker.space import Symbol
from regretlab.notation.reader import written
from regretlab.notation.tree import Tree, name
from regretlab.notation.writer import symbol
from regretlab.proofs.stages.base import Worked
from regretlab.proofs.stages.chain import ChainStage
from regretlab.proofs.stages.recorded import RecordedLines


@dataclass(frozen=True)
class Meaning:
    typed: str
    said: str


def legend(stage: Worked, setting: Setting) -> list[Meaning]:
    """Of what it starts from and may end with. With no start, of the whole setting."""
    start = stage.heading(setting)
    names = {*start.names} if start else {*setting.symbols, *setting.definitions}
    names |= {*stage.may_use} if isinstance(stage, ChainStage | RecordedLines) else set()
    called = setting.functions.keys() & (start.ops if start else ())
    for tree in (*map(name, tuple(names)), *(setting.functions[word][1] for word in called)):
        names |= tree.names | setting.unfolded(tree).names
    found = []
    for word, (parameters, body) in setting.functions.items():
        if word in called:
            found.append(_defined(word, Tree(word, *map(name, parameters)), body, setting))
    for word in {**setting.definitions, **setting.symbols}:
        if word in names and word in setting.definitions:
            found.append(_defined(word, name(word), setting.definitions[word], setting))
        elif word in names:
            found.append(Meaning(word, f"{symbol(word)} {_range(setting.symbols[word], setting)}"))
    return found


def _defined(word: str, defined: Tree, value: Tree, setting: Setting) -> Meaning:
    return Meaning(word, " = ".join(written(one, setting.vocabulary) for one in (defined, value)))


def _range(one: Symbol, setting: Setting) -> str:
    if one.name in setting.laws:
        return "is random"
    low, high = (end and written(end, setting.vocabulary) for end in (one.low, one.high))
    if low and high:
        span = f"∈ {'(['[one.closed[0]]}{low}, {high}{')]'[one.closed[1]]}"
    elif low or high:
        span = f"{'>≥'[one.closed[0]]} {low}" if low else f"{'<≤'[one.closed[1]]} {high}"
    else:
        return "is whole" if one.whole else "is real"
    return span + ", whole" * one.whole
