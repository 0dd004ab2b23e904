import pytest

from tests.tui.support import flowing, running, shown, tap, type_text

pytestmark = pytest.mark.anyio


async def test_the_workshop_names_the_three_best_n_and_steps_through_them():
    async with running("workshop") as pilot:
        assert "57 minimises the bound △ 41 is minimax ◆ 99 is best at this Δ" in flowing(pilot)
        await tap(pilot, "3 b")
        assert "The worst gap for this N is 0.19" in flowing(pilot)
        await tap(pilot, "right")
        assert "The worst gap for this N is 1:" in flowing(pilot)
        await tap(pilot, "b b 1")
        assert "0.0326 = 0.0198 for exploring + 0.0128 for the wrong arm" in flowing(pilot)


@pytest.mark.exhaustive
async def test_every_view_survives_the_ends_of_every_slider():
    async with running("workshop", (160, 48)) as pilot:
        await tap(pilot, "end down*3 home")
        assert "▸ 4 " in shown(pilot)  # N gave way to T = 10
        for keys in ("up home up home", "down*2 end up*3 end", "down end down end"):
            await tap(pilot, keys)
            for view in "1234":
                await tap(pilot, view)
                assert "nan" not in shown(pilot)
                assert "└" in shown(pilot)


@pytest.mark.exhaustive
async def test_the_chart_by_gap_has_the_best_lead_rule_up_to_its_limit():
    async with running("workshop") as pilot:
        await tap(pilot, "2")
        assert "◇ lead rule" in shown(pilot)
        assert "leads by 17.8: at worst 0.0237" in flowing(pilot)
        await tap(pilot, "down*3 end")
        assert "◇ lead rule" not in shown(pilot)
        assert "worked out up to T = 10,000" in flowing(pilot)


@pytest.mark.exhaustive
async def test_the_workshop_leads_to_the_bots_bouts():
    async with running("workshop") as pilot:
        await tap(pilot, "p enter")
        assert "The wall   Turn 1 of 6" in shown(pilot)


@pytest.mark.exhaustive
@pytest.mark.parametrize("onward", ["down", "tab"])
async def test_a_typed_value_is_taken_on_moving_to_another_slider(onward):
    async with running("workshop") as pilot:
        await type_text(pilot, "=33")
        await tap(pilot, onward)
        assert "▸ 33 " in shown(pilot)
