"""The ways in which people solve an inequality or find a best value on paper."""

import pytest

from regretlab.checker import words
from regretlab.proofs.files import read_proof
from regretlab.proofs.sealing import seal_proof, sealed_proof
from regretlab.proofs.words import still_needed

TEXT = """
version = 2
id = "coin"
title = "A coin"
minutes = 5
setting = "coins"
symbols = { c = "real" }

[[stage]]
id = "size"
kind = "solve"
text = "How many flips?"
start = "1/(4n) <= 0.01"
unknown = "n"
goal = "n >= 25"
solution = ["4n >= 100", "n >= 25"]

[[stage]]
id = "band"
kind = "solve"
text = "Which c?"
start = "2c^2 + 1 < 9"
unknown = "c"
goal = "c^2 < 4"
solution = ["2c^2 < 8", "c^2 < 4"]

[[stage]]
id = "worst"
kind = "best"
text = "Which p is worst?"
start = "p(1-p)/n"
unknown = "p"
seek = "greatest"
goal = "1/2"
solution = ["f'(p) = (1-2p)/n", "p = 1/2"]

[[stage]]
id = "bound"
kind = "chain"
text = "Bound it."
start = "Var[xbar]"
sign = "<="
goal = "1/(4n)"
may_use = ["n"]
solution = ["= p(1-p)/n", "<= 1/(4n)"]
"""
PROOF = read_proof(TEXT)
SIZE, BAND, WORST, BOUND = range(4)


@pytest.mark.parametrize(
    ("stage", "lines"),
    [
        (SIZE, ["4n >= 100", "n >= 100/4 = 25"]),
        (SIZE, ["4n >= 1/0.01 = 100", "25 = 100/4 <= n"]),
        (SIZE, ["4n >= 100", "n >= 100/4", "= 25"]),
        (SIZE, ["n >= 1/0.04", "n >= 25"]),
        (SIZE, ["n >= 1/(4*0.01) = 25"]),
        (SIZE, ["4n >= 100", "n >= 100/4 ≈ 25.1"]),
        (SIZE, ["4n >= 100", "n >= 25", "so n = 25"]),
        (SIZE, ["1/(4n) = 0.01", "4n = 100", "n = 100/4 = 25", "n >= 25"]),
        (BAND, ["2c^2 < 9 - 1 = 8", "c = -2", "c = 2", "-2 = -sqrt(4) < c < sqrt(4) = 2"]),
        (BAND, ["c^2 < 4", "|c| < 2"]),
        (BAND, ["c^2 < 4", "c > -2 and c < 2"]),
        (BAND, ["c^2 = 4", "|c| < 2"]),
        (WORST, ["let g(p) = p(1-p)", "g'(p) = 1 - 2p", "p = 1/2"]),
        (BOUND, ["= p(1-p)/n", "<= 1/(4n)", "with equality at p = 1/2"]),
        (BOUND, ["= p(1-p)/n", "<= 1/(4n). ∎", "QED"]),
        (WORST, ["p(1-p) = 1/4 - (p-1/2)^2", "so p = 1/2"]),
        (WORST, ["d/dp (p(1-p)) = 1 - 2p", "p = 1/2"]),
        (WORST, ["p(1-p)/n = 1/(4n) - (p - 1/2)^2/n <= 1/(4n)", "p = 1/2"]),
    ],
)
def test_these_finish_the_stage_sealed_or_not(stage, lines):
    for proof in PROOF, sealed_proof(seal_proof(TEXT)):
        found = proof.standing(stage, lines)
        assert [words.says(line.outcome) for line in found.lines if not line.outcome.accepted] == []
        assert found.done, still_needed(found)


@pytest.mark.parametrize(
    ("stage", "lines"),
    [
        (SIZE, ["4n >= 100", "n >= 100/4 = 20"]),
        (SIZE, ["4n >= 100", "n >= 100/5 = 20"]),
        (SIZE, ["n >= 100/4", "= 20"]),
        (SIZE, ["n >= 25", "n = 24"]),
        (SIZE, ["n >= 25", "n = 26"]),
        (SIZE, ["n = 100/4 = 24"]),
        (SIZE, ["4n = 80"]),
        (BAND, ["c = 4"]),
        (BOUND, ["= p(1-p)/n", "<= 1/(4n)", "with equality at p = 1/3"]),
    ],
)
def test_the_last_of_these_is_refused(stage, lines):
    assert not PROOF.standing(stage, lines).lines[-1].outcome.accepted


@pytest.mark.parametrize(
    ("stage", "lines"),
    [
        (SIZE, ["4n = 100", "n = 25"]),
        (BAND, ["c^2 - 4 < 0", "c = 2"]),
        (WORST, ["p(1-p) <= 1/4", "p = 1/2"]),
        (WORST, ["p - 1/2 = 0", "p = 1/2"]),
        (WORST, ["p(1-p) = (1-p)p", "p = 1/2"]),
        (WORST, ["p - p = 0 p", "p = 1/2"]),
        (WORST, ["(p+1)^2 = p^2 + 2p + 1", "p = 1/2"]),
        (WORST, ["p(1-p) <= 1", "p = 1/2"]),
    ],
)
def test_these_are_true_but_do_not_finish_it(stage, lines):
    found = PROOF.standing(stage, lines)
    assert (all(line.outcome.accepted for line in found.lines), found.done) == (True, False)


@pytest.mark.parametrize(("place", "attained"), [("p = 1", True), ("p = -1", False)])
def test_a_bound_is_attained_only_within_the_symbols_range(place, attained):
    proof = read_proof(TEXT.replace("Var[xbar]", "p^2/(4n)"))
    assert proof.standing(BOUND, ["<= 1/(4n)", place]).lines[-1].outcome.accepted == attained
