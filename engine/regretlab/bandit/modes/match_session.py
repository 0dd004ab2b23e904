"""A match in play, saved after every move."""

import hashlib
import os
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from regretlab.bandit.debrief import Debrief, margin_of
from regretlab.bandit.game import Game
from regretlab.bandit.modes.match import DEALS, Match
from regretlab.bandit.occasion import FIRST, MATCH
from regretlab.bandit.past.saved_game import Report, SavedGame, first_readable
from regretlab.bandit.record import Moves, SettingsRecord, Started
from regretlab.bandit.session import GameSession
from regretlab.bandit.settings import SEED
from regretlab.bandit.warm_up import first_game
from regretlab.randomness import fresh_seed
from regretlab.store import files, games
from regretlab.store.records import MATCH_VERSION, Format, check_date


class _Played(Struct):
    started: Started
    moves: Moves
    aided: bool

    def __post_init__(self) -> None:
        check_date(self.started)


class _MatchRecord(Struct):
    seed: int
    settings: SettingsRecord
    deals: int
    played: Annotated[list[_Played], Meta(min_length=1)]
    """Each deal that has been opened."""

    def __post_init__(self) -> None:
        SEED.check(self.seed)
        settings, lengths = self.settings.restore(), [len(deal.moves) for deal in self.played]
        if len(lengths) > DEALS.check(self.deals) or settings.means:
            raise ValueError("its settings and its deals disagree")
        if lengths[-1] > settings.horizon or set(lengths[:-1]) - {settings.horizon}:
            raise ValueError(f"its deals do not have {settings.horizon} rounds")


MATCH_FORMAT = Format("match", MATCH_VERSION, _MatchRecord)


@dataclass(frozen=True)
class MatchView:
    match: Match
    finished: tuple[Debrief, ...]
    """The deals before the one on the table; once the match is over, all of them."""

    @property
    def over(self) -> bool:
        return len(self.finished) == self.match.deals

    @property
    def deal_number(self) -> int:
        return len(self.finished) + 1

    @property
    def harder_match(self) -> Match | None:
        """It is offered only to a winner."""
        return self.match.against_a_harder_rival() if margin_of(self.finished) > 0 else None


class MatchSession:
    """`deal` takes the actions within a deal. Only `go_on` leaves a finished one."""

    def __init__(self, match: Match | None = None, earlier: list[Game] | None = None) -> None:
        self.match = match or Match(fresh_seed())
        self._games = earlier or [self.match.game(0)]
        self._now = MatchView(self.match, tuple(game.debrief() for game in self._games[:-1]))
        self._in_history = 0
        name = games.file_name(self._games[0].started, secrets.token_hex(4))
        self._path = games.matches_folder() / "unfinished" / name
        self.deal = GameSession(self._games[-1], self._save, aids=True)

    @classmethod
    def take_over(cls, path: Path) -> "MatchSession":
        """Resume a match under a new name. A copy still playing it keeps the old name."""
        session = cls(*files.read(path, _decode))
        with suppress(OSError):  # a read-only folder is reported by the first save
            moved = path.rename(session._path)
            session = cls(*files.read(moved, _decode))  # with any move made since
            session._path = moved
        return session

    def view(self) -> MatchView:
        return self._now

    def go_on(self) -> GameSession | MatchView:
        """Leave a deal that is finished, and give what follows: the next deal, or the result."""
        if not self._now.over and self.deal.view().finished:
            self._now = MatchView(self.match, (*self._now.finished, self.deal.game.debrief()))
            if self._now.over:
                with suppress(OSError):  # it is then offered again, which loses nothing
                    self._path = self._path.replace(games.matches_folder() / self._path.name)
            else:
                self._games.append(self.match.game(len(self._games)))
                self.deal = GameSession(self._games[-1], self._save, aids=True)
                self.deal.leave()
        return self._now if self._now.over else self.deal

    def leave(self) -> None:
        """It is not kept if no move was made."""
        if self._games[0].played:
            self.deal.leave()
        else:
            with suppress(OSError):
                self._path.unlink()

    def _save(self) -> None:
        match = self.match
        played = [_Played(game.started, game.moves, game.aided) for game in self._games]
        record = _MatchRecord(match.seed, SettingsRecord.of(match.settings), match.deals, played)
        files.save(self._path, MATCH_FORMAT.encode(record))
        for game in self._games[self._in_history :]:
            if game.finished:
                _add_to_history(game)
                self._in_history += 1


def _add_to_history(game: Game) -> None:
    """Its name follows from its play, so it is added once however often the match is resumed."""
    play = hashlib.sha256(f"{game.debrief().seed} {game.moves}".encode()).hexdigest()[:8]
    path = games.finished_folder() / games.file_name(game.started, play, MATCH)
    if not os.path.lexists(path):
        files.save(path, game.to_json())


def _decode(data: bytes) -> tuple[Match, list[Game]]:
    record = MATCH_FORMAT.decode(data)
    match, opened = Match(record.seed, record.settings.restore(), record.deals), []
    for index, played in enumerate(record.played):
        opened.append(game := match.game(index, played.started))
        for move in played.moves:
            game.pull(int(move))
        if played.aided:
            game.make_practice()
    return match, opened


def resume_match(report: Report) -> MatchSession | None:
    return first_readable(games.unfinished_matches(), MatchSession.take_over, report)


def resume_latest(report: Report) -> MatchSession | SavedGame | None:
    """Whichever unfinished game or match was played last."""

    def take_over(path: Path) -> MatchSession | SavedGame:
        return (MatchSession if games.is_match(path) else SavedGame).take_over(path)

    return first_readable(games.all_unfinished(), take_over, report)


def start_from_home(report: Report) -> MatchSession | SavedGame:
    """The match under way or a new one; or once, before the first, the warm-up deal."""
    if under_way := resume_match(report):
        return under_way
    met = games.any_matches() or games.finished_games(FIRST) or games.unfinished_games(FIRST)
    return MatchSession() if met else SavedGame(first_game())
