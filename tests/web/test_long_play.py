"""What a campaign of weeks needs of the page: the lobby, calendars, absence, notes and messages."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.party import Party, ok

DAY = "2030-01-10"  # The test server's clock stands at the start of that month.


@pytest.fixture
def in_tokyo(browser, person):
    """Someone whose clock is nine hours ahead of UTC all year."""

    class Elsewhere:
        context = browser.new_context(timezone_id="Asia/Tokyo", reduced_motion="reduce")

    return person(beside=Elsewhere)


def names(party):
    return [each["name"] for each in party.view()["seats"]]


def you(player):
    return player.desk.get_by_role("listitem").filter(
        has=player.page.get_by_text("you", exact=True)
    )


def test_a_later_seats_page_follows_its_number_as_others_leave_or_are_removed(person, server):
    party = Party(server, seats=0, start=False)
    party.join("Vega", bot=True)
    for name in ("Ada", "Bo", "Cy"):
        party.join(name)
    organiser = person().enter(party, "organiser")
    ada, cy = person().enter(party, 2), person().enter(party, 4)
    organiser.click("Remove… Vega")
    organiser.submit("Remove")
    for player, name in ((ada, "Ada"), (cy, "Cy")):
        expect(player.desk).not_to_contain_text("Vega")
        expect(you(player)).to_contain_text(name)
    ada.click("Leave…")
    ada.submit("Leave")
    ada.page.wait_for_url("**/#/")
    expect(ada.page.get_by_text("The Long War")).to_have_count(0)
    expect(cy.desk).not_to_contain_text("Ada")
    expect(you(cy)).to_contain_text("Cy")
    assert names(party) == ["Bo", "Cy"]
    organiser.click("Remove… Cy")
    organiser.submit("Remove")
    expect(cy.page.get_by_text("its seat has been removed")).to_be_visible()
    assert names(party) == ["Bo"]
    for each in (ada, cy):
        each.excuse("401")


def test_a_shared_device_stays_with_its_player_when_the_seats_move_up(person, server):
    party = Party(server, seats=3, start=False)
    device = person().enter(party, 3).enter(party, 2)
    expect(you(device)).to_contain_text("Player 2")
    ok(party.send("DELETE", 1, "seats/1"))
    expect(device.desk).not_to_contain_text("Player 1")
    expect(you(device)).to_contain_text("Player 2")
    device.excuse("401")


def test_a_device_with_only_the_player_key_follows_its_seat_open_or_closed(person, server):
    party = Party(server, seats=3, start=False)
    player = person().visit(f"key/{party.attach(3)}")
    player.submit("It is mine")
    expect(player.page.get_by_text("The Long War").first).to_be_visible()
    expect(you(player.visit(f"c/{party.id}"))).to_contain_text("Player 3")
    ok(party.send("DELETE", "organiser", "seats/1"))
    expect(player.desk).not_to_contain_text("Player 1")
    player.page.goto("about:blank")
    ok(party.send("DELETE", "organiser", "seats/1"))
    expect(you(player.visit(f"c/{party.id}"))).to_contain_text("Player 3")
    player.excuse("401")


def test_a_table_is_set_up_on_a_calendar_and_its_terms_are_changed(in_tokyo, server):
    host = in_tokyo.visit()
    host.click("Set up a table", host.page.get_by_role("article", name="Jump-point campaign"))
    host.dialog.get_by_label("Your name").fill("Ada")
    host.select("Time for a turn", "Until a day of the week")
    host.dialog.get_by_label("Wed", exact=True).check()
    host.dialog.get_by_label("At", exact=True).fill("20:30")
    host.select("Time zone", "Europe/London")
    host.select("Time for each step of a battle", "2 days")
    host.unfold("Disputes")
    host.select("Time for a vote", "12 hours")
    host.submit("Create")
    host.page.wait_for_url("**/#/c/*")
    campaign = host.page.url.rpartition("/")[2]
    tokens = json.loads(host.stored(f"starledger.campaign.{campaign}"))["tokens"]
    party = Party.resumed(server, campaign, tokens)
    expect(host.desk).to_contain_text("Wednesdays and Sundays at 20:30, Europe/London time")
    terms = {"take_back": True, "battle_seconds": 172800, "voting_seconds": 43200}
    assert terms.items() <= party.view().items()

    host.click("Change the terms…")
    host.click("Change them", host.dialog)
    expect(host.dialog).to_contain_text("Change something first.")
    host.select("Time for a turn", "3 days")
    host.dialog.get_by_label("A player can take back").uncheck()
    host.submit("Change them")
    expect(host.desk).to_contain_text("Each turn has 3 days")
    terms |= {"take_back": False, "schedule": None, "turn_seconds": 259200}
    assert terms.items() <= party.view().items()


def test_a_player_goes_away_until_a_date_and_comes_back(in_tokyo, server):
    party = Party(server, "jump").play(2)
    player = in_tokyo.enter(party, 1).tab("Table")
    player.click("I will be away…")
    player.dialog.get_by_label("Until (").fill(f"{DAY}T18:00")
    player.select("Meanwhile", "My turns are passed")
    player.submit("Tell the table")
    card = player.page.get_by_role("region", name="You are away")
    expect(card).to_contain_text(re.compile("away until .*your turns are passed"))
    (away,) = party.view()["away"]
    assert (away["seat"], away["stand_in"]) == (1, "pass")
    assert away["until"].startswith(f"{DAY}T09:00")
    player.click("I am back")
    expect(card).to_have_count(0)
    assert party.view()["away"] == []


def test_the_organiser_sets_one_players_deadline_to_a_date(in_tokyo, server):
    party = Party(server, "jump", turn_seconds=3600).play(2)
    before = party.view()["deadlines"]
    organiser = in_tokyo.enter(party, "organiser").tab("Table")
    organiser.click("Set a deadline…")
    organiser.dialog.get_by_label("Ends (").fill(f"{DAY}T18:00")
    organiser.select("For", "Player 2")
    organiser.submit("Set it")
    first, second = sorted(party.view()["deadlines"], key=lambda each: each["seat"])
    assert first in before
    assert second["ends"].startswith(f"{DAY}T09:00")


def test_a_successor_is_asked_about_the_orders_that_were_sealed(person, server):
    party = Party(server, "jump").play(3)
    party.tokens[1] = ok(party.post(1, "seats/1/replacement", {"name": "Heir"}))["token"]
    ok(party.act(2, "pass"))
    heir = person().enter(party, 1).await_move()
    expect(heir.desk).to_contain_text("sealed before the seat changed hands")
    assert party.view()["turn"]["round"] == 1
    heir.act("Keep the sealed orders")
    assert party.view()["turn"]["round"] == 2


def test_notes_outlast_a_closed_dialog_and_a_change_on_another_device(person, party):
    player = person().enter(party, 1).tab("Chat")
    notes = player.dialog.get_by_role("textbox")
    player.click("My private notes…")
    notes.fill("Attack on turn 9.")
    player.submit("Cancel")
    ok(party.send("PUT", 1, "notes", {"text": "From my phone."}))
    player.click("My private notes…")
    expect(notes).to_have_value("Attack on turn 9.")
    player.click("Save", player.dialog)
    expect(player.dialog).to_contain_text("changed on another device")
    player.submit("Save")
    assert re.fullmatch("(?s)From my phone.*Attack on turn 9.", party.read(1, "notes")["text"])
    player.excuse("409")


def test_a_withdrawn_message_leaves_every_open_page(person, party):
    ok(party.post(1, "messages", {"text": "My number is 555-0100."}))
    writer, reader = (person().enter(party, seat).tab("Chat") for seat in (1, 2))
    expect(reader.panel).to_contain_text("555-0100")
    expect(reader.button("Withdraw…")).to_have_count(0)
    writer.click("Withdraw…")
    writer.submit("Withdraw it")
    for each in (writer, reader):
        expect(each.page.locator("body")).not_to_contain_text("555-0100")
        expect(each.button("Withdraw…")).to_have_count(0)
    expect(reader.tab("Log").panel).to_contain_text("withdraws")
    expect(reader.panel).not_to_contain_text("555-0100")
