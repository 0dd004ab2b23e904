"""What stands beside a tick or a cross."""

import pytest

from regretlab.checker.reasons.facts import Why
from regretlab.checker.reasons.words import reason
from regretlab.labs.files import bundled_texts as lab_texts
from regretlab.proofs.files import bundled, bundled_texts, read_proof, scratchpad, sound_proof
from regretlab.proofs.legend import legend
from regretlab.proofs.sealing import seal_proof, sealed_proof
from regretlab.proofs.stages.base import Posed
from regretlab.proofs.words import line_says


def last_line(place, *lines):
    name, _, stage = place.partition("/")
    proof = bundled(name) if stage else scratchpad(name)
    return proof.standing(proof.index_of(stage or "scratch"), lines).lines[-1]


@pytest.mark.parametrize(
    ("place", "line", "expected"),
    [
        ("any", "(a + b)^2 = a^2 + 2ab + b^2", "algebra"),
        ("any", "a^2 + x >= x", "dropping a term"),
        ("any", "d/dx x^3 = 3x^2", "differentiating"),
        ("any", "x^a x^b = x^(a + b)", "adding powers of x"),
        ("any", "1/x -> 0 as x -> inf", "a limit"),
        ("mean", "E[(xbar - mu)^2] = E[xbar^2 - 2 mu xbar + mu^2]", "algebra"),
        ("mean", "E[(xbar - 1)^2] = E[xbar^2] - 2 E[xbar] + 1", "linearity"),
        ("mean", "MSE[alpha xbar] = Bias[alpha xbar]^2 + Var[alpha xbar]", "bias² + variance"),
        ("mean", "E[xbar] = mu", "the mean of x̄"),
        ("mean", "E[xbar^2] = mu^2 + sigma^2/n", "the mean and variance of x̄"),
        ("mean", "Var[sum X_i] = sum Var[X_i]", "independence"),
        ("mean", "Var[X_i] = sigma^2", "the variance of Xᵢ"),
        ("mean", "P(Z > 1) = 1 - P(Z <= 1)", "chances add up"),
        ("mean", "P(Z > 1) = P(Z < -1)", "the normal's symmetry"),
        ("mean", "P(Z < eps) = Phi(eps)", "the normal distribution"),
        ("mean", "Phi(-eps) <= exp(-eps^2/2)", "the tail bound"),
        ("mean", "P(Z > eps) <= E[Z^2]/eps^2", "Markov's inequality"),
        ("mean", "alpha sigma < sigma", "α < 1"),
        ("etc", "E[1{xbar2 > xbar1}] = P(xbar2 > xbar1)", "the mean of an indicator"),
        ("etc", "Var[xbar2 - xbar1] = Var[xbar2] + Var[xbar1]", "independence"),
        ("etc", "E[xbar1 xbar2] = E[xbar1] E[xbar2]", "independence"),
        ("etc", "E[xbar2 - xbar1] = E[xbar2] - E[xbar1]", "linearity"),
        ("mean", "Var[X_1 + X_2] = Var[X_1] + Var[X_2]", "independence"),
        (
            "etc",
            "xbar2 - xbar1 ~ N(-Delta, 2 sigma^2/N)",
            "independence; the mean and variance of x̄₁ and x̄₂",
        ),
        (
            "mean",
            "Var[alpha xbar] + E[xbar] = alpha^2 Var[xbar] + mu",
            "the rules of variance; the mean of x̄",
        ),
        ("shrinkage-on-an-interval/value", "= (v/(1 + v))^2 + v/(1 + v)^2", "the value of α"),
        ("bayes", "E[(xbar - mu)(nu - mu)] = 0", "x̄ − μ is independent of μ"),
        ("bayes", "Cov[xbar - mu, mu] = 0", "x̄ − μ is independent of μ"),
        ("bayes", "E[xbar + mu] = E[xbar] + E[mu]", "linearity"),
        ("bayes", "E[(xbar - c)^2] = E[E[(xbar - c)^2 | mu]]", "the tower rule"),
        ("coins", "sup_p p (1 - p) = 1/4", "a maximum"),
        ("sample-size/solve", "exp(-n eps^2/(2 sigma^2)) <= delta/2", "scaling both sides"),
        ("sample-size/solve", "n eps^2/(2 sigma^2) >= ln(2/delta)", "logarithms"),
        ("mean-is-minimax/recipe", ">= R_avg", "a maximum is at least an average"),
        ("posterior-mean/best", "2 (c - m) = 0", "the slope is 0 at the best value"),
    ],
)
def test_a_step_is_named_by_the_facts_that_it_needs(place, line, expected):
    assert reason(last_line(place, line).why) == expected


