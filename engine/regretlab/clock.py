"""The player's own time. Days are counted on their calendar, wherever they are just now."""

import time
from datetime import date, datetime


def at(timestamp: float) -> datetime:
    return datetime.fromtimestamp(timestamp).astimezone()


def now() -> datetime:
    return at(time.time())


def today() -> date:
    return now().date()
