"""The page explains the game, what has happened, and how it ended."""

import re

from playwright.sync_api import expect

from tests.support.battles import at_war, join_battle
from tests.support.party import Party, ok
from tests.web.browsers import NASTY, PHONE


def test_the_guide_is_one_tap_away_with_the_goal_standings_rules_and_legend(person, server):
    party = Party(server, settings={"round_limit": 17})
    rules = party.read(1, "rules")
    ada = person(viewport=PHONE).enter(party.play(2), 1).tab("Guide")
    expect(ada.panel).to_contain_text(rules["goal"])
    expect(ada.panel.get_by_role("table").first).to_contain_text("0 of 50")
    ada.unfold("legend")
    expect(ada.panel.locator(".legend svg")).to_have_count(len(rules["legend"]))
    ada.unfold("House rules")
    expect(ada.panel.get_by_role("row").filter(has_text="17").last).to_be_visible()
    assert not re.search(r"\*\*|\|-|&#|&amp;|\]\(", ada.panel.text_content())


def test_a_first_game_has_pointers_that_stay_dismissed(person, party):
    ada = person().enter(party, 1)
    pointer = ada.page.get_by_role("complementary", name="Pointer")
    expect(pointer).to_contain_text(party.read(1, "rules")["goal"])
    ada.click("Next", pointer)
    expect(pointer).to_contain_text("How to play")
    ada.click("Dismiss the pointers")
    ada.page.reload()
    ada.settle()
    expect(pointer).to_have_count(0)


def test_each_option_has_its_cost_and_effect_or_says_why_not(person, party):
    seat = party.play(2).to_move
    ada = person().enter(party, seat)
    ada.click(f"Planet {seat}", ada.desk)
    ada.unfold("Shipyards")
    options = party.read(seat, "options")["options"]
    hauler = next(each for each in options if each["label"] == "Build a Hauler")
    button = ada.button(re.compile("^Build a Hauler"))
    expect(button).to_be_disabled()
    for words in ("10 Ore, 1 Crystal", hauler["effect"], f"Not now: {hauler['why_not']}"):
        expect(button).to_contain_text(words)
    ada.click("The rules for: Build a Hauler")
    expect(ada.dialog.get_by_role("heading", name="Shipyards")).to_be_visible()


def test_a_volley_is_animated_unless_less_motion_is_asked_for_and_its_dice_are_shown(
    person, server
):
    party = Party(server, "power", settings={"table_size": 12}).play(2)
    seat = party.to_move
    ada, still = (person(viewport=PHONE, animated=on).enter(party, seat) for on in (True, False))
    spy = """() => {
        const animate = Element.prototype.animate;
        window.animated = [];
        Element.prototype.animate = function (...given) {
            animated.push(this.getAttribute("class") ?? "piece");
            return animate.apply(this, given);
        };
    }"""
    for each in (ada, still):
        each.page.evaluate(spy)
    ada.desk.locator("summary", has_text="Shift").click()
    ada.desk.get_by_label("Inches down").fill("6")
    ada.act("Move and fire")
    for each in (ada, still):
        expect(each.page.locator(".die").first).to_be_in_viewport()
    assert {"piece", "streak foe"} <= set(ada.page.evaluate("animated"))
    assert still.page.evaluate("animated") == []


def test_a_phone_warns_before_a_whole_fleet_explores_and_leads_with_how_it_went(person):
    ada = person(viewport=PHONE).play_a_bot("Jump-point campaign")
    ada.act("Found the empire")
    while not ada.await_move().desk.get_by_text("You have no ships").is_visible():
        ada.click(re.compile("^Through unexplored"), ada.desk)
        ada.click("Seal orders")
        expect(ada.dialog).to_contain_text("you may lose them all")
        ada.act("Do it anyway")
    expect(ada.result.get_by_role("paragraph").first).to_contain_text("Captain has lost every ship")


