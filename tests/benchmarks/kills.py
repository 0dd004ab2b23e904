"""The real program, killed at random moments while keys pour in."""

import json
import random
import shutil
import time

from regretlab.bandit.modes.match_session import MATCH_FORMAT
from regretlab.bandit.modes.puzzles.session import RUNS_FORMAT
from regretlab.bandit.past.saved_game import read_game
from regretlab.duel.level import BEST_FORMAT
from regretlab.labs.work import WORK_FORMAT
from regretlab.proofs.work import WORK_FORMAT as PROOF_FORMAT
from regretlab.store.files import data_folder
from regretlab.store.games import all_games
from tests.terminal import Terminal

KILLS = 200


def moves_lost_to_kills(kills):
    """Moves that were shown but not saved. A file that cannot be read raises."""
    rng, lost, kept = random.Random(0), 0, None
    for _ in range(kills):
        resuming = kept is not None and len(kept) < 900
        typed = kept if resuming else ""
        with Terminal("play", *(["--resume"] if resuming else ["--horizon", "1000"])) as terminal:
            terminal.expect(f"Round {len(typed) + 1} of")
            for _ in range(rng.randint(1, 15)):
                typed += (key := rng.choice("12"))
                terminal.type(key)
                time.sleep(rng.random() * 0.02)
            terminal.process.kill()
            shown = max(map(int, terminal.last_words(r"Round (\d+) of")), default=1) - 1
        kept, *_ = [read_game(path).moves for path in all_games()]
        assert typed.startswith(kept)
        lost += max(shown - len(kept), 0)
    return lost


def _stored(pattern, decode):
    return [decode(path.read_bytes()) for path in data_folder().glob(pattern)]


# A command, keys with the text that each brings, keys to pour in, and a test of what was kept.
ACTIVITIES = {
    "match": (
        "match",
        [("", "Round 1 of"), ("121", "Round 4 of")],
        ["1", "2", "c1 ", "\r"],
        lambda: _stored("matches/**/*.json", MATCH_FORMAT.decode)[0].played[0].moves[:3] == "121",
    ),
    "puzzle": (
        "puzzles",
        [("", "rounds are left"), ("1", "in all")],
        ["\r1", "\r2"],
        lambda: any(
            one.under_way or one.best for one in _stored("puzzles.json", RUNS_FORMAT.decode)
        ),
    ),
    "bout": (
        "",
        [("", "The tour"), ("u", "Turn 1 of"), ("\r", "It strikes")],
        [",\r", ",,\r"],
        lambda: len(_stored("duel/*.json", BEST_FORMAT.decode)) == 1,
    ),
    "lab": (
        "lab run shrinkage",
        [("", "Step 1 of"), ("1", "Outcome")],
        ["\r", "1", "2\r", "\x1b[6~"],
        lambda: bool(_stored("labs/*.json", WORK_FORMAT.decode)[0].steps),
    ),
    "proof": (
        "derive mean",
        [("", "Scratchpad"), ("mu = 1\r", "the left side is")],
        ["\x1b[B= mu\r", "\x1b[Bn\r"],
        lambda: (
            _stored("proofs/*/*.json", PROOF_FORMAT.decode)[0].at("scratch").entries[0] == "mu = 1"
        ),
    ),
}


def work_lost_to_kills(name, kills):
    """How often work that had been shown was not saved. A file that cannot be read raises."""
    (command, opening, more, is_kept), rng, lost = ACTIVITIES[name], random.Random(name), 0
    for _ in range(kills):
        shutil.rmtree(data_folder(), ignore_errors=True)
        with Terminal(*command.split()) as terminal:
            for keys, text in opening:
                terminal.type(keys)
                terminal.expect(text)
            for _ in range(rng.randint(0, 15)):
                terminal.type(rng.choice(more))
                time.sleep(rng.random() * 0.02)
        _stored("**/*.json", json.loads)
        lost += not is_kept()
    return lost


def main():
    print(f"{KILLS} kills of a game: {moves_lost_to_kills(KILLS)} shown moves lost")
    for name in ACTIVITIES:
        kills = KILLS // len(ACTIVITIES)
        print(f"{kills} kills of a {name}: shown work lost {work_lost_to_kills(name, kills)} times")
