"""A referee running the table from the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.party import Party, events, ok


@pytest.fixture
def party(server):
    return Party(server, "jump", refereed=True).play(2)


@pytest.fixture
def referee(person, party):
    return person().enter(party, "organiser")


def decree(referee, verb, reason):
    referee.dialog.get_by_label("Your reason").fill(reason)
    referee.submit(verb)
    expect(referee.tab("Log").panel).to_contain_text(reason)


def test_the_referee_resolves_rewinds_amends_and_closes_with_no_vote(referee, party):
    referee.click("Resolve the turn now…")
    expect(referee.dialog).to_contain_text("This passes for Player 1 and Player 2.")
    referee.submit("Resolve it")
    assert party.view()["turn"]["round"] == 2
    expect(referee.page.locator("div.table")).to_have_attribute("data-seq", str(party.head))

    ok(party.post(1, "messages", {"text": "I had not finished!"}))
    expect(referee.page.locator("div.table")).to_have_attribute("data-seq", str(party.head))
    referee.click("Rewind…")
    referee.click("Rewind to here…")
    decree(referee, "Rewind", "Too soon.")
    assert party.view()["turn"]["round"] == 1
    expect(referee.page.get_by_label("Result").locator("p").first).to_contain_text("Too soon.")

    referee.click("Amend with no vote…")
    referee.select("Time for a turn", "3 days")
    decree(referee, "Amend them", "We need a clock.")
    assert party.view()["turn_seconds"] == 259200

    referee.click("Close with no vote…")
    decree(referee, "Close it", "The club has shut.")
    assert party.view()["status"] == "closed"


def test_the_referee_enters_a_players_orders_and_goes_back(referee, party):
    referee.click("Enter a player's orders…")
    referee.select("Player", "Player 2")
    referee.submit("Go to their screen")
    banner = referee.page.get_by_text("You are entering Player 2's orders.")
    expect(banner).to_be_visible()
    referee.await_move().take_suggestion()
    record = party.log(2)[-1]
    assert (record["actor"], record["via"], party.view()["awaiting"]) == (2, "referee", [1])
    for name in ("Fleet", "Ledger", "Chat", "Audit", "Table", "Log"):
        referee.tab(name)
    expect(referee.panel).to_contain_text("The referee enters Player 2's orders.")
    referee.click("Back to the referee's view")
    expect(referee.button("Resolve the turn now…")).to_be_visible()
    expect(banner).to_have_count(0)


def test_the_referee_publishes_only_the_ticked_figures(referee, party):
    measures = party.read("organiser", "standings")["seats"][0]["measures"]
    chosen, hidden = (each["name"] for each in measures[:2])
    referee.click("Publish the standings…")
    referee.click("Publish", referee.dialog)
    expect(referee.dialog).to_contain_text("Tick at least one figure.")
    referee.dialog.get_by_label(chosen, exact=True).check()
    referee.submit("Publish")
    told = party.get("spectator", "story", after=party.head - 1).text
    assert chosen in told
    assert hidden not in told


def test_the_referee_corrects_a_position_in_ledger_and_lightyear(person, server):
    party = Party(server, refereed=True).play(2)
    options = party.read("organiser", "options")["options"]
    option = next(each for each in options if "points" in each["example"]["correction"])
    referee = person().enter(party, "organiser")
    referee.unfold(option["subject"])
    referee.click(re.compile(f"^{re.escape(option['label'])}"))
    referee.dialog.get_by_role("spinbutton", name=re.compile("points", re.I)).fill("7")
    referee.dialog.get_by_label("Reason").fill("From paper.")
    referee.act("Send", referee.dialog)
    (corrected,) = events(party.log("organiser")[-1], "lightyear.corrected")
    assert corrected["reason"] == "From paper."
    assert party.view("organiser")["game"]["factions"][0]["military_points"] == 7
