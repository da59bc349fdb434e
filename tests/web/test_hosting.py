"""What the page shows when the organiser, the operator or the server itself steps in."""

import pytest
from playwright.sync_api import expect

from tests.support.audit import cli
from tests.support.party import Party, ok
from tests.support.servers import ThreadServer


def test_the_organiser_cuts_off_the_spectators_and_gets_a_link_that_works(person, server):
    party = Party(server)
    watcher, organiser = person().enter(party, "spectator"), person().enter(party, "organiser")
    organiser.tab("Table")
    organiser.click("Replace the spectators' link…")
    organiser.submit("Replace it")
    link = organiser.dialog.get_by_label("Anyone who has it can watch").input_value()
    expect(watcher.page.get_by_text("This link no longer works")).to_be_visible()
    watcher.page.goto(link)
    ok(party.post(1, "messages", {"text": "Welcome back."}))
    expect(watcher.panel).to_contain_text("Welcome back.")
    # Its check of the receipt may have been under way.
    watcher.excuse("401")


def test_a_deleted_campaign_says_so(person, own_server):
    party = Party(own_server)
    player = person(own_server).enter(party, 1)
    assert cli("delete", party.id, "--yes", "--database", own_server.path).exit_code == 0
    expect(player.page.get_by_text("It may have been deleted")).to_be_visible()
    player.excuse("404")


def test_links_use_the_public_address(person, tmp_path):
    with ThreadServer(tmp_path / "s.db", public_url="https://club.example/games") as server:
        host = person(server).visit()
        host.click("Set up a table", host.page.get_by_role("article", name="Jump-point campaign"))
        host.dialog.get_by_label("Your name").fill("Ada")
        host.submit("Create")
        link = host.desk.get_by_label("Invite link").input_value()
        host.page.close()
    assert link.startswith("https://club.example/games/#/join/")


def test_the_log_is_whole_when_its_pages_end_early(person, party, monkeypatch):
    monkeypatch.setattr("api.limits.PAGE_BYTES", 300)
    for number in range(8):
        ok(party.post(1, "messages", {"text": f"Number {number}. {'x' * 200}"}))
    player = person().enter(party, 2)
    for number in range(8):
        expect(player.panel).to_contain_text(f"Number {number}.")


@pytest.mark.parametrize("lost", [1, 3])
def test_an_open_page_shows_the_restored_log_and_why(person, own_server, tmp_path, lost):
    party, port = Party(own_server), own_server.port
    player = person(own_server).enter(party, 1)
    assert cli("backup", tmp_path / "b.db", "--database", own_server.path).exit_code == 0
    for number in range(lost):
        ok(party.post(2, "messages", {"text": f"Lost {number}."}))
    expect(player.panel).to_contain_text(f"Lost {lost - 1}.")
    own_server.stop()
    own_server.path = tmp_path / "restored.db"
    assert cli("restore", tmp_path / "b.db", "--database", own_server.path).exit_code == 0
    own_server.start(port)
    expect(player.panel).to_contain_text("restored from a backup")
    expect(player.panel).not_to_contain_text("Lost 0.")
    player.excuse("ERR_CONNECTION", "409")
