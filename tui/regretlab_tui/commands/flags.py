"""Options that several commands share, and errors that name their flag."""

from collections.abc import Callable
from typing import Annotated, TypeVar

import typer

from regretlab.errors import located

_Value = TypeVar("_Value")

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]


def read(flag: str, text: str, parse: Callable[[str], _Value]) -> _Value:
    with located(flag):
        return parse(text)


def read_optional(flag: str, text: str | None, parse: Callable[[str], _Value]) -> _Value | None:
    return None if text is None else read(flag, text, parse)
