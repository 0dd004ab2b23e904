import re
from pathlib import Path

import pytest

from regretlab_tui.charts.figure import figure_file
from regretlab_tui.charts.plot import Axis, Line, Plot
from regretlab_tui.palette import Ink
from tests.support import exhaustive
from tests.tui.screens import MORE, SCREENS
from tests.tui.support import flowing, running, tap

COMMANDS = {
    "play --moves 121222 --save game.json": "ETC expected",
    "risk hard:0.5 --n 10": "this rule",
    "etc --horizon 1000 --gap 0.2": "uniform bound",
    "tail --epsilon 0.1 --delta 0.05": "Chance of a miss",
    "simulate --policy ucb etc:3 --means 0,1 --horizon 20 --runs 9": "etc:3",
}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.exhaustive
@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_writes_its_chart_with_a_legend(regretlab, command):
    assert regretlab(*command.split(), "--json", "--figure", "f.svg")[::2] == (0, "")
    assert f">{COMMANDS[command]}<" in Path("f.svg").read_text("utf-8")


@pytest.mark.parametrize(("name", "start"), [exhaustive("f.PDF", b"%PDF"), ("f.png", b"\x89PNG")])
def test_only_an_unedited_figure_is_replaced(regretlab, name, start):
    regretlab("play", "--moves", "121", "--save", "game.json")
    assert [regretlab("review", "game.json", "--figure", name)[0] for _ in range(2)] == [0, 0]
    assert Path(name).read_bytes().startswith(start)
    Path(name).write_bytes(Path(name).read_bytes() + b" an edit")
    assert "as regretlab wrote it" in regretlab("review", "game.json", "--figure", name)[2]


def test_what_cannot_be_a_figure_is_named(regretlab, monkeypatch):
    simulate = list(COMMANDS)[-1].split()
    assert "must end in .svg" in regretlab(*simulate, "--figure", "f.jpg")[2]
    code, _, err = regretlab(*simulate, "--out", "c.svg")
    assert (code, "--figure" in err, Path("c.svg").read_text()[:7]) == (0, True, "policy,")
    monkeypatch.setattr("regretlab_tui.charts.figure.find_spec", lambda _: None)
    code, out, err = regretlab(*simulate, "--figure", "f.svg")
    assert (code, out, "uv sync --extra figures" in err) == (2, "", True)


def test_a_users_text_is_not_taken_for_mathematics():
    line = Line([0, 1], [0, 1], Ink.YOU, name="_$a$.py:my_f")
    svg = figure_file(Plot("R_T", [line], Axis(label="x̄")), "svg").decode()
    texts = re.findall(">([^<>]+)</text>", svg)
    assert ("_$a$.py:my_f" in texts, "R_T" in texts, "x̄" in texts) == (True, False, False)


@pytest.mark.exhaustive
@pytest.mark.anyio
@pytest.mark.parametrize("name", SCREENS | MORE)
async def test_one_key_saves_every_chart_in_view(name):
    async with running((SCREENS | MORE)[name]) as pilot:
        before = pilot.app.screen
        drawn = before.query("Chart, BoardView, Felt")
        charts = [one for one in drawn if one.region.area and one.plot]
        await tap(pilot, "f9 2" if charts else "f9")
        assert (len(list(Path().glob("*.pdf"))), pilot.app.screen) == (len(charts), before)
        assert charts or "no chart here" in flowing(pilot)


@pytest.mark.exhaustive
@pytest.mark.anyio
async def test_go_to_offers_it_by_name():
    async with running(SCREENS["workshop"]) as pilot:
        await tap(pilot, "f4 f i g enter 1")
    assert [path.name for path in Path().glob("*.svg")] == ["average-regret.svg"]
