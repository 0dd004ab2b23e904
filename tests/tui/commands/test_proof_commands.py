import json

import pytest

from tests.support import edit, refusal

LINES = "E[(αx̄ − μ)²]\n\nlet v = σ²/n\n\\le (1-\\alpha)^2\\mu^2 + v\n= v\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_derive_reports_each_line_that_is_not_blank(regretlab, tmp_path, encoding):
    (path := tmp_path / "lines.txt").write_bytes(LINES.replace("\n", "\r\n").encode(encoding))
    code, out, err = regretlab("derive", "mean", path, "--json")
    lines = json.loads(out)["lines"]
    assert (code, err, [line["verdict"] for line in lines]) == (
        1,
        "",
        ["start", "start", "holds", "fails"],
    )
    assert lines[2] == {
        "line": 4,
        "text": LINES.splitlines()[3],
        "read_as": "≤ (1 − α)²μ² + v",
        "verdict": "holds",
    }
    assert lines[3]["counterexample"] == {
        "mu": 1,
        "sigma": 1,
        "n": 1,
        "alpha": 0.5,
        "epsilon": 1,
        "delta": 0.5,
    }


def test_derive_prints_a_chart_of_a_false_line_and_exits_0_only_with_none(regretlab, tmp_path):
    (path := tmp_path / "lines.txt").write_text(LINES, "utf-8")
    assert "◆ line above" in regretlab("derive", "mean", path)[1]
    edit(path, "\n= v\n", "\n")
    assert regretlab("derive", "mean", path)[0] == 0


@pytest.mark.parametrize(
    ("arguments", "text", "cause"),
    [
        ("derive means FILE", "a", "choose any, mean, etc, bayes, coins"),
        ("derive any FILE", " \n", "empty"),
        ("derive any FILE", "a\n" * 201, "200 lines"),
        ("derive any missing.txt", "", "no such file"),
        ("derive any", "", "needs a terminal"),
        ("derive any --json", "", "needs a FILE"),
        ("proof run nothing", "", "not a file or a proof"),
        ("proof run FILE", "id = 1", "1 to 12 stages"),
        ("proof try tail-bound head FILE", "= 1", "not one of its stages: tail"),
        ("proof try tail-bound tail FILE", "", "empty"),
        ("proof new FILE", "mine", "exists"),
    ],
)
def test_refusals(regretlab, tmp_path, arguments, text, cause):
    (path := tmp_path / "file").write_text(text)
    assert cause in refusal(
        regretlab(*(path if word == "FILE" else word for word in arguments.split()))
    )


def test_a_new_proof_is_sound_until_it_is_broken(regretlab, tmp_path):
    path = tmp_path / "Week 3.toml"
    assert [regretlab("proof", word, path)[0] for word in ("new", "check")] == [0, 0]
    edit(path, '"c = 0"', '"c = 1"')
    assert "Week 3.toml: stage 3 (best): solution 2" in refusal(regretlab("proof", "check", path))


@pytest.mark.parametrize(
    ("lines", "finished", "by"),
    [
        (["= Var[αx̄] + Bias[αx̄]²", "= α²v + (1 − α)²μ²"], True, ["the mean and variance of x̄"]),
        (["= α²v + (1 − α)²μ²"], False, ["linearity", "the mean and variance of x̄"]),
        (["= αv"], False, []),
    ],
)
def test_proof_try_judges_one_stage_and_saves_nothing(
    regretlab, tmp_path, home, lines, finished, by
):
    (path := tmp_path / "lines.txt").write_text("\n\n".join(lines), "utf-8")
    code, out, _ = regretlab("proof", "try", "shrinkage-risk", "risk", path, "--json")
    assert code == (not finished)
    assert json.loads(out)["finished"] is finished
    assert json.loads(out)["lines"][-1]["by"] == by
    assert not home.exists()


def test_derive_takes_a_document_and_gives_each_rows_line(regretlab, tmp_path):
    (path := tmp_path / "hw.md").write_text("Prose, 1 = 2.\n\n$$\nE[\\bar X] = \\mu\n$$\n", "utf-8")
    code, out, _ = regretlab("derive", "mean", path, "--json")
    assert code == 0
    assert [(line["line"], line["verdict"]) for line in json.loads(out)["lines"]] == [(4, "holds")]


def test_an_export_warns_of_unfinished_parts_and_never_replaces_an_edited_file(regretlab, tmp_path):
    command = "proof", "export", "bias-and-variance", "--out", (path := tmp_path / "hw.md")
    regretlab(*command)
    code, _, err = regretlab(*command, "--name", "A Student")
    assert code == 0
    assert "1(a), 1(b)" in err
    path.write_text(edited := path.read_text("utf-8").replace("A Student", "Me"), "utf-8")
    assert regretlab(*command)[0] == 2
    assert path.read_text("utf-8") == edited


@pytest.mark.parametrize(("out", "says"), [("hw.pdf", ".tex or .md"), ("hw.tex", "has been begun")])
def test_an_export_that_cannot_be_made_says_why(regretlab, tmp_path, out, says):
    code, _, err = regretlab("proof", "export", "--out", tmp_path / out)
    assert code == 2
    assert says in err
