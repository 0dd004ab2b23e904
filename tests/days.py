"""A clock and a time zone that a test can move."""

import os
import time
from datetime import datetime
from types import SimpleNamespace

from regretlab import clock
from regretlab.store import files


class Calendar:
    def __init__(self, monkeypatch):
        self._monkeypatch, self._now, write = monkeypatch, 0, files.write
        monkeypatch.setattr(clock, "time", SimpleNamespace(time=lambda: self._now))

        def write_on_that_day(path, text):
            write(path, text)
            self._now += 1
            os.utime(path, (self._now, self._now))

        monkeypatch.setattr(files, "write", write_on_that_day)

    def set(self, local_time):
        """Such as 2027-03-01T09:00-08:00. Its offset becomes the time zone."""
        when = datetime.fromisoformat(local_time)
        self._monkeypatch.setenv("TZ", f"ZZZ{-when.utcoffset().total_seconds() / 3600:+.0f}")
        time.tzset()
        self._now = when.timestamp()
