"""The commands, as typer reads them."""

import sys
from keyword import iskeyword
from pkgutil import resolve_name
from typing import Annotated

import typer

from regretlab import InputError, __version__
from regretlab_tui.commands import fullscreen

# Each is the function or group of that name, in the module of that name.
_COMMANDS = (
    "tour",
    "match",
    "play",
    "review",
    "puzzles",
    "duel",
    "risk",
    "minimax",
    "tail",
    "etc",
    "simulate",
    "arena",
    "lab",
    "derive",
    "proof",
    "class",
    "serve",
)
_ABOUT_PLAIN = "Add --plain for line mode: plain text, a line at a time, with tables for charts."


def home(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Learn statistical decision theory by playing it. With no command, open the home screen."""
    if version:
        print("regretlab", __version__)
        raise typer.Exit
    if context.invoked_subcommand is None:
        fullscreen.require_terminal()
        fullscreen.run()


def _parser(arguments: list[str]) -> typer.Typer:
    """Only the command asked for is imported, since some need scipy. Help needs them all."""
    cli = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    cli.callback(invoke_without_command=True, epilog=_ABOUT_PLAIN)(home)
    for name in arguments[:1] if arguments[0] in _COMMANDS else _COMMANDS:
        spelled = f"{name}_" if iskeyword(name) else name
        command = resolve_name(f"regretlab_tui.commands.{spelled}:{spelled}")
        if isinstance(command, typer.Typer):
            for subcommand in command.registered_commands:
                subcommand.epilog = _ABOUT_PLAIN
            cli.add_typer(command)
        else:
            cli.command(epilog=_ABOUT_PLAIN)(command)
    return cli


def run_command(arguments: list[str]) -> int | None:
    try:
        # Left to read sys.argv itself, typer expands * and ~ on Windows.
        sys.argv[1:] = arguments
        status: int | None = _parser(arguments)(prog_name="regretlab", standalone_mode=False)
    except typer.TyperException as error:
        raise InputError(f"{error.format_message().rstrip('.')}. See --help.") from None
    return status
