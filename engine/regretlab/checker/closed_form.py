"""Expectations, variances, probabilities, sums and derivatives, worked out exactly."""

from contextlib import suppress
from dataclasses import dataclass

from regretlab.checker.chances import chance, covariance, expectation, lead, three_cases
from regretlab.checker.comparison import PARTIAL
from regretlab.checker.extremes import extreme_value, over_its_range
from regretlab.checker.findings import Unchecked
from regretlab.checker.laws import Laws
from regretlab.checker.moments import NOT_POLYNOMIAL, is_normal, polynomial
from regretlab.checker.settings import Setting
from regretlab.checker.slopes import slope
from regretlab.errors import InputError
from regretlab.notation.effort import TooLarge, remembered
from regretlab.notation.tree import INFINITY, ONE, ORDERS, Tree, name
from regretlab.notation.vocabulary import MOMENTS
from regretlab.notation.writer import symbol

_MOST_NESTED, _MOST_WRITTEN_OUT, _MOST_PARTS = 20, 3000, 1200
_STATEMENTS = {*ORDERS, "=", "≈", "→", "chain", "and", "or", "|", "where"}
_AVERAGES = {*MOMENTS, "P"}


@dataclass(frozen=True)
class ClosedForm:
    value: Tree
    """In the setting's own symbols, with none of its operators."""
    operands: tuple[Tree, ...]
    """They must be defined too, though the value may have lost them, as E[0/μ] has."""


@remembered
def worked_out(tree: Tree, setting: Setting) -> ClosedForm:
    """Raises Unchecked."""
    _check_is_quantity(tree, inside=False)
    check_size(tree, setting)
    value = tree.rebuilt((closer := _Closer(setting)).closed)
    if len(value.parts()) > _MOST_PARTS:
        raise TooLarge
    operands = (operand for operand in closer.operands if not operand.ops.isdisjoint(PARTIAL))
    return ClosedForm(value, tuple(dict.fromkeys(operands)))


def check_size(tree: Tree, setting: Setting) -> None:
    if setting.nesting(tree) > _MOST_NESTED or setting.unfolded(tree).size > _MOST_WRITTEN_OUT:
        raise TooLarge


def closed_form(tree: Tree, setting: Setting) -> Tree:
    return worked_out(tree, setting).value


def closed_condition(condition: Tree, setting: Setting) -> Tree:
    if condition.op not in _STATEMENTS:
        return closed_form(condition, setting)
    parts = (closed_condition(part, setting) for part in condition.args)
    return Tree(condition.op, *parts, label=condition.label)


def _check_is_quantity(tree: Tree, *, inside: bool) -> None:
    if tree.op in _STATEMENTS and not inside:
        raise InputError("a comparison or a | stands where a quantity is needed")
    if tree == INFINITY:
        raise Unchecked("∞ can only be a limit, after →")
    for arg in tree.args[:1] if tree.op in ("sup", "inf") else tree.args:
        holds_statement = tree.op in ("P", "Ind", "and", "or", "|") or arg.op == "|"
        _check_is_quantity(
            arg, inside=holds_statement and (tree.op in {*_AVERAGES, "Ind"} or inside)
        )


