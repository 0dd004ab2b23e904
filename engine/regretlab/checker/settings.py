"""A setting names the symbols, their ranges, and what is random."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from regretlab.checker import names
from regretlab.checker.comparison import compare
from regretlab.checker.findings import Point, Unchecked
from regretlab.checker.laws import Beta, Binomial, ChiSquared, Law, Laws, Normal
from regretlab.checker.space import Space, Symbol, space_around, within
from regretlab.errors import InputError, quoted
from regretlab.notation.effort import unmetered
from regretlab.notation.tree import ONE, TWO, ZERO, Tree, name
from regretlab.notation.vocabulary import ARITHMETIC, CONSTANTS, MOMENTS, Vocabulary
from regretlab.notation.writer import symbol

_FUNCTIONS = ARITHMETIC | {"min": -2, "max": -2, "floor": 1, "ceil": 1, "tanh": 1, "Ind": 1}
_FUNCTIONS |= {"O": 1, "Theta": 1}


@dataclass(frozen=True, eq=False)
class Setting:
    about: str = ""
    symbols: Mapping[str, Symbol] = field(default_factory=dict)
    """The random ones too, which outside E and P stand for any value that they can take."""
    laws: Laws = field(default_factory=dict)
    laws_given: Mapping[str, Laws] = field(default_factory=dict)
    definitions: Mapping[str, Tree] = field(default_factory=dict)
    functions: Mapping[str, tuple[tuple[str, ...], Tree]] = field(default_factory=dict)
    assumed: tuple[Tree, ...] = ()
    peaks: Mapping[str, Tree] = field(default_factory=dict)
    """Where else than at the ends and middle of its range a symbol may attain a supremum."""
    subject: Tree | None = None
    """What a stage starts from."""
    depths: Mapping[str, int] = field(default_factory=dict)
    also_written: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    declared: frozenset[str] = frozenset()
    """The definitions and functions that are the homework's own. Only `let` replaces one."""
    letters: frozenset[str] = frozenset()
    """The symbols that a person's lines have brought in."""
    taken: Mapping[str, Tree] = field(default_factory=dict)
    """The closed forms that `take μ = 0` has put in place of some symbols."""
    supposed: tuple[Tree, ...] = ()
    """A person's conditions, as typed. What holds under them need not hold in general."""
    provisos: Mapping[str, Tree] = field(default_factory=dict)
    """For a random symbol whose law is known only under a condition, that condition."""
    unnamed: tuple[Symbol, ...] = ()
    """Random symbols that closed forms need, and that cannot be typed."""

    def with_declared_names(self) -> "Setting":
        """With those of the homework's names that it has the makings of, and no other use for."""
        known = {*self.symbols, *self.definitions, *self.laws}
        used = {*known, *self.functions}
        used |= {word + mark for word, marks in self.also_written.items() for mark in marks}
        quantities = {w: x for w, x in names.quantities(known).items() if w not in used}
        risks = {
            w: x for w, x in names.risks(known, self.laws).items() if w not in used - self.declared
        }
        return replace(
            self,
            definitions={**self.definitions, **quantities},
            functions={**self.functions, **risks},
            declared=self.declared.union(quantities, risks),
        )

    def forgetting(self, word: str) -> "Setting":
        """With this name free for another use, if it is a declared one."""
        if word not in self.declared:
            return self
        return replace(
            self,
            definitions={other: x for other, x in self.definitions.items() if other != word},
            functions={other: x for other, x in self.functions.items() if other != word},
            declared=self.declared - {word},
        )

    def starting_from(self, subject: Tree | None) -> "Setting":
        """If the subject is a rule's risk, μ̂ is that rule."""
        rule, estimates = names.rule_in(subject, names.aim_of(self.laws)), {}
        if rule and self.unfolded(rule).names & self.laws.keys():
            free = names.usual_meanings(self.laws).keys() - {*self.symbols, *self.definitions}
            estimates = {word: rule for word in names.ESTIMATES if word in free}
        definitions, declared = {**self.definitions, **estimates}, self.declared.union(estimates)
        return replace(self, subject=subject, definitions=definitions, declared=declared)

    @property
    def conditions(self) -> tuple[Tree, ...]:
        """What a person has supposed, and the values that they have taken."""
        return (*(Tree("=", name(word), x) for word, x in self.taken.items()), *self.supposed)

    def labelled(self, label: str) -> Tree | None:
        """What `MSE =`, `Var =` or `Bias =` stands for: the subject, if it is such a thing."""
        if not (subject := self.subject) or subject.op == label:
            return subject
        squared = subject.args[0] if subject.op == "E" else subject
        is_mean_square = squared is not subject and squared.op == "^" and squared.args[1] == TWO
        return subject if label == "MSE" and (is_mean_square or subject.op == names.RISK) else None

    @cached_property
    @unmetered()
    def vocabulary(self) -> Vocabulary:
        functions = _FUNCTIONS | {word: len(args) for word, (args, _) in self.functions.items()}
        functions = {
            word: count
            for word, count in functions.items()
            if word not in {*self.symbols, *self.definitions}
        }
        if self.laws:
            functions |= MOMENTS | {"P": 1} | ({"sum": 1} if "X_i" in self.laws else {})
        draws = names.OTHER_DRAWS if "X_i" in self.laws else ()
        random = {*self.laws, *draws}
        for word, value in self.definitions.items():
            random |= {word} if value.names & random else set()
        defined = dict.fromkeys(self.definitions, tuple[str, ...]())
        defined |= {word: parameters for word, (parameters, _) in self.functions.items()}
        symbols = tuple(dict.fromkeys([*self.symbols, *self.definitions, *draws, "inf"]))
        aliases = names.aliases(self.symbols, self.laws, self.also_written)
        rule = next((word for word in names.ESTIMATES if word in self.declared), "")
        rule = "phat" if rule and "k" in self.laws else rule
        data = next((word for word in ("k", "xbar") if word in self.laws), "")
        return Vocabulary(symbols, functions, aliases, True, defined, frozenset(random), rule, data)

    def writing(self, word: str, *marks: str) -> "Setting":
        """In which a mark on this name, such as the star of N*, leaves it the same name."""
        setting = self.forgetting(f"{word}star") if "star" in marks else self
        return replace(setting, also_written={**self.also_written, word: marks})

    def defining(self, defined: Tree, value: Tree) -> "Setting":
        """`defined` is a name, or a function of names."""
        word, parameters = defined.label or defined.op, tuple(arg.label for arg in defined.args)
        if word in self.declared & (value.names | value.ops):
            value = self.unfolded(value)
        deeper = replace(
            self.forgetting(word), depths={**self.depths, word: 1 + self.nesting(value)}
        )
        if parameters:
            return replace(deeper, functions={**deeper.functions, word: (parameters, value)})
        definitions = {**deeper.definitions, word: value}
        if word.startswith("alpha") and "muhat_alpha" in self.declared:  # as α* gives μ̂_α*
            definitions.setdefault(f"muhat_{word}", defined * _xbar)
        return replace(deeper, definitions=definitions)

    def with_letter(self, ranged: Symbol) -> "Setting":
        """With a symbol of a person's own."""
        symbols, letters = {**self.symbols, ranged.name: ranged}, self.letters | {ranged.name}
        return replace(self.forgetting(ranged.name), symbols=symbols, letters=letters)

    def over(self, word: str, span: Tree) -> "Setting":
        """With this range, which is in closed form, in place of the symbol's own."""
        ranged = within(self.symbols.get(word, Symbol(word)), span)
        others = {other: known for other, known in self.symbols.items() if other != word}
        low, high = ranged.low, ranged.high
        is_tied = any(word in other.needs for other in (ranged, *others.values()))
        if is_tied or any(self.strangers_in(name(other)) for other in ranged.needs):
            raise Unchecked(f"that range of {symbol(word)} is beyond it")
        if low and high and not compare(low, "<", high, self.space(low, high)).sound:
            raise Unchecked(f"that range of {symbol(word)} may be empty")
        return replace(self, symbols={**others, word: ranged})

    def nesting(self, tree: Tree) -> int:
        """How many definitions deep it goes."""
        return max(self.depths.get(word, 0) for word in tree.names | tree.ops)

    def unfolded(self, tree: Tree, keep: Collection[str] = ()) -> Tree:
        """With every defined name and function written out, but for the names in `keep`."""

        def unfold(part: Tree) -> Tree:
            if part.op == "name" and part.label in self.definitions and part.label not in keep:
                return self.unfolded(self.definitions[part.label], keep)
            if part.op in self.functions:
                parameters, body = self.functions[part.op]
                body = Tree("slope", body, label=parameters[0]) if part.label else body
                return self.unfolded(body, keep).given(
                    dict(zip(parameters, part.args, strict=True))
                )
            return part

        return tree.rebuilt(unfold)

    def strangers_in(self, tree: Tree) -> frozenset[str]:
        """Its names that have no range here, such as a function's own arguments."""
        return tree.names - {*self.symbols, *self.laws, *CONSTANTS}

    def admits(self, word: str, value: Tree) -> bool:
        """Whether a closed form always lies in this symbol's range."""
        ranged = self.symbols[word]
        ends = zip((ranged.low, ranged.high), "><", ranged.closed, strict=True)
        claims = [(value, f"{sign}=" if closed else sign, end) for end, sign, closed in ends if end]
        claims += [(value, "=", Tree("floor", value))] if ranged.whole else []
        claims += [(x.given({word: value}), "=", ONE) for x in self.assumed if word in x.names]
        return all(compare(a, sign, b, self.space(a, b)).sound for a, sign, b in claims)

    def completed(self, point: Point) -> Point:
        """With an allowed value for each of the other symbols that are not random."""
        words = (word for word in self.symbols if word in point or word not in self.laws)
        return self.space(*map(name, words)).completed(point)

    def space(self, *trees: Tree) -> Space:
        words = set().union(*(tree.names for tree in trees)) & self.laws.keys()
        ties = (
            tie.given(self.taken)
            for tied, tie in _TIES_IN_A_SAMPLE.items()
            if words.issuperset(tied)
        )
        return space_around((*self.symbols.values(), *self.unnamed), (*self.assumed, *ties), trees)

    def is_a_count(self, word: str) -> bool:
        return word in self.symbols and self.symbols[word].whole

    def parameters_of(self, random: str) -> set[str]:
        """The symbols that its law is stated in."""
        stated = vars(self.laws[random]).values()
        return {word for tree in stated if isinstance(tree, Tree) for word in tree.names}


