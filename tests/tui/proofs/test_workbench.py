import threading

import pytest
from textual import events
from textual.events import Key

from regretlab.labs.files import bundled as lab
from regretlab.labs.progress import LabProgress
from regretlab.labs.session import LabSession
from regretlab.proofs import session as sessions
from regretlab.proofs.files import bundled, bundled_texts
from regretlab.proofs.session import ProofSession
from regretlab.proofs.stages.words import ReasonStage
from regretlab_tui.proofs.plots import both_sides
from regretlab_tui.ui.help_screen import HelpScreen
from tests.support import sampled
from tests.tui.support import flowing, press, queue_keys, running, settle, shown, type_text

pytestmark = pytest.mark.anyio


def typed(*lines):
    return [key for line in lines for key in (*line, "enter")]


async def enter(pilot, *lines):
    queue_keys(pilot.app, typed(*lines))
    await settle(pilot)


@pytest.mark.parametrize("name", sampled(list(bundled_texts()), "regret-is-gap-times-pulls"))
async def test_each_proof_can_be_finished_at_80_by_24(name):
    proof = bundled(name)
    async with running(ProofSession.own(proof)) as pilot:
        for stage in proof.stages:
            if isinstance(stage, ReasonStage):
                await press(pilot, str([one.answer for one in stage.options].index(True) + 1))
            else:
                await enter(pilot, *(stage.solved() if stage.MARKED else ["Because."]))
            assert "Enter goes on." in flowing(pilot), shown(pilot)
            await press(pilot, "enter")
        assert "Proof complete." in shown(pilot)


