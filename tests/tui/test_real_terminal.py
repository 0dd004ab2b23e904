import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.terminal import Terminal

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

PROJECT = Path(__file__).parents[2]


def test_resume_after_kill_9_is_at_the_same_round():
    with Terminal("play") as terminal:
        terminal.expect("Round 1 of 50")
        terminal.type("1212211")
        terminal.expect("Round 8 of 50")
    with Terminal("play", "--resume") as terminal:
        terminal.expect("Round 8 of 50")
        terminal.type("\x11")
        assert terminal.wait() == 0


def test_resume_with_nothing_to_resume_says_so():
    with Terminal("play", "--resume") as terminal:
        terminal.expect("no unfinished game")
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
        for keys, text in [("", "Past games"), ("\r", "Round 1 of 50"), ("1", "estimated from")]:
            terminal.type(keys)
            terminal.expect(text)
        terminal.type("c2")
        terminal.expect("True means")
        terminal.type("?")
        terminal.expect("The debrief")
