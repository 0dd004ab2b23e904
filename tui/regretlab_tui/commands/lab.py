"""`regretlab lab`: list, play, start and check labs."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from regretlab import InputError
from regretlab.errors import located
from regretlab.labs import check_lab
from regretlab.labs.checking import SEEDS, mistakes_in
from regretlab.labs.files import bundled, bundled_texts, example_text, read_lab
from regretlab.labs.progress import LabProgress
from regretlab.labs.session import LabSession
from regretlab.store import files
from regretlab.store.toml_files import toml_text
from regretlab_tui.commands import catalogue, flags, fullscreen

lab = typer.Typer(name="lab", help="Take a guided lab, or write one.", rich_markup_mode=None)


@lab.command("list")
def list_labs(as_json: flags.AsJson = False) -> None:
    """List the labs of the course."""
    labs = map(bundled, bundled_texts())
    catalogue.print_list("labs", [(lab.id, lab.title, lab.minutes) for lab in labs], as_json)


@lab.command()
def run(
    name: Annotated[str, Argument(metavar="NAME_OR_FILE", help="A lab's id or number, or a file.")],
) -> None:
    """Open a lab."""
    progress = _progress_in(name)
    fullscreen.require_terminal("lab list")

    fullscreen.run(LabSession(progress), pinned=progress.lab.title)


def _progress_in(name: str) -> LabProgress:
    if lab_id := catalogue.id_unless_file(name, "lab", bundled_texts()):
        return LabProgress.own(bundled(lab_id))
    text = files.read(Path(name), toml_text)
    with located(name):
        progress = LabProgress.own(written := read_lab(text), text)
    for mistake in mistakes_in(written, [progress.work.seed]):
        raise InputError(f"{name}: {mistake}")
    return progress


@lab.command()
def new(file: catalogue.NewFile) -> None:
    """Write a working lab to edit."""
    catalogue.write_example("lab", file, example_text(file.stem))


@lab.command()
def check(paths: catalogue.Files = None) -> None:
    """Work each lab through with many students' numbers, and name every mistake."""
    catalogue.check(paths, bundled_texts(), check_lab, f"sound for {SEEDS} students")
