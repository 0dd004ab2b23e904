from pathlib import Path

import pytest

from regretlab.classroom.assignment import (
    Assignment,
    open_assignment,
    read_assignment,
    without_keys,
)
from regretlab.classroom.overview import overview_of
from regretlab.classroom.session import Joining
from regretlab.classroom.student import Student
from regretlab.labs.files import bundled_texts, example_text
from regretlab.labs.steps.typed import Number
from regretlab.labs.variant import Variant
from regretlab_tui.classroom.screens.debrief import ClassDebriefScreen
from tests.classroom import example_week, hand_in, own_week
from tests.support import sampled
from tests.tui.student import solve
from tests.tui.support import flowing, queue_keys, running, shown, tap, type_text

pytestmark = pytest.mark.anyio

WEEK = Path("week.toml")


@pytest.fixture
def week():
    return example_week()


async def test_each_kind_of_task_opens_from_the_checklist_and_is_handed_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    week = own_week()
    WEEK.write_text(week.sources.assignment, "utf-8")
    lab, student = week.tasks[1].lab, Student("../x", "[bold]x")
    async with running(Joining(week, WEEK)) as pilot:
        for text in (student.id, student.name):
            await type_text(pilot, text)
            await tap(pilot, "enter")
        assert "[bold]x ID ../x" in flowing(pilot)
        await tap(pilot, "enter 1 x y h y")
        assert not any(word in shown(pilot) for word in ("◆", "Hint", "practice"))
        await tap(pilot, "c 2 enter")
        assert all(text in shown(pilot) for text in ("◆ truly", "Money", "Costliest"))
        await tap(pilot, "enter up enter")
        assert "True means" in shown(pilot)
        await tap(pilot, "enter enter pagedown*3 ctrl+t*3")
        assert ("Solution" in shown(pilot), ", for marks" in shown(pilot)) == (False, True)
        await solve(pilot, Variant(lab, week.seed_for(student)), lab.steps[3])
        await tap(pilot, "escape down*3 enter comma*4 enter")
        await tap(pilot, "escape escape h h")
        assert all(text in shown(pilot) for text in ("5.83 of 20 points", "Unfinished: 3 of 5"))
    (handed,) = Path().glob("week-*.json")
    assert Assignment.mark(*open_assignment(handed)).score == 5.83


@pytest.mark.exhaustive
async def test_the_class_debrief_counts_students_and_names_none(week):
    hand_ins = [hand_in(week, f"secret{i}", f"Secret {i}", tasks=2) for i in range(12)]
    overview = overview_of(week, [week.mark(one).tasks for one in hand_ins])
    votes = [one.labs["skill-or-luck"]["perfect-loses"].attempts[0].picks[0] for one in hand_ins]
    assert [count for _, count, _ in overview.polls[0].options] == list(map(votes.count, range(3)))
    slipped = sum(len(one.labs["skill-or-luck"]["luck"].attempts) - 1 for one in hand_ins)
    assert [one.students for one in overview.hardest if one.place.where.endswith("step 8")] == [
        slipped
    ]
    assert (
        sum(one.students for one in overview.slips if one.place.where.endswith("step 8")) == slipped
    )
    pages = ""
    async with running(lambda: ClassDebriefScreen(overview)) as pilot:
        for _ in range(24):
            pages += flowing(pilot)
            await tap(pilot, "right")
            assert pilot.app.screen.query_one("VerticalScroll").max_scroll_y == 0
        answer = "◆ " + " ".join(overview.hardest[0].place.answer.replace("**", "").split())
        await tap(pilot, "4 a")
        assert (answer in pages, answer in flowing(pilot)) == (False, True)
        await tap(pilot, "3")
        assert ("what happens" in pages, "what happens" in flowing(pilot)) == (False, True)
        await tap(pilot, "5")
        assert ("each slip" in pages, "each slip" in flowing(pilot)) == (False, True)
    assert all(text in pages for text in ("par 1.59", "took a hint"))
    options = [option for one in overview.hardest for option in one.place.options]
    assert options
    assert all(" ".join(option.replace("**", "").split()) in pages for option in options)
    assert all(
        " ".join(one.place.text.replace("**", "").split()) in pages for one in overview.hardest
    )
    assert "secret" not in pages.lower()


