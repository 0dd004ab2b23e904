"""Each recipe under "Adding to it" in docs/architecture.md, followed in a copy of the source."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from regretlab.labs.files import example_text
from regretlab.proofs.files import example_text as example_proof

pytestmark = pytest.mark.exhaustive

PROJECT = Path(__file__).parents[2]
USES = Path(__file__).with_name("uses.py")

POLICY = """
class Contrarian(NamedPolicy):
    NAME, TITLE = "contrarian", "Contrarian"
    ABOUT = ("It pulls the arm with the lower mean so far.", "So it loses on purpose.")

    def score(self, ledger, dice):
        return -ledger.totals / ledger.pulls
"""
ESTIMATOR = """
@Kind("half", "Half", "Half of the sample mean")
def half(problem):
    return Affine.of(0.5)
"""
STEP_KIND = """
class Word(Question, frozen=True, kw_only=True, tag="word"):
    answer: str = ""

    def mark(self, variant, attempt):
        return Verdict(attempt.text == self.answer)

    def solution(self, variant):
        return Attempt(text=self.answer)

    def prompt(self, variant, result):
        return Blank(result.last.text, "Type one word", str)
"""
TASK_KIND = """
class WarmUpEntry(TaskEntry, frozen=True, kw_only=True, tag="warm-up"):
    def task(self, fetch, number):
        return WarmUp(self.points, "7", "Warm-up", "Pull three times.", 7, Settings())


class WarmUp(DealTask):
    def mark(self, hand_in, seed):
        pulls = min(len(hand_in.deals.get(self.key, "")), 3)
        return TaskMark(self, pulls / 3, f"{pulls} of 3 pulls")
"""
PROOF = example_proof("extra").replace("\nminutes =", '\nlabs = ["coins"]\nminutes =')
SCREEN = """
from textual.widgets import Static

from regretlab_tui.ui.page import Page


class CreditsScreen(Page):
    TOPIC = "home/credits"

    def compose_page(self):
        yield Static("Thanks to Wald")
"""
PLACE = """\
    CREDITS = "Credits", "Whom to thank"
"""
ROUTE = """\
        case Place.CREDITS:
            from regretlab_tui.home.screens.credits import CreditsScreen as screen
"""
RECIPES = {
    "policy": {"regretlab/bandit/policies.py": POLICY},
    "estimator": {"regretlab/estimation/estimators.py": ESTIMATOR},
    "step_kind": {"regretlab/labs/steps/typed.py": STEP_KIND},
    "task_kind": {"regretlab/classroom/tasks/deal.py": TASK_KIND},
    "lab": {"regretlab/labs/content/99-extra.toml": example_text("extra")},
    "proof": {"regretlab/proofs/content/99-extra.toml": PROOF},
    "screen": {
        "regretlab_tui/home/screens/credits.py": SCREEN,
        "regretlab_tui/home/help/credits.md": "# About the credits",
        "regretlab_tui/ui/routes.py": PLACE,
        "regretlab_tui/routes.py": ROUTE,
    },
}
GOES_BEFORE = {PLACE: "    SOLVER = ", ROUTE: "        case Place.SOLVER:"}


@pytest.mark.parametrize("recipe", RECIPES)
def test_the_rest_of_the_program_follows(recipe, tmp_path):
    follow(recipe, tmp_path, f"{USES}::test_a_new_{recipe}")


@pytest.mark.parametrize("recipe", ["lab", "proof"])
def test_new_content_fails_no_test_of_the_course(recipe, tmp_path):
    patterns = "tests/engine/**/test_course.py", "tests/tui/commands/test_lab_commands.py"
    follow(recipe, tmp_path, *(path for pattern in patterns for path in PROJECT.glob(pattern)))


def test_a_ninth_policy_can_be_read_in_the_forms_at_80_columns(tmp_path):
    follow("policy", tmp_path, f"{USES}::test_a_new_policy_in_a_full_row")


def follow(recipe, tmp_path, *tests):
    for package in (PROJECT / "engine/regretlab", PROJECT / "tui/regretlab_tui"):
        shutil.copytree(package, tmp_path / package.name)
    for name, addition in RECIPES[recipe].items():
        path = tmp_path / name
        text = path.read_text("utf-8") if path.exists() else ""
        at = text.index(GOES_BEFORE[addition]) if addition in GOES_BEFORE else len(text)
        path.write_text(text[:at] + addition + text[at:], "utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-n0", "--basetemp", tmp_path / "temp", *tests],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
