"""Thirty players in one served room, each pressing a key a second; then the server is killed."""

import asyncio
import os
import random
import re
import time
from contextlib import AsyncExitStack
from pathlib import Path

import numpy as np

from regretlab.classroom.assignment import example_text, open_assignment
from tests.room import Tab, eventually, joined, processes_in, serving

PLAYERS, KEYS = 30, 45


async def seated(stack, served, number):
    who = {"id": str(number), "name": f"Player {number}"}
    tab = await Tab.open(
        await stack.enter_async_context(joined(served.url, served.code, **who)), (120, 32)
    )
    await tab.expect("Handed in")
    await tab.type("\r")
    await tab.expect("Round 1 of")
    return tab


async def play(tab, number):
    """The moves, and the seconds from each key until its round is drawn."""
    rng, moves, waits = random.Random(number), "", []
    due = time.monotonic() + 3 + rng.random()
    for played in range(1, KEYS + 1):
        await asyncio.sleep(due + played - time.monotonic())
        began, moves = time.monotonic(), moves + rng.choice("12")
        await tab.type(moves[-1])
        await tab.expect(f"Round {played + 1} of")
        waits.append(time.monotonic() - began)
    return moves, waits


def peak_megabytes(process):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 1e3


async def measure(served):
    async with AsyncExitStack() as stack:
        began = time.monotonic()
        tabs = await asyncio.gather(*(seated(stack, served, n) for n in range(PLAYERS)))
        print(
            f"{PLAYERS} who join at once are all at the table in {time.monotonic() - began:.0f} s"
        )
        moves, waits = zip(*await asyncio.gather(*map(play, tabs, range(PLAYERS))), strict=True)
        memory = max(map(peak_megabytes, processes_in(served.folder)))
        served.process.kill()
        await eventually(lambda: not processes_in(served.folder))
    median, slow = np.percentile(waits, (50, 95)) * 1e3
    print(f"Key to frame: median {median:.0f} ms, 95th percentile {slow:.0f} ms (at most 150)")
    print(f"Peak memory of a player: {memory:.0f} MB (at most 120)")
    hand_ins = (open_assignment(served.folder / f"hand-ins/id-{n}.json")[1] for n in range(PLAYERS))
    whole = sum([*x.deals.values()] == [own] for x, own in zip(hand_ins, moves, strict=True))
    print(f"After the server is killed, {whole} of {PLAYERS} hand-ins have every move")


def main():
    folder = Path(os.environ["REGRETLAB_HOME"])
    (week := folder / "week.toml").write_text(example_text("week"), "utf-8")
    with serving(folder / "room", week) as served:
        asyncio.run(measure(served))
