"""The page with a game that it has no screen for. `make check-install` plays one to its end."""

import re

import pytest
from playwright.sync_api import expect

from projections.registry import GAMES
from tests.sdk import tutorial
from tests.sdk.plugins import with_plugin
from tests.support.party import Party, ok
from tests.support.servers import ThreadServer

(SCRIPT,) = (text for _, language, text in tutorial.blocks() if language == "js")
CLAIM = {"type": "contraband.claim", "count": 2, "grade": 3}


@pytest.fixture
def serve(tmp_path):
    servers = []
    yield (
        lambda **changes: (
            servers.append(ThreadServer(tmp_path / "games.db", with_plugin(**changes)))
            or servers[0]
        )
    )
    servers[0].stop()


def after_a_claim(server):
    party = Party(server, "contraband")
    ok(party.act(1, CLAIM))
    return party


def test_the_tutorials_module_takes_the_place_of_an_option(person, serve):
    party = after_a_claim(serve(script=SCRIPT))
    bo = person(party.server).enter(party, 2)
    expect(bo.desk).to_contain_text("Are there really 2 of grade 3?")
    expect(bo.button(re.compile("^Inspect"), bo.desk)).to_have_count(0)
    expect(bo.button("Fleet")).to_have_count(0)
    bo.act("Liar!")
    assert party.view()["game"]["inspection"]["seat"] == 2


@pytest.mark.parametrize("script", ["export const screen = () => null.x;", "not JavaScript", "//"])
def test_a_module_that_fails_leaves_the_game_playable(person, serve, script):
    party = after_a_claim(serve(script=script))
    bo = person(party.server).enter(party, 2)
    expect(bo.desk).to_contain_text("own screen has failed")
    bo.act(re.compile("^Inspect"), bo.desk)


def test_a_fault_in_the_game_is_shown(person, serve):
    party = after_a_claim(serve(picture=lambda seen: 1 / 0))
    bo = person(party.server).visit(f"enter/{party.id}/2/{party.tokens[2]}")
    expect(bo.page.locator("main")).to_contain_text("The game Contraband has a fault")
    bo.page.goto("about:blank")
    bo.excuse("500")


def test_a_missing_game_is_explained_and_hides_no_other_campaign(person, serve):
    server = serve()
    party, other = after_a_claim(server), Party(server, name="The other war")
    bo = person(server).enter(party, 2).enter(other, 1)
    port = server.port
    server.stop()
    server.games = GAMES
    server.start(port)
    bo.visit()
    expect(bo.page.get_by_role("listitem").filter(has_text="The Long War")).to_contain_text(
        "Cannot be opened"
    )
    expect(bo.page.get_by_role("link", name="The other war")).to_be_visible()
    bo.page.get_by_role("link", name="The Long War").click()
    expect(bo.page.locator("main")).to_contain_text("'contraband', which is not installed")
    bo.page.goto("about:blank")
    bo.excuse("503", "WebSocket", "ERR_")


def test_a_sentence_that_fails_does_not_stop_play(person, serve):
    party = after_a_claim(serve(tell=lambda event, scene: 1 / 0))
    bo = person(party.server).enter(party, 2)
    expect(bo.page.get_by_role("alert").first).to_contain_text("The log cannot be shown")
    bo.act(re.compile("^Inspect"), bo.desk)
    bo.page.goto("about:blank")
    bo.excuse("500")
