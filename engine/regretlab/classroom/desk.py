"""Who is working in this run of the program, and what counts towards their assignments.

A computer may be shared, so each run asks for an ID before it opens any student's work.
"""

from typing import TYPE_CHECKING

from regretlab.store import joined

if TYPE_CHECKING:
    from regretlab.classroom.session import Joining


class Desk:
    def __init__(self, *joinings: "Joining") -> None:
        self.joinings = {joining.assignment.id: joining for joining in joinings}

    def joining_for(self, kind: str, name: str) -> "Joining | None":
        """Find the assignment that is asked for, or that has this lab, proof or level as a task."""
        for record in joined.current():
            if kind == "assignment" and name in ("", record.id):
                (joining := self._joining(record.id)).wanted = ""
                return joining
            is_task = (activity := f"{kind}/{name}") in record.activities
            if is_task and not (joining := self._joining(record.id)).practising:
                joining.wanted = activity
                return joining
        return None

    def _joining(self, assignment_id: str) -> "Joining":
        from regretlab.classroom.session import Joining

        if assignment_id not in self.joinings:
            self.joinings[assignment_id] = Joining.again(assignment_id)
        return self.joinings[assignment_id]
