from playwright.sync_api import expect

from tests.support.party import ok


def test_the_guide_has_the_goal_the_standings_the_options_and_the_legend(person, party):
    seat = party.to_move
    ada = person().enter(party, seat)
    ada.click("Guide")
    expect(ada.panel).to_contain_text(party.read(seat, "rules")["goal"])
    expect(ada.panel.get_by_role("table")).to_contain_text("0 of 50")
    expect(ada.panel.locator(".legend svg").first).to_be_visible()
    options = party.read(seat, "options")["options"]
    hauler = next(each for each in options if "Hauler" in each["label"])
    ada.panel.locator("summary", has_text=hauler["subject"]).first.click()
    expect(ada.panel.get_by_text("Build a Hauler: 10 Ore, 1 Crystal")).to_be_visible()
    expect(ada.panel).to_contain_text(f"Not now: {hauler['why_not']}")
    ok(party.act(3 - seat, "resign"))
    expect(ada.panel).to_contain_text(party.read(seat, "standings")["ending"])
