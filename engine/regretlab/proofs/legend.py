"""What the names in a stage stand for."""

from dataclasses import dataclass

from regretlab.checker.settings import Setting
from regretlab.checker.space import Symbol
from regretlab.notation.reader import written
from regretlab.notation.tree import Tree, name
from regretlab.notation.writer import symbol
from regretlab.proofs.stages.base import Worked
from regretlab.proofs.stages.chain import ChainStage


@dataclass(frozen=True)
class Meaning:
    typed: str
    said: str


def legend(stage: Worked, setting: Setting) -> list[Meaning]:
    """Of what it starts from and may end with. With no start, of the whole setting."""
    start = stage.heading(setting)
    names = {*start.names} if start else {*setting.symbols, *setting.definitions}
    names |= {*stage.allowed(setting)} if isinstance(stage, ChainStage) else set()
    called = setting.functions.keys() & (start.ops if start else ())
    for tree in (*map(name, tuple(names)), *(setting.functions[word][1] for word in called)):
        names |= tree.names | setting.unfolded(tree).names
    meanings, cited = [], {}
    if isinstance(stage, ChainStage):
        givens = stage.givens(setting)
        cited = dict(givens.names)
        names |= {*cited, *(word for lemma, _ in givens.lemmas for word in lemma.names)}
    for word, (parameters, body) in setting.functions.items():
        if word in called:
            meanings.append(_defined(word, Tree(word, *map(name, parameters)), body, setting))
    for word in {**setting.definitions, **setting.symbols}:
        if word in cited:  # to show its formula would be to do the step
            meanings.append(Meaning(word, f"{symbol(word)} is {cited[word]}"))
        elif word in names and word in setting.definitions:
            meanings.append(_defined(word, name(word), setting.definitions[word], setting))
        elif word in names:
            meanings.append(
                Meaning(word, f"{symbol(word)} {_range(setting.symbols[word], setting)}")
            )
    return meanings


def _defined(word: str, defined: Tree, value: Tree, setting: Setting) -> Meaning:
    return Meaning(word, " = ".join(written(tree, setting.vocabulary) for tree in (defined, value)))


def _range(ranged: Symbol, setting: Setting) -> str:
    if ranged.name in setting.laws:
        return "is random"
    low, high = (end and written(end, setting.vocabulary) for end in (ranged.low, ranged.high))
    if low and high:
        span = f"∈ {'(['[ranged.closed[0]]}{low}, {high}{')]'[ranged.closed[1]]}"
    elif low or high:
        span = f"{'>≥'[ranged.closed[0]]} {low}" if low else f"{'<≤'[ranged.closed[1]]} {high}"
    else:
        return "is whole" if ranged.whole else "is real"
    return f"{span}, whole" if ranged.whole else span
