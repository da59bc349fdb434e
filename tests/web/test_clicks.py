"""A click does what was meant, once."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.party import Party, events, ok


def at_home(server, **terms):
    party = Party(server, **terms).play(2)
    while party.to_move != 1:
        ok(party.act(party.to_move, "pass"))
    return party


def own_actions(party):
    return [each["action"]["type"] for each in party.log(1) if each.get("actor") == 1]


@pytest.mark.parametrize("hurry", ["double click", "taps", "held key"])
def test_a_hurried_press_is_one_action(person, server, hurry):
    party = at_home(server)
    while party.view(1)["game"]["factions"][0]["technologies"]["command"] < 2 or party.to_move != 1:
        research = {"type": "lightyear.research", "planet": 1, "technology": "command"}
        ok(party.act(party.to_move, research if party.to_move == 1 else "pass"))
    ada, before = person().enter(party, 1), len(own_actions(party))
    ada.click("Planet 1", ada.desk)
    ada.unfold("Research")
    ada.click(re.compile("^Research Warp"))
    research = ada.button("Pay")
    if hurry == "double click":
        research.dblclick(delay=300)
    elif hurry == "taps":
        research.evaluate("""async (button) => {
            for (let n = 0; n < 6; n++) {
                button.click();
                await new Promise((done) => setTimeout(done, 50));
            }
        }""")
    else:
        research.focus()
        for _ in range(30):
            ada.page.keyboard.down("Enter")
            ada.page.wait_for_timeout(30)
    expect(ada.result).to_contain_text("Warp")
    ada.settle()
    assert own_actions(party)[before:] == ["lightyear.research"]


def test_a_double_click_on_end_turn_does_not_throw_away_the_turn_after_a_quick_bot(person):
    ada = person().play_a_bot("Ledger and Lightyear")
    ada.act("Settle here")
    ada.await_move()
    ada.click("End your turn")
    expect(ada.dialog).to_contain_text("Are you sure?")
    ada.button("Do it anyway").dblclick(delay=200)
    expect(ada.status).to_have_text("Round 2 · Your move")
    ada.settle()
    expect(ada.page.get_by_role("dialog")).to_have_count(0)
    expect(ada.panel.get_by_text("Captain passes")).to_have_count(1)


def test_a_tap_on_the_map_only_plans_and_an_ambiguous_one_asks(person, server):
    party = at_home(server)
    move = next(a for a in party.read(1, "legal-actions")["actions"] if "to" in a)
    ok(party.act(1, move))
    while party.to_move != 1 or party.view(1)["game"]["ships"][0]["sheet"]["moved"]:
        ok(party.act(party.to_move, "pass"))
    ada, head = person().enter(party, 1), party.head
    ada.tap("planet:1")
    expect(ada.dialog.get_by_role("button")).to_have_text(
        [re.compile("Select Planet 1"), re.compile("Move Scout 1 to"), "Close"]
    )
    ada.click(re.compile("Move Scout 1 to"), ada.dialog)
    expect(ada.map.locator(".arrow")).to_have_count(1)
    assert party.head == head
    ada.click("End your turn")
    expect(ada.dialog).to_contain_text("has not been sent, and will be dropped")
    ada.click("Cancel")
    ada.act("Move")
    assert own_actions(party)[-1] == "lightyear.move"


def skirmish(server, **terms):
    return Party(server, "power", settings={"table_size": 12}, **terms).play(2)


def test_a_planned_move_keeps_its_target_can_be_reset_and_is_judged_by_the_server(person, server):
    party = skirmish(server)
    ada = person().enter(party, party.to_move)
    review = ada.desk.locator(".review")
    ada.select("Target", "Ship 3")
    expect(review).to_contain_text("each hits on")
    ada.desk.get_by_label("Inches across").fill("4")
    expect(ada.button("Move and fire")).to_be_visible()
    facing = "Up" if party.to_move == 1 else "Down"
    ada.select("Facing", re.compile(f"^{facing}$"))
    expect(ada.bar.locator(".refusal")).to_contain_text("Turn to face it")
    ada.click("Start again")
    expect(ada.bar.locator(".refusal")).to_have_count(0)
    ada.click("End your turn")
    expect(ada.dialog).to_contain_text("You have not activated Ships 1, 2 and 3")


def test_the_usual_fire_orders_never_force_a_vent(server):
    party, tempted = Party(server, "vector"), 0
    for seat in (1, 2):
        ok(party.act(seat, "pass"))
    while party.view()["status"] == "playing":
        options = {each["id"]: each for each in party.read(party.to_move, "options")["options"]}
        if "fire-all" in options:
            codes = {each["code"] for each in options["fire-all"].get("warnings", ())}
            tempted += "forced_vent" in codes
            usual = {"action": options["fire"]["example"]}
            assert ok(party.post(party.to_move, "actions/check", usual))["warnings"] == []
        party.play(1)
    assert tempted


def test_a_course_off_the_map_is_warned_of_before_it_is_sent(person, server):
    party = Party(server, "vector")
    for seat in (1, 2):
        fleet = next(o for o in party.read(seat, "options")["options"] if o["id"] == "fleet")
        ship = fleet["example"]["ships"][0]
        ship |= {"at": {"q": (1, 38)[seat - 1], "r": 0}, "heading": 4}
        ok(party.act(seat, fleet["example"]))
    party.play(1)
    ada, head = person().enter(party, party.to_move), party.head
    ada.select("End at", "off the map")
    expect(ada.bar).to_contain_text("warning")
    ada.click(re.compile("^(Move|Let|Keep) "), ada.bar)
    expect(ada.dialog).to_contain_text("off the map, and it is lost")
    ada.click("Cancel")
    assert party.head == head


def test_the_bots_suggestion_is_explained_before_it_is_taken(person, server):
    party = Party(server, "jump").play(2)
    ada, head = person().enter(party, 1), party.head
    ada.click("Suggest")
    check = ok(party.post(1, "actions/check", party.read(1, "hint")))
    assert len(check["summary"].split(". ")) > 2
    for sentence in check["summary"].split(". "):
        expect(ada.dialog).to_contain_text(sentence)
    ada.click("Cancel")
    assert ada.settle().seq == party.head == head


def test_an_offer_that_would_cancel_an_agreed_trade_says_so(person, server):
    party = Party(server, "builder").play(2)
    ada, bo = person().enter(party, 1), person().enter(party, 2)

    def offer():
        ada.click(re.compile("^Offer Player 2 a trade"))
        ada.dialog.get_by_role("group", name="You give").get_by_label("Water").fill("3")
        ada.dialog.get_by_role("group", name="You get").get_by_label("Fuel").fill("1")

    ada.unfold("Trades")
    offer()
    ada.act("Send")
    bo.act(re.compile("^Accept Player 1's offer"))
    expect(ada.desk).to_contain_text("Call off your agreed trade")
    offer()
    ada.click("Send")
    expect(ada.dialog).to_have_attribute("aria-label", "Are you sure?")
    expect(ada.dialog).to_contain_text("agreed")


def test_create_points_at_a_bad_field_that_is_folded_away(person):
    ada = person().visit()
    ada.click("Set up a table", ada.page.get_by_role("article", name="Ledger and Lightyear"))
    ada.unfold("House rules")
    ada.dialog.get_by_label("Rows").fill("1")
    ada.unfold("House rules")
    ada.click("Create")
    expect(ada.dialog.get_by_label("Rows")).to_be_focused()


def test_resume_is_offered_only_for_the_organisers_own_pause(person, server):
    party = Party(server, refereed=True).play(4)
    referee = person().enter(party, "organiser").tab("Table")
    referee.click("Pause")
    expect(referee.status).to_contain_text("Paused")
    referee.click("Resume")
    expect(referee.status).to_contain_text("Waiting")
    ok(party.post(1, "proposals", {"type": "rewind", "to": party.head - 3, "reason": "Oops."}))
    expect(referee.status).to_contain_text("Held for a dispute")
    expect(referee.button("Resume")).to_have_count(0)
    referee.click("Uphold")
    referee.dialog.get_by_label("Your reason").fill("It was a slip.")
    referee.submit("Rule")
    assert events(party.log(1)[-1], "rewound")
