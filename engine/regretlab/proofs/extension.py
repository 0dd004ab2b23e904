"""What a proof, or one of its stages, adds to a setting."""

import re
from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from regretlab.checker.clauses import LONGEST_LINE
from regretlab.checker.closed_form import closed_condition, closed_form
from regretlab.checker.conditions import truth
from regretlab.checker.laws import TwoMoments
from regretlab.checker.naming import check_name
from regretlab.checker.settings import BETA_PRIOR, STARS, Setting
from regretlab.checker.space import Symbol
from regretlab.checker.statements import definition
from regretlab.errors import InputError, located, quoted
from regretlab.notation.reader import check_length, read
from regretlab.notation.tree import Tree
from regretlab.store.toml_files import Strict

_RANGE = re.compile(r"\s*(whole\s*)?([(\[])([^,]+),([^,]+)([)\]])\s*")
_Few = Annotated[dict[str, str], Meta(max_length=12)]


class Random(Strict, frozen=True, kw_only=True):
    mean: str
    variance: str = ""
    independent: bool = False
    when: str = ""
    """The condition under which its moments are as stated."""


class Extension(Strict, frozen=True, kw_only=True):
    symbols: _Few = {}
    """Each with its range: `real`, `(0, 1]`, `whole [1, inf)`."""
    let: _Few = {}
    random: Annotated[dict[str, Random], Meta(max_length=4)] = {}
    assume: Annotated[tuple[str, ...], Meta(max_length=4)] = ()
    peaks: _Few = {}
    beta_prior: bool = False

    def extending(self, setting: Setting) -> Setting:
        for word, span in self.symbols.items():
            with located(f"symbols.{word}"):
                setting = _with_symbol(setting, _symbol(word, span, setting))
        for word, text in self.let.items():
            with located(f"let.{word}"):
                setting = _with_definition(setting, word, text)
        for word, known in self.random.items():
            with located(f"random.{word}"):
                mean = closed_form(expression(known.mean, setting), setting)
                variance = known.variance and closed_form(
                    expression(known.variance, setting), setting
                )
                laws = {word: TwoMoments(mean, variance or None, known.independent)}
                if word not in self.symbols:
                    setting = _with_symbol(setting, _symbol(word, "real", setting))
                setting = replace(setting, laws=laws | dict(setting.laws) | laws, laws_given={})
                if known.when:
                    provisos = {**setting.provisos, word: expression(known.when, setting)}
                    setting = replace(setting, provisos=provisos)
        for word, text in self.peaks.items():
            with located(f"peaks.{word}"):
                place = closed_form(expression(text, setting), setting)
                setting = replace(setting, peaks={**setting.peaks, word: place})
        if self.beta_prior:
            if "k" not in setting.laws:
                raise InputError("beta_prior: it needs the coins setting")
            setting = replace(setting, laws=BETA_PRIOR[0], laws_given=BETA_PRIOR[1])
        for number, text in enumerate(self.assume, 1):
            with located(f"assume {number}"):
                assumed = truth(closed_condition(expression(text, setting), setting))
                setting = replace(setting, assumed=(*setting.assumed, assumed))
        return setting.with_declared_names()


def expression(text: str, setting: Setting) -> Tree:
    """An author's."""
    check_length(text, LONGEST_LINE)
    return read(text, setting.vocabulary)


def _with_definition(setting: Setting, word: str, text: str) -> Setting:
    check_length(text, LONGEST_LINE)
    named, value = definition(f"{word} = {text}", setting)
    word = named.label or named.op
    defined = {*setting.definitions, *setting.functions} - setting.declared
    if word in defined | setting.unfolded(value).names:
        raise InputError("it is defined twice, or by itself")
    if word in setting.symbols:  # it is fixed at its best value
        setting = setting.writing(word, *STARS, "hat")
    return setting.defining(named, value)


def _with_symbol(setting: Setting, symbol: Symbol) -> Setting:
    symbols = {**setting.symbols, symbol.name: symbol}
    if not symbol.needs <= {*list(symbols)[: list(symbols).index(symbol.name)], "e", "pi"}:
        raise InputError("its range may use only earlier symbols")
    return replace(setting.forgetting(symbol.name), symbols=symbols)


def _symbol(word: str, span: str, setting: Setting) -> Symbol:
    check_name(word, setting)
    if span.strip() == "real":
        return Symbol(word)
    if not (typed := _RANGE.fullmatch(span)):
        raise InputError(f"{quoted(span)} is not a range, such as real, (0, 1] or whole [1, inf)")
    ends = (expression(end, setting) for end in typed.group(3, 4))
    low, high = (None if "inf" in end.names else closed_form(end, setting) for end in ends)
    closed = typed[2] == "[" and bool(low), typed[5] == "]" and bool(high)
    return Symbol(word, low, high, closed, bool(typed[1]))
