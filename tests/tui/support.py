"""Driving the app. Nothing here waits for a length of time: only for the app to have no more to do.

Textual has no public way to ask that, so this module reads some of its private state.
"""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.keys import REPLACED_KEYS, _character_to_key, key_to_character
from textual.pilot import Pilot

from regretlab.bandit import Game
from regretlab.bandit.past.saved_game import SavedGame
from regretlab_tui.app import RegretLab
from regretlab_tui.ui.routes import Place
from tests.support import saved as saved

_SECONDS_TO_A_HANG = 120


class SettlingPilot(Pilot):
    """Pilot's own pause, which every click makes, guesses at idleness from the CPU's load."""

    async def pause(self, delay=None):
        await asyncio.sleep(delay or 0)
        await settle(self, workers=delay is None)


@asynccontextmanager
async def driving(app, size=(80, 24)):
    async with app.run_test(size=size, notifications=True):
        await settle(pilot := SettlingPilot(app))
        yield pilot


def running(start=None, size=(80, 24)):
    """The app at a game, at a session, at a named place, or at home."""
    if isinstance(start, str):
        start = Place[start.upper()]
    return driving(RegretLab(SavedGame(start) if isinstance(start, Game) else start), size)


async def settle(pilot, *, workers=True):
    """Wait until queued messages, workers, and the repaints they cause are all done."""
    app, loop = pilot.app, asyncio.get_running_loop()
    async with asyncio.timeout(_SECONDS_TO_A_HANG):
        while app.is_running and not (app._exit or app._exception):
            await asyncio.sleep(0)
            if loop._ready:
                continue
            if app._resize_event:
                app._check_resize()
            elif due := [one for one in app.screen_stack if one._update_timer._active.is_set()]:
                for screen in due:
                    screen._on_timer_update()
            elif _is_busy(app) or (workers and any(not one.is_finished for one in app.workers)):
                await asyncio.sleep(0.001)
            else:
                return


def _is_busy(app):
    handling = (
        node.is_running and not node._message_queue.ready_event._waiters
        for node in (app, *app._registry)
    )
    return any(handling) or bool(app.animator._animations or app.animator._scheduled)


async def until_shown(pilot, *texts):
    """For what a clock or an endless worker brings."""
    async with asyncio.timeout(_SECONDS_TO_A_HANG):
        while not all(text in shown(pilot) for text in texts):
            await pilot.pause(0.02)


def queue_keys(app, keys):
    """As a paste or a held key would: all at once, with no pause between them."""
    for key in keys:
        app.post_message(events.Key(key, key if len(key) == 1 else None))


async def press(pilot, *keys):
    """One at a time, named as a terminal would name them."""
    for key in keys:
        if len(key) == 1:
            pilot.app.post_message(events.Key(_character_to_key(key), key))
        else:
            pilot.app.post_message(events.Key(key, key_to_character(REPLACED_KEYS.get(key, key))))
        await settle(pilot)
    await settle(pilot)


async def tap(pilot, keys):
    """Keys separated by spaces. `left*30` is one burst, which is painted once."""
    for word in keys.split():
        key, _, count = word.partition("*")
        queue_keys(pilot.app, [key] * int(count or 1))
        await settle(pilot)


async def type_text(pilot, text):
    queue_keys(pilot.app, text)
    await settle(pilot)


async def fill(pilot, **fields):
    """A form's fields, by id."""
    for name, text in fields.items():
        pilot.app.screen.query_one(f"#{name.replace('_', '-')} Input").value = text
    await settle(pilot)


def shown(pilot):
    """The text on screen."""
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


def flowing(pilot):
    """The text on screen as one line, for sentences that wrap."""
    return " ".join(shown(pilot).split())
