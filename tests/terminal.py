"""The real program on a pseudo-terminal. POSIX only."""

import contextlib
import os
import re
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

_ESCAPE = re.compile(rb"\x1b\[[0-9;?<>=$ ]*[a-zA-Z]")
_PATIENCE = 60
_PROGRAM = (sys.executable, "-m", "regretlab_tui")


def _heed_ctrl_c():
    """A shell's background job ignores it, and so would the programs that it starts."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Terminal:
    def __init__(self, *arguments, program=_PROGRAM, cwd=None, size=(80, 24)):
        import pty
        import termios

        self._keyboard, screen = pty.openpty()
        termios.tcsetwinsize(screen, size[::-1])
        environment = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [*program, *arguments],
            stdin=screen,
            stdout=screen,
            stderr=screen,
            env=environment | {"TERM": "xterm-256color"},
            cwd=cwd,
            preexec_fn=_heed_ctrl_c,
        )
        os.close(screen)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._keyboard)

    def hang_up(self):
        """It is not the program's controlling terminal, so no signal is sent."""
        with Path(os.devnull).open("rb") as nothing:
            os.dup2(nothing.fileno(), self._keyboard)

    def type(self, keys):
        os.write(self._keyboard, keys.encode(errors="surrogateescape"))

    def expect(self, text):
        """Read until the program has written `text`."""
        output, deadline = b"", time.monotonic() + _PATIENCE
        while text.encode() not in _ESCAPE.sub(b"", output[-60_000:]):
            left = deadline - time.monotonic()
            ready = left > 0 and select.select([self._keyboard], [], [], left)[0]
            assert ready, f"never saw {text!r} after {_ESCAPE.sub(b'', output)[-2000:]!r}"
            output += os.read(self._keyboard, 65536)

    def last_words(self, pattern):
        """Every match in what an ended program wrote since the last reading."""
        output = b""
        with contextlib.suppress(OSError):
            while chunk := os.read(self._keyboard, 65536):
                output += chunk
        return re.findall(pattern, _ESCAPE.sub(b"", output).decode(errors="replace"))

    def drain(self, quiet):
        """Read until nothing is written for `quiet` seconds. Returns when output last came."""
        last = time.perf_counter()
        while select.select([self._keyboard], [], [], quiet)[0]:
            os.read(self._keyboard, 65536)
            last = time.perf_counter()
        return last

    def wait(self):
        """The exit code. Output is drained meanwhile, since a full terminal blocks its writer."""
        deadline = time.monotonic() + _PATIENCE
        with contextlib.suppress(OSError):
            while self.process.poll() is None and time.monotonic() < deadline:
                if select.select([self._keyboard], [], [], 0.05)[0]:
                    os.read(self._keyboard, 65536)
        return self.process.wait(1)
