"""The room's server, spoken to over loopback as a browser would."""

import asyncio
import json
import os
import shutil
import signal
import socket
import sys
from contextlib import asynccontextmanager

import aiohttp
import pytest
from aiohttp.test_utils import TestServer as LocalServer

from regretlab.classroom import room as rooms
from regretlab.classroom.assignment import open_assignment, pack
from regretlab.classroom.room import Room
from regretlab_tui.web import banner, gate, seat
from regretlab_tui.web.seat import Goodbye
from regretlab_tui.web.server import RoomServer
from tests.classroom import example_week, own_week
from tests.room import Tab, client, eventually, joined, personal_code, processes_in, serving
from tests.support import refusal

pytestmark = pytest.mark.anyio
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
WHO = {"id": "007", "name": "<b>Zoë"}


@asynccontextmanager
async def hosting(tmp_path, assignment=None, players=5):
    terms = (assignment.id, pack(assignment)) if assignment else ()
    room = Room.open(tmp_path / "room", *terms)
    async with LocalServer(RoomServer(room, "Week 3", players).application()) as server:
        yield str(server.make_url("")), room


async def test_without_the_cookie_there_is_only_the_form(tmp_path):
    async with hosting(tmp_path) as (url, room), client(url) as browser:
        for path in ("/ws", "/download/x", "/static/frame.js", "/terminal/js/textual.js"):
            assert (await browser.get(path)).status == 403
        form = await (await browser.get("/")).text()
    assert 'name="code"' in form
    assert room.code not in form


async def test_a_wrong_code_is_slowed_and_the_right_one_still_works(tmp_path, monkeypatch):
    waits, sleep = [], asyncio.sleep
    monkeypatch.setattr(gate.asyncio, "sleep", lambda seconds: waits.append(seconds) or sleep(0))
    async with hosting(tmp_path) as (url, room), client(url) as browser:
        for _ in range(6):
            assert (await browser.post("/", data={"code": "AAAA-AAAA"})).status == 403
        assert (await browser.post("/", data={"code": room.code})).status == 200
    assert [*filter(None, waits)] == [0.25, 0.5, 1, 2, 3, 3]


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "null", "http://127.0.0.1:1"])
async def test_the_websocket_refuses_another_origin(tmp_path, origin):
    async with hosting(tmp_path) as (url, room), joined(url, room.code) as browser:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await browser.ws_connect("/ws", origin=origin)


@pytest.mark.parametrize("path", ["/static/%2e%2e/server.py", "/static/..%2fserver.py", "/static/"])
async def test_no_path_leads_out_of_the_static_files(tmp_path, path):
    async with hosting(tmp_path) as (url, room), joined(url, room.code) as browser:
        assert (await browser.get(path)).status in (403, 404)


async def test_a_personal_code_opens_the_work_elsewhere_and_an_id_does_not(tmp_path):
    async with (
        hosting(tmp_path, example_week()) as (url, room),
        joined(url, room.code, **WHO) as first,
        joined(url, await personal_code(first)) as second,
        client(url) as classmate,
    ):
        assert "&lt;b&gt;Zoë" in await (await second.get("/")).text()
        refused = await classmate.post("/", data={"code": room.code, **WHO})
        assert "has joined already" in await refused.text()
        assert (await classmate.get("/ws")).status == 403


async def test_signing_out_leaves_the_browser_with_nothing(tmp_path):
    async with hosting(tmp_path) as (url, room), joined(url, room.code) as browser:
        await browser.post("/leave")
        assert (await browser.get("/ws")).status == 403


@pytest.mark.exhaustive
@on_linux
async def test_work_is_handed_in_as_it_is_done_and_a_closed_tab_ends_its_process(tmp_path):
    async with (
        hosting(tmp_path, example_week()) as (url, room),
        joined(url, room.code, **WHO) as browser,
        joined(url, room.code, id="8", name="B") as classmate,
    ):
        await (tab := await Tab.open(browser)).expect("Handed in")
        await tab.type("h")
        link = f"/download/{await tab.download_key()}"
        assert (await classmate.get(link)).status == 404
        assert json.loads(await (await browser.get(link)).read())["student"] == WHO
        await tab.type("\r")
        await tab.expect("Round 1 of 50")
        await tab.type("121")
        await tab.expect("Round 4 of 50")
        await eventually(lambda: '"121"' in (room.hand_ins / "id-007.json").read_text("utf-8"))
        await tab.socket.close()
        await eventually(lambda: not processes_in(room.folder))


