import pytest

from regretlab.bandit import Settings
from regretlab.bandit.arena.portrait import portrait_of
from regretlab.bandit.settings import etc_for
from tests.support import RIVALS


@pytest.mark.parametrize("rival", RIVALS)
def test_every_rival_has_a_portrait_that_starts_at_a_coin_toss(rival):
    portrait = portrait_of(Settings(horizon=12, rival=rival))
    assert portrait.worse_arm[0] == pytest.approx(0.5, abs=0.03)
    assert (portrait.worse_arm[-1] < 0.4) == (rival != "random")


def test_a_portrait_agrees_with_the_exact_regret_of_etc():
    portrait, etc = portrait_of(Settings()), etc_for(Settings())
    exact = [50 * etc.average_regret(gap) for gap in portrait.gaps]
    assert portrait.total_regret == pytest.approx(exact, abs=0.7)
