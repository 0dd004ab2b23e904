"""A setting names the symbols, their ranges, and what is random."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from regretlab.checker.comparison import compare
from regretlab.checker.findings import Point
from regretlab.checker.laws import Beta, Binomial, Law, Laws, Normal
from regretlab.checker.space import Space, Symbol, space_around
from regretlab.errors import InputError, quoted
from regretlab.notation.effort import unmetered
from regretlab.notation.tree import ONE, TWO, ZERO, Tree, name
from regretlab.notation.vocabulary import ARITHMETIC, CONSTANTS, MOMENTS, Vocabulary

_FUNCTIONS = ARITHMETIC | {"min": -2, "max": -2, "floor": 1, "ceil": 1, "tanh": 1, "Ind": 1}
_ALIASES = {"Pr": "P", "Prob": "P", "Pbb": "P", "Ebb": "E", "Vbb": "Var", "Varbb": "Var"}
_ALIASES |= {"variance": "Var", "risk": "MSE", "1bb": "Ind", "Ibb": "Ind", "Xi": "X_i"}
_ALIASES |= {"xbar_n": "xbar", "sum_i": "sum"}
USUAL_ESTIMATES = {"phat": "xbar", "muhat": "xbar", "muhat_n": "xbar"}
USUAL_ESTIMATES |= {"muhat1": "xbar1", "muhat2": "xbar2"}
"""What these names mean until a line defines them."""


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

    def labelled(self, label: str) -> Tree | None:
        """What `MSE =`, `Var =` or `Bias =` stands for: the subject, if it is such a thing."""
        if not (subject := self.subject) or subject.op == label:
            return subject
        squared = subject.args[0] if subject.op == "E" else subject
        is_mean_square = squared is not subject and squared.op == "^" and squared.args[1] == TWO
        return subject if label == "MSE" and is_mean_square else None

    @cached_property
    @unmetered()
    def vocabulary(self) -> Vocabulary:
        functions = _FUNCTIONS | {word: len(args) for word, (args, _) in self.functions.items()}
        aliases = _ALIASES | USUAL_ESTIMATES
        for word, marks in self.also_written.items():
            aliases |= {word + mark: word for mark in marks}
        if self.laws:
            functions |= MOMENTS | {"P": 1} | ({"sum": 1} if "X_i" in self.laws else {})
            operators = {op: op for op in (*MOMENTS, "P")} | {"Ebb": "E", "Pbb": "P", "Pr": "P"}
            for under in {"mu", "p"} & self.symbols.keys() - self.laws.keys():
                aliases |= {f"{typed}_{under}": op for typed, op in operators.items()}
        random = set(self.laws)
        for word, value in self.definitions.items():
            random |= {word} if value.names & random else set()
        defined = dict.fromkeys(self.definitions, tuple[str, ...]())
        defined |= {word: parameters for word, (parameters, _) in self.functions.items()}
        symbols = tuple({**self.symbols, **self.definitions, "inf": None})
        return Vocabulary(symbols, functions, aliases, True, defined, frozenset(random))

    def writing(self, word: str, *marks: str) -> "Setting":
        """In which a mark on this name, such as the star of N*, leaves it the same name."""
        return replace(self, also_written={**self.also_written, word: marks})

    def defining(self, defined: Tree, value: Tree) -> "Setting":
        """`defined` is a name, or a function of names."""
        word, parameters = defined.label or defined.op, tuple(arg.label for arg in defined.args)
        deeper = replace(self, depths={**self.depths, word: 1 + self.nesting(value)})
        if not parameters:
            return replace(deeper, definitions={**self.definitions, word: value})
        return replace(deeper, functions={**self.functions, word: (parameters, value)})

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
        return tree.names - {*self.symbols, *CONSTANTS}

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
        names = set().union(*(tree.names for tree in trees))
        is_a_sample = {"X_i", "xbar"} <= names & self.laws.keys()
        assumed = (*self.assumed, _ONE_DRAW_IS_THE_MEAN) if is_a_sample else self.assumed
        return space_around(self.symbols.values(), assumed, trees)

    def is_a_count(self, word: str) -> bool:
        return word in self.symbols and self.symbols[word].whole

    def parameters_of(self, random: str) -> set[str]:
        """The symbols that its law is stated in."""
        stated = vars(self.laws[random]).values()
        return {word for tree in stated if isinstance(tree, Tree) for word in tree.names}


def _symbols(*symbols: Symbol | str) -> dict[str, Symbol]:
    ranged = (Symbol(given) if isinstance(given, str) else given for given in symbols)
    return {symbol.name: symbol for symbol in ranged}


def _positive(*names: str) -> list[Symbol]:
    return [Symbol(word, ZERO) for word in names]


def _count(word: str, low: Tree = ONE, high: Tree | None = None) -> Symbol:
    return Symbol(word, low, high, (True, bool(high)), whole=True)


_mu, _nu, _sigma, _tau, _xbar = map(name, ("mu", "nu", "sigma", "tau", "xbar"))
_n, _N, _k, _p, _a, _b = map(name, "nNkpab")
_v, _mu2 = _sigma**2 / _n, name("mu1") - name("Delta")
_ONE_DRAW_IS_THE_MEAN = Tree(
    "max", Tree(">", _n, ONE), Tree("<=", Tree("abs", name("X_i") - _xbar), ZERO)
)
_STANDARD = {"Z": Normal(ZERO, ONE)}
# One draw is the mean plus a residual that is independent of it.
_DRAW = {"X_i": Normal(_xbar, _sigma**2 - _v)}
_SAMPLE = _DRAW | {"xbar": Normal(_mu, _v)}
_FLIP: dict[str, Law] = {"X_i": Binomial(ONE, _k / _n)}
_FLIPS = _FLIP | {"k": Binomial(_n, _p)}
_POSTERIOR = Normal((_v * _nu + _tau**2 * _xbar) / (_v + _tau**2), _v * _tau**2 / (_v + _tau**2))

SETTINGS = {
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
        _SAMPLE | _STANDARD,
        {"mu": _SAMPLE | _STANDARD},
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
        | _STANDARD,
        definitions={"mu2": _mu2},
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
        {"p": _FLIPS},
        {"xbar": _k / _n},
    ),
}
BETA_PRIOR: tuple[Laws, Mapping[str, Laws]] = (
    _FLIPS | {"p": Beta(_a, _a + _b)},
    {"p": _FLIPS} | dict.fromkeys(("k", "xbar"), _FLIP | {"p": Beta(_a + _k, _a + _b + _n)}),
)


STARS = "star", "_opt", "_best"


def setting_named(word: str) -> Setting:
    if word.lower() not in SETTINGS:
        raise InputError(f"{quoted(word)} is not a setting; choose {', '.join(SETTINGS)}")
    return SETTINGS[word.lower()]
