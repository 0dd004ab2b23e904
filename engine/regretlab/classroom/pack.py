"""One file to hand out, with the instructor's own labs and proofs inside."""

import tomllib

import tomli_w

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
    without_comments = tomli_w.dumps(tomllib.loads(assignment.sources.assignment))
    return PACK_FORMAT.encode(Sources(without_comments, texts))
