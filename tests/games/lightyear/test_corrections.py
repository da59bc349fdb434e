"""The referee's corrections, through the API."""

import msgspec
import pytest

from tests.support.audit import require_strictly_sound
from tests.support.party import Party, events, ok, problem
from tests.support.plans import as_cell, correct, home_of, place


@pytest.fixture
def party(server):
    return Party(server, refereed=True).play(2)


def copy_position(game, party):
    """All that a referee would read off the paper."""
    terrains = {
        "empty": "empty",
        "stars": "star",
        "ore_fields": "ore_field",
        "crystal_fields": "crystal_field",
    }
    for each in party.view("organiser")["game"]["ships"]:
        ok(correct(party, "remove_ship", seat=each["seat"], ship=each["id"]))
    for name, terrain in terrains.items():
        for cell in game["map"][name]:
            ok(correct(party, "cell", cell=cell, terrain=terrain))
    for each in game["planets"]:
        if each["id"] > 2:
            ok(correct(party, "cell", cell=each["cell"], terrain="planet"))
        line = {name: each[name] for name in ("owner", "facilities", "goods")}
        ok(correct(party, "planet", planet=each["id"], **line))
    for each in game["ships"]:
        sheet = {k: each["sheet"][k] for k in ("hull", "levels", "goods", "shields", "colonists")}
        ok(correct(party, "ship", seat=each["seat"], ship=each["id"], cell=each["cell"], **sheet))
    for each in game["factions"]:
        ok(correct(party, "points", seat=each["seat"], points=each["military_points"]))
        for name, level in each["technologies"].items():
            ok(correct(party, "technology", seat=each["seat"], technology=name, level=level))
    ok(correct(party, "turn", seat=game["awaiting"][0], round=game["round"]))


def in_any_order(game):
    cells = {name: sorted(map(str, each)) for name, each in game["map"].items()}
    return game | {"map": cells, "ships": sorted(game["ships"], key=msgspec.json.encode)}


@pytest.mark.slow
def test_a_game_on_paper_is_moved_in_and_played_on(server, party, tmp_path):
    paper = Party(server, refereed=True).play(150)
    ok(paper.act(paper.to_move, "pass"))
    game = paper.view("organiser")["game"]
    assert len(game["ships"]) > 2
    copy_position(game, party)
    assert in_any_order(party.view("organiser")["game"]) == in_any_order(game)
    require_strictly_sound(party.play(60), tmp_path)


def test_fog_hides_a_corrections_details_and_its_reason(party):
    place(party, 1, "H3", cell=(2, 5), levels={"cargo": 1}, goods={"ore": 7})
    hidden = [{"type": "lightyear.corrected", "correction": None, "reason": None}]
    assert party.log(2)[-1]["events"] == hidden
    assert events(party.log(1)[-1], "lightyear.corrected")[0]["reason"] == "From paper."
    assert "The referee adds 7 Ore to Player 1's Hauler 3." in party.get(1, "ledger/entries").text
    assert "H3" in [each["id"] for each in party.view(2)["game"]["ships"]]


def test_the_next_ship_that_is_built_takes_a_new_number(party):
    place(party, 1, "S1", cell=(3, 5))
    place(party, 1, "H3", cell=(2, 5))
    home = home_of(party, 1)
    ok(
        correct(
            party,
            "planet",
            planet=home["id"],
            owner=1,
            facilities=["shipyard"],
            goods={"ore": 99, "crystal": 9},
        )
    )
    ok(correct(party, "turn", seat=1, round=3))
    built = ok(
        party.act(1, {"type": "lightyear.build_ship", "planet": home["id"], "kind": "hauler"})
    )
    assert events(built, "lightyear.ship_built")[0]["ship"] == "H4"


def test_each_of_the_referees_options_can_be_sent(party):
    options = party.play(30).read("organiser", "options")["options"]
    assert len(options) > 12
    for option in options:
        assert option["available"], option
        assert ok(party.post("organiser", "actions/check", {"action": option["example"]}))["ok"]


SHIP = {"seat": 1, "ship": "H1", "cell": as_cell((2, 5)), "hull": 5}


@pytest.mark.parametrize(
    ("kind", "fields", "pointer", "saying"),
    [
        ("cell", {"cell": as_cell((40, 40)), "terrain": "star"}, "cell", "off the map"),
        (
            "planet",
            {"planet": 1, "owner": 2, "facilities": [], "goods": {}},
            "owner",
            "keeps its owner",
        ),
        ("ship", SHIP | {"ship": "X1"}, "ship", "S, LF"),
        ("ship", SHIP | {"cell": as_cell((3, 5))}, "cell", "unexplored"),
        ("ship", SHIP | {"hull": 21}, "hull", "at most 20"),
        ("ship", SHIP | {"goods": {"ore": 1}}, "goods", "at most 0"),
        ("ship", SHIP | {"levels": {"bombardment": 1}}, "levels/bombardment", "cannot carry"),
        ("remove_ship", {"seat": 1, "ship": "H1"}, "ship", "no Hauler 1"),
        ("turn", {"seat": 3, "round": 2}, "seat", "no faction"),
    ],
)
def test_a_position_that_play_could_not_reach_is_refused(party, kind, fields, pointer, saying):
    ok(correct(party, "cell", cell=as_cell((2, 5)), terrain="empty"))
    refusal = problem(correct(party, kind, **fields), 409, "bad_correction", saying)
    assert refusal["errors"][0]["pointer"] == f"/action/correction/{pointer}"


def test_only_the_referee_corrects_and_only_after_set_up(server, party):
    action = {
        "type": "lightyear.correct",
        "correction": {"type": "points", "seat": 1, "points": 49},
        "reason": "x",
    }
    problem(party.act(1, action), 403, "wrong_role")
    problem(Party(server, refereed=True).act("organiser", action), 409, "bad_correction", "home")
