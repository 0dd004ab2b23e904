"""What cannot be undone at the table waits for a second key."""

from enum import Enum, auto

from regretlab.bandit.session import GameSession
from regretlab.bandit.settings import check_has_hints


class Question(Enum):
    COMMIT = auto()
    HINT = auto()
    XRAY = auto()


class Asker:
    """It stands between the keys and a session, and holds the question that is open."""

    def __init__(self, session: GameSession) -> None:
        self._session = session
        self.question: Question | None = None

    def pull(self, arm: int) -> None:
        """It answers the question of which arm to commit to, and turns any other down."""
        (self._session.commit if self.question is Question.COMMIT else self._session.pull)(arm)
        self.cancel()

    def stay(self) -> None:
        self._session.stay()
        self.cancel()

    def toggle_commit(self) -> None:
        if not self._session.game.finished:
            self.question = None if self.question is Question.COMMIT else Question.COMMIT

    def ask_for(self, aid: Question) -> None:
        if self._session.offers_aids:
            if aid is Question.HINT:
                check_has_hints(self._session.game.settings)
            self.question = aid
            if self._session.game.practice:  # there is nothing left to lose
                self.confirm()

    def confirm(self) -> None:
        if self.question in (Question.HINT, Question.XRAY):
            session = self._session
            (session.ask_hint if self.question is Question.HINT else session.toggle_xray)()
            self.cancel()

    def cancel(self) -> None:
        self.question = None
