"""The committed documents, and checking values against them."""

import json
from functools import cache
from pathlib import Path

import jsonschema_rs

ROOT = Path(__file__).parents[2]
SCHEMAS = "#/components/schemas/"


@cache
def committed(name):
    return json.loads((ROOT / "openapi" / f"{name}.json").read_bytes())


def operations(document):
    return {
        each["operationId"]: each | {"method": method, "path": path}
        for path, methods in document["paths"].items()
        for method, each in methods.items()
    }


def nodes(node):
    """Every object in a document, bar those in its examples."""
    if isinstance(node, dict):
        yield node
        node = [each for key, each in node.items() if key not in ("example", "examples")]
    for each in node if isinstance(node, list) else ():
        yield from nodes(each)


class Checker:
    """Stricter than the document: a field that it does not mention is a fault too."""

    def __init__(self, document):
        self.operations = operations(document)
        self._schemas = {
            name: schema | {"additionalProperties": False} if "title" in schema else schema
            for name, schema in document["components"]["schemas"].items()
        }
        self._validators = {}

    def check(self, schema, value):
        schema = {"$ref": SCHEMAS + schema} if isinstance(schema, str) else schema
        if (key := str(schema)) not in self._validators:
            self._validators[key] = jsonschema_rs.Draft202012Validator(
                schema | {"components": {"schemas": self._schemas}}, validate_formats=True
            )
        self._validators[key].validate(value)

    def check_reply(self, response):
        """Returns the operation's id."""
        response.read()
        name = operation_of(self.operations, response.request)
        described = self.operations[name]["responses"][str(response.status_code)]
        ((media_type, content),) = described["content"].items()
        assert response.headers["content-type"].partition(";")[0] == media_type
        if media_type.endswith(("/json", "+json")):
            self.check(content["schema"], response.json())
        if media_type == "image/png":
            assert content["schema"]["format"] == "binary"
            assert response.content.startswith(b"\x89PNG\r\n\x1a\n")
        assert response.is_success or response.json()["code"] in described["x-codes"]
        return name


def operation_of(described, request):
    steps = request.url.path.split("/")
    return next(
        name
        for name, each in described.items()
        if each["method"] == request.method.lower()
        and len(pattern := each["path"].split("/")) == len(steps)
        and all(a == b or a.startswith("{") for a, b in zip(pattern, steps, strict=True))
    )