@pytest.mark.parametrize(
    ("line", "miscalled"),
    [
        ("= E[(mu - alpha xbar)^2] by independence", "independence"),
        ("= Var[alpha xbar] + Bias[alpha xbar]^2  # by the tail bound", "tail bound"),
        ("= Var[alpha xbar] + Bias[alpha xbar]^2  # algebra", "algebra"),
        ("= Var[alpha xbar] + Bias[alpha xbar]^2 by the bias-variance decomposition", ""),
        ("= Var[alpha xbar] + Bias[alpha xbar]^2 by part 1", ""),
        ("Var[alpha xbar] = alpha^2 v by independence", ""),
        ("E[alpha xbar] = alpha mu  # it needs no independence", ""),
    ],
)
def test_a_wrong_reason_is_pointed_out(line, miscalled):
    assert last_line("shrinkage-risk/risk", line).why.miscalled == miscalled


def test_a_leap_is_called_true_and_asked_for_its_step():
    line = last_line("shrinkage-risk/risk", "= (1 - alpha)^2 mu^2 + alpha^2 v")
    assert line_says(line) == "True, but a leap. Add the step between."


@pytest.mark.parametrize(
    ("place", "line", "slip"),
    [
        ("shrinkage-risk/risk", "= (alpha - 1)^2 mu^2 + alpha sigma^2/n", "α in place of α²"),
        ("shrinkage-risk/risk", "Var[alpha xbar] = alpha v", "α in place of α²"),
        ("sample-size/solve", "n >= 2 sigma^2 ln(2/delta)/eps", "ε in place of ε²"),
        ("worst-gap/peak", "Delta = 2 sigma^2/N", "Δ² in place of Δ"),
    ],
)
def test_a_known_slip_is_named_beside_its_counterexample(place, line, slip):
    said = line_says(last_line(place, line))
    assert said.startswith("At ")
    assert slip in said


def test_any_other_false_line_gets_no_name():
    assert last_line("shrinkage-risk/risk", "= 7 v").slip == ""


def test_a_slip_has_the_name_that_a_lab_gives_it():
    labs = "".join(lab_texts().values())
    stages = [x for name in bundled_texts() for x in bundled(name).stages if isinstance(x, Posed)]
    assert [x.name for stage in stages for x in stage.slips if f'"{x.name}"' not in labs] == []


def test_the_symbols_beside_a_stage_do_not_show_the_count_that_it_asks_for():
    proof = bundled("etc-regret")
    (meaning,) = (x for x in legend(proof.stages[1], proof.settings[1]) if x.typed == "B")
    assert meaning.said == "B is the count of arm 2's pulls"


WITH_WAYPOINTS = """
id = "old"
title = "Old"
minutes = 3
setting = "mean"
[[stage]]
id = "risk"
kind = "chain"
text = "Find it."
start = "E[(2 xbar - mu)^2]"
goal = "mu^2 + 4 sigma^2/n"
may_use = ["mu", "sigma", "n"]
waypoints = [{ says = "split it.", has = ["E"], aside = ["Var[2 xbar]"] }]
solution = ["%s", "= mu^2 + 4 sigma^2/n"]
"""


@pytest.mark.parametrize("step", ["= Var[2 xbar] + mu^2", "= E[4 xbar^2 - 4 mu xbar + mu^2]"])
def test_the_solution_of_a_file_with_waypoints_still_finishes_it(step):
    text = WITH_WAYPOINTS % step
    solution = sound_proof(text).stages[0].solution
    for proof in read_proof(text), sealed_proof(seal_proof(text)):
        assert proof.standing(0, solution).done
        assert not proof.standing(0, solution[-1:]).done


def test_a_file_with_waypoints_is_judged_by_facts():
    proof = sound_proof(WITH_WAYPOINTS % "= Var[2 xbar] + mu^2")
    assert not proof.standing(0, ["= E[mu^2 + 4 sigma^2/n]", "= mu^2 + 4 sigma^2/n"]).done


def test_a_true_line_too_tangled_to_explain_has_no_reason_and_finishes_nothing():
    zeros = " + ".join(f"E[(Z + {k})^2] - {1 + k * k}" for k in range(16))
    line = last_line("shrinkage-risk/risk", f"= Var[alpha xbar] + Bias[alpha xbar]^2 + {zeros}")
    assert line.outcome.accepted
    assert line.why == Why(None, is_leap=True)


SLOPE = "f'(N) = 1/T - C sigma/(2 N^(3/2))"
PEAK = "f'(Delta) = (1 - N Delta^2/(2 sigma^2)) exp(-N Delta^2/(4 sigma^2))"
IN_STANDARD_UNITS = "= P((xbar2 - xbar1 + Delta)/sqrt(2 sigma^2/N) > Delta/sqrt(2 sigma^2/N))"
ABOUT_Z = "= P(|Z| > eps sqrt(n)/sigma)"
WITHOUT_THE_2 = "<= exp(-n eps^2/(2 sigma^2))"


