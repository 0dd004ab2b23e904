"""A cold start against a bare Textual app's, with no history and with 5,000 saved games."""

import compileall
import os
import statistics
import sys
import time
from pathlib import Path

import regretlab
import regretlab_tui
from regretlab.bandit.past.saved_game import SavedGame
from regretlab.store.games import finished_folder
from tests.support import played
from tests.terminal import Terminal

REPEATS, GAMES = 15, 5000
_BARE = """
from textual.app import App
from textual.widgets import Footer, Static
class Bare(App):
    def compose(self):
        yield from (Static("The tour"), Footer())
Bare().run()
"""


def seconds_to_start(home, **how):
    os.environ["REGRETLAB_HOME"] = str(home)
    began = time.perf_counter()
    with Terminal(**how) as terminal:
        terminal.expect("The tour")
        return time.perf_counter() - began


def fill(home):
    os.environ["REGRETLAB_HOME"] = str(home)
    finished_folder().mkdir(parents=True)
    for number in range(GAMES):
        (finished_folder() / f"{number}.json").write_text(played("12" * 25).to_json())
    SavedGame(played("12", horizon=50)).save()


def seconds_to_open(key, text):
    with Terminal() as terminal:
        terminal.expect("The tour")
        terminal.drain(quiet=1)
        began = time.perf_counter()
        terminal.type(key)
        terminal.expect(text)
        return time.perf_counter() - began


def main():
    for package in regretlab, regretlab_tui:  # as Textual is, even where Python writes no bytecode
        compileall.compile_dir(Path(package.__file__).parent, quiet=1)
    empty, full = (Path(os.environ["REGRETLAB_HOME"]) / name for name in ("empty", "full"))
    fill(full)
    bare_app = {"program": (sys.executable, "-c", _BARE)}
    rounds = [
        (seconds_to_start(empty, **bare_app), seconds_to_start(empty), seconds_to_start(full))
        for _ in range(REPEATS)
    ]
    bare, fresh, used = map(statistics.median, zip(*rounds, strict=True))
    print(f"Home screen: {fresh:.2f} s = {fresh / bare:.2f}× a bare Textual app (at most 1.4)")
    print(f"With {GAMES:,} games: {used / fresh:.2f}× that (about 1)")
    print(f"Past games shows its first rows in {seconds_to_open('g', 'lost by'):.2f} s")
    first = seconds_to_open("r", "each game")
    whole, later = (seconds_to_open("r", f"{GAMES:,} games outside") for _ in range(2))
    print(f"Progress draws in {first:.2f} s (under 1), and has graded the rest in {whole:.1f} s")
    print(f"Once they are cached, it opens in {later:.2f} s")
