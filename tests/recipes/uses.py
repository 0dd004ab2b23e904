"""What test_recipes.py runs against each copy of the source. These fail on the source itself."""

import json
from pathlib import Path

import pytest

from regretlab.classroom.assignment import open_assignment
from regretlab.classroom.session import AssignmentSession, Joining
from regretlab.classroom.student import Student
from regretlab.duel import sandbox
from regretlab.labs.files import bundled, read_lab
from regretlab.labs.progress import LabProgress
from regretlab.labs.results import credit, step_results
from regretlab.labs.session import LabSession
from regretlab.labs.work import Attempt
from tests.tui.support import fill, flowing, running, shown, tap, type_text

pytestmark = pytest.mark.anyio


@pytest.fixture
def output(regretlab, tmp_path, monkeypatch):
    def of(line):
        code, out, err = regretlab(*line.split())
        assert (code, err) == (0, "")
        return out

    monkeypatch.chdir(tmp_path)
    return of


async def test_a_new_policy(output, regretlab):
    game = output("play --rival contrarian --moves 11111 --means 0,1 --sigma 0.05 --json")
    assert json.loads(game)["rival"]["arms"] == [1, 2, 1, 1, 1]
    assert "contrarian" in output("simulate --policy contrarian --means 0,1 --horizon 9 --runs 9")
    assert "contrarian" in output("play --help")
    assert "contrarian" in output("simulate --help")
    assert "contrarian" in regretlab("play", "--rival", "oracle")[2]
    async with running("setup") as pilot:
        await tap(pilot, "down*2 left")
        assert "So it loses on purpose." in shown(pilot)
        await tap(pilot, "enter 1*3 2*3")
        assert "▲ Contrarian" in shown(pilot)
        await tap(pilot, "c 1 enter d 3")
        assert all(text in shown(pilot) for text in ("▲ Contrarian", "● You", "in order of"))
    async with running("arena") as pilot:
        await tap(pilot, "e left space")
        await fill(pilot, runs="100")
        await tap(pilot, "enter")
        assert all(text in flowing(pilot) for text in ("contrarian", "After 100 runs"))


async def test_a_new_policy_in_a_full_row():
    for place, keys in (("setup", "down*2 left"), ("arena", "e left")):
        async with running(place) as pilot:
            await tap(pilot, keys)
            assert "Contrarian" in shown(pilot)


async def test_a_new_estimator(output, regretlab):
    assert json.loads(output("risk half --n 10 --at 0 --json"))["risk"] == pytest.approx(0.025)
    assert "half" in output("risk --help")
    assert "half" in regretlab("risk", "oracle", "--n", 10)[2]
    async with running("sandbox") as pilot:
        await tap(pilot, f"up right*{len(sandbox.RULES) - 1}")
        assert "Half of the sample mean" in shown(pilot)
        await tap(pilot, "k enter space")
        assert "Maximum risk 0.275" in shown(pilot)


async def test_a_new_step_kind(output, regretlab):
    text = """
        id = "own"
        title = "Own"
        minutes = 1
        step = [{ id = "one", kind = "word", text = "What is lost?", answer = "regret" }]
    """
    Path("own.toml").write_text(text)
    output("lab check own.toml")
    Path("bad.toml").write_text(text.replace("word", "essay"))
    assert "word" in regretlab("lab", "check", "bad.toml")[2]
    progress = LabProgress.own(lab := read_lab(text))
    async with running(LabSession(progress)) as pilot:
        assert "Type one word" in shown(pilot)
        await type_text(pilot, "reg")
        await tap(pilot, "enter")
        assert credit(lab, step_results(lab, progress.work)) == 0
        await tap(pilot, "end")
        await type_text(pilot, "ret")
        await tap(pilot, "enter")
        assert "Right" in shown(pilot)
        await tap(pilot, "enter x")
    assert credit(lab, step_results(lab, progress.work)) == 1
    assert "- ✗ `reg`\n- ✓ `regret`" in Path("own-notebook.md").read_text("utf-8")
    Path("week.toml").write_text(
        'id = "w"\ntitle = "W"\ntask = [{ kind = "lab", file = "own.toml", points = 3 }]'
    )
    output("class pack week.toml --no-answers --out pack.json")
    assert "regret" not in json.loads(Path("pack.json").read_text("utf-8"))["labs"]["own.toml"]
    packed = AssignmentSession(open_assignment(Path("pack.json"))[0], Student("7", "Ann"), Path())
    packed.open(0).step.answer(Attempt("regret"))
    Path("pile").mkdir()
    packed.hand_in(Path("pile"))
    report = json.loads(output("class grade week.toml pile --out marks.csv --json"))
    assert report["students"][0]["score"] == 3


async def test_a_new_task_kind(output):
    path = Path("week.toml")
    path.write_text('id = "w"\ntitle = "W"\ntask = [{ kind = "warm-up", points = 3 }]')
    async with running(Joining(open_assignment(path)[0], path, "007", "Zoë")) as pilot:
        await tap(pilot, "enter")
        assert "Warm-up 0 of 3 pulls" in flowing(pilot)
        await tap(pilot, "enter 1 2 escape")
        assert "2 of 3 points" in shown(pilot)
    Path("pile").mkdir()
    output("class hand-in week.toml --id 007 --name Zoë --out pile/a.json")
    report = json.loads(output("class grade week.toml pile --out marks.csv --json"))
    assert [student["score"] for student in report["students"]] == [2]
    assert "Warm-up" in Path("marks.csv").read_text("utf-8-sig")


async def test_a_new_lab(output):
    labs = json.loads(output("lab list --json"))["labs"]
    assert labs[-1]["id"] == "extra"
    Path("week.toml").write_text(
        'id = "w"\ntitle = "W"\ntask = [{ kind = "lab", name = "extra", points = 3 }]'
    )
    output("class hand-in week.toml --id 007 --name Zoë --out a.json")
    async with running("labs") as pilot:
        assert f"0 of {len(labs)} complete" in shown(pilot)
        assert "How much should you shrink?" in shown(pilot)
        await type_text(pilot, str(len(labs)))
        assert "A small lab with one step of each kind." in shown(pilot)
        await tap(pilot, "enter")
        assert "Step 1 of 8" in shown(pilot)


async def test_a_new_proof(output):
    assert json.loads(output("proof list --json"))["proofs"][-1]["id"] == "extra"
    Path("week.toml").write_text(
        'id = "w"\ntitle = "W"\ntask = [{ kind = "proof", name = "extra", points = 3 }]'
    )
    output("class hand-in week.toml --id 007 --name Zoë --out a.json")
    session = LabSession(LabProgress.own(bundled("coins")))
    session.open(len(session.lab.steps))
    async with running(session) as pilot:
        assert "Write the proof: A shifted mean" in flowing(pilot)


async def test_a_new_screen():
    async with running() as pilot:
        await tap(pilot, "ctrl+p")
        await type_text(pilot, "credits")
        await tap(pilot, "enter")
        assert "Thanks to Wald" in shown(pilot)
        await tap(pilot, "question_mark")
        assert "About the credits" in shown(pilot)