class _Closer:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self.operands: list[Tree] = []

    def closed(self, part: Tree) -> Tree:
        """Of a part whose arguments are closed already."""
        setting = self._setting
        if part.op == "name" and part.label in setting.definitions:
            self.operands += (
                defined := worked_out(setting.definitions[part.label], setting)
            ).operands
            return defined.value
        if part.op in setting.functions:
            self.operands += part.args
            return self._applied(part)
        if part.op in ("slope", "sup", "inf") and part.label not in setting.symbols:
            raise Unchecked(f"{symbol(part.label)} is not free to vary")
        if part.op in ("sup", "inf"):
            return extreme_value(part, over_its_range(part, setting))
        if part.op in (*_AVERAGES, "sum", "slope"):
            self.operands += part.args
        if part.op == "slope":
            linked = (part.args[0].names | {part.label}) & {"X_i", "xbar", "k"}
            if part.label in linked and "X_i" in linked and len(linked) > 1:
                raise Unchecked("one draw cannot vary apart from the mean of the draws")
            return slope(part.args[0], part.label)
        if part.op == "Ind" and part.args[0].op not in ORDERS:
            raise Unchecked("an indicator takes one inequality")
        if part.op == "sum":
            return _sum(part.args[0], setting)
        if part.op == "-" and part.args[0] == ONE and part.args[1].op == "Phi":
            return Tree("Phi", -part.args[1].args[0])  # or the tail would be lost in rounding
        return _moment(part, setting) if part.op in _AVERAGES else part

    def _applied(self, call: Tree) -> Tree:
        """A number goes into the closed form. A rule goes in before any mean is taken."""
        setting = self._setting
        parameters, body = setting.functions[call.op]
        numbers = dict(zip(parameters, call.args, strict=True))
        rules = {word: numbers.pop(word) for word in self._places_of_rules(call)}
        moved = {word for word, value in numbers.items() if value != name(word)}
        if rules and (call.label or any(rule.names & moved for rule in rules.values())):
            raise Unchecked(f"write {symbol(call.op)} out in full here")
        closed = worked_out(setting.unfolded(body).given(rules) if rules else body, setting)
        self.operands += (operand.given(numbers) for operand in closed.operands)
        value, counts = closed.value, {word for word in moved if setting.is_a_count(word)}
        if any(counts & setting.parameters_of(word) for word in value.names & setting.laws.keys()):
            raise Unchecked("the number of draws can be changed only inside a mean or a chance")
        for _ in call.label:  # each prime
            self.operands.append(value.given(numbers))
            value = slope(value, parameters[0])
        return value.given(numbers)

    def _places_of_rules(self, call: Tree) -> list[str]:
        """The parameters that stand for an estimator, as u does in R(u) = E[(u − μ)²]."""
        setting, random = self._setting, self._setting.laws.keys()
        parameters, body = setting.functions[call.op]
        means = [part for part in setting.unfolded(body).parts() if part.op in (*_AVERAGES, "sum")]
        rules = []
        for word, value in zip(parameters, call.args, strict=True):
            is_a_number = word not in random and (
                word in setting.symbols or not value.names & random
            )
            around = [mean for mean in means if word in mean.names and not _is_given(word, mean)]
            if around and not is_a_number and value != name(word):
                if any(mean.names & random - {word} for mean in around):
                    raise Unchecked(f"it is unclear whether {symbol(word)} is a number or a rule")
                rules.append(word)
        return rules


def _is_given(word: str, mean: Tree) -> bool:
    return mean.args[0].op == "|" and mean.args[0].args[1] == name(word)


def is_normal_in(tree: Tree, setting: Setting) -> bool:
    """It may be conditional, as x̄ | μ is."""
    if tree.op != "|":
        return is_normal(closed_form(tree, setting), setting.laws)
    x, given = (closed_form(part, setting) for part in tree.args)
    return bool((laws := _laws_given(given, setting)) and is_normal(x, laws))


def _laws_given(given: Tree, setting: Setting) -> Laws | None:
    known = setting.laws_given.items()
    return next((laws for word, laws in known if closed_form(name(word), setting) == given), None)


def _moment(part: Tree, setting: Setting) -> Tree:
    x, laws = part.args[0], setting.laws
    if x.op == "|":
        x, given = x.args
        if conditional := _laws_given(given, setting):
            laws = conditional
        elif (
            given.op in ORDERS
            and is_normal(lead(given), laws)
            and (cases := three_cases(x, given, laws))
        ):
            x = cases[0]
        else:
            raise Unchecked("this setting cannot condition on that")
    if part.op == "P":
        return chance(x, laws)
    if x.op in _STATEMENTS:
        raise Unchecked(NOT_POLYNOMIAL)
    if part.op in ("Bias", "MSE"):
        aim = name("p" if "k" in setting.laws else "mu")
        if setting.strangers_in(x - aim) or aim.label in laws:
            raise Unchecked("bias and risk need a fixed mean to aim at; write them with E")
        return expectation(x - aim if part.op == "Bias" else (x - aim) ** 2, laws)
    if part.op == "E":
        return expectation(x, laws)
    spread = covariance(x, part.args[1] if part.op == "Cov" else x, laws)
    return Tree("sqrt", spread) if part.op == "SD" else spread


def _sum(term: Tree, setting: Setting) -> Tree:
    """Over the n draws, whose distances from their mean add up to 0."""
    with suppress(Unchecked):
        at_mean, *slopes = polynomial(term, "X_i", closed_form(name("xbar"), setting))
        if len(slopes) < 2:
            return name("n") * at_mean
    raise Unchecked("a sum is known only if it is linear in Xᵢ; put E or Var inside it")
