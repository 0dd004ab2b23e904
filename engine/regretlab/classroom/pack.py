"""One file to hand out, with the instructor's own labs and proofs inside."""

import json
import tomllib

from regretlab.classroom.assignment import Assignment
from regretlab.classroom.hand_in import PACK_FORMAT, Sources
from regretlab.classroom.tasks import LabTask, ProofTask
from regretlab.labs.sealing import seal_lab
from regretlab.proofs.sealing import seal_proof
from regretlab.store.sealed import is_sealed


def pack(assignment: Assignment, *, answers: bool) -> str:
    if answers:
        return PACK_FORMAT.encode(assignment.sources)
    texts = dict(assignment.sources.labs)
    for task in assignment.tasks:
        if isinstance(task, LabTask | ProofTask) and task.file and not is_sealed(task.text):
            seal = seal_lab if isinstance(task, LabTask) else seal_proof
            texts[task.file] = str(seal(task.text))
    return PACK_FORMAT.encode(Sources(_without_comments(assignment.sources.assignment), texts))


def _without_comments(text: str) -> str:
    """An assignment has only plain values, which JSON writes as TOML does."""
    heading = tomllib.loads(text)
    tables = [heading, *heading.pop("task")]
    fields = (
        "".join(
            f"{name} = {json.dumps(value, ensure_ascii=False)}\n" for name, value in one.items()
        )
        for one in tables
    )
    return "[[task]]\n".join(fields)
