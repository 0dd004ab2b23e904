"""Random expressions in several spellings, against an evaluation that shares no code with ours."""

import contextlib
import random
import re
from dataclasses import dataclass
from itertools import pairwise, permutations
from statistics import NormalDist

import mpmath
import numpy as np
import pytest
from scipy import integrate, optimize, stats

from regretlab import InputError
from regretlab.checker.clauses import clauses
from regretlab.checker.closed_form import closed_form
from regretlab.checker.derivation import derive
from regretlab.checker.findings import Unchecked
from regretlab.checker.names import SCATTER
from regretlab.checker.settings import SETTINGS
from regretlab.checker.space import as_points
from regretlab.checker.statements import reading, statement
from regretlab.errors import Ambiguous
from regretlab.notation.intervals import Evaluation
from tests.support import sampled

MEAN = SETTINGS["mean"]
POSITIVE = ["sigma", "n", "alpha", "2", "3"]
NODES, WEIGHTS = np.polynomial.hermite_e.hermegauss(12)
POINT = {"mu": -0.7, "sigma": 1.3, "n": 3.0, "alpha": 0.4, "xbar": 0.9, SCATTER: 2.0}
PRECISE_POINT = {word: mpmath.mpf(x) for word, x in POINT.items()}
SUM, PRODUCT, POWER, ATOM = range(4)


def mean_of(function, at, *kinks):
    """Of a function of x̄, by quadrature between its kinks."""
    law = NormalDist(at["mu"], at["sigma"] / at["n"] ** 0.5)
    ends = pairwise(sorted([-30, *map(float, kinks), 30]))
    return sum(integrate.quad(lambda x: function(x) * law.pdf(x), *pair)[0] for pair in ends)


def greatest(function, low, high):
    dip = optimize.minimize_scalar(
        lambda x: -function(x), bounds=(low, high), options={"xatol": 1e-10}
    )
    return max(-dip.fun, function(low), function(high))


def draws(at):
    return [at["xbar"] + offset for offset in np.linspace(-1, 1, int(at["n"]))]


# Each has its plain spelling, its LaTeX, and its value, in terms of two positive numbers A and B.
FORMS = {
    "risk": (
        "R(A muhat_SM, B)",
        r"R(A \hat\mu_{\rm SM}(S), B)",
        lambda a, b, at: mean_of(lambda x: (a * x - b) ** 2, at | {"mu": b}),
    ),
    "maximum risk": (
        "R'(muhat_alpha + A)",
        r"\mathcal{R}'(\hat{\mu}_\alpha + A)",
        lambda a, b, at: max(
            mean_of(lambda x, mu=mu: (at["alpha"] * x + a - mu) ** 2, at | {"mu": mu})
            for mu in (0, 0.5, 1)
        ),
    ),
    "exponential": (
        "E[xbar exp(xbar/A - B)]",
        r"\mathbb{E}[\bar X e^{\frac{\bar X}{A} - B}]",
        lambda a, b, at: mean_of(lambda x: x * np.exp(x / a - b), at),
    ),
    "size": (
        "E[abs(A xbar + B)]",
        r"\mathbb{E}\left[\lvert A \bar X + B \rvert\right]",
        lambda a, b, at: mean_of(lambda x: abs(a * x + b), at, -b / a),
    ),
    "chance of a square": (
        "P(A xbar^2 > B)",
        r"\Pr\{A \hat\mu_{SM}^2 > B\}",
        lambda a, b, at: mean_of(lambda x: a * x**2 > b, at, (b / a) ** 0.5, -((b / a) ** 0.5)),
    ),
    "two events": (
        "P(exp(xbar) > A or Z > B)",
        r"\mathbb{P}(\{e^{\bar X} > A\} \cup \{Z > B\})",
        lambda a, b, at: 1 - mean_of(lambda x: np.exp(x) < a, at, np.log(a)) * stats.norm.cdf(b),
    ),
    "squares": (
        "(sum (A X_i - B)^2)",
        r"\underbrace{\sum_{j=1}^n (A X_j - B)^2}_{\text{scatter}}",
        lambda a, b, at: sum((a * x - b) ** 2 for x in draws(at)),
    ),
    "pairs": (
        "(sum_{i != j} (X_i + A)(X_j + B))",
        r"\left(\sum_{i \neq j} (X_i + A)(X_j + B)\right)",
        lambda a, b, at: sum((x + a) * (y + b) for x, y in permutations(draws(at), 2)),
    ),
    "interior peak": (
        "(sup_{x > 0} [A ln(x) - B x^2])",
        r"\left(\max_{x > 0} \{A \log x - B x^2\}\right)",
        lambda a, b, at: greatest(lambda x: a * np.log(x) - b * x**2, 1e-3, 9),
    ),
    "limit": (
        "(lim_{tau -> inf} [(A tau + 1)/(B tau + 2)])",
        r"\left(\lim_{\tau \to \infty} \frac{A \tau + 1}{B \tau + 2}\right)",
        lambda a, b, at: (a * 1e15 + 1) / (b * 1e15 + 2),
    ),
}


