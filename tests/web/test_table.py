import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.audit import uphold
from tests.support.party import Party, ok

NASTY = "<img src=x onerror=f()>"


def test_two_browsers_play_under_their_own_fog_and_go_through_a_dispute(person):
    ada, bo = person().visit(), person()
    ada.click("Set up a table", ada.page.get_by_role("article", name="Jump-point campaign"))
    ada.dialog.get_by_label("Your name").fill("Ada")
    ada.dialog.get_by_text("House rules").click()
    ada.dialog.get_by_label("Truce turns").fill("3")
    ada.submit("Create")
    invite = ada.desk.get_by_label("Invite link").input_value()
    assert "?" not in invite
    bo.page.goto(invite)
    bo.page.get_by_label("Your name").fill(NASTY)
    bo.click("Take a seat")
    expect(ada.desk).to_contain_text(NASTY)
    ada.click("Start the game")
    for each in (ada, bo):
        each.await_move()
        each.act("Found the empire")

    ada.await_move()
    before = ada.seq
    ada.marks("Explore point 1").click()
    ada.act("Seal orders")
    expect(ada.status).to_contain_text(f"Waiting for {NASTY}")
    bo.await_move()
    bo.act("Seal orders")
    expect(ada.panel).to_contain_text("Ada sends Escort 1")
    expect(bo.panel).to_contain_text("Round 2")
    expect(bo.panel).not_to_contain_text("Ada sends")
    expect(bo.panel).not_to_contain_text("Ada's homeworld")
    systems = [each.map.locator("[data-key^=system]") for each in (ada, bo)]
    assert [each.count() for each in systems] == [2, 1]

    ada.page.get_by_role("slider").fill(str(before))
    expect(systems[0]).to_have_count(1)
    ada.click("Dispute from here")
    expect(ada.dialog).to_contain_text("The play in 2 records is undone.")
    ada.dialog.get_by_label("Your reason").fill(NASTY)
    ada.submit("Put it to the vote")
    expect(bo.status).to_contain_text("Held for a dispute")
    expect(bo.desk.get_by_role("blockquote")).to_have_text(NASTY)
    bo.click("Agree")
    for each in (ada, bo):
        expect(each.status).to_have_text("Round 1 · Your move")
        expect(each.panel.locator(".undone")).to_have_count(2)
        expect(each.page.locator(".undone-spans span")).to_have_count(1)
        expect(each.page.locator("img")).to_have_count(1)


def test_home_lists_campaigns_that_await_you_first_and_no_token_is_in_an_address(person, server):
    waiting, yours = (Party(server, name=name) for name in ("Waiting", "Yours"))
    ok(waiting.act(1, "pass"))
    ada, asked = person(), []
    ada.page.on("request", lambda request: asked.append(request.url))
    ada.enter(waiting, 1).enter(yours, 1)
    assert not any("sl_" in url for url in [*asked, ada.page.url])
    assert all(url.startswith(server.url) for url in asked)
    ada.visit()
    expect(ada.page.locator(".shelf li")).to_have_text(
        [re.compile("Yours.*Your move"), re.compile("Waiting")]
    )


def test_a_move_can_be_made_by_keyboard_and_the_map_moved(person, party):
    ada = person().enter(party, party.to_move)
    ada.await_move()
    canvas = ada.map.locator("svg")
    canvas.focus()
    boxes = {canvas.get_attribute("viewBox")}
    for key in ("+", "ArrowLeft"):
        ada.page.keyboard.press(key)
        boxes.add(canvas.get_attribute("viewBox"))
    assert len(boxes) == 3
    for key in ("Tab", "Tab"):
        ada.page.keyboard.press(key)
    with ada.acting():
        ada.page.keyboard.press("Enter")
    expect(ada.panel).to_contain_text(re.compile("Scout 1 (moves|explores)"))


def test_it_says_when_it_is_offline_and_catches_up_by_itself(person, own_server):
    party = Party(own_server).play(2)
    ada = person(own_server).enter(party, "spectator")
    own_server.stop()
    expect(ada.page.get_by_text("Offline")).to_be_visible()
    own_server.start(own_server.port)
    party.play(3)
    expect(ada.page.locator(".timeline output")).to_have_text(f"Now · record {party.head}")
    expect(ada.page.get_by_text("Offline")).to_have_count(0)
    ada.errors = [error for error in ada.errors if "ERR_CONNECTION" not in error]


def test_the_audit_panel_proves_the_dice_and_the_other_panels_draw(person, server):
    party = Party(server, dice="committed").play(30)
    uphold(party, {"type": "open_dice"})
    rolls = sum(e["type"] == "dice_rolled" for record in party.log(1) for e in record["events"])
    ada = person().enter(party, 1)
    ada.click("Audit")
    ada.click("Check the chain and the dice")
    expect(ada.panel).to_contain_text(f"{party.head} records holds, and {rolls} rolls")
    ada.click("Charts")
    expect(ada.panel.get_by_role("img")).to_have_count(3)
    ada.click("Table")
    ada.click("Report in BBCode")
    expect(ada.dialog.get_by_role("textbox")).to_contain_text("[b]Ledger[/b]")


