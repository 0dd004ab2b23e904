import json
from itertools import islice

import numpy as np
import pytest

from regretlab.bandit import Game, Settings, grade
from regretlab.bandit.loop import FreshDice, Ledger, play
from regretlab.bandit.modes.puzzles.dealer import puzzles_from
from regretlab.bandit.modes.puzzles.session import PuzzleSession
from regretlab.bandit.modes.puzzles.solution import arms_of, by_rounds_left, solve
from regretlab.bandit.policies import Perfect
from regretlab.bandit.posterior import posterior_quantiles
from regretlab.store.revision import MOST_A_DAY
from tests.support import assert_mean_is, edited, exhaustive, full_disk, refusal, saved


def dealt(seed, count):
    return list(islice(puzzles_from(seed), count))


def answer(session, *rights):
    for right in rights:
        session.go_on()
        best = solve(session.view().position).best_arm
        session.answer(best if right else 3 - best)
    return session.view()


def careless_game(seed):
    game = Game.for_event("", Settings(horizon=12), seed)
    for arm in (1, 2) * 6:
        game.pull(arm)
    return saved(game)


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", [0, *map(exhaustive, range(1, 12))])
def test_no_rule_of_thumb_scores(regretlab, seed):
    puzzles = json.loads(regretlab("puzzles", "--seed", seed, "--count", 200, "--json")[1])[
        "puzzles"
    ]
    rights = []
    for one in puzzles:
        arms, rewards = np.array(one["arms"]), np.array(one["rewards"])
        higher = 1 + (rewards[arms == 2].mean() > rewards[arms == 1].mean())
        fewer = 1 + ((arms == 2).sum() < (arms == 1).sum())
        rights.append(np.equal([higher, fewer, 1], one["best_arm"]))
    assert np.mean(rights, axis=0) == pytest.approx([0.5] * 3, abs=0.03)
    assert min(one["loss"] for one in puzzles) > 0.02


def test_a_puzzle_has_the_answer_that_a_hint_gives_in_that_game():
    for puzzle in dealt(3, 6):

        def deal_its_cards(stored, puzzle=puzzle):
            for tape, arm in zip(stored["deal"]["tape"], arms_of(puzzle), strict=True):
                tape[: arm.pulls] = arm.rewards

        game = Game(Settings(horizon=puzzle.horizon, sigma=puzzle.sigma))
        game = Game.from_json(edited(game, deal_its_cards))
        for arm in puzzle.arms:
            game.pull(arm)
        solution = solve(puzzle)
        assert game.hint() == pytest.approx(solution.loss * (3 - 2 * solution.best_arm), abs=1e-5)
        assert by_rounds_left(puzzle)[1] == pytest.approx(np.subtract(*solution.now), abs=1e-4)


@pytest.mark.parametrize("arm", [0, 1])
def test_what_an_arm_is_worth_is_what_perfect_play_earns_after_it(arm):
    puzzle, runs, rng = dealt(1, 1)[0], 20_000, np.random.RandomState(0)
    ledger = Ledger(horizon=puzzle.horizon, sigma=puzzle.sigma, runs=runs)
    for pulled, reward in zip(puzzle.arms, puzzle.rewards, strict=True):
        ledger.record(np.full(runs, pulled - 1), np.full(runs, reward))
    means = np.array(
        [
            posterior_quantiles(rng.random(runs), pulls=one.pulls, mean=one.mean, sigma=one.sigma)
            for one in arms_of(puzzle)
        ]
    )

    def pay(ledger, chosen):
        return rng.normal(means.take(ledger.cells(chosen)), puzzle.sigma)

    ledger.record(first := np.full(runs, arm), pay(ledger, first))
    list(play(Perfect(), ledger, pay, FreshDice(rng)))
    assert_mean_is(ledger.totals.sum(axis=0) - sum(puzzle.rewards), solve(puzzle).in_all[arm])


def test_a_run_ends_at_the_third_miss_and_the_best_is_kept():
    session = PuzzleSession()
    assert not answer(session, True, False, True, False, True).over
    last = answer(session, False)
    session.answer(1)
    assert (last.over, last.score, last.earlier_best, session.view().rights) == (
        True,
        3,
        0,
        last.rights,
    )
    worse = answer(session, True, False, False, False)
    assert (worse.score, worse.earlier_best, worse.seed != last.seed) == (1, 3, True)
    assert PuzzleSession().view().earlier_best == 3


def test_a_run_is_resumed_with_its_misses():
    left = answer(PuzzleSession(), True, False)
    resumed = PuzzleSession().view()
    assert (resumed.rights, resumed.position) == ((True, False), dealt(left.seed, 3)[-1])


def test_a_chosen_seed_is_practice_and_sets_no_record():
    assert answer(PuzzleSession(5), True, False, False, False).practice
    assert PuzzleSession().view().earlier_best == 0


def test_a_full_disk_or_a_damaged_file_does_not_stop_a_run(home):
    with full_disk():
        assert "No space" in answer(PuzzleSession(), True).not_saved
    (home / "puzzles.json").write_text("{")
    view = answer(PuzzleSession(), True)
    assert (view.score, "damaged" in view.not_saved) == (1, True)
    assert (home / "puzzles.json").read_text() == "{"


def test_a_costly_move_comes_back_on_later_days_until_it_is_right_twice(calendar):
    calendar.set("2027-03-01T10:00+00:00")
    worst = max(grade([careless_game(1).debrief()])[0].you.losses)
    assert PuzzleSession().view().own is None
    seen = []
    for day, right in enumerate([True, False, True], 2):
        calendar.set(f"2027-03-0{day}T10:00+00:00")
        view = answer(PuzzleSession(), right)
        seen.append((view.own.rights, view.rights, view.solution.best_arm))
        assert view.solution.loss == pytest.approx(worst, abs=1e-5)
        assert PuzzleSession().view().own is None
    best = seen[0][2]
    assert seen == [(1, (), best), (1, (), 3 - best), (2, (), best)]
    calendar.set("2027-03-09T10:00+00:00")
    assert PuzzleSession().view().own is None


def test_only_a_few_come_back_in_a_day_and_the_costliest_first(calendar):
    calendar.set("2027-03-01T10:00+00:00")
    for seed in range(9):
        careless_game(seed)
    calendar.set("2027-03-02T10:00+00:00")
    losses = [answer(PuzzleSession(), False).solution.loss for _ in range(MOST_A_DAY)]
    assert (losses == sorted(losses, reverse=True), PuzzleSession().view().own) == (True, None)


@pytest.mark.parametrize("flags", ["--count 0", "--count 1001", "--json", "--seed x --count 1"])
def test_bad_flags_are_refused(regretlab, flags):
    assert "--" in refusal(regretlab("puzzles", *flags.split()))
