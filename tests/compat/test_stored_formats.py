"""A file of each format version. Once released, these files never change."""

import shutil
from pathlib import Path

import pytest

from regretlab.estimation.duel.campaign import LEVELS
from regretlab_tui import preferences
from regretlab_tui.duel_progress import DuelProgress
from regretlab_tui.saved_games import read_game

HERE = Path(__file__).parent


def test_game_version_1():
    debrief = read_game(HERE / "game-v1.json").debrief()
    assert debrief.you.arms == (1, 2, 1, 2, 2, 2, 1, 2, 2, 2)
    assert (debrief.seed, debrief.practice, debrief.settings.rival) == (7, True, "etc")
    assert debrief.margin == pytest.approx(-3.62990388)


def test_preferences_version_1(home):
    home.mkdir()
    shutil.copy(HERE / "preferences-v1.json", home / "preferences.json")
    assert preferences.load().theme == "light"


def test_duel_version_1(home):
    (home / "duel").mkdir(parents=True)
    shutil.copy(HERE / "duel-v1.json", home / "duel" / "any-rule.json")
    best = DuelProgress().best(next(level for level in LEVELS if level.id == "any-rule"))
    assert (best.value, best.medal.name) == (pytest.approx(0.07144), "SILVER")
