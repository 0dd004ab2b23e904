"""The program's entry point, and how it reports bad input."""

import gc
import io
import sys

from regretlab import InputError
from regretlab_tui.commands import fullscreen
from regretlab_tui.ui.phrases import printable


def main() -> None:
    gc.set_threshold(50_000)  # at the default, starting up and grading go on collecting in vain
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe could not take σ otherwise
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        sys.exit(_run(sys.argv[1:]))
    except InputError as error:
        print(f"regretlab: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


def _run(arguments: list[str]) -> int | None:
    if not arguments:  # the home screen does not wait for the parser to be imported
        fullscreen.require_terminal()
        fullscreen.run()
    from regretlab_tui.commands.parser import run_command

    return run_command(arguments)
