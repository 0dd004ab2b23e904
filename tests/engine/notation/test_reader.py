import contextlib
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regretlab import InputError, parse_number
from regretlab.checker.settings import SETTINGS
from regretlab.checker.statements import reading
from regretlab.limits import RealRange
from regretlab.notation.formula import Formula
from regretlab.notation.printing import figure, fixed
from regretlab.notation.reader import read, written
from regretlab.notation.tree import Tree, name, number
from regretlab.notation.writer import in_latex

SYMBOLS = ["N", "T", "Delta", "sigma", "alpha", "mu", "epsilon", "x"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("4⁻½", 0.5),
        ("3¹⁄₂", 3.5),
        ("phi(0)", 0.5),
        ("Phi(0)", 0.5),
        (r"\Phi(0)", 0.5),
        ("n = 738", 738),
        ("n ≥ 738", 738),
        (r"$N^* = 57$", 57),
        ("≈0.25", 0.25),
        ("2.5x10^-3", 0.0025),
        ("2.5 × 10⁻³", 0.0025),
        ("ln 2", math.log(2)),
        ("|−3|", 3),
        ("2 • 3", 6),
        (r"\frac{1}{4}", 0.25),
        (r"\frac14", 0.25),
        (r"\sqrt[3]{8}", 2),
        ("√(2e)", math.sqrt(2 * math.e)),
        ("\ufeff1\u200b2\u202c", 12),
        ("ln\u2061(2)\u2062π", math.log(2) * math.pi),
    ],
)
def test_numbers_as_a_reader_takes_them(text, value):
    assert parse_number(text) == pytest.approx(value, rel=1e-15)


@pytest.mark.parametrize(
    ("typed", "read_as"),
    [
        ("2N Delta/T", "2NΔ/T"),
        ("NDelta/T", "NΔ/T"),
        ("n∆/t", "NΔ/T"),
        ("2alphamu^2", "2αμ²"),
        ("eps + varepsilon + ϵ", "ε + ε + ε"),
        ("0,25/N", "0.25/N"),
        ("max(0,25)", "max(0, 25)"),
        ("2|x| + ||x| - 1|", "2|x| + abs(|x| − 1)"),
        (r"$\frac{\sigma^2}{N}\left(\sqrt{x} + x^{2}\right)$", "(σ²/N)(√x + x²)"),
        ("𝜎²", "σ²"),
        ("2ᴺ", "2^N"),
        ("2*3", "2 × 3"),
    ],
)
def test_formulas_are_echoed_as_read(typed, read_as):
    assert str(Formula(typed, SYMBOLS)) == read_as


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("0·5", "write 0.5 or 0×5"),
        ("2·5", "write 2.5 or 2×5"),
        ("φ(1)", "density"),
        (r"\varphi(1)", "density"),
        ("N/2σ²", r"N/\(2σ²\) or \(N/2\)σ²"),
        ("ln 2N", r"ln\(2N\) or ln\(2\)N"),
        ("x¹⁄₂", "a power or a factor"),
        ("σ2", r"× or \^"),
    ],
)
def test_what_has_two_readings_is_refused_with_both(typed, offers):
    with pytest.raises(InputError, match=offers):
        Formula(typed, SYMBOLS)


@pytest.mark.parametrize(
    ("setting", "typed", "read_as"),
    [
        ("etc", r"\mathbb{P}(\bar{X}_2 > \overline{x}_{1})", "P(x̄₂ > x̄₁)"),
        ("etc", "p(xbar_1 < x2bar)", "P(x̄₁ < x̄₂)"),
        ("coins", "p(1-p) + E[X_i]e", "p(1 − p) + E[Xᵢ]e"),
        ("bayes", r"\mathbb E[|\mu|^2 \mid \bar x]", "E[|μ|² | x̄]"),
        ("mean", r"\operatorname{Var}\left[\frac1n\sum_{i=1}^n X_i\right]", "Var[(1/n)(Σ Xᵢ)]"),
        ("mean", "so alpha ∈ (0, 1]  # why", "0 < α ≤ 1"),
    ],
)
def test_lines_in_a_setting(setting, typed, read_as):
    assert reading(typed, SETTINGS[setting]) == read_as


def trees(names, functions):
    numerals = st.sampled_from(["0", "1", "2", "10", "0.5", "1.25e-7", "3e20"]).map(number)
    leaves = numerals | st.sampled_from([*names, "e", "pi"]).map(name)

    def larger(smaller):
        unary = st.builds(Tree, st.sampled_from(["neg", *functions]), smaller)
        return unary | st.builds(Tree, st.sampled_from([*"+-**//^", "min"]), smaller, smaller)

    return st.recursive(leaves, larger, max_leaves=10)


@pytest.mark.parametrize("setting", ["mean", "coins"])
@settings(max_examples=60)
@given(data=st.data())
def test_whatever_is_printed_reads_back_the_same(setting, data):
    vocabulary = SETTINGS[setting].vocabulary
    functions = ["sqrt", "exp", "ln", "abs", "Phi", "E", "Var", "sum"]
    tree = data.draw(trees(SETTINGS[setting].symbols, functions))
    assert read(written(tree, vocabulary), vocabulary) == tree


@given(trees(["x", "sigma"], ["sqrt", "exp", "abs"]))
def test_its_latex_reads_back_with_the_same_value(tree):
    vocabulary = Formula("x", ["x", "sigma"])._vocabulary
    texts = written(tree, vocabulary), written(read(in_latex(tree), vocabulary), vocabulary)
    one, other = (float(Formula(t, ["x", "sigma"])({"x": 0.3, "sigma": 1.7})) for t in texts)
    assert other == pytest.approx(one, nan_ok=True)


@given(st.floats(-1e15, 1e15) | st.integers(999, 10**6).map(float))
def test_printed_figures_read_back(value):
    assert parse_number(figure(value)) == pytest.approx(value, rel=1e-3)
    assert parse_number(fixed(value, 0)) == pytest.approx(value, abs=0.5)
    assert parse_number(fixed(value)) == pytest.approx(value, abs=0.0051)


def test_a_ranges_ends_can_be_typed_back():
    allowed = RealRange("x", 0.001, 1000)
    assert [allowed.parse(end) for end in allowed.span.split(" to ")] == [0.001, 1000]


PIECES = [
    *"x2.,e_^²½⁻√|(){}[]<=+-*/%'$#~·\\ ",
    "\\frac",
    "\\bar",
    "ln",
    "E",
    "sum",
    "if",
    "let ",
    "d/d",
]


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from([*PIECES, "mu", "Z", "N"]), max_size=14).map("".join)
    | st.text(max_size=20)
)
def test_any_text_is_read_or_refused(text):
    with contextlib.suppress(InputError):
        assert isinstance(reading(text, SETTINGS["mean"]), str)
    with contextlib.suppress(InputError):
        assert str(Formula(text, SYMBOLS))


@pytest.mark.parametrize("unit", ["(", "-", "|", "√", "x^", "x ", "ln ", "1<(", "\\frac{"])
def test_the_deepest_nesting_that_fits_is_read_or_refused(unit):
    count = 390 // (len(unit) + unit.endswith(("(", "{", "|")))
    closing = {"(": ")", "{": "}", "|": "|"}.get(unit[-1], "")
    with contextlib.suppress(InputError):
        assert reading(unit * count + "x" + closing * count, SETTINGS["any"])
