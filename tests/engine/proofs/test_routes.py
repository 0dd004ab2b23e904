import pytest

from regretlab.course.outline import RESULTS
from regretlab.proofs.files import bundled
from regretlab.proofs.stages.base import Posed
from regretlab.proofs.words import line_says, still_needed
from tests.engine.proofs.routes import EVERY_ROUTE, ROUTES
from tests.support import every


@pytest.mark.parametrize("route", every(7, EVERY_ROUTE), ids=lambda route: "/".join(route[0]))
def test_an_honest_route_finishes_its_stage(route):
    head, lines = route
    proof = bundled(head[0])
    standing = proof.standing(proof.index_of(head[1]), lines)
    assert [line_says(line) for line in standing.lines if not line.outcome.accepted] == []
    assert [line.text for line in standing.lines if line.why and line.why.miscalled] == []
    assert standing.done == (head[2:] != ["no"]), still_needed(standing)


def test_every_stage_of_the_course_has_such_a_route():
    stages = [
        (name, stage)
        for result in RESULTS
        for name in result.proofs
        for stage in bundled(name).stages
    ]
    posed = {(name, stage.id) for name, stage in stages if isinstance(stage, Posed)}
    assert posed - {(name, stage) for name in ROUTES for stage in ROUTES[name]} == set()
