"""A policy from the user's own Python file. Only a command line can name one."""

import re
import runpy
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path

from regretlab.bandit import policies
from regretlab.bandit.arena.contest import Entrant
from regretlab.errors import InputError, quoted
from regretlab.specs import listed

ABOUT_POLICIES = f"Repeat it for each: {listed(policies.forms())}; or FILE.py:NAME for your own."
_OWN = re.compile(r"(.+\.py)(?::(.*))?", re.IGNORECASE)


def entrants_named(names: Iterable[str]) -> tuple[Entrant, ...]:
    return tuple(map(_entrant, names))


def _entrant(given: str) -> Entrant:
    if not (own_file := _OWN.fullmatch(given.strip())):
        return Entrant.of(given)
    path, name = Path(own_file[1]), own_file[2]
    if not name:
        raise InputError(f"name the policy in the file too, as in {path}:my_policy")
    if not (path := path.expanduser()).is_file():
        raise InputError(f"{path}: no such file")
    sys.path.append(str(path.resolve().parent))  # so that it can import its neighbours
    with _blamed(path), redirect_stdout(sys.stderr):
        defined = runpy.run_path(str(path), run_name=f"policy_{path.stem}")
    if not callable(defined.get(name)):
        homes = {key: getattr(x, "__module__", "") for key, x in defined.items() if callable(x)}
        own = ", ".join(key for key, home in homes.items() if home == defined["__name__"])
        raise InputError(f"{path} has no function {quoted(name)}; it has {own or 'none'}")
    return replace(Entrant.of(defined[name]), name=own_file[0], guard=partial(_blamed, path, name))


@contextmanager
def _blamed(path: Path, name: str = "") -> Iterator[None]:
    """An error in their code, as its place and their line."""
    try:
        yield
    except SyntaxError as error:
        place = f"{error.filename or path}, line {error.lineno}: SyntaxError: {error.msg}"
        raise InputError(f"{place}\n    {(error.text or '').strip()}") from None
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in frames if Path(frame.filename) == path]
        what = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        if not theirs:
            raise InputError(f"{path}:{name}: {what}" if name else f"{path}: {what}") from None
        last = theirs[-1]
        raise InputError(f"{path}, line {last.lineno}: {what}\n    {last.line}") from None
