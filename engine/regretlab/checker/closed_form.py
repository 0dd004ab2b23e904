"""Expectations, variances, probabilities, sums and derivatives, worked out exactly."""

from dataclasses import dataclass, replace

from regretlab.checker import names
from regretlab.checker.asymptotics import limit_value
from regretlab.checker.chances import chance, covariance, expectation, lead, where_it_leads
from regretlab.checker.comparison import PARTIAL, check_defined, compare
from regretlab.checker.draws import SAME_INDEX, over_the_draws, sum_of
from regretlab.checker.extremes import extreme_value
from regretlab.checker.findings import Unchecked
from regretlab.checker.laws import Laws
from regretlab.checker.limits import Approach
from regretlab.checker.moments import NOT_POLYNOMIAL, is_normal
from regretlab.checker.rates import RATES, is_infinite
from regretlab.checker.settings import Setting
from regretlab.checker.slopes import slope
from regretlab.checker.space import Symbol
from regretlab.errors import InputError
from regretlab.notation.effort import TooLarge, remembered
from regretlab.notation.tree import INFINITY, ONE, ORDERS, ZERO, Tree, name
from regretlab.notation.vocabulary import MOMENTS
from regretlab.notation.writer import symbol

_MOST_NESTED, _MOST_WRITTEN_OUT, _MOST_PARTS = 20, 3000, 1200
_STATEMENTS = {*ORDERS, "=", "≈", "→", "chain", "and", "or", "|", "where"}
_AVERAGES = {*MOMENTS, "P"}
_BINDERS = ("sup", "inf", "lim")


@dataclass(frozen=True)
class ClosedForm:
    value: Tree
    """In the setting's own symbols, with none of its operators."""
    operands: tuple[Tree, ...]
    """They must be defined too, though the value may have lost them, as E[0/μ] has."""


@remembered
def worked_out(tree: Tree, setting: Setting) -> ClosedForm:
    """Raises Unchecked."""
    if is_infinite(tree):
        return ClosedForm(tree, ())
    _check_is_quantity(tree, inside=False)
    check_size(tree, setting)
    value = (closer := _Closer(setting)).of(tree).given({SAME_INDEX: ZERO})
    if len(value.parts()) > _MOST_PARTS:
        raise TooLarge
    operands = (operand for operand in closer.operands if not operand.ops.isdisjoint(PARTIAL))
    return ClosedForm(value, tuple(dict.fromkeys(operands)))


def check_size(tree: Tree, setting: Setting) -> None:
    if setting.nesting(tree) > _MOST_NESTED or setting.unfolded(tree).size > _MOST_WRITTEN_OUT:
        raise TooLarge


def closed_form(tree: Tree, setting: Setting) -> Tree:
    """A finite one, at any values that have been taken."""
    if "inf" in (value := worked_out(tree, setting).value).names:
        raise Unchecked("∞ can only stand alone, on one side of a sign")
    return value.given(setting.taken)


def approach_in(limit: Tree) -> Approach:
    _, to, *side = limit.args
    if is_infinite(to):
        return Approach(limit.label, INFINITY, (1, -1) if side else (1 if to == INFINITY else -1,))
    return Approach(limit.label, to, tuple(1 if way == ONE else -1 for way in side) or (1, -1))


def closed_condition(condition: Tree, setting: Setting) -> Tree:
    if condition.op not in _STATEMENTS:
        return closed_form(condition, setting)
    parts = (closed_condition(part, setting) for part in condition.args)
    return Tree(condition.op, *parts, label=condition.label)


def _check_is_quantity(tree: Tree, *, inside: bool) -> None:
    if tree.op in _STATEMENTS and not inside:
        raise InputError("a comparison or a | stands where a quantity is needed")
    if tree.op in RATES:
        raise Unchecked("O(…) stands by itself, after = or ≤")
    for arg in tree.args[:1] if tree.op in _BINDERS else tree.args:
        holds_statement = tree.op in ("P", "Ind", "and", "or", "|") or arg.op == "|"
        _check_is_quantity(
            arg, inside=holds_statement and (tree.op in {*_AVERAGES, "Ind"} or inside)
        )


