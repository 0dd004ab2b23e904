"""`regretlab derive`: check a derivation line by line, or open a scratchpad."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from regretlab import InputError
from regretlab.checker import derivation
from regretlab.checker.documents import derive_document
from regretlab.checker.lines import Line
from regretlab.checker.settings import SETTINGS, Setting, setting_named
from regretlab.checker.words import says
from regretlab.notation.displays import is_a_document
from regretlab.proofs.session import ProofSession
from regretlab.store import files
from regretlab.store.toml_files import toml_text
from regretlab_tui.commands import flags, fullscreen, output
from regretlab_tui.proofs.plots import both_sides
from regretlab_tui.ui.phrases import printable


def derive(
    setting: Annotated[str, Argument(metavar="SETTING", help=f"One of {', '.join(SETTINGS)}.")],
    file: Annotated[
        Path | None,
        Argument(
            metavar="[FILE]",
            help="Lines, or a .tex or .md document. With none, a scratchpad opens.",
        ),
    ] = None,
    as_json: flags.AsJson = False,
) -> None:
    """Check each line of a derivation against the one above."""
    chosen = setting_named(setting)
    if file is None:
        if as_json:
            raise InputError("--json needs a FILE to check")
        fullscreen.require_terminal(f"derive {setting} FILE")
        session = ProofSession.scratch(setting)
        fullscreen.run(session, pinned=session.proof.title)
    lines = files.read(file, lambda data: _checked(chosen, toml_text(data), file.suffix.lower()))
    if as_json:
        output.print_json({"lines": [{"line": x, **line_fields(line)} for x, line in lines]})
    else:
        _print(lines)
    raise typer.Exit(not all(line.outcome.finding.sound for _, line in lines))


def _checked(setting: Setting, text: str, suffix: str) -> list[tuple[int, Line]]:
    """A file that displays nothing is taken a line at a time, whatever its name."""
    if suffix in (".tex", ".md", ".markdown") and is_a_document(text):
        return derive_document(setting, text, markdown=suffix != ".tex")
    numbers = (number for number, _ in derivation.numbered_lines(text))
    return list(zip(numbers, derivation.derive(setting, text), strict=True))


def line_fields(line: Line) -> dict[str, object]:
    finding, fields = line.outcome.finding, {"text": line.text, "read_as": line.read_as}
    message = {"message": says(line.outcome)} if says(line.outcome) else {}
    if finding.point is None or finding.beyond:
        return {**fields, "verdict": finding.verdict, **message}
    point = {
        name: int(x) if x.is_integer() and abs(x) < 1e15 else x
        for name, x in line.setting.completed(finding.point).items()
    }
    return {**fields, "verdict": finding.verdict, **message, "counterexample": point}


def _print(lines: list[tuple[int, Line]]) -> None:
    width = len(str(lines[-1][0]))
    for number, line in lines:
        outcome = line.outcome
        print(f"{number:>{width}}  {outcome.verdict:<11}{printable(line.read_as or line.text)}")
        if says(outcome):
            output.print_facts([(" " * (width + 10), printable(says(outcome)))])
    failed = (x.outcome for _, x in lines if x.outcome.sides and not x.outcome.finding.sound)
    if plot := both_sides(next(failed, None)):
        output.print_chart(plot)
