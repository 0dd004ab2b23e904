"""`regretlab proof`: list, write, start and check proofs."""

from pathlib import Path
from typing import Annotated

import typer

from regretlab.course.outline import Activity
from regretlab.proofs.files import (
    bundled,
    bundled_texts,
    example_text,
    mistakes_in,
    read_proof,
    sound_proof,
)
from regretlab.proofs.session import ProofSession
from regretlab.store import files
from regretlab.store.toml_files import toml_text
from regretlab_tui.commands import catalogue, flags, fullscreen
from regretlab_tui.ui.routes import Route

proof = typer.Typer(name="proof", help="Write a proof, or set one.", rich_markup_mode=None)


@proof.command("list")
def list_proofs(as_json: flags.AsJson = False) -> None:
    """List the proofs of the course."""
    catalogue.print_list("proofs", [bundled(name).heading for name in bundled_texts()], as_json)


@proof.command()
def run(name: Annotated[str, catalogue.name_or_file("proof")]) -> None:
    """Open a proof."""
    start: Route
    if proof_id := catalogue.id_unless_file(name, "proof", bundled_texts()):
        start, title = Activity("proof", proof_id), bundled(proof_id).title
    else:
        written = files.read(Path(name), lambda data: sound_proof(toml_text(data)))
        start, title = ProofSession.own(written, bundled=False), written.title
    fullscreen.require_terminal("proof list")
    fullscreen.run(start, pinned=title)


@proof.command()
def new(file: catalogue.NewFile) -> None:
    """Write a working proof to edit."""
    catalogue.write_example("proof", file, example_text(file.stem))


@proof.command()
def check(paths: catalogue.Files = None) -> None:
    """Work each stage's solution through, and name every mistake."""
    sound = "every stage can be finished, and none in one line"
    catalogue.check(paths, bundled_texts(), lambda text: mistakes_in(read_proof(text)), sound)
