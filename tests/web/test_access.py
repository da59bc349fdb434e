"""Player keys, grants and webhooks, in the page."""

import pytest
from playwright.sync_api import expect

from tests.support.audit import cli
from tests.support.battles import at_war, fight, join_battle
from tests.support.party import Party, bearer, new_key, ok, problem
from tests.support.servers import eventually


def roles(server, key):
    campaigns = ok(server.http.get("/v1/me", headers=bearer(key)))["campaigns"]
    return {(each["name"], each["role"]) for each in campaigns}


def test_one_link_opens_every_campaign_on_another_device(person, server):
    first, second = Party(server, "jump", name="First"), Party(server, "power", name="Second")
    ada = person().enter(first, "organiser").enter(first, 2).visit()
    ada.click("Save my link")
    link = ada.dialog.get_by_label("Keep it secret").input_value()
    key = link.rpartition("/")[2]
    expect(ada.dialog.get_by_role("img", name="QR code")).to_be_visible()
    ada.submit("I have saved it")
    expect(ada.button("Save my link")).to_have_count(0)
    ada.enter(second, 1)
    eventually(lambda: roles(server, key) == {("First", "organiser"), ("First", 2), ("Second", 1)})

    phone = person()
    phone.page.goto(link)
    phone.submit("It is mine")
    phone.page.get_by_role("link", name="First").click()
    phone.take_suggestion()
    assert first.log(2)[-1]["actor"] == 2
    phone.tab("Table")
    phone.click("Links…")
    assert key not in phone.dialog.inner_html() + phone.page.url

    phone.visit()
    phone.click("Forget Second")
    phone.submit("Forget it")
    ada.visit()
    expect(ada.page.get_by_role("link", name="Second")).to_be_visible()
    assert roles(server, key) == {("First", "organiser"), ("First", 2)}


def test_replacing_the_link_keeps_every_game_and_shuts_out_a_lost_device(person, server):
    played, watched = Party(server, "jump", name="Played"), Party(server, "jump", name="Watched")
    lost = person().enter(played, 1).enter(watched, "spectator").visit()
    lost.click("Save my link")
    link = lost.dialog.get_by_label("Keep it secret").input_value()
    ada = person()
    ada.page.goto(link)
    ada.submit("It is mine")
    ada.click("Replace that link…")
    ada.submit("Replace it")
    key = ada.dialog.get_by_label("Keep it secret").input_value().rpartition("/")[2]
    assert roles(server, key) == {("Played", 1), ("Watched", "spectator")}
    problem(played.get(1, "view"), 401, "bad_token")
    ada.visit(f"c/{played.id}").take_suggestion()
    lost.page.reload()
    expect(lost.page.get_by_text("has been replaced")).to_be_visible()
    lost.page.goto(link)
    expect(lost.page.get_by_text("or was not copied whole")).to_be_visible()
    lost.excuse("401")


@pytest.mark.parametrize("with_key", [True, False])
def test_a_new_token_is_shown_and_reaches_other_devices_only_if_asked(person, server, with_key):
    party = Party(server, "jump")
    ada = person().enter(party, 1).visit()
    ada.click("Save my link")
    link = ada.dialog.get_by_label("Keep it secret").input_value()
    phone = person()
    phone.page.goto(link)
    phone.submit("It is mine")
    phone.visit(f"c/{party.id}").tab("Table")
    phone.click("Replace my seat's link…")
    phone.dialog.get_by_label("still opens it").set_checked(with_key)
    phone.submit("Replace it")
    party.tokens[1] = phone.dialog.get_by_label("Save it").input_value().rpartition("/")[2]
    assert party.view(1)["viewer"] == 1
    phone.click("Close", phone.dialog)
    phone.await_move()
    ada.visit(f"c/{party.id}")
    expect(
        ada.page.get_by_text("Your move" if with_key else "no longer works").first
    ).to_be_visible()
    assert len(roles(server, link.rpartition("/")[2])) == with_key
    for each in (ada, phone):
        each.excuse("401")