def grown(chance, depth, *, positive=False, random_=False):
    """A tree of tuples that is defined everywhere, and is a polynomial in x̄ if `random_`."""
    if not depth:
        return chance.choice(POSITIVE + ([] if positive else ["mu"]) + ["xbar"] * 4 * random_)

    def part(**kind):
        return grown(chance, chance.randrange(depth), **{"positive": positive} | kind)

    ops = ["+", "*", "*", "/"] + ([] if random_ else ["^", "root"])
    op = chance.choice(
        ops + ([] if positive else ["-"] if random_ else ["-", "d", "E", "Var", "sum"])
    )
    if not (positive or random_) and chance.random() < 0.4:
        return chance.choice(list(FORMS)), *(chance.choice(POSITIVE) for _ in "ab")
    if op in ("E", "Var"):
        return op, grown(chance, min(depth, 2), random_=True)
    if op == "sum":
        return op, ("*", part(), "X_i")
    if op in ("^", "root"):
        return op, part(positive=positive or op == "root"), chance.randrange(2, 6)
    if op == "d":
        return op, grown(chance, depth - 1, positive=True)
    return op, part(random_=random_), part(positive=True) if op == "/" else part(random_=random_)


def value(tree, at):
    if isinstance(tree, str):
        return at[tree] if tree in at else mpmath.mpf(tree)
    op, x, *rest = tree
    if op in FORMS:
        floats = {word: float(number) for word, number in at.items()}
        return mpmath.mpf(FORMS[op][2](float(value(x, at)), float(value(rest[0], at)), floats))
    if op in ("E", "Var"):
        spread = at["sigma"] / mpmath.sqrt(at["n"])
        heights = [value(x, at | {"xbar": at["mu"] + spread * node}) for node in NODES]
        mean = mpmath.fdot(WEIGHTS, heights) / WEIGHTS.sum()
        deviations = [(height - mean) ** 2 for height in heights]
        return mean if op == "E" else mpmath.fdot(WEIGHTS, deviations) / WEIGHTS.sum()
    if op == "sum":
        return sum(value(x, at | {"X_i": draw}) for draw in draws(at))
    if op == "d":
        return mpmath.diff(lambda sigma: value(x, at | {"sigma": sigma}), at["sigma"])
    if op in ("^", "root"):
        return value(x, at) ** rest[0] if op == "^" else mpmath.root(value(x, at), rest[0])
    left, right = value(x, at), value(rest[0], at)
    return (
        {"+": left + right, "-": left - right, "*": left * right}.get(op)
        if op != "/"
        else left / right
    )


