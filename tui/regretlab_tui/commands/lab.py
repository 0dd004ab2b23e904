"""`regretlab lab`: list, play, start and check labs."""

from pathlib import Path
from typing import Annotated

import typer

from regretlab.course.outline import Activity
from regretlab.errors import InputError, located
from regretlab.labs import check_lab
from regretlab.labs.checking import SEEDS, mistakes_in
from regretlab.labs.files import bundled, bundled_texts, example_text, read_lab
from regretlab.labs.progress import LabProgress
from regretlab.labs.session import LabSession
from regretlab.store import files
from regretlab.store.toml_files import toml_text
from regretlab_tui.commands import catalogue, flags, fullscreen
from regretlab_tui.ui.routes import Route

lab = typer.Typer(name="lab", help="Take a guided lab, or write one.", rich_markup_mode=None)


@lab.command("list")
def list_labs(as_json: flags.AsJson = False) -> None:
    """List the labs of the course."""
    catalogue.print_list("labs", list(map(bundled, bundled_texts())), as_json)


@lab.command()
def run(name: Annotated[str, catalogue.name_or_file("lab")]) -> None:
    """Open a lab."""
    start: Route
    if lab_id := catalogue.id_unless_file(name, "lab", bundled_texts()):
        start, title = Activity("lab", lab_id), bundled(lab_id).title
    else:
        text = files.read(Path(name), toml_text)
        with located(name):
            progress = LabProgress.own(written := read_lab(text), text)
            for mistake in mistakes_in(written, [progress.work.seed]):
                raise InputError(str(mistake))
        start, title = LabSession(progress), written.title
    fullscreen.require_terminal("lab list")
    fullscreen.run(start, pinned=title)


@lab.command()
def new(file: catalogue.NewFile) -> None:
    """Write a working lab to edit."""
    catalogue.write_example("lab", file, example_text(file.stem))


@lab.command()
def check(paths: catalogue.Files = None) -> None:
    """Work each lab through with many students' numbers, and name every mistake."""
    catalogue.check(paths, bundled_texts(), check_lab, f"sound for {SEEDS} students")
