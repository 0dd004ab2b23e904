"""What `lab` and `proof` share: the course's own, and files that an instructor writes."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from regretlab.errors import InputError, located, quoted
from regretlab.store import files
from regretlab.store.toml_files import toml_text
from regretlab_tui.commands import output
from regretlab_tui.commands.out_file import OutFile

NewFile = Annotated[Path, Argument(metavar="FILE", help="It must not exist yet.")]
Files = Annotated[list[Path] | None, Argument(metavar="[FILE]…", help="With none, the course's.")]


def name_or_file(noun: str) -> object:
    return Argument(metavar="NAME_OR_FILE", help=f"A {noun}'s id or number, or a file.")


def print_list(key: str, items: Sequence[Any], as_json: bool) -> None:
    if as_json:
        rows = [{"id": item.id, "title": item.title, "minutes": item.minutes} for item in items]
        output.print_json({key: rows})
    else:
        output.print_facts([(item.id, f"{item.title} ({item.minutes} min)") for item in items])


def id_unless_file(name: str, noun: str, bundled: Mapping[str, str]) -> str | None:
    numbered = {str(number): known for number, known in enumerate(bundled, 1)}
    if (meant := numbered.get(name, name.lower())) in bundled:
        return meant
    if not os.path.lexists(name):
        choices = ", ".join(bundled)
        raise InputError(f"{quoted(name)} is not a file or a {noun}; the {noun}s are {choices}")
    return None


def write_example(noun: str, file: Path, text: str) -> None:
    OutFile(f"{noun} new", file).write(text)
    command = f"regretlab {noun}"
    print(f"Wrote {file}. Play it with `{command} run`, and test it with `{command} check`.")


def check(
    paths: list[Path] | None,
    bundled: Mapping[str, str],
    mistakes_in: Callable[[str], list[str]],
    sound: str,
) -> None:
    faults = []
    for name in paths or bundled:
        try:
            text = files.read(name, toml_text) if isinstance(name, Path) else bundled[name]
            with located(str(name)):
                own = [f"{name}: {mistake}" for mistake in mistakes_in(text)]
        except InputError as error:
            own = [str(error)]
        if not own:
            print(f"{name}: {sound}", flush=True)
        faults += own
    if faults:
        raise InputError("\n".join(faults))
