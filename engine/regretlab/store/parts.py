"""A step or a stage of some work, and which of two copies of it counts."""

import time
from copy import deepcopy
from typing import Annotated, Self, TypeVar

from msgspec import Meta, Struct, structs


class Part(Struct, kw_only=True, omit_defaults=True):
    edited: Annotated[int, Meta(ge=0, le=2**62)] = 0
    """When its answer last changed, in microseconds since 1970. It is 0 if it never had one."""

    draft: Annotated[str, Meta(max_length=5000)] = ""
    """What was being typed when it was left."""

    @property
    def is_answered(self) -> bool:
        raise NotImplementedError

    def stamp(self) -> None:
        """An edit is newer than what it changed, even on a computer whose clock is behind."""
        self.edited = max(time.time_ns() // 1000, self.edited + 1)

    def keep_what_was_seen(self, older: Self) -> None:
        """Take over what no later edit undoes, such as a solution that was shown."""
        raise NotImplementedError


_Part = TypeVar("_Part", bound=Part)


def merge_into(parts: dict[str, _Part], others: dict[str, _Part]) -> list[str]:
    """Keep the newer edit of each part. Return the ids of those that now come from `others`."""
    taken = []
    for key, other in deepcopy(others).items():
        if key in parts and parts[key].edited > other.edited:
            parts[key].keep_what_was_seen(other)
            continue
        if key in parts:
            other.keep_what_was_seen(parts[key])
        parts[key] = other
        taken.append(key)
    return taken


def without_drafts(parts: dict[str, _Part]) -> dict[str, _Part]:
    """Return a copy to hand in, less the parts that hold nothing else."""
    copies = {key: structs.replace(part, draft="") for key, part in deepcopy(parts).items()}
    return {key: part for key, part in copies.items() if part != type(part)()}
