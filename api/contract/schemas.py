"""JSON Schemas from msgspec types, corrected for code generators."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from inspect import cleandoc
from typing import Any, Final, TypeAlias, get_args

import msgspec
from msgspec import Struct, inspect

from domain.campaign.words import Input

Schema: TypeAlias = dict[str, Any]

COMPONENTS: Final = "#/components/schemas/"


def public_name(cls: type) -> str:
    """A game's types carry its name, so that adding a game never renames another's."""
    game = re.search(r"\bgames\.(\w+)", cls.__module__)
    return (game[1].title() if game else "") + cls.__name__


class Components:
    """The named schemas behind some types, and a way to refer to each of those types."""

    def __init__(self, types: Iterable[Any], prefix: str = COMPONENTS) -> None:
        roots = list(dict.fromkeys(types))
        refs, found = msgspec.json.schema_components(roots, ref_template="{name}")
        self._prefix = prefix
        self._names: dict[str, str] = {}
        classes = {}
        for cls in _structs(inspect.multi_type_info(roots)):
            long_name = re.sub(r"[^a-zA-Z0-9.\-_]", "_", f"{cls.__module__}.{cls.__qualname__}")
            theirs = long_name if long_name in found else cls.__name__
            if public_name(cls) in self._names.values():
                raise TypeError(f"Two published types are called {public_name(cls)}.")
            self._names[theirs] = public_name(cls)
            classes[theirs] = cls
        self._refs = dict(zip(roots, refs, strict=True))
        self.schemas = {
            self._names[name]: self._struct(classes[name], schema) for name, schema in found.items()
        }

    def ref(self, kind: Any) -> Schema:
        schema: Schema = self._mend(self._refs[kind])
        return schema

    def one_of(self, kinds: list[type[Struct]]) -> Schema:
        mapping = {k.__struct_config__.tag: self._prefix + public_name(k) for k in kinds}
        return {
            "oneOf": [{"$ref": ref} for ref in mapping.values()],
            "discriminator": {
                "propertyName": kinds[0].__struct_config__.tag_field,
                "mapping": mapping,
            },
        }

    def _struct(self, cls: type[Struct], schema: Schema) -> Schema:
        schema = dict(self._mend(schema)) | {"title": public_name(cls)}
        config = cls.__struct_config__
        if "description" in schema:
            schema["description"] = cleandoc(schema["description"])
        for each in msgspec.structs.fields(cls):
            if datetime in (each.type, *get_args(each.type)):
                field = schema["properties"][each.encode_name]
                field.get("anyOf", [field])[0]["format"] = "date-time"
        if config.tag_field:
            schema["properties"][config.tag_field] = {"type": "string", "const": config.tag}
        if not issubclass(cls, Input) and not config.omit_defaults:
            # The server always sends these, though the Python type has defaults.
            schema["required"] = list(schema["properties"])
        elif cls.__name__ == "Settings":
            schema["required"] = []
        return schema

    def _mend(self, node: Any, *, is_map: bool = False) -> Any:
        if isinstance(node, list):
            return [self._mend(each) for each in node]
        if not isinstance(node, dict):
            return node
        if is_map:
            return {name: self._mend(each) for name, each in node.items()}
        mended = {
            key: value if key == "default" else self._mend(value, is_map=key == "properties")
            for key, value in node.items()
        }
        if mended.get("$ref") in self._names:
            mended["$ref"] = self._prefix + self._names[mended["$ref"]]
        if "discriminator" in mended:
            mapping = mended["discriminator"]["mapping"]
            mapping.update({tag: self._prefix + self._names[ref] for tag, ref in mapping.items()})
            mended["oneOf"] = mended.pop("anyOf")
        if "enum" in mended and all(isinstance(each, str) for each in mended["enum"]):
            mended["type"] = "string"
        if "default" in mended and ("$ref" in mended or isinstance(mended["default"], dict)):
            del mended["default"]
        return mended


def _structs(infos: Iterable[Any], seen: set[type] | None = None) -> Iterator[type[Struct]]:
    seen = set() if seen is None else seen
    for info in infos:
        if isinstance(info, inspect.StructType):
            if info.cls not in seen:
                seen.add(info.cls)
                yield info.cls
                yield from _structs((each.type for each in info.fields), seen)
        elif isinstance(info, tuple):
            yield from _structs(info, seen)
        elif isinstance(info, inspect.Type):
            yield from _structs(msgspec.structs.astuple(info), seen)


def standalone_schema(kind: type[Struct]) -> Schema:
    others = Components([kind], prefix="#/$defs/").schemas
    schema = others.pop(public_name(kind))
    return schema | {"$defs": others} if others else schema
