"""Choices that outlast a run of the program."""

from pathlib import Path
from typing import Literal

import msgspec

from regretlab.records import Format
from regretlab_tui import storage


class Preferences(msgspec.Struct):
    theme: Literal["dark", "light"] = "dark"


_FORMAT = Format("preferences", 1, Preferences)


def _path() -> Path:
    return storage.data_folder() / "preferences.json"


def load() -> Preferences:
    return storage.load(_path(), _FORMAT.decode) or Preferences()


def save(preferences: Preferences) -> None:
    load()  # a damaged or newer file raises here, and so is left as it is
    storage.save(_path(), _FORMAT.encode(preferences))
