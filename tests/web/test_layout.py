"""Every screen fits a phone, can be read and reached, and speaks a player's language."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from projections.svg.drawing import Box
from tests.support.party import Party, ok
from tests.support.programs import node_tools
from tests.web.browsers import PHONE
from tests.web.vendor import VENDOR, copies

ACTIONS = {"lightyear": 40, "jump": 10, "vector": 16, "power": 9, "builder": 12}
DEVELOPERS_WORDS = re.compile(
    r"[a-z]_[a-z]|`|\b([Ss]eat|[Rr]ecord|[Pp]roposal) \d|\b(Bp|Eu|undefined|null|NaN)\b|\[object"
)
TOO_SMALL = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)].filter((each) =>
        each.checkVisibility({ visibilityProperty: true }) && each.getBoundingClientRect().width > 1
    );
    const targets = all("button, a, select, input, summary, [role=button]").filter((each) => {
        const { width, height } = (each.closest(".tick") ?? each).getBoundingClientRect();
        return Math.min(width, height) < 31.5;
    });
    const texts = all("body *:not(title, option)").filter((each) => {
        const { a = 1, b = 0 } = each.getScreenCTM?.() ?? {};
        const pixels = parseFloat(getComputedStyle(each).fontSize) * Math.hypot(a, b);
        return pixels < 10.95 && [...each.childNodes].some((node) => node.data?.trim());
    });
    return [...targets, ...texts].map((each) => each.outerHTML.slice(0, 120));
}"""
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 150)}`)"""


def inspect(person):
    page = person.page
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    if not page.evaluate("'axe' in window"):
        page.evaluate((node_tools() / "node_modules/axe-core/axe.min.js").read_text())
    assert page.evaluate(SERIOUS) == []
    assert not DEVELOPERS_WORDS.findall(page.locator("body").text_content())
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    if page.viewport_size == PHONE:
        assert page.evaluate(TOO_SMALL) == []


@pytest.mark.parametrize("ruleset", ACTIONS)
def test_a_phone_shows_the_map_the_task_and_the_result_at_once(person, server, ruleset):
    party = Party(server, ruleset)
    ada = person(viewport=PHONE).enter(party, 1)
    inspect(ada)
    ada.click("Dismiss the pointers")
    party.play(ACTIONS[ruleset])
    while 1 not in party.view(1)["awaiting"]:
        party.play(1)
    expect(ada.page.locator("div.table")).to_have_attribute("data-seq", str(party.head))
    ada.await_move()
    for part in (ada.status, ada.map, ada.result, ada.desk.locator(".prompt"), ada.bar):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert ada.page.evaluate("document.documentElement.scrollHeight") == PHONE["height"]
    inspect(ada)
    inspect(ada.tab("Fleet"))


def test_the_home_page_its_dialogs_and_every_panel_can_be_read_and_reached(person, server):
    party = Party(server, "builder", refereed=True, turn_seconds=3600).play(8)
    ada = person(viewport=PHONE).enter(party, 1)
    for name, words in (
        ("Log", "Turn 1"),
        ("Guide", "House rules"),
        ("Ledger", "Luck"),
        ("Chat", "no messages"),
        ("Audit", "receipt"),
        ("Table", "Share"),
    ):
        expect(ada.tab(name).panel).to_contain_text(words)
        inspect(ada)
    inspect(ada.enter(party, "organiser"))
    ada.visit()
    expect(ada.page.get_by_role("link", name="The Long War")).to_be_visible()
    inspect(ada)
    for card in ada.page.get_by_role("article").all():
        ada.click("Set up a table", card)
        ada.unfold("House rules")
        inspect(ada)
        ada.click("Cancel")


def test_a_desktop_gives_the_orders_and_the_log_a_column_each(person, party):
    ada = person().enter(party.play(30), 1)
    for part in (ada.desk, ada.panel.locator(".feed")):
        box = part.bounding_box()
        assert (box["width"] >= 300, box["height"] >= 600) == (True, True)
    inspect(ada)


def test_a_move_can_be_made_by_keyboard_alone_and_the_map_moved(person, party):
    ada = person().enter(party.play(2), party.to_move)
    canvas, keyboard = ada.map.locator("svg"), ada.page.keyboard
    focused = ada.page.locator(":focus")
    while not canvas.evaluate("each => each === document.activeElement"):
        keyboard.press("Tab")
    boxes = {canvas.get_attribute("viewBox")}
    for key in ("+", "ArrowLeft"):
        keyboard.press(key)
        boxes.add(canvas.get_attribute("viewBox"))
    assert len(boxes) == 3
    keyboard.press("Tab")
    expect(ada.map.locator(".caption")).to_contain_text("Move Scout 1 to (")
    keyboard.press("Enter")
    expect(focused).to_have_attribute("aria-label", re.compile("^Confirm"))
    with ada.acting():
        keyboard.press("Enter")
    expect(ada.result).to_contain_text(re.compile("Scout 1 (moves|explores)"))
    expect(focused).to_have_count(1)


def test_the_labels_of_ships_that_are_close_do_not_overlap(person, server):
    party = Party(server, "vector")
    for seat in (1, 2):
        fleet = next(o for o in party.read(seat, "options")["options"] if o["id"] == "fleet")
        ships = [
            {"hull": "light", "at": {"q": (1, 30)[seat - 1] + n % 2, "r": 6 + n // 2}, "heading": 0}
            for n in range(4)
        ]
        ok(party.act(seat, fleet["example"] | {"ships": ships}))
    labels = person().enter(party, "spectator").map.locator("text", has_text="Light")
    boxes = [Box(**each.bounding_box()) for each in labels.all()]
    assert len(boxes) == 8
    assert all(min(a.overlap(b)[2:]) <= 0 for a, b in combinations(boxes, 2))


def test_a_tap_names_what_is_there(person, party):
    ada = person(viewport=PHONE).enter(party.play(2), "spectator")
    ada.click("All of the map")
    ada.tap("cell:3,3")
    expect(ada.map.locator(".caption")).to_contain_text("(3, 3)")


def test_the_libraries_are_their_packages_files_unchanged():
    node_tools()
    assert {each for each in VENDOR.rglob("*") if each.is_file()} == {
        *copies(),
        VENDOR / "package.json",
    }
    for copy, original in copies().items():
        assert copy.read_bytes() == original.read_bytes(), copy
