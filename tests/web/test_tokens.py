"""Roles, links and invites."""

import json
import re

from playwright.sync_api import expect

from tests.support.audit import cli
from tests.support.party import Party, ok
from tests.support.servers import ThreadServer
from tests.web.browsers import NASTY


def spectators_link(person):
    person.tab("Table").click("Links…")
    return person.dialog.get_by_label("The spectators' link").input_value()


def test_a_link_is_kept_under_the_role_that_the_server_gives_its_token(person, own_server):
    party = Party(own_server)
    organiser = person(own_server).enter(party, "organiser").enter(party, "spectator")
    reissued = cli("reissue", party.id, "--database", own_server.path).stdout.strip()
    organiser.visit(f"enter/{party.id}/spectator/{reissued}")
    expect(organiser.page.get_by_label("Seen as").locator(":checked")).to_have_text("Organiser")
    assert spectators_link(organiser).endswith(party.tokens["spectator"])
    assert organiser.dialog.get_by_label("Secret: Organiser").input_value().endswith(reissued)
    organiser.excuse("401")


def test_what_the_first_release_stored_opens_even_if_it_was_misfiled(person, party):
    ada = person().visit()
    tokens = {"1": party.tokens[1], "spectator": party.tokens["organiser"]}
    entry = {
        "name": "The Long War",
        "as": "1",
        "tokens": tokens,
        "receipt": party.read(1, "receipt"),
    }
    ada.page.evaluate(
        "([key, text]) => localStorage.setItem(key, text)",
        [f"starledger.campaign.{party.id}", json.dumps(entry)],
    )
    ada.page.reload()
    ada.page.get_by_role("link", name="The Long War").click()
    ada.tab("Table").click("Links…")
    expect(ada.dialog.get_by_label("The spectators' link")).to_have_count(0)
    assert party.tokens["organiser"] in ada.dialog.get_by_label("Secret: Organiser").input_value()
    ada.click("Close", ada.dialog)
    ada.take_suggestion()
    assert party.log(1)[-1]["actor"] == 1


def test_each_tab_keeps_its_own_seat(person, server):
    party = Party(server, "jump")
    north = person().enter(party, 1)
    key = f"starledger.campaign.{party.id}"
    north.page.wait_for_function("key => localStorage[key].includes('signature')", arg=key)
    stale = north.page.evaluate("key => localStorage[key]", key)
    south = person(beside=north).visit(f"enter/{party.id}/2/{party.tokens[2]}")
    has_both = "key => Object.keys(JSON.parse(localStorage[key]).tokens).length === 2"
    north.page.wait_for_function(has_both, arg=key)
    # As a tab would that was too busy to hear of the second token.
    north.page.evaluate("([key, stale]) => (localStorage[key] = stale)", [key, stale])
    north.page.wait_for_function(has_both, arg=key)
    north.page.reload()
    for seat, tab in ((1, north), (2, south)):
        expect(tab.page.get_by_label("Seen as").locator(":checked")).to_have_text(f"Player {seat}")
        tab.act("Found the empire")
        assert party.log(seat)[-1]["actor"] == seat


def test_a_dead_token_says_so_and_leaves_the_other_roles_and_the_receipt(person, party):
    ada = person().enter(party, 2).enter(party, 1)
    ada.page.wait_for_function(
        "key => localStorage.getItem(key).includes('signature')",
        arg=f"starledger.campaign.{party.id}",
    )
    ok(party.post(1, "token"))
    for _ in range(2):
        expect(ada.page.get_by_text("This link no longer works")).to_be_visible()
        expect(ada.map).to_have_count(0)
        ada.page.reload()
    with ada.page.expect_download() as saved:
        ada.click("Save my receipt")
    assert json.loads(saved.value.path().read_text())["campaign"] == party.id
    ada.click(re.compile("^Go on as"))
    expect(ada.map).to_be_visible()
    ada.excuse("401")


def test_a_handed_on_link_outlasts_its_dialog(person, party):
    ada, heir = person().enter(party, 1), person()
    ada.tab("Table").click("Hand on my seat…")
    ada.dialog.get_by_label("Name").fill("Heir")
    ada.submit("Hand it on")
    expect(ada.dialog.get_by_label("Their link")).to_be_visible()
    ada.page.keyboard.press("Escape")
    ada.click("Show the new player's link")
    heir.page.goto(ada.dialog.get_by_label("Their link").input_value())
    expect(heir.settle().status).to_contain_text("Your move")
    ada.submit("They have it")
    expect(ada.button("Show the new player's link")).to_have_count(0)
    ada.excuse("401")


def test_an_invite_says_what_it_is_for_and_the_lobby_offers_only_what_works(person):
    ada, bo = person().visit(), person()
    ada.click("Set up a table", ada.page.get_by_role("article", name="Vector combat"))
    ada.dialog.get_by_label("Campaign name").fill("Friday duel")
    ada.dialog.get_by_label("Your name").fill("Ada")
    ada.select("Time for a turn", "3 days")
    ada.submit("Create")
    expect(ada.button("Start the game")).to_be_disabled()
    expect(ada.desk).to_contain_text("This link works only on this computer")
    invite = ada.desk.get_by_label("Invite link").input_value()
    assert "?" not in invite
    bo.page.goto(invite)
    for words in ("Friday duel", "Vector combat", "At the table: Ada", "3 days", "Destroy every"):
        expect(bo.page.get_by_role("main")).to_contain_text(words)
    bo.page.get_by_label("Your name").fill(NASTY)
    bo.button("Take a seat").dblclick()
    expect(ada.desk).to_contain_text(NASTY)
    expect(ada.button("Add a bot")).to_have_count(0)
    ada.click("Start the game")
    bo.await_move()
    ada.tab("Table")
    expect(ada.button("Pause")).to_be_visible()
    expect(ada.button("Invite a late joiner…")).to_have_count(0)
    expect(ada.page.locator("img")).to_have_count(1)
    late = person()
    late.page.goto(invite)
    expect(late.page.get_by_text("That invite ended when the campaign started")).to_be_visible()
    late.excuse("409")


def test_a_link_stays_in_the_address_if_the_server_cannot_be_reached(person, party):
    ada = person()
    ada.page.route(re.compile(r"/role\b"), lambda route: route.abort(), times=1)
    ada.visit(f"enter/{party.id}/1/{party.tokens[1]}")
    expect(ada.page.get_by_text("Reload to try again")).to_be_visible()
    ada.page.reload()
    ada.await_move().excuse("ERR_")


def test_the_operators_key_may_have_spaces(person, tmp_path):
    with ThreadServer(tmp_path / "s.db", operator_key="two words") as server:
        ada = person(server).visit()
        ada.click("Play a bot")
        ada.dialog.get_by_label("Operator key").fill("two words")
        ada.submit("Create")
        ada.await_move().excuse("401", "403")
        ada.page.close()