@pytest.mark.parametrize("height", sampled(range(36, 50), 36))
async def test_a_tall_class_debrief_turns_pages_and_never_scrolls(week, height):
    marks = [week.mark(hand_in(week, f"s{i}", tasks=3)).tasks for i in range(6)]
    async with running(lambda: ClassDebriefScreen(overview_of(week, marks)), (80, height)) as pilot:
        await tap(pilot, "4 a")
        for _ in range(6):
            assert pilot.app.screen.query_one("VerticalScroll").max_scroll_y == 0
            await tap(pilot, "right")


@pytest.mark.parametrize("key", sampled(["enter", "tab", "down"], "enter"))
async def test_typing_ahead_lands_in_the_next_field(week, key):
    async with running(Joining(week, WEEK)) as pilot:
        queue_keys(pilot.app, [*"007", key, *"Zoe"])
        await tap(pilot, "enter")
        assert "Zoe ID 007" in flowing(pilot)


async def test_a_blank_id_is_asked_for_until_it_is_typed(week):
    async with running(Joining(week, WEEK)) as pilot:
        await tap(pilot, "enter Z enter")
        assert "Student ID ✗ fill this in" in flowing(pilot)
        await tap(pilot, "7")
        assert "Student ID 7 with any leading zeros" in flowing(pilot)


async def test_editing_keys_act_in_their_turn_however_fast_they_come(week):
    async with running(Joining(week, WEEK)) as pilot:
        queue_keys(pilot.app, [*"99", "ctrl+u", *"0x", "backspace", *"7", "left", *"0", "tab", "Z"])
        await tap(pilot, "enter")
        assert "Z ID 007" in flowing(pilot)


@pytest.mark.exhaustive
async def test_a_mistyped_id_is_noticed_and_corrected_from_the_checklist(week):
    joining = Joining(week, WEEK)
    (deal := joining.join(Student("007", "Zoe")).open(0)).pull(1)
    deal.leave()
    joining.join(Student("7", "Zoe"))
    async with running(joining) as pilot:
        assert "No work is saved here under this ID" in shown(pilot)
        await tap(pilot, "i home 0 0 enter Z o enter")
        assert "Zo ID 007" in flowing(pilot)
        assert "No work is saved" not in shown(pilot)


@pytest.mark.exhaustive
async def test_an_assigned_lab_from_home_asks_who_it_is_for_and_keeps_half_an_answer(week):
    Joining(week, WEEK).join(Student("007", "Zoe"))
    index = next(i for i, step in enumerate(week.tasks[1].lab.steps) if isinstance(step, Number))
    async with running() as pilot:
        assert "Carry on with the assignment" in shown(pilot)
        await tap(pilot, "b")
        assert shown(pilot).count("assigned") == 3
        await tap(pilot, str(list(bundled_texts()).index("skill-or-luck") + 1) + " enter")
        assert "Zoe" not in shown(pilot)
        await tap(pilot, f"0 0 7 enter enter pagedown*{index} 4 3 2 1 escape")
        assert "Zoe ID 007" in flowing(pilot)
        await tap(pilot, f"enter pagedown*{index}")
        assert "Read as 4321" in shown(pilot)


@pytest.mark.exhaustive
async def test_no_title_or_option_steers_the_terminal():
    escape = r"\u001b]0;x\u0007"
    lab = example_text("own").replace("How much", escape).replace("0.8·x̄", escape)
    text = f'id = "w"\ntitle = "{escape}"\ntask = [{{ kind = "lab", file = "a", points = 1 }}]'
    week = read_assignment(text, lambda _: lab)
    for assignment in (week, without_keys(week)):
        async with running(Joining(assignment, WEEK, "1", "A")) as pilot:
            for keys in ("", "enter", "enter pagedown"):
                await tap(pilot, keys)
                assert "]0;x" in shown(pilot)
                assert "\x1b" not in shown(pilot)


async def test_the_checklist_exports_proofs_under_the_instructors_numbers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    task = '{ kind = "proof", name = "sample-size", points = 1, number = "Q7" }'
    WEEK.write_text(f'id = "week"\ntitle = "Tails"\ntask = [{task}]', "utf-8")
    (joining := Joining(open_assignment(WEEK)[0], WEEK)).join(Student("42", "A Student"))
    async with running(joining) as pilot:
        await tap(pilot, "x")
    text = Path("week-proofs.md").read_text("utf-8")
    assert "A Student (42)" in text
    assert "### Q7(b)" in text