@pytest.mark.exhaustive
async def test_a_second_tab_takes_over_and_a_full_room_says_so(tmp_path):
    async with (
        hosting(tmp_path, players=1) as (url, room),
        joined(url, room.code) as browser,
        joined(url, room.code) as latecomer,
    ):
        await (first := await Tab.open(browser)).expect("Play your first table")
        await first.type("\r")
        await first.expect("Round 1 of")
        await first.type("1")
        await first.expect("Round 2 of")
        assert await (await Tab.open(latecomer)).goodbye() == Goodbye.ROOM_FULL
        second = await Tab.open(browser)
        assert await first.goodbye() == Goodbye.ELSEWHERE
        await second.expect("Continue your table")
        await second.type("q")
        assert await second.goodbye() == Goodbye.QUIT


@pytest.mark.exhaustive
async def test_messages_that_make_no_sense_are_ignored(tmp_path):
    async with hosting(tmp_path) as (url, room), joined(url, room.code) as browser:
        tab = await Tab.open(browser, (10**9, 24))
        for text in (
            "{",
            "[]",
            '["stdin", 1]',
            '["resize", {"width": -1}]',
            '["stdin", "\\ud800"]',
        ):
            await tab.socket.send_str(text)
        await tab.expect("Play your first table")
        await tab.type("q")
        assert await tab.goodbye() == Goodbye.QUIT


@pytest.mark.exhaustive
async def test_an_idle_player_is_paused(tmp_path, monkeypatch):
    monkeypatch.setattr(seat, "IDLE_MINUTES", 0)
    monkeypatch.setattr(seat, "_SECONDS_BETWEEN_CHECKS", 0.01)
    async with hosting(tmp_path) as (url, room), joined(url, room.code) as browser:
        assert await (await Tab.open(browser)).goodbye() == Goodbye.IDLE


@pytest.mark.exhaustive
async def test_freeing_an_id_ends_its_session_and_its_hand_in_stays_gone(tmp_path, monkeypatch):
    monkeypatch.setattr(seat, "_SECONDS_BETWEEN_CHECKS", 1.5)
    async with hosting(tmp_path, example_week()) as (url, room):
        async with joined(url, room.code, **WHO) as browser:
            await (tab := await Tab.open(browser)).expect("Handed in")
            shutil.rmtree(room.folder / "players/id-007")
            (room.hand_ins / "id-007.json").unlink()
            await tab.type("\r1")
            assert await tab.goodbye() == Goodbye.REMOVED
        async with joined(url, room.code, **WHO):
            assert [*room.hand_ins.iterdir()] == []


async def test_a_full_folder_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(rooms, "MOST_MEGABYTES", 0)
    async with hosting(tmp_path) as (url, room), joined(url, room.code) as browser:
        assert await (await Tab.open(browser)).goodbye() == Goodbye.FOLDER_FULL


async def test_a_room_that_withholds_solutions_hands_out_no_keys(tmp_path):
    async with hosting(tmp_path, own_week()) as (_, room):
        assert open_assignment(room.pack)[0].sources.any_sealed


@on_linux
@pytest.mark.exhaustive
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
async def test_however_the_server_ends_no_process_is_left_and_no_move_is_lost(
    tmp_path, regretlab, ending
):
    regretlab("class", "new", week := tmp_path / "week.toml")
    with serving(tmp_path / "room", week) as served:
        async with joined(served.url, served.code, **WHO) as browser:
            code, tab = await personal_code(browser), await Tab.open(browser)
            await tab.expect("Handed in")
            await tab.type("\r")
            await tab.expect("Round 1 of 50")
            await tab.type("12")
            await tab.expect("Round 3 of 50")
            os.kill(served.process.pid, signal.Signals[ending])
            await tab.goodbye()
            await eventually(lambda: not processes_in(served.folder))
    _, out, _ = regretlab("class", "debrief", week, served.folder / "hand-ins", "--json")
    assert json.loads(out)["tasks"][0]["under_way"] == 1
    with serving(served.folder, week) as again:
        async with joined(again.url, code) as browser:
            await (await Tab.open(browser)).expect("2 of 50 played")


def test_a_port_in_use_is_named(regretlab, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = regretlab("serve", "--port", taken.getsockname()[1], "--data", tmp_path / "room")
    assert "is in use" in refusal(result)


def test_the_widest_code_and_address_fit_80_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    for letter in rooms._LETTERS:
        lines = banner.in_large_print("192.168.100.200:8000", f"{letter * 4}-{letter * 4}")
        assert len(lines.splitlines()) <= 10
        assert max(map(len, lines.splitlines())) <= 80
