"""Keeping a student's hand-in up to date in a room, with nothing for them to do."""

from pathlib import Path

from msgspec.structs import replace

from regretlab import clock
from regretlab.classroom.hand_in import HAND_IN_FORMAT
from regretlab.classroom.session import AssignmentSession
from regretlab.store import files


class Courier:
    def __init__(self, session: AssignmentSession, path: Path) -> None:
        """What was handed in before is taken in first, so that no delivery can lose it."""
        self._session, self._path, self._since = session, path, clock.now()
        self._delivered = ""
        files.load(path, session.absorb_if_own)

    def deliver(self) -> None:
        """Write the hand-in, if the work has changed. Raises OSError if it cannot."""
        work = self._session.view().work
        if (
            undated := HAND_IN_FORMAT.encode(replace(work, written=self._since))
        ) != self._delivered:
            files.save(self._path, HAND_IN_FORMAT.encode(work))
            self._delivered = undated
