"""Bots' levels and reasons, and what `simulate` writes, in a browser."""

import json

from playwright.sync_api import expect

from tests.support.audit import cli
from tests.web.browsers import NASTY, PHONE


def test_a_newcomer_gets_an_easy_bot_and_a_suggestion_that_says_why(person):
    ada = person().play_a_bot("Power allocation skirmish")
    ada.click("Suggest")
    expect(ada.dialog).to_contain_text("large volleys are what get through")
    ada.page.keyboard.press("Escape")
    expect(ada.tab("Table").page.locator(".roster")).to_contain_text("easy bot")


def test_each_bot_of_a_table_can_have_its_own_level(person):
    ada = person().visit()
    ada.select("Bots' level", "Hard")
    expect(ada.page.get_by_role("article").last).to_contain_text("The bot will be hard.")
    ada.page.reload()
    ada.click("Set up a table", ada.page.get_by_role("article", name="Power allocation skirmish"))
    ada.submit("Create")
    ada.click("Add a bot")
    seats = ada.page.locator(".roster li")
    expect(seats.nth(1)).to_contain_text("hard bot")
    ada.select("The next bot's level", "Normal")
    ada.click("Add a bot")
    expect(seats.nth(2)).to_contain_text("normal bot")


def test_a_saved_game_opens_at_the_link_that_import_prints(person, own_server, tmp_path):
    cli("simulate", "power", "--players", "easy,normal", "--export", tmp_path)
    where = "--database", own_server.path, "--public-url", own_server.url
    link = cli("import", tmp_path / "power-1.jsonl", *where).stderr.split()[-1]
    ada = person(own_server)
    ada.page.goto(link)
    expect(ada.page.get_by_text("Power allocation skirmish, seed 1").first).to_be_visible()
    expect(ada.page.get_by_text("wins").first).to_be_visible()


def test_a_report_fetches_nothing_fits_a_phone_and_shows_names_as_text(person, tmp_path):
    ship = {"kind": NASTY, "category": "cruiser", "points": 100}
    rules = json.dumps({"round_limit": 5, "ships": [ship]})
    options = "--games", 3, "--jobs", 1, "--settings", '{"round_limit": 5}', "--against", rules
    assert cli("simulate", "jump", *options, "--html", tmp_path / "report.html").exit_code == 0
    page, asked = person(viewport=PHONE).page, []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    assert asked == [page.url]
    expect(page.get_by_role("table", name="Wins by seat")).to_have_count(2)
    expect(page.locator("code").last).to_contain_text(NASTY)
    assert page.locator("img").count() == 0
    assert page.locator("svg .share").first.bounding_box()["height"] > 10
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
