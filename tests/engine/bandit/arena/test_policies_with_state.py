import pytest

from regretlab.bandit import simulate

PROBLEM = {"means": (0.5, 0.7), "sigma": 0.2, "horizon": 200, "runs": 20_000, "seed": 1}


class Remembers:
    """ETC with N = 5, by another route."""

    def __call__(self, ledger, dice):
        if ledger.played == 10:
            self.chosen = ledger.totals.argmax(axis=0)
        return ledger.played // 5 if ledger.played < 10 else self.chosen


def in_a_closure():
    remembered = Remembers()
    return lambda ledger, dice: remembered(ledger, dice)


@pytest.mark.parametrize("make", [Remembers, in_a_closure, lambda: Remembers])
@pytest.mark.parametrize("jobs", [1, 2])
def test_an_object_a_closure_and_a_class_give_the_same_for_any_jobs(make, jobs):
    own, etc = simulate([make(), "etc:5"], jobs=jobs, **PROBLEM)
    assert own.total_regret == etc.total_regret
