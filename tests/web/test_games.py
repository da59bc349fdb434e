"""Each game, set up and played by clicking."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.battles import at_war, join_battle
from tests.support.party import Party, events, ok
from tests.web.browsers import DESKTOP, PHONE

both_widths = pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])


def against_a_bot(person, name):
    """One click from the home page. The dice are seeded on the way, to be repeatable."""

    def seeded(route):
        route.continue_(post_data=route.request.post_data_json | {"dice": "seeded", "seed": 1})

    person.page.route("**/v1/campaigns", seeded)
    person.visit().click("Play a bot", person.page.get_by_role("article", name=name))
    person.await_move()
    return person


def select(person, name, **option):
    person.desk.get_by_role("combobox", name=name).first.select_option(**option)


def total(person):
    return person.desk.locator(".total").first


@both_widths
def test_lightyear(person, viewport):
    ada = against_a_bot(person(viewport=viewport), "Ledger and Lightyear")
    expect(ada.panel).to_contain_text("Vega settles")
    ada.marks("Home planet").last.click()
    ada.desk.get_by_label("Ore").fill("12")
    ada.act("Settle here")
    ada.await_move()
    ada.marks("Planet").click(position={"x": 4, "y": 4})
    ada.act("Research: Command")
    expect(ada.panel).to_contain_text("Captain reaches Command Level 2.")
    ada.await_move()
    ada.act("End turn")
    for _ in range(3):
        ada.await_move()
        ada.marks("Scout S1").click()
        with ada.acting():
            ada.marks("Move to").last.click()
        ada.act("End turn")
    expect(ada.panel).to_contain_text(re.compile("Captain's Scout 1 (moves|explores)"))
    ada.click("Ledger")
    ada.panel.get_by_role("row").filter(has_text="Captain").get_by_role("button", name="6").click()
    expect(ada.dialog.get_by_role("row").last).to_contain_text(
        "pays 2 Crystal to research Command Level.-26"
    )
    assert ada.page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


def test_jump(person):
    ada = against_a_bot(person(), "Jump-point campaign")
    ada.desk.get_by_label("Dreadnought").fill("2")
    expect(total(ada)).to_have_text("790 of 600 points")
    ada.click("Found the empire")
    expect(ada.page.locator("#toasts")).to_have_text(
        "Those ships cost 15.8 EU, and you have 12 EU. Buy fewer or cheaper ones."
    )
    assert "409" in ada.errors.pop()
    ada.desk.get_by_label("Dreadnought").fill("1")
    ada.act("Found the empire")
    ada.await_move()
    ada.desk.get_by_label("Dreadnought 4").uncheck()
    ada.marks("Explore point 2").click()
    ada.desk.get_by_label("Colonize").check()
    ada.act("Seal orders")
    expect(ada.panel).to_contain_text("Captain sends Escort 1, Escort 2 and Escort 3")
    expect(ada.map.locator("[data-key^=system]")).to_have_count(2)
    for _ in range(2):
        ada.await_move()
        ada.act("Seal orders")
    ada.await_move()
    ada.click("Add a ship")
    ada.act("Seal orders")
    expect(ada.panel).to_contain_text("Captain lays down Escort 5 in System")
    ada.click("Name a system…")
    ada.dialog.get_by_label("Name").fill("Hearth")
    ada.submit("Name a system")
    expect(ada.map).to_contain_text("Hearth")


def test_vector(person):
    ada = against_a_bot(person(), "Vector combat")
    expect(total(ada)).to_have_text("220 of 250 points")
    select(ada, "Trait", label="Overclocked (10)")
    expect(total(ada)).to_have_text("230 of 250 points")
    ada.map.click(position={"x": 150, "y": 300})
    ada.act("Seal the fleet")
    while "Round 4" not in ada.status.inner_text() and "over" not in ada.status.inner_text():
        ada.await_move()
        if ada.button("Move second").is_visible():
            ada.act("Move second")
        elif ada.button("Seal fire orders").is_visible():
            ada.act("Seal fire orders")
        else:
            if "Round 1" in ada.status.inner_text():
                ada.marks("End at").nth(-2).click()
            ada.act("Move")
    expect(ada.panel).to_contain_text(re.compile(r"Captain's Heavy 1 moves to .*, at speed [1-9]"))
    ada.click("Fleet")
    expect(ada.panel).to_contain_text("Overclocked railgun")


def test_power(person):
    ada = against_a_bot(person(), "Power allocation skirmish")
    ada.desk.get_by_label("Engine").fill("0")
    expect(total(ada)).to_have_text("4 of 6 points")
    ada.desk.get_by_label("Weapons").fill("4")
    ada.act("Seal the deployment")
    while "Captain's Ship 1 fires" not in ada.panel.inner_text():
        ada.await_move()
        if ada.button(re.compile("^Lose")).is_visible():
            ada.act(re.compile("^Lose"))
        elif ada.marks("Fire at").count():
            ada.marks("Fire at").last.click()
            ada.act("Move and fire")
        else:
            ada.marks("Close on").last.click()
            ada.act(re.compile("^Move"))
    expect(ada.panel.locator(".die").first).to_be_attached()


def test_builder(person):
    ada = against_a_bot(person(), "Space Fleet Builder")
    ada.desk.get_by_label("Nation").fill("The Remnant")
    ada.click("Add a ship")
    expect(total(ada)).to_have_text("21 of 20 BP")
    ada.desk.get_by_role("button", name="Remove").last.click()
    ada.act("Found the nation")
    ada.await_move()
    ada.marks("Mining ship 3: Harvest metal").click()
    ada.click("Research offense 0/50")
    ada.click("Add a ship")
    ada.act("Seal orders")
    expect(ada.panel).to_contain_text("Mining ship +10")
    expect(ada.panel).to_contain_text("Captain's Corvette is at")
    ada.await_move()
    ada.click("Trade with Vega…")
    ada.dialog.get_by_role("group", name="You give").get_by_label("Water").fill("3")
    ada.dialog.get_by_role("group", name="You get").get_by_label("Fuel").fill("1")
    ada.submit("Offer it")
    expect(ada.desk).to_contain_text("offers 3 water")


def test_a_builder_battle_that_the_referee_starts(person, server):
    party = Party(server, "builder", refereed=True).play(2)
    referee, ada = person().enter(party, "organiser"), person().enter(party, 1)
    referee.click("Grant bonus…")
    referee.dialog.get_by_label("Name").fill("Drill")
    referee.dialog.get_by_label("Effect").select_option(label="To hit")
    referee.dialog.get_by_label("Amount").fill("5")
    referee.submit("Grant bonus")
    referee.click("Declare battle…")
    referee.submit("Declare battle")
    expect(ada.desk).to_contain_text("You are attacking Player 2")
    ada.act("Declare forces")
    ok(party.act(2, "pass"))
    ok(party.act(2, "builder.command"))
    ada.marks("Aim at").first.click()
    ada.act("Give the command")
    expect(ada.panel).to_contain_text("Drill +5")


@pytest.mark.parametrize("ruleset", ["jump", "builder"])
def test_each_of_the_referees_forms_is_accepted_once_its_words_are_in(person, server, ruleset):
    party = Party(server, ruleset, refereed=True).play(2)
    referee = person().enter(party, "organiser")
    powers = referee.desk.get_by_role("button", name=re.compile("…$"))
    expect(powers.first).to_be_visible()
    for label in powers.all_inner_texts():
        if label != "Set active…":
            referee.click(label)
            expect(referee.dialog).to_be_visible()
            for box in referee.dialog.get_by_role("textbox").all():
                box.fill("Because")
            referee.submit(label[:-1])
    assert party.head == 6 + {"jump": 2, "builder": 10}[ruleset]


def test_declared_dice_are_asked_for(person, server):
    party = Party(server, "power", dice="declared", settings={"table_size": 12})
    party.play(2)
    ada = person().enter(party, party.to_move)
    ada.marks("Fire at").last.click()
    ada.click("Move and fire")
    expect(ada.dialog).to_contain_text("d6 for shooting")
    for box in ada.dialog.get_by_role("spinbutton").all():
        box.fill("1")
    ada.submit("Declare")
    assert events(party.log(1)[-1], "dice_rolled")[0]["declared"]
    assert "409" in ada.errors.pop()


def test_a_linked_battle_is_a_click_away(person, server):
    party = at_war(server, "vector")
    battle = join_battle(party)
    ada = person().enter(party, 1)
    ada.page.get_by_role("link", name="Go to your battle").click()
    ada.act("Seal the fleet")
    ok(battle.act(2, "resign"))
    ada.page.get_by_role("link", name="Back to the campaign").click()
    expect(ada.panel).to_contain_text("The linked battle has been fought: Player 1 holds")
