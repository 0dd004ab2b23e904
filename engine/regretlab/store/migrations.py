"""Edits that bring the JSON of an old record up to the next version of its format.

They pass over whatever is damaged, which reading the record then names.
"""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime

from regretlab.store.records import Stored


def respell_entries(record: Stored) -> None:
    """Respell the rule in a duel's file, or those in a hand-in."""
    for entry in _tables([record.get("entry")]) + _tables(record.get("levels")):
        _respell(entry, "choice")


def flag_answers(record: Stored) -> None:
    """Version 2 of lab work and of hand-ins flags the answers that were typed under version 1."""
    respell_entries(record)
    for attempt in _attempts(record):
        attempt["lenient"] = not attempt.get("picks")


def mark_earlier_steps(record: Stored) -> None:
    """Mark the steps of a lab's file, or of a hand-in, as worked under the older rules."""
    for attempt in _attempts(record):
        if attempt.pop("lenient", False):
            _respell(attempt, "text")
    for step in _steps(record):
        step["earlier"] = True
        if step.get("attempts"):
            _date(step, record)


def mark_earlier_stages(record: Stored) -> None:
    """Note what was entered in a proof's file, or in a hand-in's proofs, under the older rules."""
    for proof in [record.get("stages"), *_tables(record.get("proofs"))]:
        for stage in _tables(proof):
            stage["earlier"] = stage.get("entries", [])
            if stage["earlier"]:
                _date(stage, record)


def upgrade_hand_in_2(record: Stored) -> None:
    record["earlier"] = True
    mark_earlier_steps(record)
    mark_earlier_stages(record)


def _date(part: Stored, record: Stored) -> None:
    """Edits had no times of their own, so each is as new as its file."""
    with suppress(ValueError, OverflowError, OSError):
        written = datetime.fromisoformat(str(record.get("written")))
        part["edited"] = max(round(written.timestamp() * 1e6), 1)


def _steps(record: Stored) -> list[Stored]:
    labs = [record.get("steps"), *_tables(record.get("labs"))]
    return [step for lab in labs for step in _tables(lab)]


def _attempts(record: Stored) -> list[Stored]:
    return [attempt for step in _steps(record) for attempt in _tables(step.get("attempts"))]


def _tables(group: object) -> list[Stored]:
    members = list(group.values()) if isinstance(group, dict) else group
    return [x for x in members if isinstance(x, dict)] if isinstance(members, list) else []


def _respell(table: Stored, field: str) -> None:
    """Version 1 read φ as Φ, · as ×, and all small print but a whole power as full size."""
    if isinstance(text := table.get(field), str):
        if not unicodedata.is_normalized("NFKC", re.sub("[²³]", "", text)):
            text = re.sub("[⁺⁻]?[⁰¹²³⁴-⁹]+", r"^(\g<0>)", text)
            text = re.sub(r"(\d*) ?([¼-¾⅐-⅞])", r"(0\1+\2)", text)
            text = unicodedata.normalize("NFKC", text)
        table[field] = text.replace("φ", "Φ").replace("·", "×")
