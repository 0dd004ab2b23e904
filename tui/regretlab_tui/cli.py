"""The command line: its commands, and how it reports bad input."""

import io
import sys
from keyword import iskeyword
from pkgutil import resolve_name

import typer

from regretlab import InputError
from regretlab_tui.commands import fullscreen
from regretlab_tui.phrases import printable

# Each is the function or group of that name, in the module of that name.
_COMMANDS = ("play", "review", "duel", "risk", "minimax", "tail", "etc", "simulate", "lab", "class")


def home(context: typer.Context) -> None:
    """Learn statistical decision theory by playing it. With no command, open the home screen."""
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
    cli.callback(invoke_without_command=True)(home)
    if arguments:
        for name in arguments[:1] if arguments[0] in _COMMANDS else _COMMANDS:
            command = resolve_name(
                "regretlab_tui.commands.{0}:{0}".format(name + "_" * iskeyword(name))
            )
            if isinstance(command, typer.Typer):
                cli.add_typer(command)
            else:
                cli.command()(command)
    return cli


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a Windows pipe could not take σ otherwise
    try:
        sys.exit(_parser(sys.argv[1:])(prog_name="regretlab", standalone_mode=False))
    except InputError as error:
        message = str(error)
    except typer.TyperException as error:
        message = f"{error.format_message().rstrip('.')}. See --help."
    print(f"regretlab: {printable(message)}", file=sys.stderr)
    sys.exit(2)