@dataclass
class Style:
    latex: bool
    times: str

    def of(self, tree, least=SUM):
        text, rank = self._bare(tree)
        if rank >= least:
            return text
        return rf"\left({text}\right)" if self.latex else f"({text})"

    def _bare(self, tree):
        if isinstance(tree, str):
            is_greek = self.latex and tree in ("sigma", "alpha", "mu")
            return (
                rf"\{tree}" if is_greek else r"\bar{X}" if self.latex and tree == "xbar" else tree
            ), ATOM
        op, x, *rest = tree
        if op in FORMS:
            given = {"A": self.of(x), "B": self.of(rest[0])}
            return re.sub(r"\b[AB]\b", lambda m: given[m[0]], FORMS[op][self.latex]), ATOM
        match op, self.latex:
            case "+" | "-", _:
                return f"{self.of(x)} {op} {self.of(rest[0], PRODUCT if op == '-' else SUM)}", SUM
            case "*", _:
                right = self.of(rest[0], POWER)
                if right[0].isdigit() or self.times != " ":
                    return f"{self.of(x, PRODUCT)} {self.times.strip() or '*'} {right}", PRODUCT
                return f"{self.of(x, POWER if x[0] == '/' else PRODUCT)} {right}", PRODUCT
            case "/", True:
                return rf"\frac{{{self.of(x)}}}{{{self.of(rest[0])}}}", POWER
            case "/", False:
                return f"{self.of(x, PRODUCT)}/{self.of(rest[0], POWER)}", PRODUCT
            case "^", _:
                return self.of(x, ATOM) + (
                    f"^{{{rest[0]}}}" if self.latex else f"^{rest[0]}"
                ), POWER
            case "root", True:
                return rf"\sqrt[{rest[0]}]{{{self.of(x)}}}", POWER
            case "root", False:
                return f"{self.of(x, ATOM)}^(1/{rest[0]})", POWER
            case "Var", _:
                return (r"\operatorname{Var}" if self.latex else "Var") + f"[{self.of(x)}]", ATOM
        plain = {"d": "d/dsigma", "sum": "sum", "E": "E"}
        latex = {"d": r"\frac{d}{d\sigma}", "sum": r"\sum_{i=1}^{n}", "E": r"\mathbb{E}"}
        # A binder takes the whole product after it, with no brackets.
        inner = self.of(x, PRODUCT)
        inner = f"[{self.of(x)}]" if op == "E" and inner.startswith(("(", r"\left")) else inner
        return f"{(latex if self.latex else plain)[op]} {inner}", SUM


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("latex", [False, True])
def test_each_form_has_the_value_that_a_second_route_gives(form, latex):
    tree = form, "sigma", "2"
    with np.errstate(all="ignore"):
        ours = Evaluation(as_points(POINT))(closed(Style(latex, " ").of(tree)))[0, 0]
    assert ours == pytest.approx(float(value(tree, PRECISE_POINT)), 1e-7)


def closed(text):
    (clause,), _ = clauses(text)
    return closed_form(statement(clause, MEAN).whole, MEAN)


STYLES = Style(False, "*"), Style(False, " "), Style(True, " "), Style(True, r"\cdot")


@pytest.mark.parametrize("seed", sampled(range(20), 0))
def test_the_verdict_on_any_spelling_is_that_of_the_tree(seed):
    chance, decided = random.Random(seed), 0
    for _ in range(25):
        tree = grown(chance, 3)
        for other in (tree, (chance.choice("+*"), tree, grown(chance, 1))):
            first, second = chance.sample(STYLES, 2)
            text = f"{first.of(tree)} = {second.of(other)}"
            verdict = derive(MEAN, text)[0].outcome.verdict
            left, right = (float(value(side, PRECISE_POINT)) for side in (tree, other))
            differ = left != pytest.approx(right, abs=1e-9)
            if differ or other is tree:
                assert verdict in ("fails" if differ else "holds", "unread", "unchecked"), text
            decided += verdict in ("holds", "fails")
    assert decided >= 40


@pytest.mark.parametrize("seed", sampled(range(10), 0))
def test_every_spelling_has_the_value_of_the_tree(seed):
    chance, compared = random.Random(seed), 0
    for _ in range(30):
        tree = grown(chance, 3)
        for style in STYLES:
            with contextlib.suppress(Ambiguous, Unchecked), np.errstate(all="ignore"):
                ours = Evaluation(as_points(POINT))(closed(text := style.of(tree)))[0, 0]
                assert ours == pytest.approx(float(value(tree, PRECISE_POINT)), 1e-7, 1e-9), text
                compared += 1
    assert compared >= 100


