"""What a finished stage has shown, in a sentence, where its author has not written one."""

from collections.abc import Iterator

from regretlab.checker.conditions import inequalities
from regretlab.checker.lines import argument_in
from regretlab.checker.names import RISK
from regretlab.checker.outcomes import Member, same_value
from regretlab.checker.settings import Setting
from regretlab.checker.statements import Statement
from regretlab.notation.sentences import Sentence
from regretlab.notation.tree import Tree, name
from regretlab.notation.writer import as_condition, in_latex, latex_sign
from regretlab.proofs.extension import expression
from regretlab.proofs.stages.base import Posed
from regretlab.proofs.stages.best import BestStage
from regretlab.proofs.stages.chain import ChainStage, still_in
from regretlab.proofs.stages.solve import SolveStage, stands_alone
from regretlab.proofs.standing import Standing


def conclusion(stage: Posed, setting: Setting, standing: Standing) -> Sentence:
    said = [x for line in argument_in(standing.lines) for x in line.statements]
    ends = [stage.target(setting).tree] if stage.goal else [*_answers(stage, setting, said)]
    if not ends:
        return ()
    start, end = in_latex(stage.opening(setting)), in_latex(ends[-1])
    if isinstance(stage, BestStage):
        marked = (word for x in said for word in marked_names(x, stage.unknown))
        place = f"{in_latex(name(next(marked, stage.unknown)))} = {end}"
        words = [start, f" is {stage.seek} at ", place]
    elif isinstance(stage, ChainStage):
        words = _of_a_chain(stage, start, end, said)
    else:
        words = [start, " exactly when ", end]
    return _in_turns(["Hence ", *words, *_assumed(stage, setting), "."])


def at_its_choice(
    ending: Sentence, stage: ChainStage, setting: Setting, standing: Standing
) -> Sentence:
    """An author cannot know which value the student will take, so it is added to their sentence."""
    said = [x for line in argument_in(standing.lines) for x in line.statements]
    if not (words := _chosen(stage, said) or [*_assumed(stage, setting)]):
        return ending
    *before, (last, is_a_formula) = ending
    return (*before, (last.removesuffix("."), is_a_formula), *_in_turns([*words, "."]))


def marked_names(said: Statement, word: str) -> list[str]:
    """Return those, such as N*, that were typed for this symbol and read as the symbol itself."""
    typed = {piece.text for piece in said.clause.pieces}
    return [word + x for x in said.setting.also_written.get(word, ()) if word + x in typed]


def _in_turns(words: list[str]) -> Sentence:
    """Text and formulas alternate."""
    return tuple((run, bool(index % 2)) for index, run in enumerate(words))


def _assumed(stage: Posed, setting: Setting) -> Iterator[str]:
    for count, text in enumerate(stage.assume):
        yield " and " if count else " whenever "
        yield as_condition(expression(text, setting), latex=True)


def _chosen(stage: ChainStage, said: list[Statement]) -> list[str]:
    """The value is taken, or else stands in a risk such as R(rule, 0)."""
    if not (word := stage.chooses):
        return []
    risks = (tree.args[1] for x in said for tree in x.members if tree.op == RISK and tree.args[1:])
    values = [x.setting.taken[word] for x in said if word in x.setting.taken]
    values = values or [value for value in risks if word not in value.names]
    return [" at ", in_latex(Tree("=", name(word), values[-1]))] if values else []


def _of_a_chain(stage: ChainStage, start: str, end: str, said: list[Statement]) -> list[str]:
    if stage.sign == "->":
        return [rf"{start} \to {end}", " as ", rf"{in_latex(name(stage.grows))} \to \infty"]
    if stage.witness:
        extreme = r"\sup" if "<" in stage.sign else r"\inf"
        return [rf"{extreme}_{{{in_latex(name(stage.witness))}}} \left[{start}\right] = {end}"]
    return [f"{start} {latex_sign(stage.sign)} {end}", *_chosen(stage, said)]


def _answers(stage: Posed, setting: Setting, said: list[Statement]) -> Iterator[Tree]:
    """The student's own, since a pack without answers has no goal."""
    for statement in (x for x in said if not (x.condition or x.setting.taken)):
        whole, last = statement.whole, Member(statement.members[-1], statement.setting)
        if isinstance(stage, SolveStage) and inequalities(whole) and stage.unknown in whole.names:
            is_solved = stands_alone(stage.unknown, statement.setting.unfolded(whole), setting)
            yield from [whole] if is_solved else []
        elif isinstance(stage, ChainStage) and not still_in(last, stage.allowed(last.setting), ()):
            is_the_limit = stage.sign == "->" and statement.signs[-1:] == ("→",)
            is_equal = stage.sign == "=" and same_value(last, stage.first(setting))
            yield from [last.tree] if is_the_limit or is_equal else []