@pytest.mark.parametrize(
    ("place", "lines", "expected"),
    [
        (
            "best-exploration/best",
            [SLOPE, "1/T = C sigma/(2 N^(3/2))"],
            "the slope is 0 at the best value",
        ),
        (
            "best-exploration/best",
            [SLOPE, "N^(3/2) = C sigma T/2", "N = (C sigma T/2)^(2/3)"],
            "a power of both sides",
        ),
        ("best-exploration/best", ["f'(N) = 0", f"{SLOPE[8:]} = 0"], "differentiating"),
        ("best-exploration/best", [SLOPE, "= (1 - C sigma T/(2 N^(3/2)))/T"], "algebra"),
        ("best-exploration/best", ["f''(N) = 3 C sigma/(4 N^(5/2)) > 0"], "differentiating"),
        (
            "worst-gap/peak",
            [PEAK, "f'(Delta) = 0 <=> N Delta^2 = 2 sigma^2"],
            "the slope is 0 at the best value",
        ),
        ("any", ["exp(a) >= 1 + a"], ""),
        ("any", ["1/(x + y) < 1/x"], "dropping a term"),
        (
            "etc-regret/regret",
            ["E[R_T] = (Delta/T) E[N + (T - 2N) 1{xbar2 > xbar1}]"],
            "the count of arm 2's pulls",
        ),
        (
            "shrinkage-on-the-line/mean",
            ["= Var[xbar] + Bias[xbar]^2", "= v", "sup_mu R(xbar, mu) = v"],
            "the extreme of a constant",
        ),
        (
            "shrinkage-on-the-line/mean",
            ["sup_mu R(xbar, mu) = v"],
            "linearity; the mean and variance of x̄",
        ),
        ("tail-bound/tail", [ABOUT_Z, WITHOUT_THE_2], "a sharper tail bound"),
        ("tail-bound/tail", [ABOUT_Z, "<= min(1, 2 exp(-n eps^2/(2 sigma^2)))"], "the tail bound"),
        (
            "tail-bound/tail",
            [f"{ABOUT_Z} where Z ~ N(0, 1)"],
            "standardising; the mean and variance of x̄",
        ),
        (
            "etc-regret/wrong",
            [IN_STANDARD_UNITS, "= P(Z > Delta/sqrt(2 sigma^2/N))"],
            "it is normal, with mean 0 and variance 1",
        ),
        ("etc-regret/wrong", [IN_STANDARD_UNITS], "standardising"),
    ],
)
def test_a_step_is_named_by_what_it_adds_to_the_lines_above(place, lines, expected):
    line = last_line(place, *lines)
    assert line.outcome.accepted
    assert reason(line.why) == expected


def test_standardizing_is_a_fair_reason_for_bringing_in_z():
    lines = IN_STANDARD_UNITS, r"= P(Z > Delta/sqrt(2 sigma^2/N)) \quad \text{(standardize)}"
    assert last_line("etc-regret/wrong", *lines).why.miscalled == ""


def test_a_bound_that_the_given_one_cannot_yield_does_not_finish_the_stage():
    assert not bundled("tail-bound").standing(0, [ABOUT_Z, WITHOUT_THE_2]).done


@pytest.mark.parametrize(
    ("place", "typed", "shown"),
    [
        ("any", "a + a = 2a, b + b = 2b", "a + a = 2a; b + b = 2b"),
        ("any", "w + u = a + b, where w = a, u = b", "w + u = a + b, where w = a and u = b"),
        ("tail-bound/tail", f"{ABOUT_Z} where Z ~ N(0, 1)", "= P(|Z| > ε√n/σ), where Z ~ N(0, 1)"),
    ],
)
def test_the_claims_of_a_line_are_not_shown_run_together(place, typed, shown):
    assert last_line(place, typed).read_as == shown


@pytest.mark.parametrize(
    ("ending", "remark"),
    [
        (r"\text{so $f$ is convex}", "so $f$ is convex"),
        (r"\text{hence convex}", "hence convex"),
        (r"\text{so } f \text{ is convex}", "so $f$ is convex"),
        (r"\text{$f$ is convex}", "$f$ is convex"),
        (r"\text{so $f$ is convex on $x > 0$} \\", "so $f$ is convex on $x > 0$"),
    ],
)
def test_closing_words_are_a_remark(ending, remark):
    line = last_line("any", rf"2 + x > 0 \quad {ending}")
    assert line.outcome.accepted
    assert line.remark == remark


@pytest.mark.parametrize(
    "ending",
    [r"\text{so $x < 0$}", r"\text{so that $x < 0$}", r"\text{so finally } x < \frac{0}{2}"],
)
def test_a_closing_formula_is_no_remark(ending):
    assert not last_line("any", rf"2 + x > 0 \quad {ending}").outcome.accepted
