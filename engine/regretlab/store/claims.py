"""One running copy at a time may write an activity's file."""

from contextlib import ExitStack, suppress
from pathlib import Path

from regretlab.errors import InputError


def claim(path: Path, activity: str) -> ExitStack:
    """It holds until it is closed or the program ends. Raises InputError if another copy has it."""
    from filelock import FileLock, Timeout

    held, beside = ExitStack(), path.with_suffix(".lock")
    with suppress(OSError):  # a folder that cannot be written is reported by the first save
        try:
            held.enter_context(
                FileLock(beside, blocking=False, is_singleton=True, thread_local=False)
            )
        except Timeout:
            why = f"{activity} is open in another running regretlab. Leave it there first."
            raise InputError(why) from None
    return held
