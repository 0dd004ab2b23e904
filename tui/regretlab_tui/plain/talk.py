"""Saying a line, and asking for one."""

import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import TypeVar

from regretlab.errors import InputError, quoted
from regretlab.notation.prose import blocks
from regretlab.store import files
from regretlab_tui.palette import MARKERS, Row
from regretlab_tui.ui.phrases import printable, sentence
from regretlab_tui.ui.prose import unmarked

_Value = TypeVar("_Value")
_MARKERS = "".join(MARKERS.values())
_POINTER = re.compile(rf"\s\([{_MARKERS}]\)")
_LEAVING = ContextVar("leaving", default=frozenset[str]())
_EVERYWHERE = {"back": "leaves this; your work is saved", "quit": "ends regretlab"}
_LONGEST_LINE = 10_000


class Back(Exception):
    """The player has left what they were in."""


class Interrupted(Exception):
    """They have typed a command of what surrounds it, which is the message."""


class Quit(Exception):
    """They have asked to, or the input has ended."""


def listen() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")


def say(*parts: str | Row) -> None:
    """On one line, which the terminal wraps: a screen reader pauses at every line break.

    Only spacing is changed, since any part may quote what the player typed.
    """
    texts = (part if isinstance(part, str) else "".join(text for text, _ in part) for part in parts)
    if line := printable(" ".join(" ".join(texts).split())):
        print(line)


def say_all(lines: Iterable[str]) -> None:
    for line in lines:
        say(line)


def spoken(text: str) -> str:
    """An author's text loses its bold, and its pointers to a chart's markers."""
    return unmarked(_POINTER.sub("", text))


def say_prose(text: str) -> None:
    say_all(spoken(block) for block, _ in blocks(text))


def say_table(rows: Sequence[Sequence[str]]) -> None:
    """Each figure with its heading, since columns and chart markers mean nothing to the ear."""
    (_, *headings), *body = rows
    for name, *cells in body:
        figures = (f"{head} {cell}" for head, cell in zip(headings, cells, strict=True) if cell)
        say(f"{name.lstrip(_MARKERS)}: {', '.join(figures)}.")


def begin(*parts: str | Row) -> None:
    print()
    say(*parts)


def ask(question: str, commands: Mapping[str, str] | None = None) -> str:
    """`commands` are what `help` lists. Raises Back or Quit."""
    while True:
        say(question)
        print(end="> " if sys.stdout.isatty() else "", flush=True)
        if not (sys.stdin and (line := sys.stdin.readline())):
            raise Quit
        if len(line := line.strip()) > _LONGEST_LINE:
            say(f"A line may have {_LONGEST_LINE:,} characters.")
        elif line.lower() in ("help", "?"):
            for word, does in {**(commands or {}), **_EVERYWHERE}.items():
                say(f"{word}: {does}.")
        elif line.lower() in ("back", "quit", "exit"):
            raise Back if line.lower() == "back" else Quit
        elif command_in(line)[0] in _LEAVING.get():
            raise Interrupted(line)
        else:
            return line


def ask_for(question: str, parse: Callable[[str], _Value]) -> _Value:
    """Ask until the answer can be read."""
    while True:
        with forgiving():
            return parse(ask(question))


def command_in(line: str) -> tuple[str, str]:
    """Split a line into its first word, in lower case, and the rest."""
    word, _, rest = line.partition(" ")
    return word.lower(), rest.strip()


def number_in(text: str, count: int) -> int:
    """Read the number of one of `count` things, and give its index."""
    if not (re.fullmatch(r"\d{1,4}\.?", text) and 1 <= (number := int(text.rstrip("."))) <= count):
        raise InputError(f"type a number from 1 to {count}, or help; not {quoted(text)}")
    return number - 1


def confirmed(question: str) -> bool:
    return ask(f"{question} Type yes or no.").lower() in ("y", "yes")


@contextmanager
def forgiving() -> Iterator[None]:
    """Bad input is named, and the question comes again."""
    try:
        yield
    except InputError as error:
        say(sentence(str(error)))


def until_back() -> AbstractContextManager[None]:
    return suppress(Back)


@contextmanager
def interrupted_by(*words: str) -> Iterator[None]:
    token = _LEAVING.set(frozenset(words))
    try:
        yield
    finally:
        _LEAVING.reset(token)


def menu(
    title: str, entries: Callable[[], Sequence[str]], open_one: Callable[[int], object]
) -> None:
    """The menu is read out again after each visit, until the player goes back."""
    while True:
        begin(title)
        listed = entries()
        say_all(f"{number}. {entry}" for number, entry in enumerate(listed, 1))
        chosen = ask_for("Type a number, or back.", partial(number_in, count=len(listed)))
        with until_back(), forgiving():
            open_one(chosen)


def warn_if(not_saved: str) -> None:
    if not_saved:
        say(f"Not saved: {not_saved}. You can play on.")


def export(path: Path, text: str) -> None:
    try:
        files.write(written := files.free_name(path.absolute()), text)
    except OSError as error:
        raise InputError(f"{path} was not written: {files.cause(error)}") from None
    say(f"Written: {written}")
