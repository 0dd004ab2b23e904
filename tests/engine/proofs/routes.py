"""Routes as students write them. In routes.txt, `no` marks one that is true but is no proof."""

from pathlib import Path

_BLOCKS = Path(__file__).with_name("routes.txt").read_text("utf-8").strip().split("\n\n")
EVERY_ROUTE = [(head.split(), lines) for head, *lines in map(str.splitlines, _BLOCKS)]
ROUTES = {}
"""By proof and by stage, the last honest route."""
for (name, stage, *is_no_proof), lines in EVERY_ROUTE:
    if not is_no_proof:
        ROUTES.setdefault(name, {})[stage] = lines
