"""Random keys, clicks and resizes on every screen, with no waiting for its workers.

MONKEY_SEEDS=20 runs that many for each.
"""

import asyncio
import os
import random
from importlib import import_module
from pathlib import Path

import pytest
from textual import events
from textual.geometry import Size

import regretlab_tui
from regretlab_tui.app import RegretLab
from regretlab_tui.ui.page import Page
from tests.support import played
from tests.tui.screens import MORE, SCREENS
from tests.tui.support import queue_keys, saved, settle

pytestmark = pytest.mark.anyio

SIZES = [(80, 24), (80, 24), (160, 48), (20, 5), (40, 12), (141, 7), (21, 60)]
KEYS = [
    *"1122334590abcdeghklmnprstuvwxyz[-=",
    *("enter", "left", "right", "up", "down", "pagedown") * 6,
    *("tab", "shift+tab", "space", "backspace", "home", "end", "comma", "full_stop", "pageup"),
    *("escape", "escape", "question_mark", "ctrl+t", "f8", "ctrl+g", "ctrl+p", "shift+down"),
    *("f2", "f4", "f9"),
]


@pytest.fixture(autouse=True)
def playground(tmp_path, monkeypatch, seconds_a_frame):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(RegretLab, "action_quit", stay)
    seconds_a_frame(1 / 20)
    saved(played("1212112"))


async def stay(app):
    pass


async def monkey(pilot, start, rng, actions):
    app = pilot.app
    for _ in range(actions):
        roll = rng.random()
        if roll < 0.06:
            size = Size(*rng.choice(SIZES))
            app.post_message(events.Resize(size, size))
        elif roll < 0.24:
            x, y = rng.randrange(app.size.width), rng.randrange(app.size.height)
            for kind in (events.MouseDown, events.MouseUp):
                app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        else:
            queue_keys(app, rng.choices(KEYS, k=rng.choice([1, 1, 1, 4])))
        await pilot.pause(0 if rng.random() < 0.3 else 0.005)
        if len(app.screen_stack) == 1 and rng.random() < 0.5 and start:
            app.call_later(app.open, start)
    await settle(pilot, workers=False)


async def survive(start, seed, actions):
    app = RegretLab(start)
    async with asyncio.timeout(120), app.run_test(notifications=True) as pilot:
        await monkey(pilot, start, random.Random(seed), actions)
        assert app.is_running
    assert not app.return_code


async def test_the_table_survives_a_few_actions():
    await survive(SCREENS["match"], "briefly", 6)


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", 1))))
@pytest.mark.parametrize("screen", SCREENS | MORE)
async def test_nothing_crashes_or_hangs(screen, seed):
    await survive((SCREENS | MORE)[screen], f"{screen} {seed}", 60)


def descendants(cls):
    return {one for child in cls.__subclasses__() for one in (child, *descendants(child))}


@pytest.mark.exhaustive
async def test_the_monkey_visits_every_class_of_page():
    package = Path(regretlab_tui.__file__).parent
    for path in package.glob("*/**/[!_]*.py"):
        import_module(".".join(path.relative_to(package.parent).with_suffix("").parts))
    async with RegretLab().run_test() as pilot:
        opened = {type(pilot.app.screen)}
        for start in filter(None, SCREENS.values()):
            await pilot.app.push_screen(screen := pilot.app.screen_for(start))
            await settle(pilot, workers=False)
            await pilot.app.pop_screen()
            opened.add(type(screen))
    pages = descendants(Page)
    mere_bases = {page for page in pages if descendants(page) and "TOPIC" not in vars(page)}
    assert pages - mere_bases - opened == set()
    for page in opened:
        assert (package / f"{page.TOPIC.replace('/', '/help/')}.md").exists()
