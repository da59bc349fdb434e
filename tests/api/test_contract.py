import json
from pathlib import Path

import jsonschema
import pytest
from openapi_spec_validator import validate

from api.contract.openapi import as_file, openapi
from projections.registry import GAMES
from tests.support.party import Party

COMMITTED = Path(__file__).parents[2] / "openapi" / "openapi.json"


def conforms(document, schema, value):
    jsonschema.Draft202012Validator(schema | {"components": document["components"]}).validate(value)


def test_the_committed_contract_is_current_and_valid(server):
    assert COMMITTED.read_bytes() == as_file(openapi(GAMES)), "run `make openapi`"
    assert server.http.get("/openapi.json").json() == json.loads(COMMITTED.read_bytes())
    validate(json.loads(COMMITTED.read_bytes()))


@pytest.mark.parametrize("ruleset", GAMES)
def test_real_answers_match_the_contract(server, ruleset):
    document = server.http.get("/openapi.json").json()
    party = Party(server, ruleset, refereed=True).play(24)
    checked, seat = 0, party.secretly_awaited()[0]
    for path, methods in document["paths"].items():
        for who in (seat, "organiser") if "get" in methods else ():
            url = path.replace("{id}", party.id).replace("{proposal}", "1")
            url += "?to=9" if path.endswith("rewind-preview") else ""
            response = server.http.get(url, headers=party.headers(who))
            content = methods["get"]["responses"][str(response.status_code)]["content"]
            ((media_type, described),) = content.items()
            assert response.headers["content-type"].startswith(media_type)
            if media_type.endswith(("/json", "+json")):
                conforms(document, described["schema"], response.json())
                checked += response.is_success
    assert checked >= 15
    with party.socket(1, after=24, views=True) as socket:
        for _ in range(6):
            conforms(document, {"$ref": "#/components/schemas/ServerFrame"}, socket.receive())
