import re

import pytest

from regretlab import InputError
from regretlab.checker import words
from regretlab.course.outline import RESULTS
from regretlab.labs.files import bundled_texts as labs
from regretlab.proofs.files import (
    bundled,
    bundled_texts,
    example_text,
    mistakes_in,
    offered_by,
    read_proof,
)
from regretlab.proofs.standing import Need
from regretlab.proofs.words import still_needed
from tests.engine.proofs.routes import ROUTES
from tests.support import every


def standing(name, stage_id, lines):
    proof = bundled(name)
    return proof.standing([stage.id for stage in proof.stages].index(stage_id), lines)


@pytest.mark.parametrize("name", every(4, bundled_texts()))
def test_each_proof_is_sound(name):
    assert (bundled(name).id, mistakes_in(bundled(name))) == (name, [])


@pytest.mark.parametrize(
    ("name", "stage_id", "lines", "says"),
    [
        ("gap-bound", "bound", ["<= N/T + Delta exp(-N Delta^2/(2 sigma^2))"], "the line above is"),
        ("gap-bound", "bound", ["N/T <= 1", "Delta <= 2 >= 1/T"], "may not mix"),
        (
            "gap-bound",
            "bound",
            ["(T - 2N)/T <= 1", "<= N/T + Delta exp(-N Delta^2/(2 sigma^2))"],
            "σ = 0.",
        ),
        (
            "where-shrinkage-wins",
            "every-alpha",
            ["mu^2 <= v", "< (1-alpha)^2 v + alpha^2 v"],
            "< must be ≤",
        ),
        ("where-shrinkage-wins", "solve", ["mu^2 <= v (1 + alpha)/(1 - alpha)"], "this is true"),
        ("sample-size", "solve", ["n > 2 sigma^2 ln(2/delta)/eps^2"], "mind < and ≤"),
        (
            "where-shrinkage-wins",
            "solve",
            ["mu^2 < 1.000001 v (1 + alpha)/(1 - alpha)"],
            "this is true",
        ),
        ("where-shrinkage-wins", "solve", ["mu < sqrt(v (1 + alpha)/(1 - alpha))"], "this is true"),
        ("sample-size", "solve", ["n >= 1.999999 sigma^2 ln(2/delta)/eps^2"], "this is true"),
        ("shrinkage-on-an-interval", "maximum", ["mu = 0"], "the bound is"),
        ("shrinkage-on-an-interval", "maximum", ["mu = -1"], "outside the range"),
        (
            "shrinkage-on-an-interval",
            "best",
            ["f'(alpha) = -(1 - alpha) + alpha v"],
            "the left side is",
        ),
        ("shrinkage-on-an-interval", "best", ["alpha = 1/(1 + 2v)"], "the best α is 0.5"),
        ("mean-is-minimax", "floor", ["-> 1.000001 v"], "comes no nearer"),
        ("shrinkage-on-the-line", "mean", ["(alpha - 1)^2 > 0"], "α = 1"),
        ("mean-is-minimax", "floor", ["-> inf"], "comes no nearer"),
        ("regret-is-gap-times-pulls", "expect", ["E[B W] = 0"], "vary together"),
        ("bias-and-variance", "split", ["E[(Y - m)^3] = 0"], "not known"),
    ],
)
def test_a_bad_last_line_is_told_why(name, stage_id, lines, says):
    outcome = standing(name, stage_id, lines).lines[-1].outcome
    assert not outcome.accepted
    assert says in words.says(outcome)


@pytest.mark.parametrize(
    ("name", "stage_id", "lines"),
    [
        (
            "etc-regret",
            "regret",
            [
                "B = N + (T-2N) 1{xbar2 > xbar1}",
                "let p = Phi(-Delta sqrt(N/2)/sigma)",
                "= Delta(N + (T-2N)p)/T",
            ],
        ),
        (
            "etc-regret",
            "regret",
            [
                "E[B | xbar2 > xbar1] = T-N",
                "E[B | xbar1 >= xbar2] = N",
                "p = P(B = T-N) = Phi(-Delta sqrt(N/2)/sigma)",
                r"E[B] = N + (T-2N) E[\mathbb{1}_{\{\bar x_2 > \bar x_1\}}]",
                "= Delta (N + (T-2N) Phi(-Delta sqrt(N/2)/sigma))/T",
            ],
        ),
        (
            "worst-gap",
            "uniform",
            ["f(Δ) ≤ f(σ√(2/N)) = σ√(2/(eN))", "≤ N/T + σ√(2/(eN)) since N/T is left alone"],
        ),
        (
            "best-exploration",
            "best",
            ["df/dN = 1/T - C sigma/(2 N^1.5)", "f'' > 0", "N_opt = (C sigma T/2)^(2/3)"],
        ),
        (
            "shrinkage-risk",
            "risk",
            ["bias = E[alpha xbar] - mu = (alpha-1)mu", "Var = alpha^2 v", "= bias^2 + alpha^2 v"],
        ),
        (
            "shrinkage-on-the-line",
            "shrunk",
            [">= (1-α)²μ²", r"\to \infty \text{ as } \mu \to \infty"],
        ),
        (
            "shrinkage-on-an-interval",
            "maximum",
            ["= (1-α)²μ² + α²v", "<= (1-α)² + α²v because mu<=1", "equality at mu=1"],
        ),
        ("shrinkage-on-an-interval", "value", ["= (v²+v)/(1+v)²", "= v/(1+v) < v"]),
        ("worst-gap", "uniform", ["<= N/T + max_Delta f(Delta)", "= N/T + sigma sqrt(2/(e N))"]),
        (
            "shrinkage-on-an-interval",
            "maximum",
            [
                r"\le \sup_{\mu \in [0, 1]} ((1-α)²μ² + α²v)",
                "= (1-α)²μ² + α²v + (1-α)²(1-μ²)",
                "mu = 1",
                "= (1-α)² + α²v",
            ],
        ),
        (
            "shrinkage-on-an-interval",
            "best",
            [
                "min_alpha f(alpha) = v/(1+v)",
                "f' = 2(α-1) + 2αv so it rises",
                "argmin f = 1/(1+v)",
                r"\hat\alpha = n/(n+\sigma^2)",
            ],
        ),
        (
            "where-shrinkage-wins",
            "every-alpha",
            ["(1-α)² < 1-α and α² < α", "< (1-α)v + αv", "= v"],
        ),
        ("posterior-mean", "best", ["f(c) >= s^2 = f(m)", "c = m"]),
    ],
)
def test_lines_as_they_are_written_on_homework(name, stage_id, lines):
    found = standing(name, stage_id, lines)
    assert [words.says(line.outcome) for line in found.lines if not line.outcome.accepted] == []
    assert found.done, still_needed(found)


