"""What the checker concludes about a claim."""

from dataclasses import dataclass
from enum import StrEnum, auto

from regretlab.notation.writer import symbol


class Verdict(StrEnum):
    START = auto()
    HOLDS = auto()
    """No counterexample was found."""
    FAILS = auto()
    UNDEFINED = auto()
    UNCHECKED = auto()
    UNREAD = auto()


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    point: dict[str, float] | None = None
    values: tuple[str, str] = ("", "")
    """Of the two sides at the point, with enough digits to tell them apart."""
    says: str = ""
    near_miss: bool = False
    """The sides differ by under 1%."""

    @property
    def sound(self) -> bool:
        return self.verdict in (Verdict.START, Verdict.HOLDS)

    @property
    def place(self) -> str:
        """`At N = 8, Δ = 1 `, or nothing if there are no symbols."""
        settings = (f"{symbol(name)} = {_plain(x)}" for name, x in (self.point or {}).items())
        return f"At {', '.join(settings)} " if self.point else ""

    def sentence(self, words: str) -> str:
        return self.place + words if self.point else words[0].upper() + words[1:]


HOLDS = Finding(Verdict.HOLDS)


class Unchecked(Exception):
    """A claim is beyond the checker. The message says what it would need."""


def _plain(value: float) -> str:
    return (
        f"{value:.15g}".replace("e+", "e").replace("e0", "e").replace("e-0", "e-").replace("-", "−")
    )
