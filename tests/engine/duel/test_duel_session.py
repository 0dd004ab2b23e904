"""The rules of a level in play."""

import pytest

from regretlab import InputError
from regretlab.duel.adversary import GUESS, TRIES
from regretlab.duel.campaign import LEVELS
from regretlab.duel.level import DuelProgress, Entry, Medal
from regretlab.duel.session import Phase, open_level
from tests.support import full_disk

LEVEL = {level.id: level for level in LEVELS}
WINNING = {
    "friendly-mean": ("Shrink", 0.48),
    "real-line": ("Shrink", 1),
    "one-knob": ("Shrink", 0.91),
    "any-rule": ("S-curve", 0.52, 1.8),
    "raise-the-floor": ("Any width", "100"),
    "any-distribution": ("Affine", 1, 0),
    "coins": (LEVEL["coins"].families[0].name, 2, 2),
    "close-the-gap": ("Atoms", -2, 2, 0, 0.5, 50, 50, 72, 0),
}


def opened(name):
    return open_level(LEVEL[name], DuelProgress())


def lock_in(session, family_name, *values):
    (family,) = (one for one in session.level.families if one.name == family_name)
    assert all(x in slider.stops for slider, x in zip(family.sliders, values, strict=False))
    session.lock_in(family.at(*values))
    return session.view()


def medal_of(name):
    return DuelProgress().best(LEVEL[name]).medal


@pytest.mark.parametrize("name", [level.id for level in LEVELS if level.families])
def test_the_sliders_win_gold_and_the_opening_choice_wins_nothing(name):
    session = opened(name)
    session.lock_in(LEVEL[name].families[0].start)
    assert medal_of(name) is Medal.NONE
    view = lock_in(session, *WINNING[name])
    assert (view.latest.medal, view.improved, medal_of(name)) == (Medal.GOLD, True, Medal.GOLD)


def test_the_adversary_sees_no_curve_while_aiming_wins_gold_and_is_then_outguessed():
    session = opened("adversary")
    for target in session.attack.targets:
        best = max(GUESS.stops, key=target.curve.at)
        for tried in range(TRIES):
            seen = session.target(best)
            assert (seen.curve, seen.weakness, seen.share, len(seen.tried)) == (None, "", 0, tried)
            session.go_on(best)
        seen = session.target(best)
        assert (seen.curve is target.curve, seen.weakness) == (True, target.weakness)
        session.go_on(best)
    assert (medal_of("adversary"), session.target(-1.65).curve) == (Medal.GOLD, None)
    session.go_on(-1.65)
    reply = session.target(-1.65)
    assert reply.tried == ((-1.65, 0),)
    assert reply.curve.at(-1.65) == 0
    session.again()
    assert (session.phase, session.attack.tries) == (Phase.AIMING, ())


def test_a_typed_formula_is_scored_and_a_bad_one_costs_nothing():
    session = opened("any-rule")
    with pytest.raises(InputError, match="blows up"):
        lock_in(session, "Formula", "1/x")
    assert session.view().latest is None
    score = lock_in(session, "Formula", "clip(x,0,1)").latest
    assert (score.value, medal_of("any-rule")) == (pytest.approx(0.08093, abs=5e-6), Medal.BRONZE)


def test_a_level_reopens_at_your_best_entry_and_not_your_latest():
    session = opened("any-rule")
    best = lock_in(session, "Towards c", 0.72, 0.5).latest
    lock_in(session, "Shrink", 0.91)
    assert session.view().best == best
    session.again()
    again = opened("any-rule")
    assert (again.start.family.name, again.start.values) == ("Towards c", (0.72, 0.5))
    assert again.view().best == best


def test_damaged_progress_is_named_and_left_alone(home):
    path = home / "duel" / "friendly-mean.json"
    path.parent.mkdir(parents=True)
    path.write_text("{")
    view = lock_in(opened("friendly-mean"), "Shrink", 0.48)
    assert "friendly-mean.json: damaged" in view.not_saved
    assert (view.best.medal, path.read_text()) == (Medal.GOLD, "{")


def test_a_medal_that_cannot_be_saved_is_kept_in_memory():
    level, progress = LEVEL["one-knob"], DuelProgress()
    with full_disk():
        assert "No space" in lock_in(open_level(level, progress), "Shrink", 0.91).not_saved
    assert (progress.best(level).medal, DuelProgress().best(level)) == (Medal.GOLD, None)


def test_only_a_better_entry_replaces_the_best():
    level, progress = LEVEL["one-knob"], DuelProgress()
    entries = [Entry(f"shrink:{alpha}") for alpha in (0.95, 0.91, 0.9)]
    assert [progress.record(level, e, level.score(e)) for e in entries] == [True, True, False]
    assert progress.best(level).value == pytest.approx(0.09091)