def test_a_saved_map_is_the_public_one_unless_the_secrets_are_asked_for(person, server):
    party = Party(server, settings={"fog": "sensors"}).play(4)
    ada = person().enter(party, 1)
    ada.click("Table")
    ada.click("Save the map…")
    for who, prefix in (("spectator", ""), (1, "secret-")):
        ada.dialog.get_by_label("Show my secrets").set_checked(who == 1)
        for label, name, query in (
            ("As an SVG", "map.svg", {}),
            ("As a PNG", "map.png", {"coordinates": True}),
        ):
            with ada.page.expect_download() as saved:
                ada.click(label)
            assert saved.value.suggested_filename == prefix + name
            assert saved.value.path().read_bytes() == party.get(who, name, **query).content


def test_the_charts_mark_a_seat_with_the_symbol_that_it_chose(person, server):
    party = Party(server)
    ok(party.act(1, party.read(1, "hint")["action"] | {"symbol": "Ω"}))
    ada = person().enter(party.play(12), 1)
    ada.click("Charts")
    expect(ada.panel).to_contain_text("Ω Player 1, ")
    expect(ada.panel).not_to_contain_text("●")


def test_the_audit_panel_catches_a_changed_roll(person, server):
    party = Party(server, dice="committed").play(4)
    uphold(party, {"type": "open_dice"})
    ada = person().enter(party, 1)

    def cheat(route):
        page = route.fetch().json()
        for event in (e for record in page["records"] for e in record["events"] if "faces" in e):
            event["faces"][0] = event["faces"][0] % event["die"] + 1
        route.fulfill(json=page)

    ada.page.route(re.compile(r"/log\?"), cheat)
    ada.click("Audit")
    ada.click("Check the chain and the dice")
    expect(ada.panel).to_contain_text("and the secret gives")


@pytest.mark.parametrize("change", [{"hash": "ab" * 32}, {"seq": 99}])
def test_it_warns_if_the_log_stops_extending_the_receipt_and_keeps_that(person, party, change):
    ada, key = person().enter(party, 1), f"starledger.campaign.{party.id}"

    def stored():
        return json.loads(ada.page.evaluate("key => localStorage.getItem(key)", key))

    ada.page.wait_for_function("key => localStorage.getItem(key).includes('signature')", arg=key)
    ada.visit()
    entry = stored()
    entry["receipt"] |= change
    ada.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(entry)])
    party.play(2)
    ada.visit(f"c/{party.id}")
    expect(ada.page.get_by_text("History has been changed")).to_be_visible()
    assert stored()["receipt"] == entry["receipt"]


def test_the_organiser_pauses_and_the_referee_rules(person, server):
    party = Party(server, refereed=True).play(4)
    referee = person().enter(party, "organiser")
    referee.click("Table")
    referee.click("Pause")
    expect(referee.status).to_contain_text("Paused")
    referee.click("Resume")
    ok(party.post(1, "proposals", {"type": "close"}))
    referee.click("Uphold")
    referee.dialog.get_by_label("Your reason").fill("We are done.")
    referee.submit("Rule")
    expect(referee.status).to_contain_text("Closed")


def test_messages_amendments_deadlines_and_handing_on_a_seat(person, server):
    party = Party(server, "jump", seats=3, turn_seconds=3600)
    ada, bo = person().enter(party, 1), person().enter(party, 2)
    expect(ada.desk).to_contain_text("The clock passes for you on")
    ada.click("Write a message…")
    expect(ada.dialog).to_contain_text("opened to the whole table when the campaign closes")
    ada.dialog.get_by_label("Message").fill(NASTY)
    ada.dialog.get_by_label("Player 2").check()
    ada.submit("Send")
    expect(bo.panel).to_contain_text(f"Player 1 to Player 2: “{NASTY}”")

    ada.click("Table")
    ada.click("Amend the house rules…")
    ada.dialog.get_by_label("Neutral points").fill("30")
    ada.submit("Put it to the vote")
    expect(bo.desk).to_contain_text("proposes to set neutral points to 30.")

    ada.click("Hand on my seat…")
    ada.dialog.get_by_label("Name").fill("Heir")
    ada.submit("Hand it on")
    bo.page.goto(ada.dialog.get_by_label("Their link").input_value())
    expect(bo.page.get_by_label("Seen as")).to_have_value("Heir")
    expect(ada.page.get_by_text("This link no longer works")).to_be_visible()
    ada.errors = [error for error in ada.errors if "401" not in error]


def test_what_is_on_the_desk_is_what_is_sent(person, server):
    party = Party(server, "builder")
    ada = person().enter(party, 1)
    ada.desk.get_by_label("History").press_sequentially("We fled ")
    ok(party.act(2, "pass"))
    expect(ada.panel).to_contain_text("Player 2 is ready")
    ada.settle()
    ada.page.keyboard.type("the sun")
    ada.act("Found the nation")
    assert party.view()["game"]["nations"][0]["sheet"]["history"] == "We fled the sun"

    ada.await_move()
    ada.desk.get_by_text("Jettison").click()
    ada.desk.get_by_label("Water (of 10)").fill("50")
    ada.click("Seal orders")
    expect(ada.desk.get_by_label("Water (of 10)")).to_be_focused()
    ada.act("Let the bot choose")
    expect(ada.desk).to_contain_text("0 of 2 dice left")
    assert party.view(1)["game"]["books"][0]["orders"]["jettison"]["water"] == 0
