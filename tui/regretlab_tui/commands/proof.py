"""`regretlab proof`: list, write, try, export, start and check proofs."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from regretlab import InputError
from regretlab.checker.lines import Line
from regretlab.checker.reasons.words import named, reason
from regretlab.classroom.student import parse_name
from regretlab.course.outline import Activity
from regretlab.errors import located
from regretlab.proofs import export
from regretlab.proofs.document import Problem, begun_in_the_course, document
from regretlab.proofs.files import (
    Proof,
    bundled,
    bundled_texts,
    example_text,
    mistakes_in,
    read_proof,
    sound_proof,
)
from regretlab.proofs.session import ProofSession, entries_in
from regretlab.proofs.standing import Standing
from regretlab.proofs.words import line_says, still_needed, unfinished_parts
from regretlab.store import files
from regretlab.store.toml_files import toml_text
from regretlab_tui.commands import catalogue, flags, fullscreen, output
from regretlab_tui.commands.derive import line_fields
from regretlab_tui.commands.out_file import OutFile
from regretlab_tui.ui.phrases import printable

proof = typer.Typer(name="proof", help="Write a proof, or set one.", rich_markup_mode=None)


@proof.command("list")
def list_proofs(as_json: flags.AsJson = False) -> None:
    """List the proofs of the course."""
    catalogue.print_list("proofs", [bundled(name).heading for name in bundled_texts()], as_json)


@proof.command()
def run(name: Annotated[str, catalogue.name_or_file("proof")]) -> None:
    """Open a proof."""
    opened, is_bundled = _named(name)
    start = Activity("proof", opened.id) if is_bundled else ProofSession.own(opened, bundled=False)
    fullscreen.require_terminal("proof list")
    fullscreen.run(start, pinned=opened.title)


@proof.command("try")
def try_stage(
    name: Annotated[str, catalogue.name_or_file("proof")],
    stage: Annotated[str, typer.Argument(metavar="STAGE", help="A stage's id.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="One line of working to a line.")],
    as_json: flags.AsJson = False,
) -> None:
    """Judge a file's lines as one stage, and save nothing."""
    tried = _named(name)[0]
    index = tried.index_of(stage)
    standing = tried.standing(index, files.read(file, lambda data: entries_in(toml_text(data))))
    if as_json:
        lines = list(map(_fields, standing.lines))
        needs = {} if standing.done else {"message": still_needed(standing)}
        output.print_json({"finished": standing.done, "lines": lines, **needs})
    else:
        _print(standing)
    raise typer.Exit(not standing.done)


@proof.command("export")
def export_proofs(
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .tex or .md file to write.")],
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME…]", help="Proofs or their files; by default, all begun."),
    ] = None,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="Your own name.")] = None,
    as_json: flags.AsJson = False,
) -> None:
    """Write your proofs as one document."""
    if out.suffix.lower() not in export.WRITERS:
        raise InputError(f"--out: {out} must end in .tex or .md")
    file = OutFile("--out", out, "an unedited export", export.is_as_exported)
    with located("--name"):
        author = "" if name is None else parse_name(name)
    problems = [_problem(word) for word in dict.fromkeys(names)] if names else begun_in_the_course()
    if not problems:
        raise InputError("no proof has been begun; `regretlab proof list` names them")
    file.write(export.WRITERS[out.suffix.lower()](whole := document(problems, author)))
    if as_json:
        return output.print_json({"file": str(out), "unfinished": whole.unfinished})
    if whole.unfinished:
        print(printable(unfinished_parts(whole.unfinished)), file=sys.stderr)
    return print(printable(f"Written: {out}"))


def _problem(name: str) -> Problem:
    chosen, is_bundled = _named(name)
    if (kept := ProofSession.own(chosen, bundled=is_bundled).kept).trouble:
        raise InputError(kept.trouble)
    return Problem(chosen, kept.work)


def _fields(line: Line) -> dict[str, object]:
    message = {"message": line_says(line)} if line_says(line) else {}
    by, is_leap = named(line.why.facts) if line.why else [], bool(line.why and line.why.is_leap)
    return {**line_fields(line), **message, "by": by, "leap": is_leap}


def _print(standing: Standing) -> None:
    for line in standing.lines:
        by = f"   [{reason(line.why)}]" if reason(line.why) else ""
        print(printable(f"{line.outcome.verdict:<11}{line.read_as or line.text}{by}"))
        if line_says(line):
            output.print_facts([(" " * 8, printable(line_says(line)))])
    print("Finished." if standing.done else printable(f"Not finished. {still_needed(standing)}"))


def _named(name: str) -> tuple[Proof, bool]:
    """Return the proof, and whether it is one of the course's."""
    if proof_id := catalogue.id_unless_file(name, "proof", bundled_texts()):
        return bundled(proof_id), True
    return files.read(Path(name), lambda data: sound_proof(toml_text(data))), False


@proof.command()
def new(file: catalogue.NewFile) -> None:
    """Write a working proof to edit."""
    catalogue.write_example("proof", file, example_text(file.stem))


@proof.command()
def check(paths: catalogue.Files = None) -> None:
    """Work each stage's solution through, and name every mistake."""
    sound = "every stage can be finished"
    catalogue.check(paths, bundled_texts(), lambda text: mistakes_in(read_proof(text)), sound)
