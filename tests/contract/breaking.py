"""What a program written against one OpenAPI document could trip over in another."""

from math import inf

from tests.contract.checking import SCHEMAS, operations

FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
CORRECTED = {
    "JumpSettings.truce_turns",
    "VectorSettings.cooling",
    "VectorSettings.shield_regeneration",
    "VectorSettings.weapons",
}
"""House rules whose released default gave a wrong result. A stored campaign keeps its own."""


class Comparison:
    """Additions pass: a field, a union's member, a choice, a code or an operation."""

    def __init__(self, old, new):
        self._old, self._new = (each["components"]["schemas"] for each in (old, new))
        self._seen = set()
        # A generated client has a class of each name.
        self.breaks = [f"{name} is gone" for name in self._old.keys() - self._new.keys()]
        now = operations(new)
        for name, before in operations(old).items():
            if self._expect(name in now, f"{name} is gone"):
                self._operation(name, before, now[name])
        for name, sent in (("ClientFrame", True), ("ServerFrame", False), ("Webhook", False)):
            self._schema(name, {"$ref": SCHEMAS + name}, {"$ref": SCHEMAS + name}, sent)

    def _expect(self, holds, otherwise):
        if not holds:
            self.breaks.append(otherwise)
        return holds

    def _operation(self, name, old, new):
        for part in ("method", "path", "security", "tags"):
            self._expect(old[part] == new[part], f"{name} has another {part}")
        self._schema(name, _parameters(old), _parameters(new), sent=True)
        before, after = old.get("requestBody", {}), new.get("requestBody", {})
        self._expect(before.get("required") or not after.get("required"), f"{name} needs a body")
        self._content(name, before, after, sent=True)
        for status, before in old["responses"].items():
            after, where = new["responses"].get(status, {}), f"{name} {status}"
            self._content(where, before, after, sent=False)
            for part in ("x-codes", "headers"):
                for each in before.get(part, ()):
                    self._expect(each in after.get(part, ()), f"{where} has lost {each}")

    def _content(self, where, old, new, sent):
        for media_type, before in old.get("content", {}).items():
            after = new.get("content", {}).get(media_type)
            if self._expect(after, f"{where} has lost {media_type}"):
                self._schema(where, before["schema"], after["schema"], sent)

    def _schema(self, where, old, new, sent):
        """`sent` is true of what clients send, and false of what they read."""
        before, after = _alternatives(old), _alternatives(new)
        for kind, each in before.items():
            if self._expect(kind in after, f"{where} can no longer be {kind}"):
                self._alternative(where, each, after[kind], sent)
        if not sent and "oneOf" not in old:
            for kind in after.keys() - before.keys():
                self._expect(where == "Amendment", f"{where} can now be {kind}")

    def _alternative(self, where, old, new, sent):
        if "$ref" in old:
            name = old["$ref"].removeprefix(SCHEMAS)
            if (name, sent) not in self._seen and name in self._new:
                self._seen.add((name, sent))
                self._schema(name, self._old[name], self._new[name], sent)
            return
        self._expect(old.get("const") == new.get("const"), f"{where} has another const")
        self._expect(_format(old) == _format(new), f"{where} has another format")
        for choice in old.get("enum", ()):
            self._expect(choice in new.get("enum", [choice]), f"{where} has lost {choice}")
        if sent:
            self._still_takes(where, old, new)
        needed = [set(each.get("required", ())) for each in (old, new)]
        for name in needed[1] - needed[0] if sent else needed[0] - needed[1]:
            self.breaks.append(f"{where}.{name} is now {'required' if sent else 'optional'}")
        for name, each in old.get("properties", {}).items():
            if self._expect(name in new.get("properties", {}), f"{where}.{name} is gone"):
                after = new["properties"][name]
                same = (
                    not sent
                    or _holds(_default(each), _default(after))
                    or f"{where}.{name}" in CORRECTED
                )
                self._expect(same, f"{where}.{name} has another default")
                self._schema(f"{where}.{name}", each, after, sent)
        for part in ("items", "additionalProperties"):
            if isinstance(old.get(part), dict):
                self._schema(f"{where}[]", old[part], new.get(part) or {}, sent)

    def _still_takes(self, where, old, new):
        if "enum" in old and "enum" not in new:
            least, most = new.get("minimum", -inf), new.get("maximum", inf)
            numbers = (each for each in old["enum"] if isinstance(each, int))
            self._expect(all(least <= n <= most for n in numbers), f"{where} takes fewer numbers")
            return
        self._expect("enum" in old or "enum" not in new, f"{where} takes fewer values")
        self._expect(new.get("pattern") in (None, old.get("pattern")), f"{where} has a new pattern")
        for bound in {*FLOORS, *CEILINGS} & new.keys():
            looser = min if bound in FLOORS else max
            holds = bound in old and looser(old[bound], new[bound]) == new[bound]
            self._expect(holds, f"{where} has a tighter {bound}")


def _type(schema):
    """0.1.0 left the type of a choice of numbers unsaid."""
    is_numbers = {type(each) for each in schema.get("enum", ())} == {int}
    return schema.get("type", "integer" if is_numbers else None)


def _default(schema):
    return schema.get("default", schema.get("x-default"))


def _holds(old, new):
    """A default's objects can gain fields, as any others can."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(name in new and _holds(each, new[name]) for name, each in old.items())
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_holds, old, new))
    return old == new


def _format(schema):
    """An integer with no format was never promised to be smaller."""
    return schema.get("format", "int64" if _type(schema) == "integer" else None)


def _alternatives(schema):
    members = schema.get("oneOf") or schema.get("anyOf")
    if not members:
        return {schema.get("$ref", "").removeprefix(SCHEMAS) or _type(schema): schema}
    found = {}
    for kind, each in (pair for member in members for pair in _alternatives(member).items()):
        choices = found.get(kind, {}).get("enum")
        found[kind] = each | {"enum": choices + each["enum"]} if choices else each
    return found


def _parameters(operation):
    named = {f"{each['in']}.{each['name']}": each for each in operation["parameters"]}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }
