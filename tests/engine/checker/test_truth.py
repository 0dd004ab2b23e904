"""No tick on a false line, no cross on a true one, and a bound on what a line costs."""

from pathlib import Path

import pytest

from regretlab import InputError, parse_number
from regretlab.checker import words
from regretlab.checker.derivation import Derivation, derive
from regretlab.checker.outcomes import Note
from regretlab.checker.settings import SETTINGS
from regretlab.notation import effort
from regretlab.notation.formula import Formula
from regretlab.proofs.files import bundled
from tests.support import every

FILES = (Path(__file__).parent / name for name in ("lines.txt", "homework.txt"))
ROWS = [row for file in FILES for row in file.read_text("utf-8").splitlines()]
DECLINED = ("unchecked", "unread")


def judged(setting, *lines):
    if "/" in setting:
        return standing(*setting.split("/"), *lines).lines
    return derive(SETTINGS[setting], "\n".join(lines))


def verdicts(lines):
    return [line.outcome.verdict for line in lines]


def standing(proof_id, stage_id, *lines):
    proof = bundled(proof_id)
    return proof.standing([stage.id for stage in proof.stages].index(stage_id), lines)


@pytest.mark.parametrize("row", every(10, [row for row in ROWS if not row.startswith("#")]))
def test_a_line_gets_its_true_verdict_or_none(row):
    truth, setting, lines = row.split(maxsplit=2)
    allowed = DECLINED if truth == "meaningless" else (truth,)
    if truth.endswith("?"):
        allowed = (truth[:-1], *DECLINED)
    outcome = judged(setting, *lines.split(";;"))[-1].outcome
    assert outcome.verdict in allowed, words.says(outcome)


@pytest.mark.parametrize(
    ("text", "value"),
    [(r"\sqrt[4]{16}", 2), (r"\sqrt[5]{-32}", -2), (r"\sqrt[2]{9}", 3), ("2ˆ3", 8)],
)
def test_a_flag_is_read_by_the_same_reader(text, value):
    assert parse_number(text) == pytest.approx(value)


@pytest.mark.parametrize("text", ["E[x]", "E x", r"\hat x", r"\bar y", "x_1", r"x \ne y", "x'"])
def test_a_formula_drops_nothing(text):
    with pytest.raises(InputError):
        Formula(text, ["x", "y", "n"])


@pytest.mark.parametrize("line", ["_ + 1", "a_{1 + 2}", "1_a", r"\sum_{k=0}^3 a", "a__b"])
def test_a_stray_underscore_is_never_a_name_to_define(line):
    assert "let _" not in words.says(judged("any", line)[0].outcome)


def test_a_row_that_is_continued_is_not_judged_alone():
    first, second = judged("any", "(a + b)^2 = a^2", "+ 2ab + b^2")
    assert first.outcome.note is Note.GOES_ON_BELOW
    assert second.read_as == "(a + b)² = a² + 2ab + b²"


def test_a_false_rate_is_shown_at_a_point():
    (line,) = judged("etc", "T^(-1/3) <= 100/sqrt(T)")
    horizon = line.outcome.finding.point["T"]
    assert horizon ** (-1 / 3) > 100 / horizon**0.5


@pytest.mark.parametrize("blocked", [">= E[tanh(xbar)]^2", ">= E[xbar"])
def test_the_line_after_one_that_is_not_checked_is_not_compared_with_an_older_one(blocked):
    lines = Derivation(SETTINGS["mean"]).add_all(["E[xbar^2]", blocked, "= mu^2", "= mu mu"]).lines
    assert verdicts(lines[2:]) == ["unchecked", "holds"]


def test_nothing_is_shown_by_way_of_an_unchecked_line():
    lines = "= E[|alpha xbar - mu|^3]", "= 2 + v", "= v + 2"
    reached = standing("shrinkage-risk", "risk", *lines)
    assert reached.lines[-1].outcome.note is Note.ADRIFT
    assert not reached.done


def test_the_argument_can_be_taken_up_again_from_before_an_unchecked_line():
    solution = bundled("shrinkage-risk").stages[0].solution
    resumed = standing("shrinkage-risk", "risk", "= E[tanh(xbar)]", *solution)
    assert resumed.done
    assert resumed.lines[1].resumes


