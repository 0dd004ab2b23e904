import json
import subprocess
import sys
from importlib.metadata import version

import pytest

from regretlab import __version__
from tests.support import edited, played, refusal

OPENING = "12121122212222221"
SIDE = {"arms", "rewards", "total_reward", "average_regret", "total_pseudo_regret"}


def test_json_has_the_promised_keys_and_consistent_figures(regretlab):
    code, out, err = regretlab("play", "--moves", "11212", "--means", "0.2,70%", "--json")
    result = json.loads(out)
    assert (code, err) == (0, "")
    assert (result["horizon"], result["sigma"], result["means"]) == (5, 0.5, [0.2, 0.7])
    assert result["you"]["arms"] == [1, 1, 2, 1, 2]
    for side in (result["you"], result["rival"]):
        assert set(side) >= SIDE
        assert side["total_reward"] == pytest.approx(sum(side["rewards"]))
        assert side["average_regret"] == pytest.approx(0.7 - side["total_reward"] / 5)
        assert side["total_pseudo_regret"] == pytest.approx(0.5 * side["arms"].count(1))


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_review_prints_what_play_printed(regretlab, tmp_path, flags):
    file = tmp_path / "é game.json"
    first = regretlab("play", "--moves", "1212222", "--save", file, *flags)
    assert first[0] == 0
    assert regretlab("review", file, *flags) == first


def test_the_command_for_a_friend_gives_the_same_game(regretlab):
    terms = ["--sigma", "1/3", "--rival", "ETC: 2", "--means", "1/7,0.5"]
    _, out, _ = regretlab("play", "--moves", "12 12 222", *terms)
    command = out.rpartition("Same deal: regretlab ")[2].split()
    assert regretlab(*command, "--moves", "1212222")[1] == out


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "needs a terminal"),
        ("play", "needs a terminal"),
        ("play --horizon 2", "--horizon: the number of rounds must be a whole number from 3 to"),
        ("play --horizon 1e9", "not 1000000000"),
        ("play --sigma 0", "--sigma: σ must be a number from 0.05 to 10, not 0"),
        ("play --sigma nan", "'nan' is not a number"),
        ("play --seed -1", "from 0 to 1e15, not -1"),
        ("play --means 0,5,0,7", "two means and one comma"),
        ("play --means 0.5,2", "from 0 to 1, not 2"),
        ("play --rival etc:25", "--rival: ETC's N in 50 rounds must be"),
        ("play --rival oracle", "'oracle' is not a policy"),
        ("play --moves 1132", "move 3 is '3'"),
        ("play --moves 11", "from 3 to 1,000, not 2"),
        ("play --moves 111 --horizon 4", "3 moves, but --horizon is 4"),
        ("play --json", "--json needs --moves"),
        ("play --resume --seed 0", "takes no other flag"),
        ("play --moves 111 --save no/such/folder.json", "cannot write"),
        ("play --sigmas 1", "--sigma"),
        ("review", "FILE"),
        ("review missing.json", "missing.json: no such file"),
        ("dance", "'dance'"),
    ],
)
def test_bad_input_exits_2_with_one_line(regretlab, command, message):
    assert message in refusal(regretlab(*command.split()))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: played("1", horizon=5).to_json(), "unfinished"),
        (lambda: played("111").to_json()[:99], "damaged, or not a regretlab game file (it is cut"),
        (lambda: played("111").to_json()[:-2], "(it is cut short)"),
        (lambda: '{"format":\n oops}', "(it cannot be read from line 2, column 2)"),
        (lambda: edited(played("111"), lambda s: s.update(version=99)), "newer regretlab"),
        (lambda: " " * 10_000_001, "limit of 10 MB"),
        (lambda: "my thesis", "not a regretlab game"),
    ],
)
def test_other_files_are_neither_reviewed_nor_overwritten(regretlab, tmp_path, content, message):
    file = tmp_path / "game.json"
    file.write_text(text := content())
    code, _, err = regretlab("review", file)
    assert code == 2
    assert message in err
    assert str(file) in err
    assert regretlab("play", "--moves", "111", "--save", file)[0] == 2
    assert file.read_text() == text


def test_save_replaces_an_earlier_game(regretlab, tmp_path):
    for moves in ("111", "2222"):
        regretlab("play", "--moves", moves, "--save", tmp_path / "game.json")
    assert json.loads(regretlab("review", tmp_path / "game.json", "--json")[1])["horizon"] == 4


def test_resume_names_a_damaged_file(regretlab, home):
    (home / "games" / "unfinished").mkdir(parents=True)
    (home / "games" / "unfinished" / "last.json").write_text("{")
    assert "last.json: damaged" in regretlab("play", "--resume")[2]


def test_headless_commands_import_neither_textual_nor_scipy():
    command = [sys.executable, "-X", "importtime", "-m", "regretlab_tui", "play", "--moves", "121"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert "True means" in done.stdout
    assert "plotext" in done.stderr
    assert "textual" not in done.stderr
    assert "scipy" not in done.stderr


def test_version(regretlab):
    assert __version__ == version("regretlab")
    assert regretlab("--version") == (0, f"regretlab {version('regretlab')}\n", "")


def test_headless_games_report_their_grades(regretlab):
    report = json.loads(regretlab("play", "--seed", 12, "--moves", OPENING, "--json")[1])
    for side in (report["you"], report["rival"]):
        assert sum(side["losses"]) == pytest.approx(side["mistakes"])
        total = len(OPENING) * side["average_regret"]
        assert total == pytest.approx(report["par"] + side["mistakes"] - side["luck"])
    fixed = json.loads(regretlab("play", "--means", "0,1", "--moves", OPENING, "--json")[1])
    assert not {"par", "losses"} & {*fixed, *fixed["you"]}
