import pytest

from regretlab.labs.files import bundled, bundled_texts, example_text, read_lab
from regretlab.labs.progress import LabProgress
from regretlab.labs.session import LabSession
from regretlab.labs.variant import Variant
from regretlab_tui.labs import notebook
from tests.support import finished_work, sampled
from tests.tui.student import solve
from tests.tui.support import flowing, running, settle, shown, tap, type_text

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("brief_sweeps")]

EXAMPLE = read_lab(example_text("mine"))


def opened(lab, folder, seed=3):
    return running(LabSession(LabProgress(lab, folder / "work.json", seed)))


def assert_it_all_fits(pilot, chart=9):
    view = pilot.app.screen.query_one("StepPanel")
    heights = [chart.size.height for chart in view.query("Chart") if chart.size.height]
    assert (view.max_scroll_y, min(heights, default=9) >= chart) == (0, True), shown(pilot)
    assert "esc Back" in shown(pilot)


@pytest.mark.parametrize("name", sampled(bundled_texts(), "buying-accuracy"))
async def test_each_lab_can_be_completed_at_80_by_24(name, tmp_path):
    lab = bundled(name)
    async with opened(lab, tmp_path) as pilot:
        for number, step in enumerate(lab.steps, 1):
            assert f"Step {number} of" in shown(pilot)
            assert_it_all_fits(pilot)
            await solve(pilot, Variant(lab, 3), step)
            assert_it_all_fits(pilot)
            await tap(pilot, "enter")
        assert "Lab complete" in shown(pilot)


@pytest.mark.exhaustive
async def test_an_answer_being_typed_outlasts_a_look_at_another_step(tmp_path):
    async with opened(EXAMPLE, tmp_path) as pilot:
        await tap(pilot, "pagedown*3")
        await type_text(pilot, "17/")
        await tap(pilot, "pageup pagedown 4")
        assert "Read as 17/4" in flowing(pilot)


@pytest.mark.exhaustive
async def test_slips_hints_and_unreadable_answers(tmp_path):
    v = Variant(EXAMPLE, 3).scope.value("v")
    async with opened(EXAMPLE, tmp_path) as pilot:
        await tap(pilot, "pagedown*3")
        await type_text(pilot, "1,500")
        await tap(pilot, "enter")
        assert "write 1500 or 1.5. That cost no attempt" in flowing(pilot)
        await tap(pilot, "backspace*5")
        await type_text(pilot, f"{v}/2")
        assert f"Read as {v:g}/2 = {v / 2:g} To within 1%" in flowing(pilot)
        await tap(pilot, "enter")
        assert "α for α². Variance scales" in flowing(pilot)
        for stage in ("Hint 1 of 2 There is no bias", "Hint 2 of 2", "Solution 0.5² ×"):
            await tap(pilot, "ctrl+t")
            assert stage in flowing(pilot)


@pytest.mark.exhaustive
async def test_a_prediction_hides_its_chart_and_a_goal_is_judged_only_on_enter(tmp_path):
    async with opened(EXAMPLE, tmp_path) as pilot:
        await tap(pilot, "enter")
        assert "Risk by μ" not in shown(pilot)
        await pilot.click(offset=(8, 3))
        await settle(pilot)
        assert all(text in flowing(pilot) for text in ("● x̄ ◆ 0.8·x̄", "Risk by μ"))
        await tap(pilot, "enter enter")
        assert "Not yet" in shown(pilot)
        await tap(pilot, "comma*2")
        assert ("Goal met" in shown(pilot), "Not yet" in shown(pilot)) == (False, False)
        await type_text(pilot, "0.5")
        await tap(pilot, "enter")
        assert "not met at α = 0.5." in flowing(pilot)
        await tap(pilot, "end 7 enter")
        assert "α runs from" in shown(pilot)
        await tap(pilot, "backspace")
        await type_text(pilot, "9/10")
        await tap(pilot, "enter")
        assert all(text in shown(pilot) for text in ("▸ 0.9 ", "Goal met", "←→ Adjust"))


@pytest.mark.exhaustive
async def test_a_wrong_order_keeps_the_sound_lines(tmp_path):
    first = Variant(EXAMPLE, 3).shuffled(EXAMPLE.steps[6], 3).index(0)
    async with opened(EXAMPLE, tmp_path) as pilot:
        await tap(pilot, f"pagedown*6 down*{first} enter")
        backwards = flowing(pilot).index("That is unbounded") < flowing(pilot).index("So its risk")
        await tap(pilot, f"down*{int(not backwards)} enter enter")
        assert "The first line is right; the next is not." in flowing(pilot)
        await tap(pilot, "down enter")
        assert "the next is not" not in flowing(pilot)
        await tap(pilot, "enter")
        assert "Right" in shown(pilot)


@pytest.mark.exhaustive
async def test_a_proof_is_ordered_by_clicking_every_line_in_turn(tmp_path):
    async with opened(EXAMPLE, tmp_path) as pilot:
        await tap(pilot, "pagedown*6")
        for words in ("The bias of", "So its risk", "That is unbounded"):
            row = next(y for y, line in enumerate(shown(pilot).split("\n")) if words in line)
            await pilot.click(offset=(10, row))
        await tap(pilot, "enter")
        assert "Right" in shown(pilot)