class _Closer:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._known: dict[Tree, Tree] = {}
        self.operands: list[Tree] = []

    def of(self, tree: Tree) -> Tree:
        if tree not in self._known:
            is_fixed = tree.label in self._setting.definitions.keys() & self._setting.symbols
            if tree.op in _BINDERS or (tree.op == "slope" and is_fixed):
                value = self._bound(tree)
            else:
                args = tuple(map(self.of, tree.args))
                same = args == tree.args
                value = self.closed(tree if same else Tree(tree.op, *args, label=tree.label))
            self._known[tree] = self._with_fixed_symbols(value) if tree.args else value
        return self._known[tree]

    def _with_fixed_symbols(self, value: Tree) -> Tree:
        """A law may be stated in a symbol that a stage has fixed, as N is at its best value."""
        fixed = value.names & self._setting.definitions.keys() & self._setting.symbols.keys()
        return value.given({word: self.of(name(word)) for word in fixed})

    def _bound(self, binder: Tree) -> Tree:
        """Inside it, its own symbol varies, over the range that is written under it."""
        setting, word = self._setting, binder.label
        if word in setting.definitions.keys() & setting.symbols:
            free = {other: x for other, x in setting.definitions.items() if other != word}
            return worked_out(binder, replace(setting, definitions=free)).value
        if word in setting.definitions or not (word in setting.symbols or binder.args[1:]):
            raise Unchecked(f"{symbol(word)} is not free to vary")
        under = [x if "inf" in x.names else self.of(x) for x in binder.args[1:2]]
        if binder.op != "lim":
            setting = setting.over(word, *under) if under else setting
        elif word not in setting.symbols:
            setting = setting.with_letter(Symbol(word))
        inner = worked_out(binder.args[0], setting)
        if setting.strangers_in(inner.value) and not is_infinite(inner.value):
            raise Unchecked(f"{symbol(min(setting.strangers_in(inner.value)))} has no range here")
        if binder.op == "lim":
            approach = approach_in(Tree("lim", ZERO, *under, *binder.args[2:], label=word))
            return limit_value(inner.value, approach, setting)
        operands = [x for x in (inner.value, *inner.operands) if not setting.strangers_in(x)]
        if not check_defined(setting.space(*operands), *operands).sound:
            raise Unchecked(f"it is not defined at every {symbol(word)} in that range")
        return extreme_value(binder.op, inner.value, word, setting)

    def closed(self, part: Tree) -> Tree:
        """Of a part whose arguments are closed already."""
        setting = self._setting
        if any(map(is_infinite, part.args)):
            self.operands += (arg for arg in part.args if not is_infinite(arg))
            return _beside_infinity(part, setting)
        if part.op == "name" and part.label in setting.definitions:
            self.operands += (
                defined := worked_out(setting.definitions[part.label], setting)
            ).operands
            return defined.value
        if part.op in setting.functions:
            self.operands += part.args
            return self._applied(part)
        if part.op == "slope" and part.label not in setting.symbols:
            raise Unchecked(f"{symbol(part.label)} is not free to vary")
        if part.op in (*_AVERAGES, "sum", "slope"):
            self.operands += part.args
        if part.op == "slope":
            linked = (part.args[0].names | {part.label}) & {"X_i", "xbar", "k"}
            linked |= {"X_i", "xbar"} if names.SCATTER in part.args[0].names else set()
            if part.label in linked and "X_i" in linked and len(linked) > 1:
                raise Unchecked("one draw cannot vary apart from the mean of the draws")
            return slope(part.args[0], part.label)
        if part.op == "Ind" and part.args[0].op not in ORDERS:
            raise Unchecked("an indicator takes one inequality")
        if part.op == "sum":
            return sum_of(part, setting.laws, self.of(name("xbar")))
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
        if call.op in setting.declared:
            _check_is_a_rule(call, setting)
            return ["rule"]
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


