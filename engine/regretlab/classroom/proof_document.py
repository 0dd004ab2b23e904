"""An assignment's proofs as one document."""

from regretlab.classroom.assignment import Assignment
from regretlab.classroom.hand_in import HandIn
from regretlab.classroom.tasks.proof import ProofTask
from regretlab.proofs.document import Document, Problem, document
from regretlab.proofs.work import ProofWork


def has_proofs(assignment: Assignment) -> bool:
    return any(isinstance(task, ProofTask) for task in assignment.tasks)


def proof_document(assignment: Assignment, work: HandIn) -> Document:
    """Each proof has the instructor's number for it, or else that of its task."""
    problems = [
        Problem(task.proof, ProofWork(work.proofs.get(task.key, {})), task.number or str(place))
        for place, task in enumerate(assignment.tasks, 1)
        if isinstance(task, ProofTask)
    ]
    return document(problems, f"{work.student.name} ({work.student.id})", assignment.title)
