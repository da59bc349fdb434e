"""Checking house rules, and reading a list from a spreadsheet."""

import pytest

from projections.registry import GAMES
from tests.conformance.corpus import kit
from tests.support.party import Party, ok, problem

SHIPS = [
    {"kind": "Sword, Mk II", "category": "destroyer", "points": 35, "jumps": True, "upkeep": 0.5},
    {"kind": "Bastión", "category": "capital", "points": 1500, "jumps": False, "upkeep": None},
]


def check(server, ruleset, settings, **more):
    body = {"settings": settings, **more}
    return ok(server.http.post(f"/v1/rulesets/{ruleset}/check", json=body))


def read(server, text, ruleset="jump", setting="ships", **more):
    body = {"setting": setting, "text": text, **more}
    return ok(server.http.post(f"/v1/rulesets/{ruleset}/read-list", json=body))


def places(answer):
    assert answer["rows"] is None
    return [(each["row"], each["column"]) for each in answer["problems"]]


@pytest.mark.parametrize("ruleset", GAMES)
def test_what_the_check_fills_in_is_what_a_campaign_gets(server, ruleset):
    answer = check(server, ruleset, kit(ruleset).CUSTOM)
    party = Party(server, ruleset, seats=0, start=False, settings=answer["settings"])
    assert (answer["problems"], party.view()["game"]["settings"]) == ([], answer["settings"])


def test_the_check_points_at_every_setting_that_is_wrong(server):
    ships = [SHIPS[0] | {"points": 1}, SHIPS[1] | {"category": "hulk"}]
    answer = check(server, "jump", {"ships": ships, "truce": 3})
    assert answer["settings"] is None
    assert [each["pointer"] for each in answer["problems"]] == [
        "/settings/ships/0/points",
        "/settings/ships/1/category",
        "/settings/truce",
    ]
    clashing = {"ships": SHIPS * 2, "neutrals_run_by": "referee"}
    assert [each["pointer"] for each in check(server, "jump", clashing)["problems"]] == [
        "/settings/ships/2/kind",
        "/settings/ships/3/kind",
        "/settings/neutrals_run_by",
    ]
    assert check(server, "jump", clashing)["settings"]["ships"] == SHIPS * 2
    assert not check(server, "jump", {"neutrals_run_by": "referee"}, refereed=True)["problems"]
    problem(server.http.post("/v1/rulesets/chess/check", json={}), 404, "unknown_ruleset")


def test_house_rules_for_battles_must_suit_their_game_wherever_they_are_set(server):
    settings = {"battles": "vector", "battle_rules": {"cooling": 2}}
    unsuited = settings | {"battles": "power"}
    (fault,) = check(server, "jump", unsuited)["problems"]
    assert (fault["pointer"], "cooling" in fault["detail"]) == ("/settings/battle_rules", True)
    body = {"name": "War", "ruleset": "jump", "settings": unsuited}
    problem(server.http.post("/v1/campaigns", json=body), 409, "bad_settings", "cooling")
    party, change = Party(server, "jump", start=False, settings=settings), {"battles": "power"}
    problem(party.send("PUT", "organiser", "terms", {"settings": change}), 409, "bad_settings")
    ok(party.post("organiser", "start"))
    motion = {"type": "amend", "settings": change, "reason": "Quicker."}
    problem(party.post(1, "proposals", motion), 409, "bad_settings", "cooling")


@pytest.mark.parametrize(
    "text",
    [
        'kind,category,points,jumps,upkeep\n"Sword, Mk II",destroyer,35,true,0.5\n'
        "Bastión,capital,1500,false,",
        "\ufeffOur fleet list;;;;\r\n;;;;\r\nNAME;Class;Points;Jumps;Upkeep (EU)\r\n"
        "Sword, Mk II;DESTROYER;35;Yes;0,5\r\n;;;;\r\n\r\nBastión;Capital;1500,00;no;\r\n",
        "\tUpkeep\tShip\tclass\tpts\tjumps\r\t1/2\t Sword,  Mk II \tDestroyer\t35.0\t\r"
        "\t-\tBastión\tcapital\t1500\tN",
        'sep=,\nKind, Category, Points, Upkeep, Jumps\n"Sword, Mk II", destroyer, +35, ½\n'
        "Kind, Category, Points, Upkeep, Jumps\nBastión, capital, 1500, none, 0\n",
    ],
    ids=["clean", "semicolons", "tabs", "typed"],
)
def test_a_list_reads_the_same_however_it_was_saved(server, text):
    assert read(server, text) == {"problems": [], "rows": SHIPS, "ignored": []}


