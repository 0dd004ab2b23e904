import random

import numpy as np
import pytest
from scipy import integrate, stats

from regretlab.checker import words
from regretlab.checker.closed_form import closed_form
from regretlab.checker.derivation import derive
from regretlab.checker.settings import SETTINGS
from regretlab.checker.space import as_points
from regretlab.notation.intervals import Evaluation
from regretlab.notation.reader import read
from regretlab.notation.tree import Tree, number
from regretlab.notation.writer import spelled_out
from regretlab.proofs.extension import Extension
from tests.derivations import TIGHT
from tests.support import sampled


def last(setting, *lines):
    return derive(SETTINGS[setting], "\n".join(lines))[-1].outcome


def value(setting, text, point):
    tree = closed_form(read(text, setting.vocabulary), setting)
    with np.errstate(all="ignore"):
        return Evaluation(as_points(point), 60)(tree)[0, 0]


@pytest.mark.parametrize(("setting", "first", "sign", "second"), TIGHT)
def test_a_true_line_holds_and_fails_when_off_by_a_millionth(setting, first, sign, second):
    assert last(setting, first, f"{sign} {second}").finding.verdict == "holds"
    factor = "1.000001" if sign == ">=" else "0.999999"
    found = last(setting, first, f"{sign} {factor}*({second})").finding
    assert found.verdict == "fails"
    above, this = (
        value(SETTINGS[setting], side, found.point) for side in (first, f"{factor}*({second})")
    )
    assert {"=": above != this, "<=": above > this, ">=": above < this}[sign]


def mutated(tree, chance):
    """With one part doubled, halved, negated, squared or off by a millionth."""
    victim, how = chance.choice(list(tree.walk())), chance.randrange(6)
    factors = [number(text) for text in ("2", "0.5", "1.000001", "0.999999")]
    changes = [*(Tree("*", one, victim) for one in factors), -victim, Tree("^", victim, number(2))]
    return tree.rebuilt(lambda part: changes[how] if part == victim else part)


@pytest.mark.parametrize("seed", sampled(range(8), 0))
def test_no_false_mutant_is_accepted(seed):
    """What is accepted is tried again by brute force, at points that the checker never sees."""
    chance, rng, refused = random.Random(seed), np.random.default_rng(seed), 0
    for name, first, sign, second in TIGHT:
        setting = SETTINGS[name]
        text = spelled_out(mutated(read(second, setting.vocabulary), chance), marked=True)
        if last(name, first, f"{sign} {text}").finding.verdict != "holds":
            refused += 1
            continue
        sides = [closed_form(read(side, setting.vocabulary), setting) for side in (first, text)]
        space = setting.space(*sides)
        with np.errstate(all="ignore"):
            above, this = map(Evaluation(space.at(rng.normal(0, 2, (len(space), 50_000)))), sides)
        assert sign == ">=" or not (above[0] > this[1]).any(), text
        assert sign == "<=" or not (above[1] < this[0]).any(), text
    assert refused > len(TIGHT) / 2


@pytest.mark.parametrize(
    ("setting", "lines", "verdict", "says"),
    [
        ("any", ["pi", "= 3.14159265358979323846"], "fails", "rounded"),
        ("any", ["sqrt(2) x", "≈ 1.414x"], "holds", ""),
        ("any", ["(a - 1)^2", "> 0"], "fails", "At a = 1"),
        ("any", ["exp(a)", "> 0"], "holds", ""),
        ("any", ["Phi(a)", "< 1"], "holds", ""),
        ("any", ["Phi(-x - 50)", "<= Phi(-x - 51)"], "fails", "e−"),
        ("any", ["1 + Phi(-x - 10)", "= 1"], "fails", "less"),
        ("any", ["a/(a - 0.37)^2", "= a (a - 0.37)^-2"], "undefined", "a = 0.37"),
        ("any", ["sqrt((a - 7.3)^2 - 0.0001)", ">= 0"], "undefined", "a = 7.3"),
        ("any", ["ln(1 - Phi(x))", "<= 0"], "holds", ""),
        ("any", ["exp(exp(exp(9 + x)))", "<= exp(exp(exp(8 + x)))"], "unchecked", "too large"),
        ("any", ["d/dx (x^t ln x)", "= x^(t - 1)(t ln x + 1)"], "holds", ""),
        ("any", ["let g(u) = Phi(u)", "g''(a)", "= -a exp(-a^2/2)/sqrt(2pi)"], "holds", ""),
        ("any", ["sqrt(2)^2 - 2", "= 0"], "holds", ""),
        ("mean", ["P(|Z|^0 > 0)", "= 1"], "unchecked", "linear"),
        ("mean", ["R(u) = E[(u - mu)^2]", "R(xbar)", "= sigma^2/n"], "holds", ""),
        ("mean", ["R(u) = E[(u - mu)^2]", "R(xbar)", "= (xbar - mu)^2"], "fails", ""),
        ("mean", ["let q(u) = P(u > mu)", "q(xbar)", "= 1/2"], "holds", ""),
        ("any", ["= a"], "unchecked", "no line above"),
        ("any", ["a +", "= a"], "unchecked", "no line above"),
        ("any", ["let a(x) = 2"], "unread", "already has a meaning"),
        ("any", ["let w = w + 1"], "unread", "no w here"),
        ("mean", ["Var[xbar]", "let v = σ²/n", "= v"], "holds", ""),
        ("mean", ["(xbar - mu) sqrt(n)/sigma", "= Z"], "fails", "same distribution"),
        ("mean", ["Z = (xbar - mu) sqrt(n)/sigma", "xbar", "= mu + sigma Z/sqrt(n)"], "holds", ""),
        ("mean", ["Z = xbar - mu"], "fails", "variance"),
        ("mean", ["xbar^2 ~ N(0, 1)"], "unchecked", "normal"),
        ("mean", ["P(Z^3 > 1)", "= 0.3"], "unchecked", "linear"),
        ("mean", ["E[1/xbar]", "= 1/mu"], "unchecked", "polynomials"),
        ("mean", ["sum (X_i - xbar)^4", ">= 0"], "unchecked", "quadratic in"),
        ("etc", ["D = xbar1 - xbar2", "D ~ N(Delta, sigma^2/N)"], "fails", "variance is 2"),
        ("mean", ["Var[1{Z > mu}]", "= Phi(mu) Phi(-mu)"], "holds", ""),
        ("mean", ["E[Z^2 1{Z > 0}]", "= 0"], "unchecked", "polynomials"),
        ("mean", ["E[1{Z > 0} 1{Z > 1}]", "= 0"], "unchecked", "polynomials"),
        ("coins", ["sup_p Var[xbar]", "= 1/(4n)"], "holds", ""),
        ("coins", ["sup_p (p^2 (1 - p))", "= 1/8"], "fails", "0.148"),
        ("coins", ["sup_{p in [0, 0.1]} p", "= 0.1"], "holds", ""),
        ("coins", ["P(k > 2)", "= 1 - (1 - p)^n"], "unchecked", "single flips"),
        ("coins", ["p ln p", "<= 0"], "undefined", "p = 0"),
        ("coins", ["p^k (1 - p)^(n - k)", "<= 1"], "holds", ""),
        ("coins", ["(-1)^(2n + 1)", "= -1"], "holds", ""),
    ],
)
def test_verdicts(setting, lines, verdict, says):
    outcome = last(setting, *lines)
    assert outcome.verdict == verdict
    assert says in words.says(outcome)


