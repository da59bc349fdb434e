"""Standing orders, through the API."""

import re

import pytest

from tests.support.audit import require_strictly_sound
from tests.support.party import Party, ok
from tests.support.plans import as_cell, correct, home_of, place, planned, set_plan, settled

HAULER = {"levels": {"warp": 2, "cargo": 1, "loading": 5}}


@pytest.fixture
def party(server):
    """Seat 1 has three actions a turn, and a rival who is away and passes."""
    party = Party(server, refereed=True, settings={"draw_rounds": 50}).play(2)
    ok(correct(party, "technology", seat=1, technology="command", level=3))
    ok(correct(party, "turn", seat=1, round=1))
    ok(party.send("PUT", 2, "away", {"until": "2030-02-01T00:00:00Z", "stand_in": "pass"}))
    party.home = home_of(party, 1)
    return party


def order(kind, **fields):
    return {"type": f"lightyear.{kind}", **fields}


def ship(party, name):
    return next(
        each for each in party.view(1)["game"]["ships"] if (each["seat"], each["id"]) == (1, name)
    )


def kinds(party):
    return [each["type"].removeprefix("lightyear.") for each in planned(party, 1)]


def test_a_ship_goes_round_a_star_over_several_turns_and_the_turn_is_then_the_players(party):
    place(party, 1, "H1", cell=(0, 5), clear=[(1, 5), (2, 4), (3, 4), (3, 5)])
    ok(correct(party, "cell", cell=as_cell((2, 5)), terrain="star"))
    plan = set_plan(party, 1, order("go_to", ship="H1", to=as_cell((3, 5))))
    assert plan["lines"] == [
        {
            "text": "Take Hauler 1 to (3, 5)",
            "path": [f"cell:{each}" for each in ("0,5", "1,5", "2,4", "3,4", "3,5")],
            "endless": False,
        }
    ]
    assert (settled(party, 1)["status"], ship(party, "H1")["cell"]) == ("done", as_cell((3, 5)))
    assert kinds(party) == ["move", "pass"] * 3 + ["move"]
    assert party.view(1)["game"]["actions_left"] == 2


def test_without_ends_turns_it_leaves_the_rest_of_each_turn_to_the_player(party):
    place(party, 1, "H1", cell=(0, 5), clear=[(1, 5), (2, 5)])
    set_plan(party, 1, order("go_to", ship="H1", to=as_cell((2, 5))), ends_turns=False)
    assert (settled(party, 1)["status"], kinds(party)) == ("running", ["move"])
    ok(party.act(1, "pass"))
    assert (settled(party, 1)["status"], kinds(party)) == ("done", ["move", "move"])


def test_a_haul_pays_for_research_and_moves_on_when_its_field_is_used_up(party, tmp_path):
    q, r = party.home["cell"].values()
    ok(correct(party, "remove_ship", seat=1, ship="S1"))
    place(party, 1, "H1", cell=(q, r + 1), **HAULER)
    for cell in ((q, r + 2), (q - 1, r + 2), (q + 1, r + 1)):
        ok(correct(party, "cell", cell=as_cell(cell), terrain="crystal_field"))
    haul = order("haul", ship="H1", field=as_cell((q, r + 2)), planet=party.home["id"])
    research = order("research_to", planet=party.home["id"], technology="warp", level=8)
    set_plan(party, 1, haul, research, {"type": "stop"})
    plan = settled(party, 1)
    assert (plan["reason"], [each["resource"] for each in plan["steps"]]) == (
        "It has come to your stop.",
        ["crystal"],
    )
    assert party.view(1)["game"]["factions"][0]["technologies"]["warp"] == 8
    assert {"mine", "transfer", "move", "research"} <= set(kinds(party))

    set_plan(party, 1, *plan["steps"])
    assert settled(party, 1)["reason"] == "Hauler 1 has no Crystal field in reach to mine."
    assert ship(party, "H1")["sheet"]["goods"] == {"ore": 0, "crystal": 0}
    require_strictly_sound(party, tmp_path)


def test_two_scouts_take_turns_to_explore(party):
    ok(correct(party, "technology", seat=1, technology="command", level=1))
    ok(correct(party, "turn", seat=1, round=1))
    place(party, 1, "S2", cell=(0, 4), clear=[(1, 4)])
    set_plan(party, 1, order("explore", ship="S1"), order("explore", ship="S2"), until_round=5)
    settled(party, 1)
    assert [each["ship"] for each in planned(party, 1)] == ["S1", "S2"] * 2


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (order("go_to", ship="H9", to=as_cell((0, 0))), "You have no Hauler 9."),
        (order("go_to", ship="S1", to=as_cell((99, 99))), "Scout 1 has no way to (99, 99)."),
        (order("haul", ship="S1", field=as_cell((0, 0)), planet=1), "no field at (0, 0)"),
        (order("haul", ship="S1", field=as_cell((0, 0)), planet=9), "There is no Planet 9."),
        (order("research_to", planet=2, technology="warp", level=3), "Planet 2 is not yours"),
        (order("research_to", planet=1, technology="warp", level=30), "Nothing in it can be done"),
    ],
)
def test_an_order_that_cannot_go_on_gives_the_turn_back_whole(party, step, reason):
    set_plan(party, 1, step)
    assert reason in settled(party, 1)["reason"]
    assert (party.to_move, party.view(1)["game"]["actions_left"]) == (1, 3)


def visit(party, plan):
    """What a player does who reads only the view, and why the plan has stopped."""
    game = party.view(1)["game"]
    home, levels = home_of(party, 1)["id"], game["factions"][0]["technologies"]
    fields, now = game["map"]["crystal_fields"], game["round"]
    if not any((each["seat"], each["id"]) == (1, "S1") for each in game["ships"]):
        return set_plan(party, 1, *[{"type": "pass"}] * 50)
    if plan["status"] == "done" and now > 1:
        return set_plan(party, 1, *[{"type": "pass"}] * 20, {"type": "stop"})
    if not fields or re.search("no Crystal field|in Scout 1's way", plan["reason"] or ""):
        return set_plan(party, 1, order("explore", ship="S1"), until_round=now + 8)
    research = (
        order("research_to", planet=home, technology=name, level=level)
        for name, level in (("command", 3), ("stellar_dominance", 30))
        if levels[name] < level
    )
    haul = order("haul", ship="S1", field=fields[0], planet=home, resource="crystal")
    return set_plan(party, 1, *research, haul)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 4])
def test_a_whole_game_takes_at_most_25_visits(server, seed, tmp_path):
    party, visits = Party(server, seats=1, bots=1, dice="seeded", seed=seed), 1
    ok(party.act(1, party.read(1, "hint")["action"]))
    while (plan := settled(party, 1)) and not party.view()["outcome"]:
        visits += 1
        assert visits <= 25, plan
        visit(party, plan)
    assert sum(kind != "pass" for kind in kinds(party)) > 3 * 25
    require_strictly_sound(party, tmp_path)