@pytest.mark.parametrize(
    ("proof", "stage", "lines"),
    [
        (
            "sample-size",
            "solve",
            ["n eps^2/(2 sigma^2) >= ln(2/delta) <=> n >= 2 sigma^2 ln(2/delta)/eps^2 <=> n >= 7"],
        ),
        ("posterior-mean", "best", ["f'(c) = 2(c - m)", "c = m => c = 2m"]),
        ("posterior-mean", "best", ["f'(c) = 2(c - m)", "argmax f = m"]),
        ("minimax-coin", "ceiling", ["= p(1-p)/n", "<= 1/(4n)", "p = 1/2 and 1 = 2"]),
        ("mean-is-minimax", "floor", ["= v - v^2/(v + tau^2)", "-> v as tau -> 0"]),
    ],
)
def test_a_refused_line_finishes_no_stage(proof, stage, lines):
    reached = standing(proof, stage, *lines)
    assert reached.ends_in_a_refusal
    assert not reached.done


def test_another_limit_is_true_but_does_not_finish_the_stage():
    reached = standing("mean-is-minimax", "floor", "= v - v^2/(v + tau^2)", "-> 0 as tau -> 0")
    assert reached.lines[-1].outcome.note is Note.OTHER_LIMIT
    assert not reached.done


@pytest.mark.parametrize(
    ("proof", "stage", "lines"),
    [
        ("minimax-coin", "rate", ["= (1 + 1/sqrt(n))^2", "<= 4 + 1000/n", "-> 4 as n -> inf"]),
        ("minimax-coin", "rate", ["= (1 + 1/sqrt(n))^2", "<= 4.01", "≈ 4"]),
        ("sample-size", "confidence", ["= 1 - P(|xbar - mu| > epsilon)", ">= 1 - delta^1.01"]),
    ],
)
def test_a_bound_is_not_shown_by_coming_close_to_it(proof, stage, lines):
    assert not standing(proof, stage, *lines).done


@pytest.mark.parametrize(
    ("proof", "stage", "line", "verdict"),
    [
        ("any-distribution", "ceiling", "Cov(xbar, (X_i - xbar)^2) = 0", "unchecked"),
        ("regret-is-gap-times-pulls", "expect", "0 <= Delta B <= T", "holds"),
    ],
)
def test_a_proofs_own_random_symbols_are_only_what_it_says(proof, stage, line, verdict):
    assert verdicts(standing(proof, stage, line).lines) == [verdict]


def test_a_weaker_inequality_is_not_crossed_when_solving():
    line = "=> n >= sigma^2 ln(2/delta)/eps^2"
    assert standing("sample-size", "solve", line).lines[0].outcome.note is Note.SAYS_LESS


def test_a_bare_label_gets_no_tick_where_no_rule_is_under_discussion():
    (line,) = judged("mean", "Var = (1-alpha)^2 mu^2")
    assert line.outcome.verdict == "start"


def test_adding_a_line_leaves_the_derivation_as_it_was():
    before = Derivation(SETTINGS["any"]).add("a + b")
    before.add("let w = a")
    assert before.add("= w + b").outcome.verdict == "unread"


def spelt(count, term, joint):
    return joint.join(term.format(index) for index in range(1, count + 1))


COSTLY = [
    [
        f"let f(x) = {spelt(30, 'phi(x+{})', '+')}",
        f"let g(x) = {spelt(29, 'f(x+{})', '*')}",
        f"let h(x) = {spelt(15, 'g(x+{})', '*')}",
        "h(mu) >= 0",
    ],
    [
        f"let f(x) = {spelt(30, 'phi(x+{})', '+')}",
        f"{spelt(9, 'f(mu/{})', '*')} > phi(mu)^9/2",
    ],
    [f"let f(x) = {spelt(25, 'phi(x/{})', '*')}", "f''''''(mu) >= -9"],
    [f"E[({spelt(25, 'Z/(n+{})', '+')} + xbar + X_i)^8] >= 0"],
    ["let a0 = mu", *(f"let a{i + 1} = a{i}" for i in range(21))],
]


@pytest.mark.parametrize("lines", COSTLY)
def test_a_costly_line_is_declined(lines):
    assert judged("mean", *lines)[-1].outcome.verdict in DECLINED


def test_a_lines_cost_is_the_same_whatever_was_judged_before():
    def cost():
        with effort.budget() as meter:
            Derivation(SETTINGS["etc"]).add("P(xbar2 > xbar1 + 0.123) < 1/(2 + Delta^7/T)")
        return meter.spent

    assert cost() == pytest.approx(cost(), rel=1e-9)
