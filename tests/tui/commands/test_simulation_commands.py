import csv
import json
import signal
import sys

import pytest

from tests.support import refusal
from tests.terminal import Terminal

SIMULATE = ["simulate", "--policy", "etc:5", "--policy", "UCB", "--horizon", 100, "--runs", 500]
FIXED = [*SIMULATE, "--means", "0.5,0.7", "--seed", 1]


def test_etc_json(regretlab):
    assert json.loads(regretlab("etc", "--horizon", "1,000", "--gap", 0.2, "--json")[1]) == {
        "explore": 57,
        "worst_gap": 1,
        "worst_average_regret": pytest.approx(0.05700004),
        "uniform_bound": pytest.approx(0.1706136),
        "average_regret": pytest.approx(0.0367, abs=1e-4),
        "gap_bound": pytest.approx(0.1701, abs=1e-4),
        "best_explore": {"bound": 57, "minimax": 41, "known_gap": 99},
    }


def test_etc_at_a_billion_rounds_names_each_best_n(regretlab):
    code, out, _ = regretlab("etc", "--horizon", "1e9", "--explore", 10)
    assert (code, "ETC with N = 10 " in out, "568,711 minimises the bound" in out) == (
        0,
        True,
        True,
    )
    assert "at this Δ" not in out


def test_simulate_prints_json_and_the_same_figures_as_csv(regretlab, tmp_path):
    path = tmp_path / "curves.csv"
    for _ in range(2):  # its own results may be replaced
        code, out, err = regretlab(*FIXED, "--json", "--out", path)
        assert (code, err) == (0, "")
    with path.open(newline="", encoding="utf-8") as file:
        last = [row for row in csv.DictReader(file) if row["round"] == "100"]
    keys = ("policy", "total_regret", "standard_error")
    printed = [[str(row[key]) for key in keys] for row in json.loads(out)["policies"]]
    assert [[row[key] for key in keys] for row in last] == printed
    assert [row[0] for row in printed] == ["etc:5", "UCB"]


def test_one_flag_may_name_several_policies_and_one_run_has_no_error(regretlab):
    flags = ["--prior", "normal:0,1", "--arms", 4, "--horizon", 20, "--runs", 1]
    out = regretlab("simulate", "--policy", "ucb", "moss", *flags, "--json")[1]
    rows = [(row["policy"], row["standard_error"]) for row in json.loads(out)["policies"]]
    assert rows == [("ucb", None), ("moss", None)]
    assert "nan" not in regretlab("simulate", "--policy", "ucb", "moss", *flags)[1]


def test_simulate_prints_a_table_a_chart_and_its_seed(regretlab):
    out = regretlab(*FIXED)[1]
    assert all(text in out for text in ("seed 1", "paired excess", "▲ etc:5", "Mean total"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["etc", "--horizon", 100, "--explore", 50], "--explore: ETC's N in 100 rounds must be"),
        (["etc", "--horizon", 100, "--sigma", 0], "--sigma: σ must be"),
        (["etc", "--horizon", "2e9"], "from 3 to 1e9"),
        (["etc", "--horizon", 100, "--gap", 2], "--gap: the gap must be"),
        (SIMULATE, "either --means or --prior"),
        ([*SIMULATE, "--means", "0.5"], "--means: the number of arms"),
        ([*SIMULATE, "--prior", "flat"], "--prior: 'flat' is not a prior"),
        ([*FIXED, "--arms", 3], "--means has 2"),
        ([*FIXED, "--policy", "best"], "'best' is not a policy"),
        ([*FIXED, "--runs", "1e8"], "--runs: the number of runs"),
        ([*FIXED, "--runs", "1e7", "--horizon", "1e6", "--out", "no/such.csv"], "cannot write"),
        ([*FIXED, "--out", __file__], "exists and is not as regretlab wrote it"),
    ],
)
def test_refusals(regretlab, arguments, cause):
    assert cause in refusal(regretlab(*arguments))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.exhaustive
def test_a_terminal_shows_progress_and_ctrl_c_leaves_no_file(tmp_path):
    long = [*FIXED, "--horizon", "1e6", "--runs", "1e7", "--out", tmp_path / "long.csv"]
    with Terminal(*map(str, long)) as terminal:
        terminal.expect("Ctrl+C stops")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.wait() == 130
    assert not (tmp_path / "long.csv").exists()


def test_results_are_replaced_until_they_have_been_edited(regretlab, tmp_path):
    command = *FIXED, "--out", (out := tmp_path / "curves.csv")
    assert [regretlab(*command)[0] for _ in range(2)] == [0, 0]
    out.write_bytes(edited := out.read_bytes().replace(b"\r\n", b"\r\nmy note\r\n", 1))
    assert "is not as regretlab wrote it" in refusal(regretlab(*command))
    assert out.read_bytes() == edited


def test_etc_gives_the_lead_rules_exact_regret(regretlab):
    _, out, _ = regretlab("etc", "--horizon", 100, "--lead", 5, "--gap", 0.3, "--json")
    figures = {"worst_gap": 0.3875, "worst_average_regret": 0.07566, "average_regret": 0.07362}
    expected = {"lead": 5, "explore": 50, "best_lead": 5.055, **figures}
    assert json.loads(out) == pytest.approx(expected, rel=3e-4)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--horizon 10001 --lead 5", "from 3 to 10,000"),
        ("--horizon 100 --lead -1", "--lead: the lead L"),
        ("--horizon 100 --lead 5 --explore 51", "from 1 to 50"),
    ],
)
def test_a_lead_rule_past_its_limits_is_refused(regretlab, flags, cause):
    code, _, err = regretlab("etc", *flags.split())
    assert code == 2
    assert cause in err
