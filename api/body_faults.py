"""Every field of a body that does not fit the contract. msgspec stops at the first."""

from collections.abc import Iterator
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
from msgspec import Struct

from api.msgspec_errors import choices_at, explain_invalid, missing_field, unknown_field
from domain.campaign.errors import Refusal

_LONGEST_NAME = 100


def faults_in(value: object, kind: Any, where: str = "") -> Iterator[Refusal]:
    """Each one's `at` is its place within `value`."""
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        parts = _faults_in_parts(value, kind, where)
        yield next(parts, None) or explain_invalid(
            str(error), where, lambda path: choices_at(kind, value, path)
        )
        yield from parts


def _faults_in_parts(value: object, kind: Any, where: str) -> Iterator[Refusal]:
    for shape in _shapes(kind):
        if isinstance(value, dict) and isinstance(shape, type) and issubclass(shape, Struct):
            config = shape.__struct_config__
            if value.get(config.tag_field, None if _is_union(kind) else config.tag) == config.tag:
                yield from _faults_in_fields(value, shape, where)
        elif isinstance(value, list) and get_args(shape)[1:] == (...,):
            longest = _most_items(kind)
            for index, item in enumerate(value if len(value) <= longest else ()):
                for fault in faults_in(item, get_args(shape)[0], f"{where}[{index}]"):
                    yield fault.within(index)


def _faults_in_fields(value: dict[str, Any], shape: type[Struct], where: str) -> Iterator[Refusal]:
    fields, config = _fields(shape), shape.__struct_config__
    for name, given in value.items():
        if name in fields:
            for fault in faults_in(given, fields[name].type, f"{where}.{name}"):
                yield fault.within(name)
        elif name != config.tag_field and config.forbid_unknown_fields:
            escaped = name[:_LONGEST_NAME].replace("~", "~0").replace("/", "~1")
            yield unknown_field(name, where).within(escaped)
    for name, field in fields.items():
        if field.required and name not in value:
            yield missing_field(name, where).within(name)


@cache
def _fields(shape: type[Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(shape)}


def _shapes(kind: Any) -> list[Any]:
    if get_origin(kind) is Annotated:
        return _shapes(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return [shape for each in get_args(kind) for shape in _shapes(each)]
    return [kind]


def _is_union(kind: Any) -> bool:
    return sum(isinstance(each, type) and issubclass(each, Struct) for each in _shapes(kind)) > 1


def _most_items(kind: Any) -> float:
    """A list that is too long is one fault, however many items it has."""
    stated = [each.max_length for each in getattr(kind, "__metadata__", ())]
    return min(filter(None, stated), default=1000)
