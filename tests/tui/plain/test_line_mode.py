import json
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from regretlab.classroom.assignment import Assignment, open_assignment
from regretlab.classroom.student import Student
from regretlab.duel.campaign import LEVELS, STAGES
from regretlab.duel.level import DuelProgress
from regretlab.labs.files import bundled_texts
from regretlab.labs.steps.base import StepResult, Text
from regretlab.labs.steps.prompts import Lines, Options
from regretlab.labs.variant import Variant
from regretlab.proofs import files as proofs
from regretlab.proofs.stages.words import ReasonStage
from regretlab_tui.charts.in_words import in_words
from regretlab_tui.charts.plot import Axis, Line, Plot, histogram
from regretlab_tui.palette import Ink
from regretlab_tui.plain import talk
from tests.classroom import example_week, hand_in, write
from tests.puzzles import bring_back_forty_cards
from tests.support import sampled

JOIN = "class join week.toml --id 7 --name Ann"


def lab_lines(variant):
    for step in variant.lab.steps:
        right, prompt = step.solution(variant), step.prompt(variant, StepResult([], 0))
        if isinstance(prompt, Options | Lines):
            yield " ".join(str(prompt.order.index(pick) + 1) for pick in right.picks)
        elif right.sliders:
            yield from (" ".join(map(str, right.sliders.values())), "")
        elif right.picks:
            yield from (*right.picks, -0.3)
        elif not isinstance(step, Text):
            yield right.text
        yield ""
    yield ""


def assignment(kind, name):
    task = f'[[task]]\nkind = "{kind}"\nname = "{name}"\npoints = 5\n'
    Path("week.toml").write_text(f'id = "w"\ntitle = "W"\n{task}')
    return open_assignment(Path("week.toml"))[0]


def handed_in():
    (path,) = Path().glob("*-id-7.json")
    return Assignment.mark(*open_assignment(path)).score


def test_a_whole_assignment_earns_full_marks(plain, regretlab):
    regretlab("class", "new", "week.toml")
    week = open_assignment(Path("week.toml"))[0]
    lines = ["", "7", "Ann", 1, "1212", "commit 2"]
    for number, task in enumerate(week.tasks[1:4], 2):
        lines += [number, *lab_lines(Variant(task.lab, week.seed_for(Student("7", "Ann"))))]
    out = plain("class join week.toml", [*lines, 5, "alpha = 0.5", "", "back", 6])
    assert "So far: 20 of 20 points." in out
    assert "The file to upload is " in out
    assert out.endswith("run regretlab and give your ID, 7.\n")
    assert handed_in() == 20


@pytest.mark.parametrize("name", sampled(bundled_texts(), "ceiling-and-floor"))
def test_every_lab_can_be_finished(plain, name):
    week = assignment("lab", name)
    variant = Variant(week.tasks[0].lab, week.seed_for(Student("7", "Ann")))
    out = plain(JOIN, [1, *lab_lines(variant), 2])
    assert ("Lab complete" in out, handed_in()) == (True, 5)


@pytest.mark.parametrize("name", sampled(proofs.bundled_texts(), "worst-gap"))
def test_every_proof_can_be_finished(plain, name):
    lines = [1]
    for stage in assignment("proof", name).tasks[0].proof.stages:
        if isinstance(stage, ReasonStage):
            lines += [1 + [one.answer for one in stage.options].index(True), ""]
        else:
            lines += [*(" ".join(line.split()) for line in stage.solved()), ""]
    out = plain(JOIN, [*lines, "", 2])
    assert ("Proof complete" in out, handed_in()) == (True, 5)


def test_a_match_is_left_at_the_end_of_input_and_resumed_to_the_same_result(plain, regretlab):
    flags = "--seed 7 --deals 2 --horizon 4"
    assert "True means" not in plain(f"match {flags}", [1, 3, "\udce9", 2])
    out = plain("match --resume", ["22", "1 1 2 1"])
    headless = json.loads(regretlab("match", *flags.split(), "--moves", "1222,1121", "--json")[1])
    assert ("Round 3 of 4" in out, f"the match by {abs(headless['margin']):.2f}" in out) == (
        True,
        True,
    )


def test_the_third_miss_ends_a_run_of_puzzles(plain, regretlab):
    dealt = json.loads(regretlab("puzzles", "--seed", 3, "--count", 4, "--json")[1])["puzzles"]
    answers = [dealt[0]["best_arm"], *(3 - one["best_arm"] for one in dealt[1:])]
    assert "The run ends at 1." in plain("puzzles --seed 3", answers)


def test_a_puzzle_says_what_each_arm_should_pay_even_with_no_card(plain):
    bring_back_forty_cards()
    out = plain("puzzles", [1])
    assert "Arm 1: no cards, pays anything from 0 to 1." in out
    assert "Arm 2: 40 cards, mean 0.60, pays about 0.60." in out
    assert "Right. A look at arm 1 costs 0.100 now." in out


def test_a_bout_hides_its_curve_until_the_end_and_keeps_its_medal(plain):
    assert "Risk by μ" not in plain("duel", [3, "0.5", "chart", "", ""])
    out = plain("duel", [3, "0.91", ""])
    assert ("Risk by μ" in out, "Gold." in out) == (True, True)
    assert DuelProgress().best(LEVELS[2]).medal.name == "GOLD"


