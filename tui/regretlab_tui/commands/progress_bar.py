"""Progress on a terminal's error stream, so that output stays clean."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.columns import Columns
from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar


@contextmanager
def progress_bar(label: str, share: Callable[[], float]) -> Iterator[None]:
    def bar() -> Columns:
        filling = ProgressBar(1, share(), width=30, complete_style="cyan")
        return Columns([label, filling, f"{share():.0%}   Ctrl+C stops"])

    console = Console(stderr=True)
    console.quiet = not console.file.isatty()
    with Live(get_renderable=bar, console=console, transient=True, redirect_stdout=False):
        yield
