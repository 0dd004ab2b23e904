"""The error that bad input raises."""

import os
import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_LONGEST_QUOTE = 40


class InputError(ValueError):
    """A value, text or file cannot be used. The message is fit to show to a person."""


class Ambiguous(InputError):
    """Typed mathematics has two readings, and the message offers both."""


def quoted(text: str) -> str:
    """A person's text as a message shows it: in quotes, on one line, and short."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")


def printable(text: str) -> str:
    """Someone else's text, which must not steer the terminal."""
    return re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", text)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Say where any bad input within came from: a flag, a file, a step, a field."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def refusal(action: Callable[[], object], place: str = "") -> list[str]:
    """Why the action is refused, as a list that is empty if it is not."""
    try:
        action()
    except InputError as error:
        return [f"{place}: {error}" if place else str(error)]
    return []


def shell_words(*words: str) -> str:
    """Words of a command to print, quoted for this system's shell."""
    if os.name == "nt":
        return " ".join(x if re.fullmatch(r"[\w./\\:@-]+", x) else _for_cmd(x) for x in words)
    return shlex.join(words)


def _for_cmd(word: str) -> str:
    return '"' + word.replace('"', '""') + '"'
