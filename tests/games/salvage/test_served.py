import pytest
from openapi_spec_validator import validate

from tests.conformance.corpus import GAMES
from tests.contract.breaking import Comparison
from tests.contract.checking import Checker, committed
from tests.support.audit import rewind
from tests.support.party import Party, problem
from tests.support.servers import ThreadServer, eventually


@pytest.fixture
def server(tmp_path):
    with ThreadServer(tmp_path / "salvage.db", games=GAMES) as running:
        yield running


def test_listing_a_game_serves_it_publishes_it_and_breaks_no_client(server):
    document = server.http.get("/openapi.json").json()
    validate(document)
    assert Comparison(committed("openapi"), document).breaks == []
    server.http.event_hooks["response"].append(Checker(document).check_reply)

    party = Party(server, "salvage", seats=2, settings={"round_limit": 3})
    problem(party.act(1, {"type": "salvage.dive", "depth": 6}), 409, "too_deep_to_dive")
    rewind(party.play(3), 5)
    assert party.play(9).view()["outcome"]["ending"] == "richest"
    assert [each["seat"] for each in party.view(2)["game"]["holds"]] == [2]
    for route in ("log", "story", "ledger/entries", "map.svg", "report", "trends", "export"):
        assert party.get(1, route).is_success
    bots = Party(server, "salvage", seats=0, bots=4)
    assert eventually(lambda: bots.view()["outcome"])
