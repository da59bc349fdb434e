import json
import subprocess
from dataclasses import replace
from functools import partial
from typing import get_args

import msgspec
import pytest
from openapi_spec_validator import validate

from api.contract.documents import as_file
from api.contract.names import schema_names
from api.contract.openapi import openapi
from api.stream.frames import ServerFrame
from projections.registry import GAMES
from tests.contract import problem_table
from tests.contract.checking import ROOT, SCHEMAS, Checker, committed, nodes, operations
from tests.support.programs import node_tools, program

DOCUMENT = committed("openapi")
TYPES = DOCUMENT["components"]["schemas"]
OPERATIONS = operations(DOCUMENT)


@pytest.mark.parametrize("name", ["openapi", "asyncapi"])
def test_the_committed_documents_are_current_and_served(server, name):
    current = (ROOT / "openapi" / f"{name}.json").read_bytes() == as_file(GAMES, name)
    assert current, "run `make openapi`"
    assert server.http.get(f"/{name}.json").json() == committed(name)


def test_the_table_of_problem_codes_is_current_and_has_every_code():
    page = (ROOT / "docs" / "problems.md").read_text()
    assert page == problem_table.page(), "run `make openapi`"
    codes = {code for each in nodes(DOCUMENT["paths"]) for code in each.get("x-codes", ())}
    assert [code for code in codes if f"| `{code}` |" not in page] == []


def test_openapi_passes_its_validator():
    validate(DOCUMENT)


def test_asyncapi_passes_its_validator():
    script = """
        const { Parser } = require("@asyncapi/parser");
        new Parser().validate(require("fs").readFileSync(0, "utf8")).then((found) =>
          console.log(JSON.stringify(found.filter((each) => each.severity === 0))));
    """

    def errors(document):
        options = {"cwd": node_tools(), "text": True, "input": json.dumps(document)}
        return json.loads(subprocess.check_output([program("node"), "-e", script], **options))

    document = committed("asyncapi")
    assert errors(document) == []
    assert errors({"asyncapi": "3.0.0", "info": document["info"], "operations": {"lost": {}}})


def test_the_stream_has_the_same_types_as_the_routes():
    document = committed("asyncapi")
    for name, schema in document["components"]["schemas"].items():
        assert schema.get("properties", {}).keys() == TYPES[name].get("properties", {}).keys()
        assert schema.get("oneOf") == TYPES[name].get("oneOf")
    tags = {kind.__struct_config__.tag for kind in get_args(ServerFrame)} | {"hello", "act"}
    assert document["channels"]["stream"]["messages"].keys() == tags


def test_nothing_is_a_bare_object_and_every_union_of_objects_is_discriminated():
    for node in nodes([TYPES, DOCUMENT["paths"]]):
        if node.get("type") == "object":
            assert "properties" in node or node["additionalProperties"]
            assert all(node.get("properties", {}).values())
        if "oneOf" in node:
            tag, mapping = node["discriminator"]["propertyName"], node["discriminator"]["mapping"]
            assert sorted(each["$ref"] for each in node["oneOf"]) == sorted(mapping.values())
            for value, ref in mapping.items():
                assert TYPES[ref.removeprefix(SCHEMAS)]["properties"][tag]["const"] == value
        if node is not TYPES["Amendment"]:
            assert sum("$ref" in each for each in node.get("anyOf", ())) <= 1


def test_everything_has_a_description():
    assert [
        name for name, each in (TYPES | OPERATIONS).items() if not each.get("description")
    ] == []


def test_every_example_fits_its_schema():
    checker = Checker(DOCUMENT)
    examples = {name: each["examples"] for name, each in TYPES.items() if "examples" in each}
    lists = {name: {"items": {"$ref": SCHEMAS + name}} for name in examples}
    checker.check({"properties": lists}, examples)
    for node in nodes(DOCUMENT["paths"]):
        if "example" in node:
            checker.check(node["schema"], node["example"])


def test_every_operation_action_form_view_and_frame_has_an_example():
    for union in ("Action", "Form", "GameView", "ClientFrame", "ServerFrame"):
        for member in TYPES[union]["oneOf"]:
            assert "examples" in TYPES[member["$ref"].removeprefix(SCHEMAS)], "run `make examples`"
    lacking = {
        name for name, each in OPERATIONS.items() if not any("example" in n for n in nodes(each))
    }
    assert lacking == {"get_contract", "get_stream_contract", "get_map_png"}


def test_links_name_real_operations_and_parameters():
    links = [link for node in nodes(DOCUMENT["paths"]) for link in node.get("links", {}).values()]
    assert links
    for link in links:
        taken = {each["name"] for each in OPERATIONS[link["operationId"]]["parameters"]}
        assert link["parameters"].keys() <= taken


def test_no_published_name_depends_on_a_class_or_a_module(monkeypatch, request):
    # This reads the fields' descriptions from the source, while it can still be found.
    openapi(GAMES)
    for number, cls in enumerate(schema_names(GAMES.values())):
        monkeypatch.setattr(cls, "__module__", "tests")
        for attribute in ("__name__", "__qualname__"):
            request.addfinalizer(partial(setattr, cls, attribute, getattr(cls, attribute)))
            setattr(cls, attribute, f"Renamed{number}")
    assert json.loads(msgspec.json.encode(openapi(GAMES))) == DOCUMENT


def test_a_type_with_no_published_name_is_refused_by_name():
    names = {k: v for k, v in GAMES["power"].schema_names.items() if v != "PowerPlacing"}
    with pytest.raises(TypeError, match=r"Placing.*needs an entry in `schema_names`"):
        openapi({"power": replace(GAMES["power"], schema_names=names)})
