"""JSON Schemas from msgspec types, corrected for code generators."""

from collections.abc import Container, Iterable, Iterator, Mapping
from datetime import datetime
from inspect import cleandoc
from typing import Any, Final, TypeAlias, get_args

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import fields

from api.contract.field_docs import field_docs
from domain.campaign.types import Input

Schema: TypeAlias = dict[str, Any]

COMPONENTS: Final = "#/components/schemas/"
_JSON_TYPES: Final = {str: "string", int: "integer", bool: "boolean", type(None): "null"}


class Components:
    """The named schemas behind some types, and a way to refer to each of those types.

    A request may leave out any field of the `settings` types, even the tag.
    """

    def __init__(
        self,
        types: Iterable[Any],
        names: Mapping[type, str],
        settings: Container[type] = (),
        prefix: str = COMPONENTS,
    ) -> None:
        roots = list(types)
        structs = structs_in(roots)
        _require_names(structs, names)
        roots = list(dict.fromkeys([*roots, *structs]))
        refs, found = msgspec.json.schema_components(roots, ref_template="{name}")
        self._names, self._settings, self._prefix = names, settings, prefix
        self._refs = dict(zip(roots, refs, strict=True))
        # By the names that msgspec makes up from classes and modules.
        self._classes = {self._refs[cls]["$ref"]: cls for cls in structs}
        # An enum or a named tuple has no published name, and is written out wherever it is used.
        self._unnamed = {name: each for name, each in found.items() if name not in self._classes}
        self.schemas = {
            names[self._classes[name]]: self._struct(self._classes[name], schema)
            for name, schema in found.items()
            if name in self._classes
        }

    def _address(self, cls: type) -> str:
        return self._prefix + self._names[cls]

    def ref(self, kind: Any) -> Schema:
        schema: Schema = self._corrected(self._refs[kind])
        return schema

    def one_of(self, kinds: list[type[Struct]]) -> Schema:
        mapping = {k.__struct_config__.tag: self._address(k) for k in kinds}
        return {
            "oneOf": [{"$ref": ref} for ref in mapping.values()],
            "discriminator": {
                "propertyName": kinds[0].__struct_config__.tag_field,
                "mapping": mapping,
            },
        }

    def _struct(self, cls: type[Struct], schema: Schema) -> Schema:
        schema = dict(self._corrected(schema)) | {"title": self._names[cls]}
        config = cls.__struct_config__
        if "description" in schema:
            schema["description"] = cleandoc(schema["description"])
        docs = field_docs(cls)
        for each in msgspec.structs.fields(cls):
            field = schema["properties"][each.encode_name]
            if each.name in docs:
                field["description"] = f"{docs[each.name]} {field.get('description', '')}".strip()
            if datetime in (each.type, *get_args(each.type)):
                field.get("anyOf", [field])[0]["format"] = "date-time"
        if config.tag_field:
            schema["properties"][config.tag_field] = {
                "description": f"Always `{config.tag}`, which tells this from the other kinds.",
                "type": "string",
                "const": config.tag,
            }
        if not issubclass(cls, Input) and not config.omit_defaults:
            # The server always sends these, though the Python type has defaults.
            unset = {each.encode_name for each in fields(cls) if each.default is msgspec.UNSET}
            schema["required"] = [each for each in schema["properties"] if each not in unset]
        elif cls in self._settings:
            schema["required"] = []
        return schema

    def _corrected(self, node: Any, *, is_map: bool = False) -> Any:
        if isinstance(node, list):
            return [self._corrected(each) for each in node]
        if not isinstance(node, dict):
            return node
        if is_map:
            return {name: self._corrected(each) for name, each in node.items()}
        if node.get("$ref") in self._unnamed:
            node = self._unnamed[node["$ref"]] | node
            node = {key: value for key, value in node.items() if key not in ("$ref", "title")}
        corrected = {
            key: value if key == "default" else self._corrected(value, is_map=key == "properties")
            for key, value in node.items()
        }
        if corrected.get("$ref") in self._classes:
            corrected["$ref"] = self._address(self._classes[corrected["$ref"]])
        if "discriminator" in corrected:
            mapping = corrected["discriminator"]["mapping"]
            mapping.update({tag: self._address(self._classes[ref]) for tag, ref in mapping.items()})
            corrected["oneOf"] = corrected.pop("anyOf")
        if "enum" in corrected:
            corrected["type"] = _type_of(corrected["enum"])
        if "default" in corrected and (
            "$ref" in corrected or isinstance(corrected["default"], dict)
        ):
            del corrected["default"]
        return corrected


def _type_of(choices: list[object]) -> str | list[str]:
    names = sorted({_JSON_TYPES[type(each)] for each in choices})
    return names[0] if len(names) == 1 else names


def as_body(schema: Schema, media_type: str) -> Schema:
    """Generated clients decode only JSON and plain text, and must be told to hand on the rest."""
    if media_type.endswith(("/json", "+json")) or media_type == "text/plain":
        return schema
    if "contentEncoding" in schema:
        # msgspec describes bytes as they are inside JSON.
        schema = {"type": "string", "format": "binary"}
    # On text, `format: binary` would turn openapi-python-client's strings into files.
    return schema | {"contentMediaType": "application/octet-stream"}


def structs_in(types: Iterable[Any]) -> list[type[Struct]]:
    """Those among them, and within their fields at any depth."""
    return list(_structs(inspect.multi_type_info(list(types))))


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


def _require_names(structs: Iterable[type], names: Mapping[type, str]) -> None:
    taken = set()
    for cls in structs:
        if cls not in names:
            raise TypeError(f"{cls} is published, so it needs an entry in `schema_names`.")
        if names[cls] in taken:
            raise TypeError(f"Two published types are called {names[cls]}.")
        taken.add(names[cls])


def settings_schema(settings: type[Struct], names: Mapping[type, str]) -> Schema:
    """One that stands alone, with the types that it refers to in `$defs`."""
    others = Components([settings], names, [settings], prefix="#/$defs/").schemas
    schema = others.pop(names[settings])
    return schema | {"$defs": others} if others else schema
