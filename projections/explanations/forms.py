"""The parts of a form, as JSON Schema that a client can fill in without knowing the game."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct, to_builtins

Schema: TypeAlias = dict[str, Any]
"""A part of a form, as JSON Schema."""

DIALECT = "https://json-schema.org/draft/2020-12/schema"


class Choice(NamedTuple):
    """One entry of a `choice`."""

    value: object
    title: str
    about: str = ""
    thing: str | None = None
    """Its `data-key` in the picture."""


def _titled(title: str, about: str, **keywords: object) -> Schema:
    given = {name: value for name, value in keywords.items() if value is not None}
    return {"title": title} | ({"description": about} if about else {}) | given


def fixed(title: str, value: object, about: str = "") -> Schema:
    """A value that the player cannot change."""
    return _titled(title, about) | {"const": to_builtins(value)}


def choice(title: str, choices: Iterable[Choice], about: str = "") -> Schema:
    """One of some values. There must be at least one."""
    return _titled(
        title,
        about,
        oneOf=[
            fixed(each.title, each.value, each.about)
            | ({"x-thing": each.thing} if each.thing else {})
            for each in choices
        ],
    )


def either(title: str, kinds: Iterable[Schema], about: str = "") -> Schema:
    """One of several shapes, such as an order for each ship, or `fixed("None", None)`."""
    return _titled(title, about, anyOf=list(kinds))


def whole_number(title: str, least: int, most: int, about: str = "") -> Schema:
    """An integer. Both bounds are included. If `most` is the lower, only `least` is offered."""
    return _titled(title, about, type="integer", minimum=least, maximum=max(least, most))


def number(title: str, least: float, most: float, about: str = "") -> Schema:
    """A number that can have a fraction. Both bounds are included."""
    return _titled(title, about, type="number", minimum=least, maximum=max(least, most))


def words(title: str, longest: int, about: str = "", *, shortest: int = 1) -> Schema:
    """Text, with its length in characters."""
    return _titled(title, about, type="string", minLength=shortest, maxLength=longest)


def flag(title: str, about: str = "") -> Schema:
    """Yes or no."""
    return _titled(title, about, type="boolean")


def many(
    title: str,
    item: Schema | None,
    most: int,
    about: str = "",
    *,
    least: int = 0,
    distinct: bool | str = False,
) -> Schema:
    """A list of at `most` so many, which is empty if there is no `item`.

    `distinct` asks that they differ, or names the field in which they do.
    """
    if item is None:
        return fixed(title, (), about)
    listed = _titled(title, about, type="array", items=item, minItems=least, maxItems=most)
    if isinstance(distinct, str):
        return listed | {"x-distinct": distinct}
    return listed | {"uniqueItems": True} if distinct else listed


def group(
    title: str,
    fields: Mapping[str, Schema],
    about: str = "",
    *,
    thing: str | None = None,
    optional: Mapping[str, Schema] | None = None,
) -> Schema:
    """An object that has all of these `fields`, and any of the `optional` ones."""
    properties = {**fields, **(optional or {})}
    keywords = {"properties": properties, "required": list(fields), "x-thing": thing}
    return _titled(title, about, type="object", additionalProperties=False, **keywords)


def form(title: str, example: Struct, fields: Mapping[str, Schema]) -> Schema:
    properties = {
        name: fields[name] | {"default": value}
        if name in fields
        else fixed(name.replace("_", " ").capitalize(), value)
        for name, value in to_builtins(example).items()
    }
    # What the example leaves out, an action can too.
    optional = {name: each for name, each in fields.items() if name not in properties}
    return {"$schema": DIALECT} | group(title, properties, optional=optional)
