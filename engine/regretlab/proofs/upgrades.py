"""Stages as earlier releases wrote them, brought up to date as they are read."""

import re
from typing import Any

_SIGN_IN_A_GUIDE = re.compile(r"->|[<>]=?")


def upgraded(stage: Any) -> Any:
    """Return a stage's table in today's form. What is damaged is left for the reader to name."""
    if not isinstance(stage, dict):
        return stage
    match stage.get("kind"):
        case "RecordedReason":
            return stage | {"kind": "reason"}
        case "RecordedWords":
            return stage | {"kind": "explain"}
        case "RecordedLines":
            return _from_recorded_lines(dict(stage))
    return {field: value for field, value in stage.items() if field != "waypoints"}


def is_of_version_1(stages: list[dict[str, Any]]) -> bool:
    """A version is optional, but every chain of version 1 had to have waypoints."""
    return all("waypoints" in stage for stage in stages if stage["kind"] == "chain")


def _from_recorded_lines(stage: dict[str, Any]) -> dict[str, Any]:
    """A pack without answers once held no goals, and told a stage's kind only by its guide."""
    guide = str(stage.pop("lines_look_like", ""))
    argument, unknown = stage.pop("argument", ""), stage.pop("unknown", "")
    if argument:
        return stage | {"kind": "best", "unknown": argument}
    if "may_use" not in stage:
        return stage | {"kind": "solve", "unknown": unknown}
    sign = _SIGN_IN_A_GUIDE.search(guide)
    return stage | {"kind": "chain", "sign": sign[0] if sign else "="}
