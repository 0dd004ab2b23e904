import json

import pytest
from msgspec import Struct

from regretlab import InputError
from regretlab.classroom.assignment import open_assignment
from regretlab.classroom.hand_in import HAND_IN_FORMAT
from regretlab.labs.work import WORK_FORMAT
from regretlab.store.records import Format


class Trail(Struct):
    passed: list[int]


def passing(version):
    return lambda stored: stored["passed"].append(version)


@pytest.mark.parametrize(("version", "passed"), [(1, [1, 3]), (2, [3]), (3, [3]), (4, [])])
def test_a_record_goes_through_each_later_migration_in_turn(version, passed):
    trail = Format("trail", 4, Trail, {3: passing(3), 1: passing(1)})
    text = json.dumps({"format": "regretlab.trail", "version": version, "passed": []})
    assert trail.decode(text).passed == passed


@pytest.mark.parametrize(
    "steps", [None, [1], {"a": 1}, {"a": {"attempts": "x"}}, {"a": {"attempts": [{"text": 1}]}}]
)
def test_damage_in_an_old_record_is_named_by_its_field(steps):
    text = json.dumps({"format": "regretlab.lab-work", "version": 1, "seed": 0, "steps": steps})
    with pytest.raises(InputError, match=r"damaged lab-work file: .*\$\.steps"):
        WORK_FORMAT.decode(text)


def test_an_old_hand_in_that_lacks_its_fields_is_damaged():
    with pytest.raises(InputError, match="missing required field"):
        HAND_IN_FORMAT.decode('{"format": "regretlab.hand-in", "version": 1}')


def test_a_pack_is_known_by_its_format_wherever_that_stands(tmp_path):
    week = 'id = "w"\ntitle = "W"\ntask = [{ kind = "lab", name = "coins", points = 1 }]'
    pack = {"assignment": week, "labs": {}, "version": 1, "format": "regretlab.pack"}
    (path := tmp_path / "week").write_text(json.dumps(pack, indent=8))
    assert open_assignment(path)[0].title == "W"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the file is empty"),
        ('{"format": "regretlab.pack", "vers', "it is cut short"),
        ('{"format": "regretlab.game", "version": 1}', "not a regretlab hand-in file"),
        ('id = "w"\ntitle = { ', "not valid TOML"),
        ('[[task]]\nkind = "deal"', "it needs the field `id`"),
    ],
)
def test_a_file_that_is_no_assignment_is_refused_with_its_cause(text, cause, tmp_path):
    (path := tmp_path / "week").write_text(text)
    with pytest.raises(InputError, match=cause):
        open_assignment(path)