def test_coming_back_gives_the_news_on_the_map_and_the_unread_messages(person, server):
    party = Party(server, "vector").play(12)
    seat = party.to_move
    ada = person().enter(party, seat)
    ada.take_suggestion()
    ada.visit()
    while party.to_move != seat:
        party.play(1)
    ok(party.post(3 - seat, "messages", {"text": f"Still there?\n{NASTY}"}))
    ada.page.get_by_role("link", name="The Long War").click()
    expect(ada.map.locator(".mark.news").first).to_be_attached()
    ada.click("Read it")
    for passage in party.read(seat, "catch-up")["passages"]:
        expect(ada.dialog).to_contain_text(passage["sentences"][0]["text"])
    ada.click("Close", ada.dialog)
    ada.click("1 unread message")
    expect(ada.panel.get_by_role("blockquote")).to_have_text(f"Still there?\n{NASTY}")
    expect(ada.button("Chat")).to_be_visible()
    ada.click("Replay it")
    expect(ada.desk).to_contain_text("You are looking back")
    ada.await_move()


def test_the_ending_says_who_won_and_why_and_offers_a_rematch(person):
    ada = person(viewport=PHONE).play_a_bot("Jump-point campaign", settings={"round_limit": 1})
    ada.act("Found the empire")
    expect(ada.desk).to_contain_text("This is the last round")
    ada.await_move().act("Seal orders")
    ending = ada.page.get_by_role("region", name="The ending")
    expect(ending).to_contain_text(re.compile("You (won|lost).*After turn 1.*Value of colonies"))
    expect(ending.get_by_role("link", name="Home")).to_be_visible()
    ada.click("Audit", ending)
    expect(ada.panel).to_contain_text("History is signed")
    ada.tab("Play").click("Reveal every secret…")
    ada.submit("Put it to the vote")
    expect(ada.status).to_contain_text("Closed")
    expect(ending).not_to_contain_text("secret")
    expect(ending).to_contain_text("easy bot")
    ada.click("Rematch")
    ada.select("Vega plays", "Hard")
    ada.submit("Play again")
    expect(ada.status).to_have_text("Set-up · Your move")
    expect(ada.tab("Table").page.locator(".roster")).to_contain_text("hard bot")
    expect(ada.page.get_by_role("heading", level=1)).to_have_text("Rematch: Jump-point campaign")


def test_a_player_who_has_resigned_is_shown_as_out(person, server):
    party = Party(server, "jump", seats=3).play(3)
    ada = person().enter(party, 1)
    ada.tab("Table").click("Resign…")
    expect(ada.dialog).to_contain_text("You leave the game for good")
    ada.act("Resign", ada.dialog)
    expect(ada.status).to_contain_text("You are out")
    expect(ada.tab("Table").panel.get_by_role("listitem").first).to_contain_text("out")


def test_a_linked_battle_keeps_colours_names_its_ships_and_is_left_by_retreating(person, server):
    party = at_war(server, "vector")
    battle = join_battle(party)
    ada = person().enter(party, 1)
    expect(ada.status).to_contain_text("Your move, in a battle")
    ada.page.get_by_role("link", name="Your move in the battle").click()
    ada.unfold("Which ship of the campaign is which")
    expect(ada.desk).to_contain_text("Dreadnought 2 is number 1")
    expect(ada.desk.get_by_role("option", name="Overclocked").first).to_have_text("Overclocked")
    ada.act("Seal the fleet")
    ok(battle.act(2, "pass"))
    ada.tab("Table").click("Retreat from the battle…")
    expect(ada.dialog).to_contain_text("You stay in the campaign")
    ada.act("Retreat from the battle", ada.dialog)
    ada.page.get_by_role("link", name="Back to the campaign").click()
    expect(ada.panel).to_contain_text("Player 1 is defeated, and Player 2 holds")


def test_messages_amendments_and_deadlines_are_in_players_words(person, server):
    party = Party(server, "jump", seats=3, turn_seconds=3600)
    ada, bo = person().enter(party, 1), person().enter(party, 2)
    expect(ada.desk).to_contain_text("Your deadline is")
    ada.tab("Chat").click("Write a message…")
    expect(ada.dialog).to_contain_text("opened to the whole table when the campaign closes")
    ada.dialog.get_by_label("Message").fill(NASTY)
    ada.dialog.get_by_label("Player 2").check()
    ada.submit("Send")
    expect(bo.panel).to_contain_text(f"Player 1 to Player 2: “{NASTY}”")
    ada.tab("Table").click("Amend the house rules…")
    ada.select("Time for a turn", "3 days")
    ada.unfold("Neutrals and races")
    ada.dialog.get_by_label("Neutral points").fill("30")
    ada.submit("Put it to the vote")
    expect(bo.desk).to_contain_text("set neutral points to 30 and the time for a turn to 3 days.")
    expect(bo.status).to_contain_text("Your move")
