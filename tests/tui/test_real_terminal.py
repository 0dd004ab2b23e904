import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from regretlab.bandit.past.saved_game import read_game
from regretlab.store.games import all_games
from tests.benchmarks.kills import ACTIVITIES, moves_lost_to_kills, work_lost_to_kills
from tests.terminal import Terminal

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

PROJECT = Path(__file__).parents[2]


@pytest.mark.exhaustive
def test_resume_after_kill_9_is_at_the_same_round():
    with Terminal("play") as terminal:
        terminal.expect("Round 1 of 50")
        terminal.type("1212211")
        terminal.expect("Round 8 of 50")
    with Terminal("play", "--resume") as terminal:
        terminal.expect("Round 8 of 50")
        terminal.type("\x11")
        assert terminal.wait() == 0


@pytest.mark.exhaustive
def test_a_match_resumes_after_kill_9_in_the_same_deal_and_round():
    with Terminal("match", "--horizon", "5") as terminal:
        for keys, text in [("", "Deal 1 of 3"), ("12121", "Costliest"), ("\r12", "Round 3 of 5")]:
            terminal.type(keys)
            terminal.expect(text)
    with Terminal("match", "--resume") as terminal:
        terminal.expect("Deal 2 of 3   Round 3 of 5")


@pytest.mark.exhaustive
def test_kills_at_random_moments_lose_no_move_that_was_shown():
    assert moves_lost_to_kills(6) == 0


@pytest.mark.exhaustive
def test_two_copies_on_one_game_lose_nothing():
    with Terminal("play") as first:
        first.expect("Round 1 of")
        first.type("12")
        first.expect("Round 3 of")
        with Terminal("play", "--resume") as second:
            second.expect("Round 3 of")
            for terminal, keys in ((first, "111"), (second, "222")):
                terminal.type(keys)
                terminal.expect("Round 6 of")
    assert sorted(read_game(path).moves for path in all_games()) == ["12111", "12222"]


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ACTIVITIES)
def test_a_kill_loses_no_work_that_was_shown(name):
    assert work_lost_to_kills(name, 1) == 0


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("command", "ready", "what"),
    [
        ("lab run shrinkage", "Step 1 of", "This lab"),
        ("derive mean", "Scratchpad", "This proof"),
        ("puzzles", "Press 1 or 2", "Puzzles"),
    ],
)
def test_an_activity_has_one_writer_until_it_is_left(command, ready, what):
    def in_line_mode():
        program = [sys.executable, "-m", "regretlab_tui", *command.split(), "--plain"]
        return subprocess.run(program, input="", capture_output=True, text=True)

    with Terminal(*command.split()) as first:
        first.expect(ready)
        assert f"{what} is open in another running regretlab" in in_line_mode().stderr
        first.type("\x1b")
        first.expect("one choice at a time")
        assert in_line_mode().returncode == 0


@pytest.mark.exhaustive
@pytest.mark.parametrize("ending", ["SIGHUP", "SIGTERM", "no signal"])
@pytest.mark.parametrize("activity", ["lab", "proof"])
def test_half_an_answer_outlasts_the_terminal(activity, ending, home, tmp_path):
    step = '[[step]]\nid = "a"\nkind = "number"\ntext = "How many?"\nanswer = 1'
    (lab := tmp_path / "own.toml").write_text(f'id = "own"\ntitle = "Own"\nminutes = 1\n{step}')
    command = ("lab", "run", lab) if activity == "lab" else ("derive", "mean")
    with Terminal(*command) as terminal:
        terminal.expect("How many?" if activity == "lab" else "Scratchpad")
        terminal.type("4321+")
        terminal.expect("4321+")
        if ending == "no signal":
            terminal.hang_up()
        else:
            terminal.process.send_signal(signal.Signals[ending])
        assert terminal.wait() == (143 if ending == "SIGTERM" else 129)
    (saved,) = home.glob(f"{activity}s/*/*.json")
    assert '"draft":"4321+"' in saved.read_text("utf-8")


@pytest.mark.exhaustive
def test_bytes_that_are_not_utf_8_are_passed_over():
    with Terminal("play") as terminal:
        terminal.expect("Round 1 of 50")
        terminal.type("\udce92")
        terminal.expect("Round 2 of 50")
        terminal.type("\x1b[M \udcc8\udca0\udcff1")  # an old mouse report, far to the right
        terminal.expect("Round 3 of 50")
        terminal.type("\x03")
        assert terminal.wait() == 0


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "broken",
    ["textual._xterm_parser:XTermParser.tick", "regretlab_tui.app:RegretLab.on_mount"],
)
def test_a_crash_exits_with_an_error(broken):
    owner, _, method = broken.rpartition(".")
    code = f"import pkgutil; pkgutil.resolve_name({owner!r}).{method} = lambda _: 1 / 0\n"
    code += "from regretlab_tui.cli import main; main()"
    with Terminal(program=(sys.executable, "-c", code)) as terminal:
        assert terminal.wait() == 1


@pytest.mark.exhaustive
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    "command",
    ["risk mean --n 1", "lab list --json", "--plain", "--help"],
)
def test_output_to_a_full_disk_is_one_line(command):
    with Path("/dev/full").open("w") as full:
        program = [sys.executable, "-m", "regretlab_tui", *command.split()]
        done = subprocess.run(program, input="", stdout=full, stderr=subprocess.PIPE, text=True)
    said = "regretlab: cannot write the output: no space left on device\n"
    assert (done.returncode, done.stderr) == (1, said)


def test_the_home_screen_is_reached_without_the_heavy_libraries():
    code = "import sys, regretlab_tui.cli, regretlab_tui.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"textual", "numpy", "scipy", "plotext", "typer"} & set(loaded) == {"textual"}


@pytest.mark.exhaustive
@pytest.mark.parametrize(("command", "kind"), [("play", "game"), ("match", "match")])
def test_resume_with_nothing_to_resume_says_so(command, kind):
    with Terminal(command, "--resume") as terminal:
        terminal.expect(f"no unfinished {kind}")
        assert terminal.wait() == 2


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays(source, tmp_path):
    def uv(*arguments):
        subprocess.run([shutil.which("uv"), "-q", *arguments], cwd=tmp_path, check=True)

    package = f"git+{PROJECT.as_uri()}"
    if source == "wheel":
        uv("build", PROJECT, "--out-dir", "dist")
        (package,) = tmp_path.glob("dist/*.whl")
    uv("venv", "installed", "--python", sys.executable)
    uv("pip", "install", "--python", "installed", package)
    with Terminal(program=[tmp_path / "installed/bin/regretlab"], cwd=tmp_path) as terminal:
        for keys, text in [
            ("", "Play your first table"),
            ("\r", "Round 1 of"),
            ("1", "Round 2 of"),
            ("c2", "played 1,000 times"),
            ("d", "True means"),
            ("?", "The debrief"),
        ]:
            terminal.type(keys)
            terminal.expect(text)
    for command in ("lab list", "lab new a.toml", "class new b.toml"):
        program = [tmp_path / "installed/bin/regretlab", *command.split()]
        subprocess.run(program, cwd=tmp_path, check=True)