async def test_a_false_line_is_explained_charted_and_offered_for_mending(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = ProofSession.scratch("mean")
    async with running(session) as pilot:
        await enter(pilot, "Var[xbar]")
        await type_text(pilot, "= sigma/n # [red]hm")
        assert "reads as  = σ/n" in shown(pilot)
        await press(pilot, "enter")
        assert all(
            text in flowing(pilot)
            for text in ("✗ = σ/n # [red]hm", "the line above is 4", "◆ line above")
        )
        await enter(pilot, "= sigma^2/n")
        assert session.view().entries == (("Var[xbar]", "= sigma^2/n"),)
        await press(pilot, "up", "ctrl+o")
        await enter(pilot, "= E[(xbar - mu)^2]")
        await press(pilot, "ctrl+s", "ctrl+z")
        assert "E[" not in shown(pilot)
    assert r"\mathbb{E}" in (tmp_path / "mean-proof.tex").read_text("utf-8")


async def test_keys_and_pastes_do_not_wait_for_the_checker(monkeypatch):
    released, check = threading.Event(), sessions.standing_of
    monkeypatch.setattr(sessions, "standing_of", lambda *asked: released.wait(60) and check(*asked))
    released.set()
    async with running(ProofSession.scratch("any")) as pilot:
        released.clear()
        pilot.app.post_message(events.Paste("(a + b)^2\r\n= a^2 + 2ab + b^2\r\n>= 4"))
        await settle(pilot, workers=False)
        queue_keys(pilot.app, "ab")
        await settle(pilot, workers=False)
        assert ("reads as  ≥ 4ab" in shown(pilot), "✓" in shown(pilot)) == (True, False)
        released.set()
        await press(pilot, "enter")
        assert shown(pilot).count("✓") == 2


async def test_a_pasted_block_of_latex_is_entered_row_by_row():
    block = "\\begin{align*}\n(a + b)^2 &= a^2\n + 2ab + b^2 \\\\ &\\ge 4ab\n\\end{align*}"
    async with running(ProofSession.scratch("any")) as pilot:
        pilot.app.post_message(events.Paste(block))
        await settle(pilot)
        assert shown(pilot).count("✓") == 2


@pytest.mark.exhaustive
async def test_the_menu_exports_what_is_begun_under_the_name_given(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ProofSession.own(bundled("tail-bound")).write("<= 1")
    async with running() as pilot:
        await press(pilot, "f", "x")
        await type_text(pilot, "A Student")
        await press(pilot, "enter")
    text = (tmp_path / "proofs.tex").read_text("utf-8")
    assert "A Student" in text
    assert text.count(r"\section") == 1


@pytest.mark.exhaustive
async def test_the_menu_and_a_labs_summary_lead_to_a_proof():
    async with running() as pilot:
        await press(pilot, "f", "9", "enter")
        assert "E[(αx̄ − μ)²]" in shown(pilot)
        await press(pilot, "escape", "s", "5", "enter")
        assert "Scratchpad: coins" in shown(pilot)
    (session := LabSession(LabProgress.own(lab("shrinkage")))).open(99)
    async with running(session) as pilot:
        assert shown(pilot).count("Write the proof") == 4
        await press(pilot, "up", "up", "enter")
        assert "Shrinkage on [0, 1]" in shown(pilot).splitlines()[0]


@pytest.mark.exhaustive
async def test_a_wide_screen_shows_the_earlier_stages_and_a_click_goes_back_to_one():
    session = ProofSession.own(bundled("shrinkage-on-an-interval"))
    session.write("= (1 - alpha)^2 mu^2 + alpha^2 v")
    session.write("= 7")
    session.open(1)
    async with running(session, size=(160, 48)) as pilot:
        lines = shown(pilot).splitlines()
        assert "= 7" not in shown(pilot)
        assert "v = σ²/n" in "".join(line[87:] for line in lines)
        (row,) = (n for n, line in enumerate(lines) if "= (1 − α)²μ² + α²v" in line)
        await pilot.click(offset=(100, row))
        assert session.view().index == 0


async def test_a_pick_that_may_cost_takes_two_clicks_on_one_option():
    (session := ProofSession.own(bundled("mean-is-minimax"))).open(1)
    async with running(session) as pilot:
        for row, picks in (0, 0), (1, 0), (1, 1):
            await pilot.click("LineList:focus", offset=(9, row))
            assert len(session.view().entries[1]) == picks
        assert "Right" in shown(pilot)


def test_a_chart_gives_the_values_only_of_symbols_that_the_line_has():
    proof = bundled("where-shrinkage-wins")
    line = proof.standing(0, ("take mu = 0", "= alpha^2 v", "< v")).lines[-1]
    assert both_sides(line.outcome).title == "At σ = 1, n = 1"


def test_a_true_equality_has_no_chart_even_where_both_sides_are_zero():
    lines = (
        "= (mu^2 - m^2)(1/tau^2 + 1/v) - 2(mu - m)(nu/tau^2 + xbar/v)",
        "= (mu^2 - 2 mu m + m^2)(1/tau^2 + 1/v)",
        "= (mu - m)^2 (1/tau^2 + n/sigma^2)",
    )
    outcome = bundled("normal-posterior").standing(1, lines).lines[-1].outcome
    assert (outcome.accepted, both_sides(outcome)) == (True, None)


async def test_a_leap_is_not_praised_and_is_told_how_to_insert_its_step():
    (session := ProofSession.own(bundled("normal-posterior"))).open(2)
    async with running(session) as pilot:
        await enter(pilot, "= w^2 v + (1 - w)^2 tau^2")
        assert "waits for the step between. ↑ and then Ctrl+O" in flowing(pilot)


async def test_why_a_line_is_not_read_is_said_once():
    async with running(ProofSession.scratch("any")) as pilot:
        await enter(pilot, "a/x (b + c) = 1")
        assert flowing(pilot).count("how much is under") == 1


@pytest.mark.exhaustive
async def test_what_is_typed_and_not_entered_outlasts_turning_and_quitting():
    proof = bundled("shrinkage-on-an-interval")
    async with running(ProofSession.own(proof)) as pilot:
        await press(pilot, "=", "7", "pagedown", "x", "pageup")
        assert "reads as  = 7" in shown(pilot)
        await press(pilot, "1", *["pagedown"] * 4, "O", "h")
    session = ProofSession.own(proof)
    assert session.view().entries == ((), (), (), (), ("Oh",))
    session.open(0)
    assert session.draft == "=71"
    session.write("= 71")
    assert session.draft == ""


@pytest.mark.exhaustive
async def test_a_question_mark_opens_help_only_on_an_empty_line_however_fast_it_is_typed():
    session = ProofSession.own(bundled("shrinkage-on-an-interval"))
    session.open(4)
    async with running(session) as pilot:
        for letter in "Why?So":
            pilot.app.post_message(Key("question_mark" if letter == "?" else letter, letter))
        await press(pilot, "enter")
        assert session.view().entries[4] == ("Why?So",)
        await press(pilot, "?")
        assert isinstance(pilot.app.screen, HelpScreen)


@pytest.mark.exhaustive
async def test_half_a_correction_is_kept_on_leaving():
    session = ProofSession.own(bundled("shrinkage-risk"))
    async with running(session) as pilot:
        await press(pilot, *"=7", "enter", *"=v")
    assert (session.view().entries[0], session.draft) == (("=7",), "=v")
