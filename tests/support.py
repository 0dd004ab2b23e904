import errno
import json
import os
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

from regretlab.bandit import Game, Settings
from regretlab.bandit.past.saved_game import SavedGame, read_game
from regretlab.bandit.policies import rivals
from regretlab.bandit.session import GameSession
from regretlab.labs.variant import Variant
from regretlab.labs.work import LabWork, StepWork
from regretlab.store.games import all_games

RIVALS = list(map(str, rivals()))
_REFERENCE = json.loads((Path(__file__).parent / "reference.json").read_text(encoding="utf-8"))


def exhaustive(*arguments):
    return pytest.param(*arguments, marks=pytest.mark.exhaustive)


def reference(quantity, is_long=lambda args: False):
    """Parametrize `args` and `expected` over the reference cases for one quantity."""
    cases = [
        (c["args"], pytest.approx(float(c["value"]), rel=c.get("rtol", 0), abs=c.get("atol", 0)))
        for c in _REFERENCE
        if c["quantity"] == quantity
    ]
    assert cases, f"no reference case for {quantity}"
    marked = [exhaustive(*case) if is_long(case[0]) else case for case in cases]
    return pytest.mark.parametrize(("args", "expected"), marked)


def sampled(cases, *by_default):
    """Parameters that are all exhaustive, but for these."""
    assert set(by_default) <= set(cases)
    return [case if case in by_default else exhaustive(case) for case in cases]


def every(step, cases):
    """Parameters that are all exhaustive, but for one in every `step`."""
    return [exhaustive(case) if index % step else case for index, case in enumerate(cases)]


def assert_mean_is(samples, expected):
    """The sample mean is within 4 standard errors of `expected`."""
    samples = np.asarray(samples, dtype=float)
    error = samples.std(ddof=1) / np.sqrt(samples.size)
    assert samples.mean() == pytest.approx(expected, abs=4 * error + 1e-12)


def played(moves, **settings):
    game = Game(Settings(**{"horizon": len(moves)} | settings))
    for move in moves:
        game.pull(int(move))
    return game


def twin(game, seed):
    """The same visible history, on a deal whose means, unseen cards and dice are another seed's."""
    other = Game(replace(game.settings, seed=seed))
    seen = game.view()

    def copy_seen_cards(stored):
        stored["deal"]["opening"] = json.loads(game.to_json())["deal"]["opening"]
        for arm, tape in enumerate(stored["deal"]["tape"], 1):
            tape[: len(seen.arm(arm).taken)] = seen.arm(arm).taken

    other = Game.from_json(edited(other, copy_seen_cards))
    for arm in seen.arms:
        other.pull(arm)
    return other


def pull(session, moves):
    for move in moves:
        session.pull(int(move))
    return session.view()


def commit(session, arm):
    session.commit(arm)
    return session.view()


def played_out(match, *deals):
    """A match session, gone on past each of these deals."""
    for moves in deals:
        pull(match.deal, moves)
        match.go_on()
    return match


def edited(game, change):
    """The game's JSON after `change` has altered it in place."""
    stored = json.loads(game.to_json())
    change(stored)
    return json.dumps(stored)


def finished_work(lab, seed):
    variant = Variant(lab, seed)
    return LabWork(seed, {step.id: StepWork([step.solution(variant)]) for step in lab.steps})


def perfectly(game):
    """Played from a copy's hints, so that it still counts."""
    while not game.finished:
        game.pull(1 if Game.from_json(game.to_json()).hint() >= 0 else 2)
    return game


def saved(game):
    SavedGame(game).save()
    return game


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def on_disk():
    (path,) = all_games()
    return read_game(path)


def full_disk():
    full = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    return mock.patch.object(os, "fsync", side_effect=full)


def solve_step(session):
    """A game is played move by move, as a student would have to."""
    right = session.step.solution(session.variant)
    if isinstance(session.game, GameSession):
        for move in right.text:
            session.game.pull(int(move))
    elif session.game:
        for explore in right.picks:
            session.game.go_on(explore)
            session.game.go_on()
        session.game.go_on()
    else:
        session.answer(right)
    assert session.view().done


def refusal(result):
    """The one line with which a command refused its input."""
    code, out, err = result
    assert (code, out, err.count("\n")) == (2, "", 1)
    return err
