import json
from dataclasses import replace
from pathlib import Path

import pytest

from regretlab import InputError
from regretlab.bandit import Game
from regretlab.labs import check_lab
from regretlab_tui.arena.views import OPENING
from regretlab_tui.commands.own_policy import entrants_named
from tests.support import played
from tests.tui.support import flowing, running, tap, until_shown

MINE = """
from dataclasses import dataclass
print("loading")

def take_turns(ledger, dice):
    return ledger.played % 2

@dataclass
class Stubborn:
    arm: int = 1
    def __call__(self, ledger, dice):
        return self.arm

def late(ledger, dice):
    return 1 // (ledger.horizon != 25)

def off(ledger, dice):
    return ledger.pulls[5]

def wild(ledger, dice):
    return 7
"""
PROBLEM = "--means", "0.5,0.7", "--horizon", 50, "--runs", 10, "--json"


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    Path("my own.py").write_text(MINE)
    Path("broken.py").write_text("x = 1\ndef f(:\n")
    Path("crash.py").write_text("import no_such_module\n")


def test_a_function_and_a_class_race_and_what_they_print_stays_out_of_the_json(regretlab):
    named = "my own.py:take_turns", "my own.py:Stubborn"
    code, out, _ = regretlab("simulate", "--policy", *named, *PROBLEM)
    found = {one["policy"]: one["total_regret"] for one in json.loads(out)["policies"]}
    assert (code, found) == (0, {named[0]: pytest.approx(5), named[1]: 0})


@pytest.mark.parametrize(
    ("policy", "said"),
    [
        ("my own.py:off", "my own.py, line 18: IndexError: index 5"),
        ("my own.py:off", "\n    return ledger.pulls[5]"),
        ("my own.py:wild", "my own.py:wild: a policy must choose rows from 0 to 1"),
        ("my own.py:tak", "no function 'tak'; it has take_turns, Stubborn, late, off, wild"),
        ("my own.py", "name the policy in the file too"),
        ("broken.py:f", "broken.py, line 2: SyntaxError"),
        ("crash.py:f", "crash.py, line 1: ModuleNotFoundError"),
        ("none.py:f", "none.py: no such file"),
    ],
)
@pytest.mark.parametrize("command", [("simulate", *PROBLEM), ("arena", "--plain")])
def test_an_error_is_shown_with_their_line(regretlab, command, policy, said):
    code, out, err = regretlab(*command, "--policy", policy)
    assert (code, out, said in err, "regretlab/" in err) == (2, "", True, False)


def test_no_stored_file_can_name_one():
    stored = json.loads(played("121").to_json())
    stored["settings"]["rival"] = "crash.py:f"
    with pytest.raises(InputError, match="names a Python file"):
        Game.from_json(json.dumps(stored))
    show = 'show = { kind = "game", deal = 1, player = "crash.py:f" }'
    lab = (
        f'id = "a"\ntitle = "A"\nminutes = 1\n[[step]]\nid = "s"\nkind = "text"\ntext = "."\n{show}'
    )
    assert "names a Python file" in check_lab(lab)[0]


@pytest.mark.exhaustive
@pytest.mark.anyio
async def test_the_arena_keeps_it_through_the_form_and_shows_a_late_error():
    contest = replace(OPENING, entrants=entrants_named(["my own.py:late", "ucb"]), runs=20)
    async with running(contest) as pilot:
        await tap(pilot, "e enter")
        await until_shown(pilot, "my own.py:late", "total regret")
        await tap(pilot, "4")
        assert "my own.py, line 15: ZeroDivisionError" in flowing(pilot)
