"""The program's entry point, and how it reports bad input and failed output."""

import gc
import io
import os
import sys

from regretlab import InputError
from regretlab.store.files import cause
from regretlab_tui.commands import fullscreen
from regretlab_tui.ui.phrases import printable


def main() -> None:
    gc.set_threshold(10_000, 10, 10)  # by default nearly every frame waits for a collection
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe could not take σ otherwise
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            sys.exit(_run(sys.argv[1:]))
        finally:
            print(end="", flush=True)  # or a full disk would show only as Python shuts down
    except InputError as error:
        print(f"regretlab: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        _give_up(error)
    except KeyboardInterrupt:
        sys.exit(130)


def _run(given: list[str]) -> int | None:
    arguments = [word for word in given if word != "--plain"]
    fullscreen.PLAIN.set(arguments != given)
    if not arguments:  # the home screen does not wait for the parser to be imported
        fullscreen.require_terminal()
        fullscreen.run()
    from regretlab_tui.commands.parser import run_command

    return run_command(arguments)


def _give_up(error: OSError) -> None:
    if not isinstance(error, BrokenPipeError):  # whoever was reading has had enough
        what = printable(str(error.filename or "cannot write the output"))
        print(f"regretlab: {what}: {cause(error)}", file=sys.stderr)
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # drops what is still unwritten
    sys.exit(1)
