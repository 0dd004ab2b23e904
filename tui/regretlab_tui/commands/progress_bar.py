"""Progress on a terminal's error stream, so that output stays clean."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.live import Live
from rich.text import Text

_CELLS = 30


@contextmanager
def progress_bar(label: str, share: Callable[[], float]) -> Iterator[None]:
    def bar() -> Text:
        done = round(share() * _CELLS)
        rest = "─" * (_CELLS - done)
        return Text.assemble(
            f"{label} ", ("━" * done, "cyan"), f"{rest} {share():.0%}   Ctrl+C stops"
        )

    console = Console(stderr=True)
    console.quiet = not console.file.isatty()
    with Live(get_renderable=bar, console=console, transient=True, redirect_stdout=False):
        yield
