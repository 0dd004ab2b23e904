"""Seeds, and random streams that a seed fixes for good."""

import secrets

import numpy as np


def stable_stream(seed: int, *purpose: int) -> "np.random.RandomState":
    """An independent stream for each purpose. numpy freezes RandomState, but not Generator."""
    return np.random.RandomState(np.random.PCG64(np.random.SeedSequence(seed, spawn_key=purpose)))


def fresh_seed() -> int:
    """Short enough to read out to a friend."""
    return secrets.randbelow(10**9)