def _symbols(*symbols: Symbol | str) -> dict[str, Symbol]:
    every = (Symbol(given) if isinstance(given, str) else given for given in symbols)
    return {ranged.name: ranged for ranged in every}


def _positive(*words: str) -> list[Symbol]:
    return [Symbol(word, ZERO) for word in words]


def _count(word: str, low: Tree = ONE, high: Tree | None = None) -> Symbol:
    return Symbol(word, low, high, (True, bool(high)), whole=True)


_mu, _nu, _sigma, _tau, _xbar = map(name, ("mu", "nu", "sigma", "tau", "xbar"))
_n, _N, _k, _p, _a, _b = map(name, "nNkpab")
_v, _mu2 = _sigma**2 / _n, name("mu1") - name("Delta")
_residual, _scatter = name("X_i") - _xbar, name(names.SCATTER)
_TIES_IN_A_SAMPLE = {
    ("X_i", "xbar"): Tree("max", Tree(">", _n, ONE), Tree("<=", Tree("abs", _residual), ZERO)),
    (names.SCATTER,): Tree("max", Tree(">", _n, ONE), Tree("<=", _scatter, ZERO)),
    (names.SCATTER, "X_i"): Tree("<=", _n * _residual**2, (_n - ONE) * _scatter),
}
_STANDARD = {"Z": Normal(ZERO, ONE)}
# One draw is the mean plus a residual that is independent of it.
_DRAW = {"X_i": Normal(_xbar, _sigma**2 - _v)}
_SAMPLE = _DRAW | {"xbar": Normal(_mu, _v)}
_SCATTER = {names.SCATTER: ChiSquared(_n - ONE, _sigma**2)}
_FLIP: dict[str, Law] = {"X_i": Binomial(ONE, _k / _n)}
_FLIPS = _FLIP | {"k": Binomial(_n, _p)}
_FLIPS_GIVEN = {"p": _FLIPS}
_FLIPS_GIVEN |= dict.fromkeys(("k", "xbar"), _FLIP | {"p": Beta(_a + _k, _a + _b + _n)})
_POSTERIOR = Normal((_v * _nu + _tau**2 * _xbar) / (_v + _tau**2), _v * _tau**2 / (_v + _tau**2))

