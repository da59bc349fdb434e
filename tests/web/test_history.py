"""The log, the ledger and rewinds."""

import re

from playwright.sync_api import expect

from tests.support.audit import rewind, uphold
from tests.support.party import Party, ok
from tests.web.browsers import NASTY


def test_two_players_go_through_a_dispute_by_turns_under_their_own_fog(person, server):
    party = Party(server, "jump", dice="committed").play(2)
    ada, bo = person().enter(party, 1), person().enter(party, 2)
    ada.marks("jump point 1").click()
    ada.act("Seal orders")
    bo.act("Seal orders")
    expect(ada.panel).to_contain_text("Player 1 sends")
    expect(bo.panel.locator(".is-turn").last).to_have_text("Turn 2")
    expect(bo.panel).not_to_contain_text("Player 1 sends")
    systems = [each.map.locator("[data-key^=system]") for each in (ada, bo)]
    expect(systems[0]).to_have_count(2)
    expect(systems[1]).to_have_count(1)

    for each in (ada, bo):
        each.select("Go to the start of", "Turn 1")
        expect(each.desk).to_contain_text("You are looking back at Turn 1")
    expect(systems[0]).to_have_count(1)
    ada.click("Ask to rewind to here…")
    expect(ada.dialog).to_contain_text("The game goes from turn 2 to turn 1")
    ada.dialog.get_by_label("Your reason").fill(NASTY)
    ada.submit("Put it to the vote")
    expect(bo.status).to_contain_text("Your vote")
    expect(bo.desk).to_contain_text("proposes to rewind to a moment in Turn 1")
    expect(bo.desk.get_by_role("blockquote")).to_have_text(NASTY)
    bo.click("Agree")
    bo.click("Back to now")
    for each in (ada, bo):
        expect(each.status).to_have_text("Turn 1 of 40 · Your move")
        expect(each.panel.locator(".undone")).to_have_count(2)
        expect(each.page.locator("img")).to_have_count(1)
        expect(each.result).to_contain_text("The game goes back")
        expect(each.result).not_to_contain_text("proposes")


def test_a_preview_tells_all_that_is_undone_or_brought_back(person, party):
    start = party.play(2).head
    uphold(party, {"type": "amend", "settings": {"draw_rounds": 9}})
    end = party.play(70).head
    last = next(
        s["text"]
        for p in reversed(party.read(1, "story", limit=1000)["passages"])
        for s in p["sentences"]
        if s["kind"] != "turn"
    )
    ada = person().enter(party, 1)
    for to, title, amendment in (
        (start, "Undone", "from 9 to 3"),
        (end, "Brought back", "from 3 to 9"),
    ):
        ada.page.get_by_role("slider").fill(str(to))
        expect(ada.page.locator("div.table")).to_have_attribute("data-seq", str(to))
        ada.click("Ask to rewind to here…")
        for words in (title, amendment, last):
            expect(ada.dialog).to_contain_text(words)
        ada.click("Cancel")
        rewind(party, to)
        expect(ada.page.get_by_role("slider")).to_have_attribute("max", str(party.head))


def test_rounds_that_a_second_rewind_has_undone_are_not_offered(person, party):
    ada = person().enter(party.play(50), 1)
    for to in (35, 12):
        rewind(party, to)
        rounds = {each["round"] for each in party.read(1, "turns")["turns"]}
        expect(ada.panel.get_by_label("Go to the start of").locator("option")).to_have_count(
            len(rounds)
        )
        expect(ada.result).to_contain_text(f"The game goes back to round {max(rounds)}")


def test_a_balance_leads_to_its_entries_and_those_to_their_ship_roll_and_moment(person, party):
    ada = person().enter(party.play(120), 1).tab("Ledger")
    ada.click(re.compile("crystal: Planet 1"))
    unloading = ada.dialog.get_by_role("row").filter(has_text="unloads").last
    ada.click(re.compile("^Follow Player 1's"), unloading)
    mined = ada.dialog.get_by_role("row").filter(has=ada.page.locator(".die")).first
    expect(mined).to_contain_text("mines")
    ada.click(re.compile("^See Round"), mined)
    expect(ada.result).to_contain_text("mines")
    expect(ada.panel.locator("[aria-current]")).to_be_in_viewport()


def test_the_log_follows_its_end_but_leaves_a_reader_where_they_are(person, party):
    ada = person().enter(party.play(50), 1)
    feed, lines = ada.panel.locator(".feed"), ada.panel.get_by_role("listitem")
    expect(ada.panel.locator(".day")).to_contain_text("2030")
    party.play(3)
    expect(ada.page.locator("div.table")).to_have_attribute("data-seq", str(party.head))
    expect(lines.last).to_be_in_viewport()
    feed.evaluate("feed => feed.scrollTop = 100")
    expect(ada.button("Newest ↓")).to_be_visible()
    party.play(3)
    expect(ada.page.locator("div.table")).to_have_attribute("data-seq", str(party.head))
    assert feed.evaluate("feed => feed.scrollTop") == 100
    ada.click("Newest ↓")
    expect(lines.last).to_be_in_viewport()


def test_the_charts_mark_a_seat_with_the_symbol_that_it_chose(person, server):
    party = Party(server)
    ok(party.act(1, party.read(1, "hint")["action"] | {"symbol": "Ω"}))
    ada = person().enter(party.play(12), 1).tab("Ledger")
    expect(ada.panel.get_by_role("img")).to_have_count(2)
    expect(ada.panel.get_by_role("table").last).to_contain_text("Ω Player 1")
    expect(ada.panel).not_to_contain_text("●")
