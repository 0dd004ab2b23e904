"""The command line: its commands, and how it reports bad input."""

import io
import sys

import typer

from regretlab import InputError
from regretlab_tui.commands import fullscreen
from regretlab_tui.commands.play import play
from regretlab_tui.commands.review import review

cli = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
cli.command()(play)
cli.command()(review)


@cli.callback(invoke_without_command=True)
def home(context: typer.Context) -> None:
    """Learn statistical decision theory by playing it. With no command, open the home screen."""
    if context.invoked_subcommand is None:
        fullscreen.require_terminal()
        fullscreen.run()


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a Windows pipe could not take σ otherwise
    try:
        sys.exit(cli(prog_name="regretlab", standalone_mode=False))
    except InputError as error:
        message = str(error)
    except typer.TyperException as error:
        message = f"{error.format_message().rstrip('.')}. See --help."
    print(f"regretlab: {message}", file=sys.stderr)
    sys.exit(2)
