"""Routes as students write them. In routes.txt, `no` marks one that is true but no proof."""

from pathlib import Path

import pytest

from regretlab.proofs.files import bundled, bundled_texts
from regretlab.proofs.stages.base import Posed
from regretlab.proofs.words import line_says, still_needed

BLOCKS = Path(__file__).with_name("routes.txt").read_text("utf-8").strip().split("\n\n")
ROUTES = [(block.split("\n")[0].split(), block.split("\n")[1:]) for block in BLOCKS]


@pytest.mark.parametrize(("head", "lines"), ROUTES, ids=["/".join(head) for head, _ in ROUTES])
def test_an_honest_route_finishes_its_stage(head, lines):
    proof = bundled(head[0])
    standing = proof.standing(proof.index_of(head[1]), lines)
    assert [line_says(line) for line in standing.lines if not line.outcome.accepted] == []
    assert [line.text for line in standing.lines if line.why and line.why.miscalled] == []
    assert standing.done == (head[2:] != ["no"]), still_needed(standing)


def test_every_stage_of_the_course_has_such_a_route():
    stages = [(name, stage) for name in bundled_texts() for stage in bundled(name).stages]
    posed = {(name, stage.id) for name, stage in stages if isinstance(stage, Posed)}
    assert posed - {tuple(head[:2]) for head, _ in ROUTES} == set()
