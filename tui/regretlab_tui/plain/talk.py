"""Saying a line, and asking for one."""

import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from regretlab import InputError
from regretlab.errors import quoted
from regretlab.notation.prose import blocks
from regretlab.store import files
from regretlab_tui.palette import Row
from regretlab_tui.ui.phrases import printable
from regretlab_tui.ui.prose import unmarked

_DECORATION = re.compile(r" \([●▲◆■□○△◇▼]\)|[●▲◆■□○△◇▼∎─-▟⠀-⣿] ?")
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
    """On one line, which the terminal wraps: a screen reader pauses at every line break."""
    texts = (one if isinstance(one, str) else "".join(text for text, _ in one) for one in parts)
    line = _DECORATION.sub(
        "",
        " ".join(filter(None, (one.strip() for one in texts))).replace("   ", ", "),
    )
    if words := printable(re.sub(r"([.?!]) ?\.(?= |$)", r"\1", " ".join(line.split()))):
        print(words)


def say_all(lines: Iterable[str]) -> None:
    for line in lines:
        say(line.strip())


def say_prose(text: str) -> None:
    say_all(unmarked(block) for block, _ in blocks(text))


def say_table(rows: Sequence[Sequence[str]]) -> None:
    """Each figure with its heading, since columns mean nothing to the ear."""
    (_, *headings), *body = rows
    for name, *cells in body:
        figures = (
            f"{h.strip('=+− ')} {cell}" for h, cell in zip(headings, cells, strict=True) if cell
        )
        say(f"{name.strip()}: {', '.join(figures)}.")


def begin(*parts: str) -> None:
    print()
    say(*parts)


def ask(question: str, commands: Mapping[str, str] | None = None) -> str:
    """`commands` are what `help` lists. Raises Back or Quit."""
    while True:
        say(question)
        print(end="> " * sys.stdout.isatty(), flush=True)
        if not (sys.stdin and (line := sys.stdin.readline())):
            raise Quit
        if len(line := line.strip()) > _LONGEST_LINE:
            say(f"A line may have {_LONGEST_LINE:,} characters.")
        elif line.lower() in ("help", "?"):
            say_all(
                f"{word}: {does}." for word, does in {**(commands or {}), **_EVERYWHERE}.items()
            )
        elif line.lower() in ("back", "quit", "exit"):
            raise Back if line.lower() == "back" else Quit
        elif command_in(line)[0] in _LEAVING.get():
            raise Interrupted(line)
        else:
            return line


def command_in(line: str) -> tuple[str, str]:
    """Its first word in lower case, and the rest."""
    word, _, rest = line.partition(" ")
    return word.lower(), rest.strip()


def number_in(text: str, count: int) -> int:
    """Of one of `count` things, as an index."""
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
        text = str(error)
        say(text[:1].upper() * text[:1].isascii() + text[text[:1].isascii() :].rstrip(".") + ".")


@contextmanager
def until_back() -> Iterator[None]:
    try:
        yield
    except Back:
        return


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
    """Until the player goes back. It is read out again after each visit."""
    while True:
        begin(title)
        listed = entries()
        say_all(f"{number}. {entry}" for number, entry in enumerate(listed, 1))
        chosen = None
        while chosen is None:
            with forgiving():
                chosen = number_in(ask("Type a number, or back."), len(listed))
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