@pytest.mark.parametrize(
    ("command", "lines"),
    [
        ("", "list, help, proofs, back, quit"),
        ("play --seed 1 --horizon 6", "1, cards, hint, yes, commit 2"),
        ("puzzles --seed 1", "cards, help, back"),
        ("duel", "4, hint, repeat, chart, kinds, kind 2, back, exit"),
        (JOIN, "1, hint, chart, skip, previous, step 2, repeat, term risk, back"),
        (JOIN, "2, hint, undo, clear, next, previous, stage 1, repeat, back"),
    ],
)
def test_commands_work_with_caps_lock_on(plain, monkeypatch, tmp_path, command, lines):
    tasks = (
        f'[[task]]\nkind = "{kind}"\nname = "worst-gap"\npoints = 5\n' for kind in ("lab", "proof")
    )
    Path("week.toml").write_text(f'id = "w"\ntitle = "W"\n{"".join(tasks)}')

    def said_to_a_new_player(typed, folder):
        monkeypatch.setenv("REGRETLAB_HOME", str(tmp_path / folder))
        return plain(command, typed.split(", "))

    assert said_to_a_new_player(lines.upper(), "loud") == said_to_a_new_player(lines, "quiet")


def test_a_quick_bout_follows_the_duels_levels(plain):
    number = len(STAGES) + 1
    menu, bout, *_ = plain("duel", [number]).split("Type a number, or back.")
    assert f"{number}. Quick bout" in menu
    assert "Quick bout. n = 5" in bout


def test_the_last_bout_goes_on_to_its_floor(plain):
    turns = [line for turn in range(6) for line in (f"1 = 0.0{turn}", "")]
    assert "proved" in plain("duel", [11, *turns, "weight 1 = 30", ""])
    assert DuelProgress().best_entry(STAGES[10][0]).prior


def test_the_class_debrief_and_a_headless_chart(plain):
    week = example_week()
    Path("week.toml").write_text(week.sources.assignment, "utf-8")
    write(Path("pile/a.json"), hand_in(week, "1", "Secret", tasks=2))
    out = plain("class debrief week.toml pile", [])
    assert ("Class median: regret" in out, "Secret" in out) == (True, False)
    assert "At μ = 1.0: x̄ 0.1, this rule 0.275" in plain("risk shrink:0.5 --n 10", [])


WORDS = (
    *(
        "",
        "",
        "",
        "",
        "1",
        "1",
        "2",
        "2",
        "3",
        "9",
        "0.5",
        "1 = 0.3",
        "2 1 3",
        "1212121212",
        "x",
        "=",
    ),
    *("hint", "yes", "chart", "repeat", "skip", "previous", "step 4", "stage 2", "reset", "undo"),
    *("kinds", "kind 2", "kind 5", "mirror", "cards", "xray", "commit 1", "delete 1", "help"),
    *("replace 1 = v", "set 1 = 2", "term risk", "term", "= v", "\x1b[2J", "٣", "1e999", "clear"),
)
STARTS = {
    **{key: ("", [key]) for key in "mzdpluky"},
    **{f"level-{n}": ("duel", [n]) for n in range(1, len(STAGES) + 1)},
    **{name: (f"lab run {name}", []) for name in bundled_texts()},
    "proof": ("proof run 2", []),
    "scratchpad": ("derive mean", []),
}


@pytest.mark.parametrize(
    "start", sampled(STARTS, "m", "level-4", "level-6", "level-13", "coins", "proof")
)
def test_random_lines_never_end_it(plain, start):
    command, opening = STARTS[start]
    assert plain(command, [*opening, *random.Random(start).choices(WORDS, k=120), "help"])


@pytest.mark.exhaustive
def test_it_needs_no_terminal_and_never_imports_textual():
    check = "import atexit, sys; atexit.register(lambda: print('textual' in sys.modules))"
    run = f"{check}; from regretlab_tui.cli import main; main()"
    lines = "b\n1\nback\nback\nf\n1\nback\nback\nu\n"
    done = subprocess.run(
        [sys.executable, "-c", run, "--plain"],
        input=lines.encode(),
        capture_output=True,
        check=True,
    )
    assert (b"Quick bout. n = 5" in done.stdout, done.stdout.split()[-1]) == (True, b"False")


def test_a_labs_game_can_be_skipped(plain):
    out = plain("lab run skill-or-luck", ["12", "skip", "previous"])
    assert ("Step 2 of" in out, out.count("Round 3 of 30")) == (True, 2)


def test_a_histogram_is_told_by_its_totals_and_a_dip_by_its_place():
    edges, x = np.linspace(0, 20, 21), np.linspace(0, 300, 301)
    layers = [histogram(edges, [5] * 20, Ink.YOU, "all"), Line(x, (x - 41) ** 2, Ink.YOU, "cost")]
    said = in_words(Plot("Games", layers, Axis(label="N")))
    assert "  all: 100, median about 9.5, nine in ten from 0.5 to 18" in said
    assert "  cost is lowest near N = 40" in said


def test_what_has_nothing_to_say_leaves_no_gap(capsys):
    talk.say("One.", "", [], "Two.")
    assert capsys.readouterr().out == "One. Two.\n"


@pytest.mark.parametrize("typed", ["2*sigma**2/N", "a**2 + b**2", "1 + ... + n", "n!.", "● □ ∎"])
def test_a_players_text_is_said_as_it_was_typed(capsys, typed):
    talk.say("You answered:", typed, [(typed, Ink.TEXT)])
    assert capsys.readouterr().out == f"You answered: {typed} {typed}\n"


def test_an_authors_prose_loses_its_bold_and_its_markers(capsys):
    talk.say_prose("The floor (◆) is **par**.")
    assert capsys.readouterr().out == "The floor is par.\n"


def test_a_refusal_quotes_what_was_typed(plain):
    assert "2**3" in plain("duel", ["2**3"])


def test_a_refusal_keeps_the_case_of_a_symbol(plain):
    assert "\na runs from 0.1 to 100." in plain("duel", [10, "kind 2", "1 = 500"])
