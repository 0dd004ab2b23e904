import time
from dataclasses import replace
from types import SimpleNamespace

import pytest
from textual.css.stylesheet import Stylesheet
from textual.notifications import Notification

from regretlab.bandit.arena import sweeps
from regretlab_tui.arena import views as arena_views
from regretlab_tui.arena.screens import results
from regretlab_tui.duel.screens import bout, showdown, solver
from regretlab_tui.play.widgets import game_table

AN_HOUR = 3600
_REVEAL_FRAME = game_table._SECONDS_A_FRAME


@pytest.fixture(autouse=True, scope="session")
def stylesheets_are_parsed_once():
    """For each theme. Textual would parse them again for each app."""
    parse_rules, caches = Stylesheet._parse_rules, {}

    def with_shared_cache(sheet, *args, **options):
        own, sheet._parse_cache = sheet._parse_cache, caches.setdefault(repr(sheet._variables), {})
        try:
            return parse_rules(sheet, *args, **options)
        finally:
            sheet._parse_cache = own

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stylesheet, "_parse_rules", with_shared_cache)
        yield


@pytest.fixture(autouse=True)
def seconds_a_frame(monkeypatch):
    """No notification expires, and no film moves until a test calls this with its speed."""

    def set_speed(seconds):
        for module in (bout, showdown, solver):
            monkeypatch.setattr(module, "_FRAME", seconds)
        clock = SimpleNamespace(monotonic=lambda: time.monotonic() * _REVEAL_FRAME / seconds)
        monkeypatch.setattr(game_table, "time", clock)
        monkeypatch.setattr(game_table, "_SECONDS_A_FRAME", seconds)

    monkeypatch.setattr(Notification, "time_left", AN_HOUR)
    set_speed(AN_HOUR)
    return set_speed


@pytest.fixture
def brief_sweeps(monkeypatch):
    """For tests that wait for each chart to finish, which a student need not."""
    monkeypatch.setattr(sweeps, "_RUNS_PER_GAP", (2, 2))
    monkeypatch.setattr(arena_views, "HORIZONS", (25, 100, 200))


@pytest.fixture
def brief_arena(monkeypatch):
    monkeypatch.setattr(results, "OPENING", replace(results.OPENING, runs=100))
