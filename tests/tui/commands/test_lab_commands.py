import json

from regretlab.labs.files import bundled_texts


def test_lab_commands(regretlab, tmp_path):
    labs = json.loads(regretlab("lab", "list", "--json")[1])["labs"]
    assert [lab["id"] for lab in labs] == list(bundled_texts())
    assert labs[0] == {"id": "skill-or-luck", "title": "Skill or luck", "minutes": 12}
    path = tmp_path / "Week 1.toml"
    assert [regretlab("lab", verb, path)[0] for verb in ("new", "check", "new")] == [0, 0, 2]
    assert "needs a terminal" in regretlab("lab", "run", path)[2]
    assert "the labs are skill-or-luck" in regretlab("lab", "run", "nope")[2]
    path.write_text(path.read_text("utf-8").replace("{v}", "{w}"), "utf-8-sig")
    for verb in ("check", "run"):
        code, _, err = regretlab("lab", verb, path)
        assert (code, f"{path}: step 1 (welcome): text:" in err) == (2, True)