@pytest.mark.exhaustive
async def test_a_lab_reopens_in_the_middle_of_its_game_and_a_lost_goal_is_replayed(tmp_path):
    lab = bundled("skill-or-luck")
    async with opened(lab, tmp_path) as pilot:
        await tap(pilot, "1 2 1 x")
    async with opened(lab, tmp_path) as pilot:
        assert "Round 4 of 30" in shown(pilot)
        await tap(pilot, "pagedown*9")
        await type_text(pilot, "12" * 15)
        await tap(pilot, "enter enter")
        assert "Not this time" in shown(pilot)
        await tap(pilot, "enter")
        assert "Round 1 of 30" in shown(pilot)


async def test_a_game_counts_as_soon_as_it_ends_though_its_reveal_is_still_on_screen(tmp_path):
    lab = bundled("skill-or-luck")
    async with opened(lab, tmp_path) as pilot:
        await tap(pilot, "1*40")
        assert "turns its cards over" in shown(pilot)
        work = LabProgress(lab, tmp_path / "work.json", 3).work
        assert [one.text for one in work.at("play").attempts] == ["1" * 30]


@pytest.mark.exhaustive
async def test_the_longest_verdicts_are_whole_inside_a_lab(tmp_path):
    async with opened(bundled("beyond-etc"), tmp_path) as pilot:
        await tap(pilot, "pagedown*9 1 2 c 2 enter")
        assert "Arm 2 does pay more, but you could not know." in flowing(pilot)
        assert_it_all_fits(pilot, chart=7)


@pytest.mark.exhaustive
async def test_reset_start_again_and_the_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with opened(EXAMPLE, tmp_path) as pilot:
        for step in EXAMPLE.steps:
            await solve(pilot, Variant(EXAMPLE, 3), step)
            await tap(pilot, "enter")
        await tap(pilot, "pageup f8 f8 1 pagedown x")
        assert "Still open: 1 of 8 steps" in flowing(pilot)
        await tap(pilot, "r")
        assert "Summary" in shown(pilot)
        await tap(pilot, "r")
        assert "Step 1 of 8  ○ ○ ○ ○ ○ ○ ○ ○" in shown(pilot)
    written = (tmp_path / "mine-notebook.md").read_text("utf-8")
    for text in ("- You predicted `0.8·x̄`", "- ✓ `α = ", "```text\nRisk by μ", "- ✗ `line 1`"):
        assert text in written


@pytest.mark.parametrize("name", sampled(bundled_texts(), "skill-or-luck", "two-costs", "coins"))
def test_a_finished_lab_has_a_chart_in_its_notebook_for_every_scene(name):
    lab = bundled(name)
    text = notebook.markdown(notebook.gather(lab, finished_work(lab, 3)))
    assert text.count("```text") == sum(step.show is not None for step in lab.steps)
    assert "mistake in it" not in text


@pytest.mark.exhaustive
async def test_the_menu_shows_progress_and_the_glossary_is_searched():
    async with running("labs") as pilot:
        await tap(pilot, "down enter enter escape")
        assert "Bias and variance 12 min ●○○" in flowing(pilot)
        await tap(pilot, "g")
        await type_text(pilot, "least fav")
        assert "1.0567" in shown(pilot)


@pytest.mark.exhaustive
@pytest.mark.parametrize("caption", [True, False])
async def test_a_scenes_sentence_can_be_hidden(caption, tmp_path):
    scene = 'kind = "samples", n = 4, sigma = 1, mu = 0, reach = 2'
    show = f"{{ {scene}, caption = {str(caption).lower()} }}"
    step = f'[[step]]\nid = "a"\nkind = "text"\ntext = "Look."\nshow = {show}'
    async with opened(read_lab(f'id = "a"\ntitle = "A"\nminutes = 1\n{step}'), tmp_path) as pilot:
        assert ("Risk 0.25" in shown(pilot)) == caption, shown(pilot)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("typed", "told"), [("φ(1)", "φ is the normal density"), ("a**2+b**2+", "'a**2+b**2+'")]
)
async def test_why_an_answer_is_not_read_keeps_its_mathematics(typed, told, tmp_path):
    async with opened(EXAMPLE, tmp_path) as pilot:
        await tap(pilot, "pagedown*3")
        await type_text(pilot, typed)
        await tap(pilot, "enter")
        assert f"Not read {told}" in flowing(pilot)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("keys", "erased"),
    [("f8", False), ("f8 f8", True), ("f8 pagedown pageup f8", False)],
)
async def test_an_answer_is_erased_only_by_two_presses_on_its_page(keys, erased, tmp_path):
    async with opened(EXAMPLE, tmp_path) as pilot:
        await tap(pilot, f"enter 1 {keys}")
        assert ("Predict first" in flowing(pilot)) == erased


async def test_a_second_press_after_the_warning_has_gone_erases_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("regretlab_tui.ui.page._SECONDS_TO_CONFIRM", 0)
    async with opened(EXAMPLE, tmp_path) as pilot:
        await tap(pilot, "enter 1 f8 f8")
        assert "Predict first" not in flowing(pilot)
