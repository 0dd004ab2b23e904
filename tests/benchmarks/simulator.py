"""The simulator against numpy's own normal draws and against xbandits, and how it scales."""

import subprocess
import sys
import time

import numpy as np

from regretlab.bandit import simulate

PROBLEM = {"means": (0.5, 0.7), "sigma": 1, "seed": 1}
HORIZON, RUNS, REPEATS = 1000, 40_000, 9
_PEAK = """
import resource, sys
from regretlab.bandit import simulate
simulate(["ucb", "thompson"], means=(0.5, 0.7), horizon=100, runs=int(sys.argv[1]))
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak / (1e6 if sys.platform == "darwin" else 1e3))
"""


def timed(work):
    """Wall and CPU seconds."""
    began = np.array([time.perf_counter(), time.process_time()])
    work()
    return np.array([time.perf_counter(), time.process_time()]) - began


def ours(policy, horizon=HORIZON, runs=RUNS):
    return timed(lambda: simulate([policy], horizon=horizon, runs=runs, **PROBLEM))


def normals():
    rng, array = np.random.default_rng(0), np.empty(RUNS)
    return timed(lambda: [rng.standard_normal(out=array) for _ in range(HORIZON)])


def peer(batch=2000):
    """In batches, which is faster for it than one array of 640 MB."""
    from xbandits.algo import ucb
    from xbandits.core.rollout import play

    def work():
        rng = np.random.default_rng(0)
        for _ in range(RUNS // batch):
            rewards = rng.normal(PROBLEM["means"], 1, (batch, HORIZON, 2))
            play(rewards, ucb.initialize, ucb.select_arm, ucb.update)

    return timed(work)


def main():
    for runs in (RUNS, 100 * RUNS):  # first, while this process is small
        peak = float(subprocess.check_output([sys.executable, "-c", _PEAK, str(runs)]))
        print(f"Peak memory at {runs:,} runs: {peak:.0f} MB (flat, and under 150)")
    cases = {"normals": normals, "ucb": lambda: ours("ucb"), "thompson": lambda: ours("thompson")}
    times = np.median([[case() for case in cases.values()] for _ in range(REPEATS)], axis=0)
    (_, draws_cpu), (ucb_wall, _), _ = times
    for name, (wall, cpu), aim in zip(("ucb", "thompson"), times[1:], (0.5, 0.25), strict=True):
        print(
            f"{name}: {draws_cpu / cpu:.2f}× the rate of standard_normal per CPU second "
            f"(at least {aim}); {RUNS * HORIZON / wall / 1e6:.0f} million pulls a second"
        )
    print(f"ucb: {peer()[0] / ucb_wall:.1f}× the wall-clock rate of xbandits (at least 8)")
    for name, larger in ("runs", {"runs": 10 * RUNS}), ("rounds", {"horizon": 10 * HORIZON}):
        print(f"10× the {name}: {ours('ucb', **larger)[0] / ucb_wall:.1f}× the time (at most 11)")
