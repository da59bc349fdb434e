"""What a value lost on its way through a generated model."""

import json
import re
from base64 import b64decode
from datetime import datetime

from tests.contract.checking import nodes

_TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+(Z|\+00:00)")


def assert_unchanged(traffic, replayed, read):
    comparer, changes = _Comparer(traffic.contract), set()
    for exchange, result in zip(traffic.exchanges, replayed, strict=True):
        name = exchange["operation"]
        changes.update(comparer.changes(name, _body(exchange), result["reply"]))
        changes.update(comparer.changes(f"{name}()", exchange["request"], result.get("request")))
    for (name, value), result in zip(traffic.values, read, strict=True):
        changes.update(comparer.changes(name, value, result["reply"]))
    by_place = dict(sorted(changes))
    assert not by_place, "\n".join(f"{where}: {what}" for where, what in by_place.items())


class _Comparer:
    """A model may write null for what was left out, or the reverse, and may fill in a default."""

    def __init__(self, contract):
        self._defaults = {
            (name, json.dumps(field["default"]))
            for schema in nodes(contract["components"]["schemas"])
            for name, field in schema.get("properties", {}).items()
            if "default" in field
        }

    def changes(self, where, given, written):
        if isinstance(given, dict) and isinstance(written, dict):
            for name in given.keys() | written.keys():
                if name in given or (name, json.dumps(written[name])) not in self._defaults:
                    yield from self.changes(f"{where}.{name}", given.get(name), written.get(name))
        elif isinstance(given, list) and isinstance(written, list) and len(given) == len(written):
            for pair in zip(given, written, strict=True):
                yield from self.changes(f"{where}[]", *pair)
        elif _plain(given) != _plain(written):
            yield where, f"{given!r:.100} became {written!r:.300}"


def _plain(value):
    if isinstance(value, str) and _TIME.fullmatch(value):
        return datetime.fromisoformat(value)
    # In Python, true equals 1.
    return value, isinstance(value, bool)


def _body(exchange):
    """Parsed if it is JSON, as text if it is plain text, and otherwise still in base64."""
    media_type, content = exchange["media_type"].partition(";")[0], exchange["content"]
    if not content:
        return None
    if media_type.endswith(("/json", "+json")):
        return json.loads(b64decode(content))
    return b64decode(content).decode() if media_type == "text/plain" else content