def test_a_key_gets_past_a_deleted_campaign_and_a_token_that_was_replaced_elsewhere(
    person, own_server
):
    gone, party = (Party(own_server, "jump", name=name) for name in ("Gone", "Kept"))
    ada = person(own_server).enter(gone, 1).enter(party, 1).visit()
    assert cli("delete", gone.id, "--yes", "--database", own_server.path).exit_code == 0
    ada.click("Save my link")
    key = ada.dialog.get_by_label("Keep it secret").input_value().rpartition("/")[2]
    assert roles(own_server, key) == {("Kept", 1)}
    party.tokens[1] = ok(party.post(1, "token"))["token"]
    party.attach(1, key)
    ada.page.reload()
    ada.page.get_by_role("link", name="Kept").click()
    ada.take_suggestion()
    ada.excuse("401", "404")


def test_someone_elses_link_is_not_given_the_games_in_this_browser(person, server):
    party, theirs = Party(server, "jump"), new_key(server)
    ada = person().enter(party, 1)
    eventually(lambda: "attached" in ada.stored(f"starledger.campaign.{party.id}"))
    ada.visit(f"key/{theirs}")
    ada.submit("It is mine")
    expect(ada.button("My link for all games…")).to_be_visible()
    ada.enter(party, 1)
    ada.settle()
    assert roles(server, theirs) == set()
    expect(ada.visit().page.locator(".shelf")).to_contain_text("Only in this browser")
    ada.click("Add to my link")
    expect(ada.page.locator(".shelf")).not_to_contain_text("Only in this browser")
    assert roles(server, theirs) == {("The Long War", 1)}


def test_a_seat_makes_and_revokes_a_token_for_a_bot(person, server):
    party = Party(server, "jump")
    ada = person().enter(party, 1)
    ada.tab("Table")
    ada.click("Tokens for bots…")
    ada.click("Make a token…")
    ada.dialog.get_by_label("What is it for?").fill("<b>Tracker</b>")
    ada.submit("Make it")
    party.tokens["read"] = ada.dialog.get_by_label("Token, shown only now").input_value()
    assert party.read("read", "role")["scope"] == "read"
    ada.click("Close", ada.dialog)
    expect(ada.dialog).to_contain_text("<b>Tracker</b>")
    bo = person().enter(party, 1).visit(f"enter/{party.id}/1/{party.tokens['read']}")
    expect(bo.page.get_by_text("a bot's token")).to_be_visible()
    ada.click("Revoke")
    expect(ada.dialog).to_contain_text("You have none.")
    problem(party.get("read", "view"), 401, "bad_token")
    bo.visit(f"c/{party.id}").take_suggestion()


def test_each_role_adds_and_removes_webhooks_from_the_lobby_on(person, server):
    party = Party(server, "jump", start=False, refereed=True)
    for who in (1, "organiser", "spectator"):
        ada = person().enter(party, who)
        ada.tab("Table")
        ada.click("Notifications…")
        ada.click("Add a webhook…")
        ada.dialog.get_by_label("Webhook URL").fill("https://hooks.example/x")
        ada.dialog.get_by_label("Your Discord user ID").fill("42")
        ada.dialog.get_by_label("A rewind").uncheck()
        ada.submit("Add it")
        expect(ada.dialog).to_contain_text("hooks.example")
        every = ok(party.post(who, "webhooks", {"url": "https://other.example/"}))["id"]
        hooks = {each["id"] == every: each for each in party.read(who, "webhooks")["webhooks"]}
        assert set(hooks[True]["types"]) - set(hooks[False]["types"]) == {"rewind"}
        assert hooks[False]["mention"] == (None if who == "spectator" else "42")
        ada.click("Remove")
        expect(ada.dialog).not_to_contain_text("hooks.example")


def test_a_campaign_says_when_its_linked_battle_wants_you(person, server):
    party = at_war(server, "power")
    battle = join_battle(party)
    ada, side = person().enter(party, 1), party.view(1)["battles"][0]["seat"]
    for _ in range(4):
        is_mine = side in battle.view()["awaiting"]
        expect(ada.status).to_contain_text("Your move, in a battle" if is_mine else "Waiting")
        fight(battle, 1)
    expect(ada.desk).to_contain_text("the battle: Player 1 against Player 2")
