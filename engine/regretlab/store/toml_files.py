"""TOML files that people write by hand."""

import json
import re
import tomllib
from functools import reduce
from importlib.resources.abc import Traversable
from operator import or_
from typing import Annotated, Any, TypeVar, cast

import msgspec

from regretlab.errors import InputError

_Struct = TypeVar("_Struct")

Id = Annotated[str, msgspec.Meta(pattern=r"\A[a-z0-9][a-z0-9-]{0,39}\Z")]
Words = Annotated[str, msgspec.Meta(pattern=r"\S", max_length=5000)]
_TOML_WORDS = {
    "`str`": "text in quotes",
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    "Object missing required field": "it needs the field",
    "Object contains unknown field": "it cannot have the field",
    "Invalid enum value": "it cannot be",
    "Invalid value": "it cannot be",
    "Expected": "expected",
}


def toml_text(data: bytes) -> str:
    """TOML is Unicode. Guessing among older encodings too would garble mathematical symbols."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise InputError("it is not Unicode text; save it as UTF-8") from None


def toml_table(text: str, kind: str, version: int) -> dict[str, Any]:
    """Its fields, less the optional `version`, which must not be later than this one."""
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}") from None
    if not table:
        raise InputError("the file is empty")
    if type(found := table.pop("version", 1)) is not int or found < 1:
        raise InputError("version: expected a whole number from 1")
    if found > version:
        raise InputError(
            f"version: this regretlab reads {kind} files up to version {version}, "
            f"not {found}. A newer regretlab may open it"
        )
    return table


def numbered_texts(folder: Traversable) -> dict[str, str]:
    """The files named NN-ID.toml, by id and in order."""
    paths = sorted(folder.iterdir(), key=lambda path: path.name)
    named = ((re.fullmatch(r"\d\d-(.+)\.toml", path.name), path) for path in paths)
    return {name[1]: path.read_text("utf-8") for name, path in named if name}


def id_from(name: str, otherwise: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", name.lower()))[:40] or otherwise


class Strict(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A misspelt field is an error, not a silence."""


def kinds_of(base: type[_Struct]) -> dict[str, type[_Struct]]:
    """Its descendants that were given a `tag`. The rest have their class's name for one."""
    tag = cast(Any, base).__struct_config__.tag
    kinds = {tag: base} if tag.islower() else {}
    for subclass in base.__subclasses__():
        kinds |= kinds_of(subclass)
    return kinds


def converted_kind(table: object, base: type[_Struct]) -> _Struct:
    """As whichever descendant its `kind` names."""
    *others, last = kinds = kinds_of(base)
    return converted(table, reduce(or_, kinds.values()), f"{', '.join(others)} or {last}")


def converted(table: object, shape: type[_Struct] | Any, kinds: str = "") -> _Struct:
    """A TOML table as a struct. A refusal names the field, and counts list items from 1."""
    try:
        struct: _Struct = msgspec.convert(table, shape)
    except msgspec.ValidationError as error:
        fault, _, path = str(error).partition(" - at `")
        fault = re.sub("`str` matching regex .*", lambda rule: _pattern(rule[0]), fault)
        fault = re.sub(r"`([\w |]+\|[\w |]+)`", lambda union: _either(union[1]), fault)
        for theirs, ours in _TOML_WORDS.items():
            fault = fault.replace(theirs, ours)
        field = re.sub(r"\[(\d+)]", lambda index: f" {int(index[1]) + 1}", path.strip("$.`"))
        fault += f"; choose {kinds}" * (field == "kind")
        raise InputError(f"{field}: {fault}" if field else fault) from None
    return struct


def faults_in(table: dict[str, Any], shape: type[msgspec.Struct]) -> dict[str, str]:
    """By field, all that `converted` would refuse one at a time."""
    fields = {field.encode_name: field for field in msgspec.structs.fields(shape)}
    faults = {}
    for name in table.keys() - {shape.__struct_config__.tag_field}:
        alone = [("value", fields[name].type)] if name in fields else []
        one = msgspec.defstruct("One", alone, rename={"value": name}, forbid_unknown_fields=True)
        try:
            converted({name: table[name]}, one)
        except InputError as error:
            faults[name] = str(error)
    missing = (name for name, field in fields.items() if field.required and name not in table)
    in_order = {name: faults[name] for name in table if name in faults}
    return in_order | {name: f"it needs the field `{name}`" for name in missing}


def _either(union: str) -> str:
    return " or ".join(f"`{name}`" for name in union.split(" | ") if name != "null")


def _pattern(rule: str) -> str:
    return "lower-case letters, digits and -, 40 at most" if "a-z" in rule else "some text"
