"""Numbers as they are written for people."""

from collections.abc import Sequence


def fixed(value: float, places: int = 2) -> str:
    """With a true minus sign, and never −0.00."""
    return f"{value:z,.{places}f}".replace("-", "−")


def signed(value: float) -> str:
    return f"{value:+.2f}".replace("-", "−")


def amount(value: float) -> str:
    """The size of a difference, which is never rounded away to 0.00."""
    size = abs(value)
    return f"{size:.1g}" if 0 < size < 0.005 else fixed(size)


def exact(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(value).removesuffix(".0")


def percent(chance: float) -> str:
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """A table's lines: labels to the left, figures to the right."""
    first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "   ".join([label.ljust(first), *map(str.rjust, cells, rest)]).rstrip()
        for label, *cells in rows
    ]