def test_a_bound_the_wrong_way_leads_nowhere():
    found = standing("gap-bound", "bound", [">= N Delta/T", ">= 0"])
    assert (found.done, words.says(found.lines[0].outcome)) == (
        False,
        "Its ≥ is an aside: this stage needs = or ≤.",
    )


def test_a_loose_bound_is_shown_against_the_goal_and_can_be_left_behind():
    loose = standing("gap-bound", "bound", ["<= N/T + Delta"])
    assert loose.need is Need.A_TIGHTER_BOUND
    assert words.curve_labels(loose.against) == ("goal", "yours")
    assert standing("gap-bound", "bound", ["<= N/T + Delta", *ROUTES["gap-bound"]["bound"]]).done


@pytest.mark.parametrize("lines", [["mu^2 <= v"], ["mu^2 <= v", "< v"], ["0 < v"]])
def test_the_hypothesis_is_not_a_proof(lines):
    assert not standing("where-shrinkage-wins", "every-alpha", lines).done


def test_a_supremum_needs_its_witness():
    found = standing("minimax-coin", "ceiling", ROUTES["minimax-coin"]["ceiling"][:-1])
    assert found.need is Need.A_WITNESS


def test_every_lab_offers_a_proof_and_every_proof_follows_a_lab():
    assert all(offered_by(result.lab) for result in RESULTS)
    assert {proof.id for lab in labs() for proof in offered_by(lab)} == set(bundled_texts())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"= v + c^2"]', '"= v + c"]', "stage 1 (risk): solution 2: At "),
        ('["c", "v", "sigma", "n"]', '["c"]', "stage 1 (risk): solution: it does not finish"),
        ('goal = "0"', 'goal = "1"', "stage 3 (best): goal: f is not least there"),
        (
            'unknown = "c"\ngoal',
            'unknown = "q"\ngoal',
            "stage 2 (within): unknown: q is not one of",
        ),
        ('c = "real"', 'c = "positive"', "symbols.c: 'positive' is not a range"),
        ('c = "real"', 'c = "(1, 0)"', "no values meet"),
        ('v = "sigma^2/n"', 'v = "w"', "let.v: there is no w here"),
        ('answer = "v + c"', 'answer = "v + q"', "slips 1: it cannot use 'q'"),
        ('"= E[(xbar - mu)^2] + 2 c E[xbar - mu] + c^2", ', "", "solution 1 (linearity; the mean"),
        ('goal = "v + c^2"', "", "it needs the field `goal`"),
        ('setting = "mean"', 'setting = "means"', "setting: 'means' is not a setting"),
        ('id = "within"', 'id = "risk"', "an earlier stage has the same id"),
        (", answer = true", "", "just one needs answer = true"),
        ("E[(xbar + c - mu)^2]", "E[exp(xbar)]", "stage 1 (risk): "),
    ],
)
def test_an_authors_mistake_is_named(old, new, cause):
    assert old in (text := example_text("own"))
    assert mistakes_in(read_proof(text)) == []
    assert cause in mistakes_in(read_proof(text.replace(old, new)))[0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version = 2", "version = 3", "newer regretlab"),
        ("may_use", "mayuse", "stage 1 (risk): it cannot have"),
    ],
)
def test_a_malformed_file_is_refused(old, new, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        read_proof(example_text("own").replace(old, new))


POOLING = """
id = "pool"
title = "Pooling"
minutes = 3
symbols = { m = "real", s = "(0, inf)", t = "(0, inf)", w = "(0, 1)" }
random.A = { mean = "m", variance = "s^2"%s }
random.B = { mean = "m", variance = "t^2"%s }
[[stage]]
id = "variance"
kind = "chain"
text = "Find it."
start = "Var[w A + (1 - w) B]"
goal = "w^2 s^2 + (1 - w)^2 t^2"
may_use = ["w", "s", "t"]
solution = ["= w^2 Var[A] + (1 - w)^2 Var[B]", "= w^2 s^2 + (1 - w)^2 t^2"]
"""


def test_two_variables_combine_only_if_one_is_independent():
    said = ", independent = true"
    for flags in ((said, said), (said, ""), ("", said)):
        assert mistakes_in(read_proof(POOLING % flags)) == []
    assert "vary together" in mistakes_in(read_proof(POOLING % ("", "")))[0]


@pytest.mark.parametrize("spelling", ["eps", "ε", "\\\\epsilon"])
def test_an_author_may_spell_a_symbol_as_a_student_may(spelling):
    text = bundled_texts()["tail-bound"].replace('"n", "epsilon"', f'"n", "{spelling}"')
    assert spelling in text
    assert mistakes_in(read_proof(text)) == []
