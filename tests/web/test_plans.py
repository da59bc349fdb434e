"""Plans and take-backs, from the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.party import Party, ok
from tests.support.plans import as_cell, correct, home_of, place, planned, settled
from tests.web.browsers import PHONE

AWAY = {"until": "2030-02-01T00:00:00Z", "stand_in": "pass"}


def card(someone):
    return someone.page.get_by_role("region", name="Your plan")


def arrows(someone):
    return someone.map.locator(".arrow.plan")


def start(someone, verb="Start the plan"):
    with someone.page.expect_response(lambda each: each.request.method == "PUT") as sent:
        someone.click(verb)
    assert sent.value.ok, sent.value.text()


def levels(party):
    return party.view(1)["game"]["factions"][0]["technologies"]


@pytest.fixture
def party(server):
    """A game of `lightyear` at seat 1's turn."""
    party = Party(server, refereed=True, take_back=True).play(2)
    ok(correct(party, "turn", seat=1, round=1))
    return party


def open_research(someone):
    someone.click("Planet 1", someone.desk)
    someone.unfold(re.compile("^Research"))


def research_warp(someone):
    open_research(someone)
    someone.click(re.compile("^Research Warp"))
    someone.act("Pay")


def test_an_action_can_be_taken_back_until_it_is_answered(person, party):
    ada, before = person().enter(party, 1), party.view(1)["game"]
    expect(ada.button("Take back")).to_have_count(0)
    research_warp(ada)
    ada.click("Take back")
    expect(ada.toast).to_contain_text("taken back")
    ada.await_move()
    assert party.view(1)["game"] == before
    expect(ada.button("Take back")).to_have_count(0)
    research_warp(ada)
    expect(ada.button("Take back")).to_be_visible()
    ok(party.act(2, "pass"))
    ada.await_move()
    expect(ada.button("Take back")).to_have_count(0)


def test_an_action_queued_out_of_turn_is_played_when_the_turn_comes(person, party):
    ok(party.act(1, "pass"))
    ada, before = person().enter(party, 1), levels(party)["warp"]
    open_research(ada)
    ada.click(re.compile("^Add to my plan: Research Warp"))
    expect(card(ada)).to_contain_text("Warp")
    start(ada)
    expect(card(ada)).to_contain_text("is running")
    assert (settled(party, 1)["status"], planned(party, 1)) == ("running", [])
    ok(party.act(2, "pass"))
    expect(card(ada)).to_contain_text("is done")
    assert levels(party)["warp"] == before + 1


def test_a_course_is_drawn_followed_stopped_with_a_reason_and_dropped(person, party):
    place(party, 1, "H1", cell=(0, 5), clear=[(1, 5), (2, 5), (3, 5), (4, 5)])
    ada = person(viewport=PHONE).enter(party, 1)
    ada.click("Hauler 1", ada.desk)
    ada.click("Go to…")
    ada.marks(r"^Go to .*\(4, 5\)").press("Enter")
    expect(card(ada)).to_contain_text("Take Hauler 1 to (4, 5)")
    expect(arrows(ada)).to_have_count(4)
    expect(ada.button("Start the plan")).to_be_in_viewport()
    assert party.read(1, "plan")["status"] == "none"
    start(ada)
    expect(arrows(ada)).to_have_count(3)
    place(party, 1, "H1", hull=2)
    expect(card(ada).get_by_text("Hauler 1 has been damaged.")).to_be_in_viewport()
    start(ada, "Go on with the plan")
    ok(party.act(2, "pass"))
    expect(arrows(ada)).to_have_count(2)
    ada.click("Drop the plan")
    expect(card(ada)).to_have_count(0)
    expect(arrows(ada)).to_have_count(0)
    ok(party.act(2, "pass"))
    assert settled(party, 1)["status"] == "none"
    assert [each["to"] for each in planned(party, 1)] == [as_cell((1, 5)), as_cell((2, 5))]


def test_a_haul_pays_for_research_and_the_plan_then_asks(person, party):
    ok(correct(party, "remove_ship", seat=1, ship="S1"))
    q, r = home_of(party, 1)["cell"].values()
    place(party, 1, "H1", cell=(q, r + 1), levels={"warp": 2, "cargo": 1, "loading": 5})
    ok(correct(party, "cell", cell=as_cell((q, r + 2)), terrain="crystal_field"))
    ok(party.send("PUT", 2, "away", AWAY))
    ada = person().enter(party, 1)
    ada.click("Hauler 1", ada.desk)
    ada.click("Mine and haul…")
    ada.select("Mine, nearest first", "Crystal field")
    ada.submit("Add to my plan")
    ada.click("Planet 1", ada.desk)
    ada.click("Research up to…")
    ada.select("Technology", "Warp")
    ada.dialog.get_by_label("Up to level").fill("6")
    ada.submit("Add to my plan")
    ada.select("Stop and ask me", "Only if")
    expect(card(ada).locator(".item")).to_have_count(2)
    start(ada)
    expect(card(ada)).to_contain_text("has stopped")
    expect(card(ada).locator(".item")).to_have_count(1)
    assert levels(party)["warp"] == 6
    assert {"lightyear.mine", "lightyear.transfer"} <= {each["type"] for each in planned(party, 1)}


def test_a_scout_explores_for_as_many_rounds_as_were_chosen(person, party):
    ok(party.send("PUT", 2, "away", AWAY))
    ada = person().enter(party, 1)
    ada.click("Scout 1", ada.desk)
    ada.click("Keep exploring")
    ada.select("Stop and ask me", "After 3 rounds")
    start(ada)
    expect(card(ada)).to_contain_text("Round 4 has come, as you asked.")
    assert [each["ship"] for each in planned(party, 1)] == ["S1"] * 3


def test_a_route_of_several_jumps_brings_a_ship_home(person, server):
    party = Party(server, "jump", seed=2, settings={"neutral_points": 1})
    ok(party.act(1, {"type": "jump.found", "race": "Swarm", "ships": [{"kind": "dreadnought"}]}))
    ok(party.send("PUT", 2, "away", AWAY))
    onward = {"ships": [1], "jumps": [{"type": "unexplored"}] * 2}
    for _ in range(3):
        server.wait_for_jobs()
        ok(party.act(1, {"type": "jump.orders", "fleets": [onward]}))
    server.wait_for_jobs()
    home = party.view(1)["game"]["books"][0]["homeworld"]
    ada = person().enter(party, 1)
    ada.click(re.compile("^A route of many turns"))
    ada.dialog.get_by_role("combobox").select_option(label=f"System {home}")
    ada.submit("Add to my plan")
    expect(arrows(ada).nth(2)).to_be_attached()
    start(ada)
    expect(card(ada)).to_contain_text("is done")
    assert party.view(1)["game"]["books"][0]["ships"][0]["system"] == home
    assert len(planned(party, 1)) > 1


def test_the_tasks_that_were_chosen_last_are_repeated_every_turn(person, server):
    party = Party(server, "builder", seats=1).play(1)
    ada = person().enter(party, 1)
    for resource in ("Water", "Metal"):
        for _ in range(2):
            ada.click(re.compile(f"^More: Harvest.*{resource}"))
        ada.click("Repeat these tasks every turn")
    ada.select("Stop and ask me", "After 3 turns")
    start(ada)
    expect(card(ada)).to_contain_text("Turn 4 has come, as you asked.")
    tasks = [{"type": "harvest", "resource": "metal", "dice": 2}]
    assert [each["tasks"] for each in planned(party, 1)] == [tasks] * 3
    expect(ada.settle().desk).not_to_contain_text("it was not used")
