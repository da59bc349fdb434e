"""Routes of many jumps, through the API."""

from itertools import pairwise

import pytest

from tests.support.audit import require_strictly_sound
from tests.support.party import Party, ok
from tests.support.plans import planned, set_plan, settled


def books(party):
    return party.view(1)["game"]["books"][0]


@pytest.fixture
def party(server):
    """Seat 1's one ship has gone far from home, and its rival is away."""
    party = Party(server, "jump", seed=2, settings={"neutral_points": 1})
    ok(party.act(1, {"type": "jump.found", "race": "Swarm", "ships": [{"kind": "dreadnought"}]}))
    ok(party.send("PUT", 2, "away", {"until": "2030-02-01T00:00:00Z", "stand_in": "pass"}))
    for _ in range(3):
        server.wait_for_jobs()
        jumps = [{"type": "unexplored"}] * 2
        ok(party.act(1, {"type": "jump.orders", "fleets": [{"ships": [1], "jumps": jumps}]}))
    server.wait_for_jobs()
    party.going_home = {"type": "jump.go_to", "ships": [1], "to": books(party)["homeworld"]}
    return party


def test_a_route_takes_two_jumps_a_turn_until_it_arrives(party, tmp_path):
    (line,) = set_plan(party, 1, party.going_home)["lines"]
    jumps = len(line["path"]) - 1
    assert jumps > 2
    known = {
        (f"system:{each['system']}", f"system:{each['to']}") for each in books(party)["routes"]
    }
    assert set(pairwise(line["path"])) <= known
    assert settled(party, 1)["status"] == "done"
    assert books(party)["ships"][0]["system"] == books(party)["homeworld"]
    assert len(planned(party, 1)) == (jumps + 1) // 2
    require_strictly_sound(party, tmp_path)


def test_routes_join_the_players_own_orders(party):
    set_plan(party, 1, party.going_home, ends_turns=False)
    assert (settled(party, 1)["status"], planned(party, 1)) == ("running", [])
    set_plan(
        party, 1, {"type": "jump.orders", "retreat": "always"}, party.going_home, ends_turns=False
    )
    assert settled(party, 1)["steps"] == [party.going_home | {"colonize": False}]
    (orders,) = planned(party, 1)
    assert (orders["retreat"], len(orders["fleets"][0]["jumps"])) == ("always", 2)


def test_a_system_that_is_not_in_the_notebook_has_no_way_to_it(party):
    unknown = min(set(range(1, 101)) - {each["system"] for each in books(party)["notebook"]})
    set_plan(party, 1, party.going_home | {"to": unknown})
    assert f"to System {unknown}." in settled(party, 1)["reason"]
