"""`regretlab derive`: check a derivation line by line, or open a scratchpad."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from regretlab import InputError
from regretlab.checker import derivation
from regretlab.checker.lines import Line
from regretlab.checker.settings import SETTINGS, setting_named
from regretlab.checker.words import says
from regretlab.proofs.session import ProofSession
from regretlab.store import files
from regretlab.store.toml_files import toml_text
from regretlab_tui.commands import flags, fullscreen, output
from regretlab_tui.proofs.plots import both_sides
from regretlab_tui.ui.phrases import printable


def derive(
    setting: Annotated[str, Argument(metavar="SETTING", help=f"One of {', '.join(SETTINGS)}.")],
    file: Annotated[
        Path | None, Argument(metavar="[FILE]", help="With none, a scratchpad opens.")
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
    lines = files.read(file, lambda data: derivation.derive(chosen, toml_text(data)))
    if as_json:
        output.print_json({"lines": list(map(line_fields, lines))})
    else:
        _print(lines)
    raise typer.Exit(not all(line.outcome.finding.sound for line in lines))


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


def _print(lines: tuple[Line, ...]) -> None:
    for line in lines:
        outcome = line.outcome
        print(f"{outcome.verdict:<11}{printable(line.read_as or line.text)}")
        if says(outcome):
            output.print_facts([(" " * 8, printable(says(outcome)))])
    failed = (x.outcome for x in lines if x.outcome.sides and not x.outcome.finding.sound)
    if plot := both_sides(next(failed, None)):
        output.print_chart(plot)
