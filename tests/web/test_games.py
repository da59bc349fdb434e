"""Each game's own screens, played by clicking."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.battles import at_war, correct
from tests.support.party import Party, events, ok
from tests.web.browsers import DESKTOP, PHONE


def total(person):
    return person.desk.locator(".total").first


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_lightyear(person, viewport):
    ada = person(viewport=viewport).play_a_bot("Ledger and Lightyear")
    ada.click("Dismiss the pointers")
    ada.marks("Home planet").last.click()
    ada.desk.get_by_label("Ore").fill("12")
    expect(ada.desk.get_by_label("Crystal")).to_have_value("8")
    ada.act("Settle here")
    ada.await_move().click(re.compile(r"^Planet \d$"), ada.desk)
    ada.unfold("Research")
    ada.click(re.compile("^Research Command"))
    ada.act("Pay")
    expect(ada.result).to_contain_text("Captain reaches Command Level 2.")
    ada.await_move().click("Scout 1", ada.desk)
    ada.marks("Move Scout 1 to.*unexplored").first.click()
    with ada.acting():
        ada.marks("Confirm").click()
    expect(ada.result).to_contain_text("Captain's Scout 1 explores")
    expect(ada.result.locator(".die").first).to_be_in_viewport()


def test_jump(person):
    ada = person().play_a_bot("Jump-point campaign")
    for _ in range(2):
        ada.click(re.compile("^More: Dreadnought"))
    expect(ada.bar).to_contain_text("Those ships cost 15.8 EU, and you have 12 EU.")
    ada.click(re.compile("^Fewer: Dreadnought"))
    ada.act("Found the empire")
    ada.await_move().desk.get_by_label("Dreadnought 4").uncheck()
    ada.marks("jump point 2").click()
    ada.desk.get_by_label("Colonize where").check()
    expect(ada.desk.locator(".review")).to_contain_text("1 to 4 EU on colonies")
    ada.act("Seal orders")
    expect(ada.result).to_contain_text("Captain sends Escort 1, Escort 2 and Escort 3")
    expect(ada.map.locator("[data-key^=system]")).to_have_count(2)
    for _ in range(2):
        ada.await_move().act("Seal orders")
    ada.await_move().click("Build")
    ada.click(re.compile("^More: Escort"))
    ada.act("Seal orders")
    expect(ada.panel).to_contain_text("Captain lays down Escort 5 in System")
    ada.await_move().unfold("Your notebook")
    ada.click(re.compile("^Name a system"))
    ada.dialog.get_by_label("Name").fill("Hearth")
    ada.act("Send")
    expect(ada.map).to_contain_text("Hearth")
    expect(ada.tab("Fleet").panel).to_contain_text("Escort 5, due on turn 8")


def test_a_large_jump_empire_is_ordered_one_system_at_a_time(person, server):
    party = Party(server, "jump", refereed=True)
    while len(notebook := party.view(1)["game"]["books"][0]["notebook"]) < 6:
        party.play(2)
    for page in notebook[:6]:
        correct(party, type="grant_ship", seat=1, kind="escort", system=page["system"])
    ports = len({each["system"] for each in party.view(1)["game"]["books"][0]["ships"]})
    assert ports > 5
    ada = person(viewport=PHONE).enter(party, 1)
    ada.click("Next", ada.desk)
    ada.click(re.compile("^(To System|Through)"), ada.desk)
    expect(ada.desk).to_contain_text(f"Ships with no orders, in {ports - 1} systems")
    ada.act("Seal orders")
    assert len(party.view(1)["game"]["books"][0]["orders"]["fleets"]) == 1


def test_a_reported_battle_says_who_cannot_retreat_and_shows_the_rivals_report(person, server):
    party = at_war(server, "reported")
    for seat in party.view()["awaiting"]:
        ok(party.act(seat, "pass"))
    ada, bo = person().enter(party, 1), person().enter(party, 2)
    expect(ada.desk).to_contain_text("cannot retreat")
    bo.click(re.compile("^Report"))
    bo.act("Send")
    expect(ada.desk).to_contain_text("Reported: it lost Cruiser 1 and Escort 2")
    ada.click(re.compile("^Confirm"))
    expect(ada.dialog).to_contain_text("Are you sure?")
    ada.act("Do it anyway")


def test_vector(person):
    ada = person().play_a_bot("Vector combat", settings={"budget": 260})
    expect(total(ada)).to_have_text("250 of 260 points")
    expect(ada.button(re.compile("^Light \\(40 points"))).to_contain_text("5 Engine Points, hull 6")
    ada.select("Trait", "Overclocked (10 points)")
    expect(total(ada)).to_have_text("260 of 260 points")
    expect(ada.desk).to_contain_text("It does 1 more damage")
    ada.map.click(position={"x": 150, "y": 300})
    ada.act("Seal the fleet")
    while "fires its" not in ada.await_move().panel.inner_text():
        if ada.button(re.compile("^Move second")).is_visible():
            ada.act(re.compile("^Move second"))
        elif ada.button("Seal fire orders").is_visible():
            if "No weapon has a shot" in ada.desk.inner_text():
                expect(ada.desk).to_contain_text(re.compile("Railgun: no shot.*range"))
            ada.act("Seal fire orders")
        else:
            if "Round 1 " in ada.status.inner_text():
                ada.marks("End at").nth(-2).press("Enter")
            ada.act(re.compile("^(Move|Let|Keep) "), ada.bar)
    expect(ada.panel).to_contain_text(re.compile(r"Captain's Heavy 1 moves to .*, at speed [1-9]"))
    expect(ada.tab("Fleet").panel).to_contain_text(re.compile("Engine Points.*Overclocked Railgun"))


def test_power(person):
    ada = person().play_a_bot("Power allocation skirmish")
    expect(ada.desk).to_contain_text("each point adds 2 inches")
    ada.click("Fewer: Engine")
    expect(total(ada)).to_have_text("5 of 6 points")
    ada.click("More: Weapons")
    ada.act("Seal the deployment")
    while "Captain's Ship 1 fires" not in ada.await_move().panel.inner_text():
        ada.act(re.compile("^(Lose|Move$|Move and fire|Fire$)"), ada.desk)
    expect(ada.panel.locator(".die").first).to_be_attached()


def test_two_people_share_a_device_at_a_real_table(person):
    ada = person(viewport=PHONE).visit()
    ada.click("Set up a table", ada.page.get_by_role("article", name="Power allocation"))
    ada.dialog.get_by_label("Your name").fill("Ada")
    ada.click("Add a player who shares this device")
    ada.dialog.get_by_label("Player 2, on this device").fill("Bo")
    ada.select("Dice", "real dice")
    ada.unfold("House rules")
    ada.unfold("The table and the end")
    ada.dialog.get_by_label("Table size").fill("16")
    ada.submit("Create")
    ada.click("Start the game")
    ada.act("Seal the deployment")
    ada.click("Pass the device to Bo")
    expect(ada.map).to_have_count(0)
    ada.click("I am Bo")
    ada.await_move().click("Seal the deployment")
    seen_as = ada.page.get_by_label("Seen as").locator(":checked")

    def roll(whose, face):
        expect(ada.dialog).to_have_attribute("aria-label", re.compile(whose))
        for box in ada.dialog.get_by_role("spinbutton").all():
            box.fill(str(face))
        ada.submit("Enter the dice")

    while not ada.page.get_by_text("tap where to move").is_visible():
        if ada.button("Enter the dice").is_visible():
            roll("", 1 + ("Bo" not in ada.dialog.get_attribute("aria-label")))
        ada.page.wait_for_timeout(50)
    mover = ada.await_move().page.get_by_label("Seen as").locator(":checked").inner_text()
    other = "Bo" if mover == "Ada" else "Ada"
    ada.unfold("measured")
    ada.desk.get_by_label("Inches to the target").fill("12.03")
    expect(ada.desk.locator(".review")).to_contain_text(
        re.compile(r"12\.0[23] inches \(long range")
    )
    ada.desk.get_by_label("Inches to the target").fill("7")
    ada.click("Move and fire")
    expect(ada.dialog).to_contain_text("each hits on")
    roll(f"{mover}'s roll: 3d6", 6)
    roll(f"{other}'s roll: 3d6", 1)
    expect(seen_as).to_have_text(other)
    expect(ada.page.locator(".die").first).to_be_in_viewport()
    ada.await_move()
    expect(ada.desk).to_contain_text("Choose 3 points for it to lose")
    ada.excuse("409")


def test_builder(person):
    ada = person().play_a_bot("Space Fleet Builder")
    ada.desk.get_by_label("Nation's name").fill("The Remnant")
    ada.select("Add a ship", "Corvette")
    expect(total(ada)).to_have_text("21 of 20 BP")
    ada.desk.get_by_role("button", name="Remove").last.click()
    ada.act("Found the nation")
    expect(ada.await_move().desk).to_contain_text(
        re.compile("reward is \\+1 to Offense.*reserved for water")
    )
    ada.click("More: Harvest: Metal")
    ada.click("Build")
    ada.select("Add a ship", "Corvette")
    expect(ada.desk).to_contain_text("Fitted with railgun")
    ada.click("Tasks")
    expect(ada.button("More: Scout")).to_be_disabled()
    ada.act("Seal orders")
    expect(ada.result).to_contain_text("Mining ship +10")
    expect(ada.panel).to_contain_text("Captain's Corvette is at")


def test_a_builder_battle_that_the_referee_starts(person, server):
    party = Party(server, "builder", refereed=True).play(2)
    referee, ada = person().enter(party, "organiser"), person().enter(party, 1)
    referee.unfold("Nations")
    referee.click(re.compile("^Grant.*bonus"))
    referee.dialog.get_by_label("Name").fill("Drill")
    referee.select("Added to", "Attack rolls")
    referee.dialog.get_by_label("Amount").fill("5")
    referee.act("Send")
    referee.unfold("Battles")
    referee.click(re.compile("^(Declare|Start).*battle"))
    referee.act("Send")
    expect(ada.desk).to_contain_text("You are attacking Player 2")
    ada.act("Seal your forces")
    ok(party.act(2, "pass"))
    ok(party.act(2, "builder.command"))
    expect(ada.desk).to_contain_text(re.compile(r"To hit: .*\d+%"))
    ada.marks("Aim all at").first.click()
    expect(ada.map.locator(".arrow").first).to_be_attached()
    ada.act("Give the command")
    expect(ada.panel).to_contain_text("Drill +5")


@pytest.mark.parametrize("ruleset", ["jump", "builder"])
def test_each_of_the_referees_forms_can_be_sent(person, server, ruleset):
    party = Party(server, ruleset, refereed=True).play(2)
    referee, head = person().enter(party, "organiser"), party.head
    forms = [
        o["label"]
        for o in party.read("organiser", "options")["options"]
        if "schema" in o and o["available"]
    ]
    # A battle holds up the rest.
    forms.sort(key=lambda label: "battle" in label or "pirates" in label)
    forms = forms[: -1 if ruleset == "builder" else None]
    for label in forms:
        expect(referee.desk).to_contain_text(label)
        referee.desk.locator("details").evaluate_all("all => all.forEach((d) => (d.open = true))")
        referee.click(re.compile(f"^{re.escape(label)}…"))
        expect(referee.dialog.locator(".check")).to_have_attribute("aria-busy", "false")
        referee.act("Send")
        expect(referee.page.get_by_role("dialog")).to_have_count(0)
    assert party.head - head == len(forms) > 1
    assert not events(party.log("organiser")[-1], "game_ended")
