"""JSON Patches (RFC 6902) between two documents.

The usual library takes 200 ms a megabyte, and rewrites all of a list after an insertion.
"""

from collections.abc import Generator, Iterator
from difflib import SequenceMatcher
from typing import Any, TypeAlias

import jsonpointer
from msgspec.json import decode, encode

Steps: TypeAlias = Generator[bytes, None, bytes]
"""Work that returns JSON. It yields empty pieces of a read, between which others have a turn."""


def patch(old: bytes | memoryview, new: bytes) -> Steps:
    found = []
    for operation in _changes(decode(old), decode(new), ""):
        found.append(operation)
        yield b""
    ops = encode(found)
    return ops if len(ops) < len(new) else b'[{"op":"replace","path":"","value":%s}]' % new


def _changes(old: Any, new: Any, path: str) -> Iterator[dict[str, Any]]:
    # Python holds that 1 equals True, and JSON does not.
    if old == new and encode(old) == encode(new):
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            place = f"{path}/{jsonpointer.escape(key)}"
            if key not in new:
                yield {"op": "remove", "path": place}
            elif key not in old:
                yield {"op": "add", "path": place, "value": new[key]}
            else:
                yield from _changes(old[key], new[key], place)
    elif isinstance(old, list) and isinstance(new, list):
        yield from _list_changes(old, new, path)
    else:
        yield {"op": "replace", "path": path, "value": new}


def _list_changes(old: list[Any], new: list[Any], path: str) -> Iterator[dict[str, Any]]:
    # From the front, so whatever lies before a change already stands where it does in `new`.
    matcher = SequenceMatcher(None, [*map(encode, old)], [*map(encode, new)])
    for kind, old_start, old_end, start, end in matcher.get_opcodes():
        if kind == "equal":
            continue
        both = min(old_end - old_start, end - start)
        for step in range(both):
            yield from _changes(old[old_start + step], new[start + step], f"{path}/{start + step}")
        for _ in range(old_start + both, old_end):
            yield {"op": "remove", "path": f"{path}/{start + both}"}
        for place in range(start + both, end):
            yield {"op": "add", "path": f"{path}/{place}", "value": new[place]}
