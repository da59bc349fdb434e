"""A club makes a game its own."""

import json
import re

from playwright.sync_api import expect

from tests.support.party import Party, ok
from tests.web.browsers import PHONE

LIST = (
    "\ufeffOur list\r\nName;Class;Points;Upkeep\r\nSword;Destroyer;35;1/2\r\nLunar;cruiser;180;\r\n"
)
JUMP = re.compile("Jump", re.IGNORECASE)


def set_up(person, game):
    person.visit().click("Set up a table", person.page.get_by_role("article", name=game))
    person.dialog.get_by_text("House rules", exact=True).click()
    return person


def choose(person, label, content):
    file = {"name": "ours.csv", "mimeType": "text/plain", "buffer": content}
    person.dialog.get_by_label(label).set_input_files(file)


def test_a_ship_list_from_a_spreadsheet_is_checked_saved_loaded_and_played(person):
    ada = set_up(person(viewport=PHONE), JUMP)
    ada.unfold("The ship list")
    first = ada.page.get_by_label("Ships, row 1: Kind")
    ada.click("From a spreadsheet: Ships")
    ada.dialog.get_by_label("Paste the list here").fill(LIST.replace("35", "x") + "Ark;hulk;90")
    ada.click("Replace the list")
    expect(ada.dialog.get_by_role("listitem")).to_have_text(
        [re.compile("^Row 3, Points: 'x'"), re.compile("^Row 5, Class: 'hulk'")]
    )
    expect(first).to_have_value("escort")
    choose(ada, "Choose a file", LIST.encode("utf-16"))
    expect(ada.dialog).to_contain_text("is not text in UTF-8")
    choose(ada, "Choose a file", LIST.encode())
    expect(ada.dialog).to_contain_text("It has 2 rows, and no faults.")
    ada.submit("Replace the list")
    expect(ada.page.get_by_label("Ships, row 1: Upkeep")).to_have_value("0.5")

    first.fill("Lunar")
    expect(ada.dialog.get_by_role("status").last).to_contain_text(re.compile("Row 2: .* twice"))
    first.fill("Sword")
    expect(ada.dialog).not_to_contain_text("twice")
    ada.select("Battles", "Power")
    ada.unfold("House rules for battles")
    ada.unfold("Moving and firing")
    ada.dialog.get_by_label("Arc").fill("270")
    with ada.page.expect_download() as download:
        ada.click("Save to a file")
    saved = download.value.path().read_bytes()
    assert json.loads(saved)["battle_rules"] == {"arc": 270}

    ada.page.reload()
    set_up(ada, JUMP).unfold("The ship list")
    expect(first).to_have_value("Sword")
    assert ada.page.get_by_label("Ships, row 2: Points").bounding_box()["width"] > 70

    ada.click("Back to the usual rules")
    ada.submit("Go back")
    expect(first).to_have_value("escort")
    choose(ada, "Load from a file", b'{"ruleset": "jump", "races": ["Ork"], "truce_turns": -1}')
    expect(ada.dialog).to_contain_text("Nothing has changed.")
    choose(ada, "Load from a file", saved)
    expect(first).to_have_value("Sword")
    expect(ada.dialog.get_by_label("Arc")).to_have_value("270")
    ada.click("More: Bots")
    ada.submit("Create")
    ada.click("Start the game")
    expect(ada.await_move().desk).to_contain_text(re.compile("Sword.*Lunar"))


def test_a_refereed_builder_turn_with_a_free_form_task_a_custom_hull_and_a_ruling(person, server):
    party = Party(server, "builder", refereed=True, settings={"pirate_risk": 0})
    for seat in (1, 2):
        ok(party.act(seat, "pass"))
    referee, ada = person().enter(party, "organiser"), person().enter(party, 1)
    referee.unfold("Hulls, weapons and technologies")
    referee.click(re.compile("^Define a hull"))
    referee.dialog.get_by_label("Name").fill("Ark <b>")
    referee.dialog.get_by_label("HP").fill("77")
    referee.act("Send")
    expect(ada.panel).to_contain_text("The referee defines the hull Ark <b>. It is 7 BP, with 77")

    ada.await_move().click("Add: A task in your own words")
    ada.desk.get_by_label("What your nation tries").fill("Board the silent wreck.")
    ada.click("Build")
    ada.select("Add a ship", "Ark <b>")
    expect(ada.desk).to_contain_text("0 of 2 left")
    ada.act("Seal orders")
    ok(party.act(2, "pass"))
    expect(ada.status).to_contain_text("the referee")

    expect(referee.desk).to_contain_text(re.compile("“Board the silent wreck.”, and has rolled"))
    referee.click(re.compile("^Rule on Player 1"))
    referee.dialog.get_by_label("What happens").fill("Its crew joins you.")
    referee.page.keyboard.press("Escape")
    referee.click(re.compile("^Rule on Player 1"))
    referee.click("Add: Effect")
    referee.select("Effect 1", "Give a ship")
    referee.select("Ship", "Ark <b>")
    referee.dialog.get_by_label("Ship's name").fill("Silence")
    referee.act("Send")

    expect(ada.panel).to_contain_text("“Its crew joins you.”")
    expect(ada.panel).to_contain_text(re.compile(r"gives Player 1 Ark <b> \d “Silence”"))
    seen = party.view(1)["game"]
    granted = seen["nations"][0]["fleet"][-1]["ship"]
    assert (seen["turn"], granted["name"], granted["hp"]) == (2, "Silence", 77)
    assert seen["books"][0]["builds"][0]["design"]["model"] == "Ark <b>"
    assert "wreck" not in json.dumps(party.log(2))
