"""Real input, spoiled a little."""

import json
import os
import time
from copy import deepcopy
from random import Random

SECONDS = float(os.environ.get("FUZZ_SECONDS", "0"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))

NUMBERS = [
    0,
    1,
    2,
    3,
    -1,
    7,
    12,
    60,
    61,
    100,
    1000,
    10**6,
    2**31 - 1,
    2**31,
    -(2**63),
    2**64,
    1.0,
    0.5,
]
TEXTS = [
    "",
    " ",
    "\0",
    "1",
    "a\nb",
    "\u202e",
    "🚀" * 80,
    "ẞİ" * 40,
    "x" * 10_001,
    "`$.[0]",
    "\ud800",
    "{0}%s",
]
OTHERS = [None, True, False, [], [[]], [None], {}, {"type": None}, {"type": []}, {"": 1}]
FRAGMENTS = [
    b'"',
    b"\\",
    b"\\u",
    b"{",
    b"}",
    b"[",
    b",",
    b"\xff",
    b"\0",
    b"\xef\xbb\xbf",
    b"e99",
    b"-",
    b"\n",
]


def tries(how_many):
    """Each try has a generator of its own, so a failure's number is enough to repeat it."""
    ends, number = time.monotonic() + SECONDS, 0
    while number < how_many or time.monotonic() < ends:
        yield Random(f"{SEED}:{number}")
        number += 1


def _places(node):
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from _places(node[key])


def mutated(value, rng, donors=()):
    """Most changes keep the type, so that they get past the schema and reach the rules."""
    value = deepcopy(value)
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        if not (places := list(_places(value))):
            break
        node, key = rng.choice(places)
        old, luck = node[key], rng.random()
        spares = [n[k] for donor in donors for n, k in _places(donor) if k == key]
        if luck < 0.1:
            del node[key]
        elif luck < 0.2:
            node[key] = deepcopy(rng.choice(NUMBERS + TEXTS + OTHERS))
        elif luck < 0.5 and spares:
            node[key] = deepcopy(rng.choice(spares))
        elif isinstance(old, bool):
            node[key] = not old
        elif isinstance(old, int):
            node[key] = rng.choice([old + 1, old - 1, -old, rng.choice(NUMBERS)])
        elif isinstance(old, str):
            node[key] = rng.choice([old.upper(), old + "1", rng.choice(TEXTS)])
        elif isinstance(old, list):
            node[key] = deepcopy(rng.choice([[], old[::-1], old + old[:1], old[:1], old[:3] * 5]))
        else:
            node[key] = deepcopy(rng.choice(spares or NUMBERS))
    return value


def garbled(raw, rng):
    at = rng.randrange(len(raw) + 1)
    return raw[:at] + rng.choice([b"", *FRAGMENTS]) + raw[at + rng.choice([0, 1, 5, len(raw)]) :]


def spoiled(value, rng):
    if rng.random() < 0.3:
        return garbled(json.dumps(value).encode(), rng)
    return json.dumps(mutated(value, rng)).encode()


def at_the_edges(schema, rng, named):
    """A value that is valid, or nearly so, and sits at the schema's bounds."""
    if "$ref" in schema:
        return at_the_edges(named[schema["$ref"].rpartition("/")[2]], rng, named)
    if members := schema.get("anyOf") or schema.get("oneOf"):
        return at_the_edges(rng.choice(members), rng, named)
    if "const" in schema or "enum" in schema:
        return rng.choice(schema.get("enum") or [schema["const"]])
    match schema["type"]:
        case "object":
            return {
                name: at_the_edges(each, rng, named)
                for name, each in schema.get("properties", {}).items()
                if name in schema["required"] or rng.random() < 0.25
            }
        case "array":
            size = rng.choice([schema.get("minItems", 0), 1, 2, min(schema.get("maxItems", 9), 60)])
            return [at_the_edges(schema["items"], rng, named) for _ in range(size)]
        case "integer" | "number":
            least, most = schema.get("minimum", -(2**63)), schema.get("maximum", 2**63)
            return rng.choice([least, least + 1, most, min(most, max(least, rng.randrange(9)))])
        case "string":
            return rng.choice(["Swarm", "cruiser", "Zoë 🚀", f"N{rng.randrange(99)}"])
        case "boolean":
            return rng.random() < 0.5
    return None
