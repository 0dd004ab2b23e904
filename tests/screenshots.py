"""`python -m tests.screenshots` redraws the README's pictures by playing the real app."""

import asyncio
import os
import tempfile
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from regretlab.bandit.tour.sitting import Sitting
from regretlab.bandit.tour.tables import TABLES
from regretlab.course.outline import Activity
from regretlab.proofs.files import bundled
from regretlab.proofs.session import ProofSession
from regretlab_tui.palette import DARK, Ink
from regretlab_tui.play.widgets import game_table
from tests.film import film
from tests.tour import perfect
from tests.tui.support import press, running, tap, type_text

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
SIZE = (100, 30)
LINES = (
    "= (E[alpha xbar] - mu)^2 + Var[alpha xbar]",
    "= (alpha E[xbar] - mu)^2 + alpha^2 Var[xbar]",
    "= (1 - alpha)^2 mu^2 + alpha v",
)


def frame(pilot, seconds=1):
    return pilot.app.screen._compositor.render_strips(), seconds


async def tour():
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    with mock.patch("regretlab.bandit.tour.sitting.fresh_seed", return_value=3):
        sitting = Sitting.begin(TABLES[1])
    with mock.patch.object(game_table, "time", clock):
        async with running(sitting, SIZE) as pilot:
            frames = [frame(pilot, 2.5)]
            while not (game := sitting.deal.game).finished:
                await press(pilot, str(perfect(game)))
                frames.append(frame(pilot, 0.8 if game.played < 5 else 0.2))
            while not pilot.app.screen.query_one(game_table.GameTable).revealed:
                clock.now += 0.2
                await pilot.pause(0.1)
                frames.append(frame(pilot, 0.2))
            return [*frames, frame(pilot, 5)]


async def bout():
    with mock.patch("regretlab.duel.bot_bout.fresh_seed", return_value=1):
        async with running(Activity("level", "the-bar"), SIZE) as pilot:
            await tap(pilot, "enter enter")
            return [frame(pilot)]


async def proof():
    async with running(ProofSession.own(bundled("shrinkage-risk")), (100, 26)) as pilot:
        for line in LINES:
            await type_text(pilot, line)
            await press(pilot, "enter")
        return [frame(pilot)]


async def main(folder=PICTURES):
    for scene in (tour, bout, proof):
        picture = film(await scene(), DARK[Ink.PAPER])
        (folder / f"{scene.__name__}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["REGRETLAB_HOME"] = home
        asyncio.run(main())
