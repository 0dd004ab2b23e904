import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from regretlab.bandit.past.saved_game import read_game
from regretlab.proofs.session import ProofSession
from regretlab.store.games import all_games
from tests.benchmarks.kills import ACTIVITIES, moves_lost_to_kills, work_lost_to_kills
from tests.support import sampled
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
def test_the_screen_and_line_mode_at_once_on_one_proof_lose_no_line():
    with Terminal("derive", "mean") as screen, Terminal("derive", "mean", "--plain") as lines:
        screen.expect("Scratchpad")
        lines.expect("Your next line?")
        for terminal, line, said in (
            (screen, "mu = 1", "the left side is"),
            (lines, "n = n", "holds"),
            (screen, "\x1b[Bsigma < 0", "n = n"),
        ):
            terminal.type(f"{line}\r")
            terminal.expect(said)
    assert sorted(ProofSession.scratch("mean").view().entries[0]) == [
        "mu = 1",
        "n = n",
        "sigma < 0",
    ]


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


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    "command",
    sampled(["risk mean --n 1", "lab list --json", "--plain", "--help"], "risk mean --n 1"),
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
            ("", "Past games"),
            ("\r", "Round 1 of 15"),
            ("1", "Round 2 of 15"),
            ("c2", "Costliest"),
            ("\r", "Deal 1 of 3"),
            ("c2", "Costliest"),
            ("d", "True means"),
            ("?", "The debrief"),
        ]:
            terminal.type(keys)
            terminal.expect(text)
    for command in ("lab list", "lab new a.toml", "class new b.toml"):
        program = [tmp_path / "installed/bin/regretlab", *command.split()]
        subprocess.run(program, cwd=tmp_path, check=True)