ACCEPTED = [
    ("any", "x + 25/x >= 10"),
    ("any", r"\sqrt[4]{x} \le \frac{1 + x}{2} + a^2"),
    ("any", "d/dx 1/x = -1/x^2"),
    ("any", "so x > 1 <=> ln(x) > 0"),
    ("any", "let g(u) = u^2 + t"),
    ("any", "|a| < 3 => a in (-3, 3)"),
    ("mean", r"\mathbb{E}_\mu[(\alpha\bar X - \mu)^2] = \mathrm{Var}(\bar{X})"),
    ("mean", r"\frac1n\sum_{i=1}^n X_i \sim \mathcal{N}(\mu, \sigma^2/n)"),
    ("mean", "sup_mu E[(xbar - mu)^2] = sigma^2/n"),
    ("mean", "sigma^2/n -> 0 as n -> inf"),
    ("mean", "Bias[xbar] = P(|Z| > 2) 1{Z > 3}"),
    ("mean", "MSE = Var[X_1 + ... + X_n]"),
    ("etc", "x̄₁ − x̄₂ ~ N(Δ, 2σ²/N)"),
    ("etc", r"\hat\Delta = \bar X_1 - \bar X_2"),
    ("coins", r"\sup_{p \in [0, 1]} p(1-p) = 1/4"),
    ("coins", "with equality at p = 1/2"),
    ("mean", r"R(\hat\mu_\alpha(S), \mu) \ge \mathcal{R}'(\hat\mu_{\rm SM})"),
    ("mean", r"\sum_{i \ne j} Cov(X_i, X_j) = E[X_1] + \dots + E[X_n]"),
    ("mean", r"Var(\bar X) \overset{\text{ind.}}{=} \underbrace{1/n}_{0} \quad \text{(by part 2)}"),
    ("mean", r"P(Z > t) \le 1 \text{ for all } t > 0"),
    ("mean", r"take \mu = 0, E[X_i] = 0"),
    ("etc", r"E[R_T] \le C N^*/T = O(T^{-1/3})"),
    ("bayes", r"\lim_{\tau \to \infty} E[\theta \mid S] = \bar X"),
    ("coins", r"\theta | S \sim Beta(a + k, b)"),
]
COMMANDS = "hat bar tilde dot vec mathcal mathbb sqrt pm ne top theta sum"
INSERTED = [*"abdeinprstxEINSXZ123789αθΔ'\u0302\u0303\u0304\u0307"]
INSERTED += [rf"\{word} " for word in COMMANDS.split()]
# Each of these is a documented second spelling of what stood there.
SAME = re.compile(r"\\mathbb +([EP1]|\\mathrm)|\\mathcal +[NO]|Pr|[dt]frac")


def understood(line, setting):
    return reading(line, SETTINGS[setting]), clauses(line)[1]


@pytest.mark.parametrize("seed", sampled(range(20), 0))
def test_whatever_is_inserted_changes_the_reading_or_is_refused(seed):
    chance = random.Random(seed)
    for setting, line in ACCEPTED:
        before = understood(line, setting)
        for _ in range(40):
            place, inserted = chance.randrange(len(line) + 1), chance.choice(INSERTED)
            changed = line[:place] + inserted + line[place:]
            try:
                after = understood(changed, setting)
            except InputError:
                continue
            assert after != before or len(SAME.findall(changed)) > len(SAME.findall(line)), changed


@pytest.mark.parametrize(
    "nothing",
    [" ", r"\,", r"\;", "&", "$", r"\quad ", r"\displaystyle ", r"\label{a}", r"\tag{3}", "\u200b"],
)
def test_what_means_nothing_changes_no_reading(nothing):
    spaced = f"{nothing}x^2 {nothing}+ 1 {nothing}>= 2x {nothing}"
    assert reading(spaced, SETTINGS["any"]) == "x² + 1 ≥ 2x"
