"""The cost of solving perfect play, each time in a fresh process with one BLAS thread."""

import os
import subprocess
import sys

_SOLVE = """
import resource, sys, time
from regretlab.bandit import Game, Settings, grade
horizon, count = map(int, sys.argv[1:])
games = [Game(Settings(horizon=horizon, seed=seed)) for seed in range(count)]
debriefs = [game.commit(1) or game.debrief() for game in games]
began = time.perf_counter()
grade(debriefs)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(time.perf_counter() - began, peak / (1e6 if sys.platform == "darwin" else 1e3))
"""


def solve(horizon, count):
    command = [sys.executable, "-c", _SOLVE, str(horizon), str(count)]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    runs = [subprocess.check_output(command, env=environment).split() for _ in range(3)]
    return sorted((float(seconds), float(peak)) for seconds, peak in runs)[1]


def main():
    for horizon, aim in ((50, 0.2), (200, 2)):
        (one, peak), (many, _) = solve(horizon, 1), solve(horizon, 100)
        print(
            f"{horizon} rounds: {one:.2f} s (about {aim} s), {peak:.0f} MB (under 200); "
            f"100 games cost {many / one:.1f}× one"
        )
