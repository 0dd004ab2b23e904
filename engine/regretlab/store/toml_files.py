"""TOML files that people write by hand."""

import json
import re
import tomllib
from importlib.resources.abc import Traversable
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta
from msgspec.inspect import Metadata, StructType, Type, VarTupleType, type_info

from regretlab.errors import InputError, printable

_Struct = TypeVar("_Struct", bound=msgspec.Struct)

# An author is told a field's description, where its pattern would mean nothing to them.
_ID = "lower-case letters, digits and -, 40 at most"
_WORDS = "some text in quotes, 5,000 characters at most"
Id = Annotated[str, Meta(pattern=r"\A[a-z0-9][a-z0-9-]{0,39}\Z", description=_ID)]
Words = Annotated[str, Meta(pattern=r"\S", max_length=5000, description=_WORDS)]


class Faults(InputError):
    """All that is wrong with a table. The message is the first of them."""

    def __init__(self, *faults: str) -> None:
        super().__init__(faults[0])
        self.faults = faults


def toml_text(data: bytes) -> str:
    """TOML is Unicode. Guessing among older encodings too would garble mathematical symbols."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise InputError("it is not Unicode text; save it as UTF-8") from None


def toml_table(text: str, kind: str, version: int) -> dict[str, Any]:
    """Its fields, less the optional `version`, which must not be later than this one."""
    try:
        table: dict[str, Any] = harmless(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}") from None
    if not table:
        raise InputError("the file is empty")
    if type(given := table.pop("version", 1)) is not int or given < 1:
        raise InputError("version: expected a whole number from 1")
    if given > version:
        raise InputError(
            f"version: this regretlab reads {kind} files up to version {version}, "
            f"not {given}. A newer regretlab may open it"
        )
    return table


def harmless(value: Any) -> Any:
    """Return what was read from a file, with nothing in its text that could steer a terminal."""
    if isinstance(value, dict):
        return {harmless(name): harmless(member) for name, member in value.items()}
    if isinstance(value, list):
        return list(map(harmless, value))
    if isinstance(value, str):
        return "\t".join(map(printable, value.replace("\r", " ").split("\t")))
    return value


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
    """Find its descendants that were given a `tag`. The rest have their class's name for one."""
    tag = str(base.__struct_config__.tag)
    kinds = {tag: base} if tag.islower() else {}
    for subclass in base.__subclasses__():
        kinds |= kinds_of(subclass)
    return kinds


def kind_in(table: object, base: type[_Struct]) -> type[_Struct]:
    """The descendant of `base` that a table's `kind` names."""
    *others, last = kinds = kinds_of(base)
    if not isinstance(table, dict):
        raise Faults("expected a table")
    if str(table.get("kind")) not in kinds:
        fault = f"it cannot be {table['kind']!r:.40}" if "kind" in table else "it is missing"
        raise Faults(f"kind: {fault}; choose {', '.join(others)} or {last}")
    return kinds[table["kind"]]


def converted_kind(table: object, base: type[_Struct]) -> _Struct:
    return converted(table, kind_in(table, base))


def converted(table: object, shape: type[_Struct] | Any) -> _Struct:
    try:
        struct: _Struct = msgspec.convert(table, shape)
    except msgspec.ValidationError as error:
        faults = faults_in(table, shape) if isinstance(shape, type) else {}
        raise Faults(*faults.values() or [str(error)]) from None
    return struct


def faults_in(table: object, shape: type[msgspec.Struct]) -> dict[str, str]:
    """What is wrong with each field. msgspec itself stops at the first."""
    if not isinstance(table, dict):
        return {"": "expected a table"}
    fields = {field.encode_name: field for field in msgspec.structs.fields(shape)}
    faults = {}
    for name, value in table.items():
        if name in fields:
            try:
                msgspec.convert(value, fields[name].type)
            except msgspec.ValidationError as error:
                faults[name] = _fault(name, value, type_info(fields[name].type), error)
        elif name != shape.__struct_config__.tag_field:
            faults[name] = f"it cannot have the field `{name}`"
    missing = (name for name, field in fields.items() if field.required and name not in table)
    return faults | {name: f"it needs the field `{name}`" for name in missing}


def _fault(name: str, value: object, wanted: Type, error: msgspec.ValidationError) -> str:
    match wanted:
        case Metadata(extra_json_schema={"description": description}):
            return f"{name}: expected {description}"
        case VarTupleType(item_type=StructType(cls=shape)) if isinstance(value, list):
            for number, item in enumerate(value, 1):
                for fault in faults_in(item, shape).values():
                    return f"{name} {number}: {fault}"
    return f"{name}: {error}"
