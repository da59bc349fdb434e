"""Filling in an option's form blindly."""

from random import Random
from string import ascii_uppercase
from typing import Any

from msgspec import json

from projections.explanations.forms import Schema


def filled(schema: Schema, rng: Random) -> Any:
    match schema:
        case {"const": value}:
            return value
        case {"oneOf": kinds} | {"anyOf": kinds}:
            return filled(rng.choice(kinds), rng)
        case {"properties": fields}:
            return {name: filled(each, rng) for name, each in fields.items()}
        case {"items": item, "minItems": least, "maxItems": most}:
            return _items(schema, item, rng.randint(least, min(most, least + 3)), rng)
        case {"type": "integer", "minimum": least, "maximum": most}:
            return rng.randint(least, most)
        case {"minimum": least, "maximum": most}:
            return rng.choice([least, most, (least + most) / 2])
        case {"minLength": least, "maxLength": most}:
            return "".join(rng.choices(ascii_uppercase, k=max(least, min(most, 6))))
    return rng.random() < 0.5


def _items(schema: Schema, item: Schema, wanted: int, rng: Random) -> list[Any]:
    field, found = schema.get("x-distinct"), dict[object, Any]()
    for attempt in range(50 * wanted):
        value = filled(item, rng)
        unique = json.encode(value[field] if field else value)
        found[unique if field or schema.get("uniqueItems") else attempt] = value
        if len(found) == wanted:
            break
    return list(found.values())