_BARE = {
    "any": Setting(
        "a, b and c are real; x, y and t are above 0.", _symbols(*"abc", *_positive(*"xyt"))
    ),
    "mean": Setting(
        "x̄ is the mean of n draws Xᵢ from N(μ, σ²), and Z is standard normal. "
        "σ and ε are above 0; α and δ lie between 0 and 1.",
        _symbols(
            "mu",
            *_positive("sigma"),
            _count("n"),
            Symbol("alpha", ZERO, ONE),
            *_positive("epsilon"),
            Symbol("delta", ZERO, ONE),
            *("xbar", "X_i", "Z"),
        ),
        _SCATTER | _SAMPLE | _STANDARD,
        {"mu": _SCATTER | _SAMPLE | _STANDARD},
        unnamed=(Symbol(names.SCATTER, ZERO, closed=(True, False)),),
    ),
    "etc": Setting(
        "x̄₁ and x̄₂ are each arm's mean of N draws, with noise σ, and Z is standard normal. "
        "μ₂ = μ₁ − Δ, with Δ in (0, 1], and 1 ≤ N < T/2.",
        _symbols(
            _count("N"),
            _count("T", TWO * _N + ONE),
            Symbol("Delta", ZERO, ONE, (False, True)),
            *_positive("sigma"),
            *("mu1", "xbar1", "xbar2", "Z"),
        ),
        {"xbar1": Normal(name("mu1"), _sigma**2 / _N), "xbar2": Normal(_mu2, _sigma**2 / _N)}
        | {names.LATER_NOISE: Normal(ZERO, (name("T") - TWO * _N) * _sigma**2)}
        | _STANDARD,
        definitions={"mu2": _mu2},
        unnamed=(Symbol(names.LATER_NOISE),),
    ),
    "bayes": Setting(
        "μ is drawn from N(ν, τ²), and x̄ is the mean of n draws from N(μ, σ²). c is real. "
        "E[… | μ] and E[… | x̄] condition.",
        _symbols("nu", "c", *_positive("tau", "sigma"), _count("n"), "mu", "xbar"),
        {"xbar": Normal(_mu, _v), "mu": Normal(_nu, _tau**2)},
        {"mu": {"xbar": Normal(_mu, _v)}, "xbar": {"mu": _POSTERIOR}},
    ),
    "coins": Setting(
        "k is the number of heads in n flips Xᵢ with chance p, and x̄ = k/n. a and b are above 0.",
        _symbols(
            _count("n"),
            Symbol("p", ZERO, ONE, (True, True)),
            *_positive(*"ab"),
            _count("k", ZERO, _n),
            _count("X_i", Tree("max", ZERO, _k - _n + ONE), Tree("min", _k, ONE)),
        ),
        _FLIPS,
        _FLIPS_GIVEN,
        {"xbar": _k / _n},
    ),
}
SETTINGS = {word: setting.with_declared_names() for word, setting in _BARE.items()}
BETA_PRIOR: tuple[Laws, Mapping[str, Laws]] = _FLIPS | {"p": Beta(_a, _a + _b)}, _FLIPS_GIVEN

STARS = "star", "_opt", "_best"


def setting_named(word: str) -> Setting:
    if word.lower() not in SETTINGS:
        raise InputError(f"{quoted(word)} is not a setting; choose {', '.join(SETTINGS)}")
    return SETTINGS[word.lower()]
