"""Edits that bring the JSON of an old record up to the next version of its format.

They pass over whatever is damaged, which reading the record then names.
"""

import re
import unicodedata

from regretlab.store.records import Stored


def duel_from_1(best: Stored) -> None:
    _respell(best.get("entry"), "choice")


def hand_in_from_1(hand_in: Stored) -> None:
    for entry in _tables(hand_in.get("levels")):
        _respell(entry, "choice")
    for steps in _tables(hand_in.get("labs")):
        lab_work_from_1({"steps": steps})


def hand_in_from_2(hand_in: Stored) -> None:
    for steps in _tables(hand_in.get("labs")):
        lab_work_from_2({"steps": steps})


def lab_work_from_1(work: Stored) -> None:
    """Version 2 flags the answers that were typed under version 1."""
    for attempt in _attempts(work):
        attempt["lenient"] = not attempt.get("picks")


def lab_work_from_2(work: Stored) -> None:
    for attempt in _attempts(work):
        if attempt.pop("lenient", False):
            _respell(attempt, "text")


def _attempts(work: Stored) -> list[Stored]:
    steps = _tables(work.get("steps"))
    return [attempt for step in steps for attempt in _tables(step.get("attempts"))]


def _tables(group: object) -> list[Stored]:
    members = list(group.values()) if isinstance(group, dict) else group
    return [x for x in members if isinstance(x, dict)] if isinstance(members, list) else []


def _respell(table: object, field: str) -> None:
    """Version 1 read φ as Φ, · as ×, and all small print but a whole power as full size."""
    if isinstance(table, dict) and isinstance(text := table.get(field), str):
        if not unicodedata.is_normalized("NFKC", re.sub("[²³]", "", text)):
            text = re.sub("[⁺⁻]?[⁰¹²³⁴-⁹]+", r"^(\g<0>)", text)
            text = re.sub(r"(\d*) ?([¼-¾⅐-⅞])", r"(0\1+\2)", text)
            text = unicodedata.normalize("NFKC", text)
        table[field] = text.replace("φ", "Φ").replace("·", "×")