def test_a_counterexample_is_small():
    outcome = last("mean", "E[(alpha xbar - mu)^2]", "<= Var[xbar]")
    assert (
        words.says(outcome)
        == "At μ = 2, σ = 1, n = 1, α = 0.5 the line above is 1.25, and this is 1."
    )
    curves = outcome.sides.curves()
    here = curves.x == curves.point[curves.across]
    assert (curves.first[here], curves.second[here]) == pytest.approx(([1.25], [1]))


def test_moments_against_sums_and_quadrature():
    point, heads = {"n": 7.0, "p": 0.3, "a": 1.5, "b": 2.5, "k": 2.0}, np.arange(8)
    summed = stats.binom.pmf(heads, 7, 0.3) @ (heads - 1.5) ** 5
    assert float(value(SETTINGS["coins"], "E[(k - a)^5]", point)) == pytest.approx(summed)

    def weighted(power):
        return integrate.quad(
            lambda p: p**power * stats.binom.pmf(2, 7, p) * stats.beta.pdf(p, 1.5, 2.5), 0, 1
        )[0]

    with_prior = Extension(beta_prior=True).extending(SETTINGS["coins"])
    assert float(value(with_prior, "E[p^3 | k]", point)) == pytest.approx(weighted(3) / weighted(0))
    point = {"nu": 0.4, "tau": 1.3, "sigma": 2.0, "n": 3.0, "c": 0.7}
    spread = np.hypot(1.3 * (0.7 - 1), 0.7 * 2 / 3**0.5)
    inside = np.diff(stats.norm.cdf([-1, 1], 0.4 * (0.7 - 1), spread))[0]
    assert float(value(SETTINGS["bayes"], "P(|c xbar - mu| < 1)", point)) == pytest.approx(inside)


@pytest.mark.parametrize("seed", sampled(range(10), 0))
def test_any_well_formed_line_gets_a_verdict(seed):
    chance = random.Random(seed)
    forms = [
        "({}+{})",
        "({}-{})",
        "({}*{})",
        "({}/{})",
        "({})^({})",
        "min({},{})",
        "P({}>{})",
        "E[{}|{}]",
    ]
    forms += [
        f"{word}({{}})"
        for word in ("E", "Var", "exp", "ln", "sqrt", "abs", "Phi", "floor", "d/dn ")
    ]

    def grown(names, depth):
        if not depth or chance.random() < 0.2:
            return chance.choice([*names, "0", "2", "1e300", "inf"])
        return chance.choice(forms).format(grown(names, depth - 1), grown(names, depth - 1))

    for _ in range(40):
        setting = SETTINGS[chance.choice(list(SETTINGS))]
        one, other = (grown(setting.symbols, 3) for _ in range(2))
        outcome = derive(setting, f"{one}\n{chance.choice(['=', '<=', '>'])} {other}")[-1].outcome
        assert outcome.finding.verdict == "holds" or words.says(outcome)
        assert not outcome.sides or outcome.sides.curves() is None or outcome.sides.curves().across
