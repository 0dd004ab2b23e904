"""Model players of a bout."""

import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from itertools import product

import numpy as np

from regretlab.duel.bot import Fault
from regretlab.duel.campaign import LEVELS
from regretlab.duel.estimation_levels import BOTH_SEATS
from regretlab.duel.level import DuelProgress
from regretlab.duel.session import open_level
from regretlab.estimation.bias_variance import bias_variance
from regretlab.estimation.bounds import minimax_rule
from regretlab.estimation.estimators import rule_for

BEST_LONGER_BOTS = [
    {"wall": 17},
    {"wall": 41},
    {"wall": 101},
    {"bar": 8.5},
    {"bar": 18},
    {"bar": 36},
]


def best_on_the_steps(handles):
    """Start from the minimax rule's heights, and descend through neighbouring settings."""
    problem, side = handles.problem, len(handles.places) // 2
    for index, height in enumerate(minimax_rule(problem)(np.array(handles.places))[:side]):
        handles = handles.put(index, height)
    means = np.linspace(*problem.domain, 41)

    def worst(one):
        return bias_variance(rule_for(one.selection.made, problem), problem, means)[2].max()

    def neighbours(one):
        for moves in product((0, -1, 1, -2, 2)[: 3 if side > 2 else 5], repeat=side):
            shifts = (*moves, 0, *(-move for move in reversed(moves)))
            yield replace(one, rises=tuple(map(int.__add__, one.rises, shifts)))

    while (better := min(neighbours(handles), key=worst)) != handles:
        handles = better
    return handles


def lean_towards_the_last_strike(session):
    """Each handle moves towards the struck μ, by as much as the draws fall on it."""
    volley, handles = session.bout.strikes[-1].volley, session.handles
    problem, boldness = handles.problem, 0.6 / len(session.bout.strikes)
    low, high = problem.domain
    for index in range(len(handles.places) // 2):
        pull = 0
        for mean in volley.mean, low + high - volley.mean:
            nearness = np.exp(-((handles.places[index] - mean) ** 2) / (2 * problem.v))
            pull += nearness * (mean - handles.heights[index])
        session.put_handle(index, np.clip(handles.heights[index] + boldness * pull, low, high))


def leaning(session):
    """It plays the bout out."""
    session.lock_in(session.handles.selection)
    while not session.bout.reveal:
        lean_towards_the_last_strike(session)
        if session.is_unchanged(session.handles.selection.stored):
            session.move_handle(0, 1)
        session.lock_in(session.handles.selection)
    return session


def guessed(session):
    """It guesses each average, as near as it may."""
    while session.is_guessing:
        session.guess(session.hand(len(session.guesses)).average)
    return session


def built(session, **handles):
    """The strike that a bot with these handles takes."""
    session.put(**handles)
    session.lock_in(session.bot)
    return session.bout.strikes[-1]


def heeding(session):
    """It moves the handle that each strike blames, half way to where that was last blamed."""
    room = {slider.name: [min(slider.stops), max(slider.stops)] for slider in session.leg.sliders}
    strike = built(session)
    while not session.bout.reveal:
        is_wall = strike.fault in (Fault.EARLY_WALL, Fault.LATE_WALL)
        name, value = ("wall", strike.bot.explore) if is_wall else ("bar", strike.bot.lead)
        room[name][strike.fault in (Fault.LATE_WALL, Fault.HIGH_BAR)] = value
        strike = built(session, **{name: sum(room[name]) / 2})
    return session


def last_bout():
    return leaning(open_level(BOTH_SEATS, DuelProgress()))


@contextmanager
def open_in_another_copy(level):
    """Whether a second program could open the bout. If so, it holds it meanwhile."""
    program = (
        "import sys; from regretlab.duel.campaign import LEVELS\n"
        "from regretlab.duel.session import DuelProgress, open_level\n"
        f"with open_level(LEVELS[{LEVELS.index(level)}], DuelProgress()).claim():\n"
        "    print('open', flush=True); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as other:
        yield bool(other.stdout.readline())
