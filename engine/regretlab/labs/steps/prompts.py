"""The ways in which a step can ask for an answer. A front end shows each in its own way."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from regretlab.labs.work import Attempt


class OptionMark(Enum):
    RIGHT = auto()
    WRONG = auto()
    PREDICTED = auto()
    HAPPENED = auto()
    FAULTY = auto()
    SOUND = auto()


@dataclass(frozen=True)
class Options:
    """One is picked. `order` lists those that are shown, by their places in `texts`."""

    texts: tuple[str, ...]
    attempts: tuple[Attempt, ...]
    order: tuple[int, ...]
    marks: Mapping[int, OptionMark]


@dataclass(frozen=True)
class Lines:
    """They are put in order. The first `placed` of `order` are known to be in place."""

    texts: tuple[str, ...]
    order: tuple[int, ...]
    placed: int


@dataclass(frozen=True)
class Blank:
    """Something is typed. `echo` says how a text is read, or raises InputError."""

    text: str
    guide: str
    echo: Callable[[str], str] = field(compare=False)


@dataclass(frozen=True)
class Sliders:
    """The answer is wherever the scene's sliders are left."""


Prompt = Options | Lines | Blank | Sliders