def _check_is_a_rule(risk: Tree, setting: Setting) -> None:
    rule, aim = risk.args[0], names.aim_of(setting.laws)
    if aim in rule.names:
        raise Unchecked(f"a rule cannot use the unknown {symbol(aim)}")
    is_at_the_aim = risk.args[1:] == (name(aim),)
    if not is_at_the_aim and rule.names & setting.laws.keys() - {"xbar", "k", "X_i", "Z"}:
        raise Unchecked(f"it is not known how that rule's risk moves with {symbol(aim)}")


def _beside_infinity(part: Tree, setting: Setting) -> Tree:
    infinite, *others = sorted(part.args, key=is_infinite, reverse=True)
    if part.op == "neg":
        return -INFINITY if infinite == INFINITY else INFINITY
    if len(others) == 1 and not is_infinite(others[0]):
        keeps_its_sign = part.op in ("+", "*") or infinite == part.args[0]
        factor, space = others[0], setting.space(others[0])
        is_known = part.op in ("*", "/") and not setting.strangers_in(factor)
        is_scaled = is_known and compare(factor, ">", ZERO, space).sound
        if keeps_its_sign and (part.op in ("+", "-") or is_scaled):
            return infinite
    raise Unchecked("a part of it is infinite")


def _is_given(word: str, mean: Tree) -> bool:
    return mean.args[0].op == "|" and mean.args[0].args[1] == name(word)


def with_its_laws(tree: Tree, setting: Setting) -> tuple[Tree, Laws]:
    """The closed form of what stands before a ~, and the laws under any condition on it."""
    x, *given = (
        worked_out(part, setting).value for part in (tree.args if tree.op == "|" else [tree])
    )
    if (laws := _laws_given(given[0], setting) if given else setting.laws) is None:
        raise Unchecked("this setting cannot condition on that")
    draws = x.names & {"X_i", *names.OTHER_DRAWS}
    return x.given(dict.fromkeys(draws, name("X_i"))) if len(draws) == 1 else x, laws


def _laws_given(given: Tree, setting: Setting) -> Laws | None:
    known = ((worked_out(name(word), setting), laws) for word, laws in setting.laws_given.items())
    return next((laws for closed, laws in known if closed.value == given), None)


def _moment(part: Tree, setting: Setting) -> Tree:
    x, laws = part.args[0], setting.laws
    if x.op == "|":
        x, given = x.args
        if conditional := _laws_given(given, setting):
            laws = conditional
        elif given.op in ORDERS and is_normal(lead(given), laws):
            x = where_it_leads(x, given, 1)
            if x.names & laws.keys():
                if part.op != "E" or not given.names & laws.keys():
                    raise Unchecked("only a mean can be conditioned on that")
                weighted = over_the_draws(_under, Tree("E", x * Tree("Ind", given)), laws)
                return weighted / _moment(Tree("P", given), setting)
        else:
            raise Unchecked("this setting cannot condition on that")
    if part.op in ("Bias", "MSE"):
        aim = name(names.aim_of(setting.laws))
        if setting.strangers_in(x - aim) - {*names.OTHER_DRAWS} or aim.label in laws:
            raise Unchecked("bias and risk need a fixed mean to aim at; write them with E")
        return over_the_draws(
            _under, Tree("E", x - aim if part.op == "Bias" else (x - aim) ** 2), laws
        )
    return over_the_draws(_under, Tree(part.op, x, *part.args[1:]), laws)


def _under(part: Tree, laws: Laws) -> Tree:
    x = part.args[0]
    if part.op == "P":
        return chance(x, laws)
    if x.op in _STATEMENTS:
        raise Unchecked(NOT_POLYNOMIAL)
    if part.op == "E":
        return expectation(x, laws)
    spread = covariance(x, part.args[1] if part.op == "Cov" else x, laws)
    return Tree("sqrt", spread) if part.op == "SD" else spread