def test_every_fault_is_given_by_row_and_column_and_no_row_is(server):
    text = (
        "Fleet\nName,Class,Points,Upkeep\nSword,destroyer,35,02-Jan\n\n,hulk,5,\n"
        'Lunar,cruiser,"1,500",1\nEscort,destroyer,30,0,5\nArk,capital,90.5\n'
        "Cobra,destroyer,30\nCobra,destroyer,35\n" + '"Open,cruiser,100\n'
    )
    answer = read(server, text)
    assert places(answer) == [
        (3, "Upkeep"),
        (5, "Name"),
        (5, "Class"),
        (5, "Points"),
        (6, "Points"),
        (7, None),
        (8, "Points"),
        (10, "Name"),
        (11, None),
    ]
    details = [each["detail"] for each in answer["problems"]]
    assert details[2] == "'hulk' is not capital, cruiser or destroyer."
    assert "could be thousands or a decimal" in details[4]


def test_a_column_is_never_lost_in_silence(server):
    assert read(server, "kind,class,points,Notes\nArk,capital,90,Old")["ignored"] == ["Notes"]
    assert places(read(server, "kind,class,points,upkep\nArk,capital,90,1")) == [(1, "upkep")]
    assert places(read(server, "kind,class,points,Points\nArk,capital,90,9")) == [(1, "Points")]
    assert places(read(server, "kind,class\nArk,capital")) == [(1, None)]


@pytest.mark.parametrize("text", ["", "Ark,capital,90", "kind,category,points\n\n", "\0" * 9])
def test_a_list_needs_headings_and_rows(server, text):
    assert places(read(server, text)) == [(None, None)]


def test_a_list_has_a_limit(server):
    rows = "".join(f"Ship {n},capital,90\n" for n in range(201))
    assert places(read(server, f"kind,category,points\n{rows}")) == [(202, None)]


def test_a_list_is_checked_against_the_other_house_rules(server):
    text = "Hull;BP;HP;Weapon slots;Like;Mobility;Needs\nMonitor;7;40;3;Light Cruiser;\u22122;Keels"
    assert places(read(server, text, "builder", "hulls")) == [(2, "Needs")]
    others = {"technologies": [{"name": "Keels"}], "tank": "still being typed"}
    (hull,) = read(server, text, "builder", "hulls", settings=others)["rows"]
    assert (hull["like"], hull["mobility"], hull["weapon_slots"]) == ("light_cruiser", -2, 3)
    (fault,) = read(server, text, "builder", "tank")["problems"]
    assert fault["detail"].endswith("hulls, weapons and technologies.")


def test_a_ship_list_grows_in_play_and_the_story_tells_only_what_is_new(server):
    party = Party(server, "jump", refereed=True, settings={"ships": SHIPS[:1]}).play(2)
    decree = {"type": "amend", "settings": {"ships": SHIPS}, "reason": "A new yard."}
    ok(party.post("organiser", "decrees", decree))
    (told,) = party.read(1, "story", after=party.head - 1)["passages"]
    (said,) = (each["text"] for each in told["sentences"] if "Ships gains" in each["text"])
    assert ("Bastión" in said, "Sword" in said) == (True, False)
    assert "build:Bastión" in [each["id"] for each in party.read(1, "options")["options"]]
    shrinking = decree | {"settings": {"ships": SHIPS[1:]}}
    problem(party.post("organiser", "decrees", shrinking), 409, "cannot_amend", "Sword")
