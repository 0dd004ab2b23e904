"""Two-armed UCB against the last release's, each in a fresh process and in turn. It needs git."""

import io
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

RELEASE, REPEATS = "55c999e", 21
PROJECT = Path(__file__).parents[2]
_UCB = """
import time
from regretlab.bandit import simulate
simulate(["ucb"], means=(0.5, 0.7), horizon=300, runs=40_000)  # while numpy's threads settle
began = time.process_time()
(ucb,) = simulate(["ucb"], means=(0.5, 0.7), horizon=1000, runs=40_000, seed=1)
print(time.process_time() - began, ucb.total_regret, ucb.standard_error)
"""


def run(engine):
    environment = os.environ | {"PYTHONPATH": str(engine)}
    seconds, *result = subprocess.check_output(
        [sys.executable, "-c", _UCB], env=environment
    ).split()
    return float(seconds), result


def main():
    archive = subprocess.check_output(["git", "archive", RELEASE, "engine"], cwd=PROJECT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        pairs = [(run(Path(folder) / "engine"), run(PROJECT / "engine")) for _ in range(REPEATS)]
    assert all(then[1] == now[1] for then, now in pairs)
    ratio = statistics.median(then[0] / now[0] for then, now in pairs)
    print(f"ucb: {ratio:.2f}× release {RELEASE}'s rate per CPU second (about 1), same results")
