"""A game as it is stored: enough to resume and replay it without a random generator."""

from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from regretlab.bandit.deal import Deal
from regretlab.bandit.opening import MOST_FREE_CARDS, Opening
from regretlab.bandit.perfect.induction import MOST_ROUNDS
from regretlab.bandit.settings import GAME_MEAN, SEED, Settings
from regretlab.store.records import GAME_VERSION, Format, Stored, check_date

# No deal comes near these bounds. They keep NaN and overflow out of every later sum.
_Draw = Annotated[float, msgspec.Meta(ge=-1000, le=1000)]
_Uniform = Annotated[float, msgspec.Meta(ge=0, lt=1)]


Moves = Annotated[str, msgspec.Meta(pattern=r"\A[12]{0,1000}\Z")]
Started = Annotated[datetime, msgspec.Meta(tz=True)]


class DealRecord(msgspec.Struct):
    seed: int
    means: tuple[float, float]
    tape: tuple[list[_Draw], list[_Draw]]
    rival_uniforms: list[_Uniform]
    rival_normals: list[tuple[_Draw, _Draw]]
    opening: Annotated[list[tuple[Literal[1, 2], _Draw]], msgspec.Meta(max_length=MOST_FREE_CARDS)]

    def __post_init__(self) -> None:
        SEED.check(self.seed)
        for mean in self.means:
            GAME_MEAN.check(mean)

    @classmethod
    def of(cls, deal: Deal) -> "DealRecord":
        first, second = deal.tape.tolist()
        dice = deal.uniforms.tolist(), deal.normals.tolist()
        cards = zip(deal.opening.arms, deal.opening.rewards, strict=True)
        opening: list[Any] = list(cards)
        return cls(deal.seed, deal.means, (first, second), *dice, opening)

    def restore(self) -> Deal:
        tape, uniforms, normals = map(
            np.array, (self.tape, self.rival_uniforms, self.rival_normals)
        )
        opening = Opening(*zip(*self.opening, strict=True))
        return Deal(self.seed, self.means, tape, uniforms, normals, opening)


class SettingsRecord(msgspec.Struct):
    """Settings without their defaults, so that a lost field is noticed and not filled in."""

    horizon: int
    sigma: float
    rival: str
    seed: int | None
    means: tuple[float, float] | None

    @classmethod
    def of(cls, settings: Settings) -> "SettingsRecord":
        return msgspec.convert(settings, cls, from_attributes=True)

    def restore(self) -> Settings:
        return Settings(**msgspec.structs.asdict(self))


class GameRecord(msgspec.Struct):
    started: Started
    settings: SettingsRecord
    event: Annotated[str, msgspec.Meta(pattern=r"\A[a-z0-9-]{0,60}\Z")]
    aided: bool
    your_arms: list[Literal[1, 2]]
    rival_arms: list[Literal[1, 2]]
    deal: DealRecord

    def __post_init__(self) -> None:
        settings, deal = self.settings.restore(), self.deal
        draws = (*deal.tape, deal.rival_uniforms, deal.rival_normals)
        if any(len(row) != settings.horizon for row in draws):
            raise ValueError(f"its deal does not have {settings.horizon} rounds")
        if not len(self.your_arms) == len(self.rival_arms) <= settings.horizon:
            raise ValueError("the numbers of your moves, the rival's moves and rounds disagree")
        if settings.means not in (None, deal.means) or settings.seed not in (None, deal.seed):
            raise ValueError("its settings and its deal disagree")
        too_long = settings.horizon + len(deal.opening) > MOST_ROUNDS
        if deal.opening and (settings.policy.READS_FREE_CARDS or settings.means or too_long):
            raise ValueError("its settings and its opening disagree")
        check_date(self.started)


def _with_no_opening(stored: Stored) -> None:
    if isinstance(stored.get("deal"), dict):
        stored["deal"]["opening"] = []


GAME_FORMAT = Format("game", GAME_VERSION, GameRecord, {1: _with_no_opening})
