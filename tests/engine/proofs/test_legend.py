import pytest

from regretlab.proofs.files import bundled, scratchpad
from regretlab.proofs.legend import legend


def said(proof, index):
    return [one.said for one in legend(proof.stages[index], proof.settings[index])]


@pytest.mark.parametrize(
    ("index", "expected"),
    [
        (0, ["v = σ²/n", "μ ∈ [0, 1]", "σ > 0", "n ≥ 1, whole", "α ∈ (0, 1)", "x̄ is random"]),
        (3, ["v = σ²/n", "α = 1/(1 + v)", "σ > 0", "n ≥ 1, whole"]),
    ],
)
def test_a_stage_lists_its_own_symbols_as_they_stand_there(index, expected):
    assert said(bundled("shrinkage-on-an-interval"), index) == expected


def test_a_scratchpad_lists_its_whole_setting():
    assert said(scratchpad("any"), 0) == [
        *(f"{word} is real" for word in "abc"),
        *(f"{word} > 0" for word in "xyt"),
    ]
