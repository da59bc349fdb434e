"""The page says what the server holds."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.battles import at_war, join_battle
from tests.support.party import Party, ok
from tests.support.servers import eventually


def sealed(party):
    return party.view(1)["game"]["books"][0]["orders"]


def founded(server, ruleset, **terms):
    party = Party(server, ruleset, **terms)
    for seat in (1, 2):
        ok(party.act(seat, "pass"))
    return party


def order(person, ruleset, which):
    """Adds one of two different orders to the draft."""
    if ruleset == "builder":
        person.click(["More: Scout", "More: Harvest: Fuel"][which])
    else:
        for box in person.desk.get_by_role("group", name="Ships in").get_by_role("checkbox").all():
            box.uncheck()
        person.desk.get_by_label(f"Escort {which + 1}").check()
        person.marks(f"jump point {which + 1}").click()


WORDS = {"jump": ("Escort 1 will jump", "Escort 2 will jump"), "builder": ("Scout", "fuel")}
both_games = pytest.mark.parametrize("ruleset", ["jump", "builder"])


def count(party):
    orders = sealed(party)
    return len(orders.get("fleets") or orders.get("tasks"))


@both_games
def test_a_second_device_sees_what_the_first_sealed_and_adds_to_it(person, server, ruleset):
    party = founded(server, ruleset)
    first, second = person().enter(party, 1), person().enter(party, 1)
    order(first, ruleset, 0)
    expect(first.bar).to_contain_text("Draft: not sealed")
    first.act("Seal orders")
    for each in (first, second):
        expect(each.bar).to_contain_text("Sealed.")
        expect(each.desk.locator(".sealed")).to_contain_text(WORDS[ruleset][0])
    order(second, ruleset, 1)
    second.act("Replace what is sealed")
    expect(second.toast).to_contain_text("have been replaced")
    assert count(party) == 2
    expect(first.desk.locator(".sealed")).to_contain_text(WORDS[ruleset][1])


@both_games
def test_a_draft_cannot_erase_orders_that_were_sealed_after_it_was_begun(person, server, ruleset):
    party = founded(server, ruleset)
    first, second = person().enter(party, 1), person().enter(party, 1)
    order(second, ruleset, 1)
    order(first, ruleset, 0)
    first.act("Seal orders")
    held = sealed(party)
    expect(second.desk).to_contain_text("sealed from another tab or device")
    second.click("Replace what is sealed")
    expect(second.toast).to_contain_text("Choose which to keep")
    assert sealed(party) == held
    expect(second.desk.locator("del").first).to_contain_text(WORDS[ruleset][0])
    second.click("Keep my draft")
    second.act("Replace what is sealed")
    assert sealed(party) != held


def test_a_changed_order_is_a_draft_that_survives_a_reload_and_shows_how_it_differs(person, server):
    party = founded(server, "jump")
    ada = person().enter(party, 1)
    order(ada, "jump", 0)
    ada.act("Seal orders")
    order(ada, "jump", 1)
    ada.page.reload()
    expect(ada.bar).to_contain_text("Draft: differs from what is sealed")
    expect(ada.desk.locator("ins")).to_have_text(re.compile("Adds: Escort 2 will jump"))
    expect(ada.desk.locator(".sealed")).not_to_contain_text("Escort 2")
    expect(ada.map.locator(".arrow")).to_have_count(2)
    ok(party.act(2, "pass"))
    expect(ada.status).to_contain_text("Turn 2")
    expect(ada.desk).to_contain_text("before you sent your draft, so it was not used")
    assert ada.stored(f"starledger.drafts.{party.id}.1") is None


def test_what_is_typed_outlasts_other_players_records_and_is_what_is_sent(person, server):
    party = Party(server, "builder")
    ada = person().enter(party, 1)
    ada.unfold("Its races and history")
    ada.desk.get_by_label("History").press_sequentially("We fled ")
    ok(party.act(2, "pass"))
    expect(ada.panel).to_contain_text("Player 2 is ready")
    ada.settle().page.keyboard.type("the sun")
    ada.act("Found the nation")
    assert party.view()["game"]["nations"][0]["sheet"]["history"] == "We fled the sun"

    ada.await_move().click("Other orders")
    ada.desk.get_by_label("Water (0 to 10)").fill("50")
    expect(ada.bar.locator(".refusal")).to_contain_text("only 10 water")
    ada.click("Seal orders")
    expect(ada.toast).to_contain_text("only 10 water")
    assert sealed(party) is None


def test_a_second_pirate_attack_does_not_get_the_first_ones_draft(person, server):
    party = founded(server, "builder", refereed=True)
    ada = person().enter(party, 1)
    for _ in range(2):
        ok(party.act("organiser", {"type": "builder.send_pirates", "seat": 1, "bp": 2}))
        expect(ada.button("Give the command")).to_be_visible()
        expect(ada.desk.locator(".review")).not_to_contain_text("Start again")
        ada.click("Order all to retreat")
        expect(ada.desk.locator(".review")).to_contain_text("Start again")
        while party.view(1)["game"]["battles"]:
            ok(party.act(1, party.read(1, "hint")["action"]))
        expect(ada.button("Seal orders")).to_be_visible()


def test_it_notices_a_socket_that_has_died_without_closing(person, party):
    ada, sockets = person(), []

    def relay(socket):
        sockets.append(socket)
        real = socket.connect_to_server()
        real.on_message(lambda frame: socket in sockets and socket.send(frame))

    ada.page.clock.install()
    ada.page.route_web_socket(re.compile("/stream"), relay)
    ada.enter(party, 3 - party.to_move)
    expect(ada.status).to_contain_text("Waiting for")
    ada.page.wait_for_function(
        "key => localStorage.getItem(key).includes('signature')",
        arg=f"starledger.campaign.{party.id}",
    )
    sockets.clear()
    while party.to_move != int(ada.page.evaluate("sessionStorage.getItem(sessionStorage.key(0))")):
        party.play(1)
    ada.page.clock.fast_forward(30_000)
    expect(ada.status).to_contain_text("Your move")
    assert len(sockets) == 1


def test_it_polls_where_sockets_are_blocked(person, server):
    party, ada = founded(server, "jump"), person()
    ada.page.route_web_socket(re.compile("/stream"), lambda socket: socket.close())
    ada.enter(party, 1).act("Seal orders")
    ok(party.post(2, "messages", {"text": "Hello."}))
    ok(party.act(2, "pass"))
    expect(ada.status).to_have_text("Turn 2 of 40 · Your move")
    expect(ada.button("Chat 1")).to_be_visible()
    expect(ada.page.get_by_text("Offline")).to_have_count(0)


@pytest.mark.parametrize("fault", ["hang", "cut"])
def test_one_answer_that_hangs_or_is_cut_off_does_not_freeze_the_table(person, server, fault):
    party, ada, held = founded(server, "jump"), person(), []
    ada.page.clock.install()
    ada.page.route_web_socket(re.compile("/stream"), lambda socket: socket.close())
    ada.enter(party, 1).act("Seal orders")
    spoil = held.append if fault == "hang" else lambda route: (held.append(0), route.abort())
    ada.page.route(re.compile("/standings"), lambda route: spoil(route), times=1)
    ok(party.act(2, "pass"))
    eventually(lambda: ada.page.title() and held)
    ada.page.clock.fast_forward(21_000)
    expect(ada.page.locator("div.table")).to_have_attribute("data-seq", str(party.head))
    ada.excuse("ERR_")


def test_sealed_orders_stay_in_sight_during_a_pause(person, server):
    party = founded(server, "jump")
    ada = person().enter(party, 1)
    order(ada, "jump", 0)
    ada.act("Seal orders")
    order(ada, "jump", 1)
    ok(party.post("organiser", "pause"))
    expect(ada.desk.locator(".prompt")).to_have_text("Paused.")
    expect(ada.desk.locator(".sealed")).to_contain_text("Escort 1 will jump")
    ok(party.post("organiser", "resume"))
    expect(ada.desk.locator("ins")).to_contain_text("Escort 2 will jump")


def test_a_battle_that_the_referee_has_settled_says_that_it_is_off(person, server):
    party = at_war(server, "vector")
    battle = join_battle(party)
    ada = person().enter(party, 1).visit(f"c/{battle.id}")
    expect(ada.button("Seal the fleet")).to_be_visible()
    options = party.read("organiser", "options")["options"]
    ok(party.act("organiser", next(o["example"] for o in options if o["id"].startswith("report"))))
    expect(ada.desk).to_contain_text("This battle is off")


def test_it_says_when_it_is_offline_and_catches_up_by_itself(person, own_server):
    party = Party(own_server).play(2)
    ada = person(own_server).enter(party, party.to_move)
    own_server.stop()
    expect(ada.page.get_by_text("Offline")).to_be_visible()
    expect(ada.button("End your turn")).to_be_disabled()
    own_server.start(own_server.port)
    party.play(3)
    expect(ada.page.locator("div.table")).to_have_attribute("data-seq", str(party.head))
    expect(ada.page.get_by_text("Offline")).to_have_count(0)
    ada.excuse("ERR_")


def test_a_record_costs_no_refetch_of_what_the_stream_gave(person, party):
    ada, asked = person().enter(party.play(2), 1), []
    key = f"starledger.campaign.{party.id}"
    checked = "([key, seq]) => JSON.parse(localStorage.getItem(key)).receipt?.seq == seq"
    ada.page.wait_for_function(checked, arg=[key, party.head])
    ada.page.on("request", lambda request: asked.append(request.url))
    for _ in range(4):
        party.play(1)
        expect(ada.page.locator("div.table")).to_have_attribute("data-seq", str(party.head))
    ada.page.wait_for_function(checked, arg=[key, party.head])
    assert asked == []
    latest = party.read(1, "story", after=party.head - 1)["passages"][-1]["sentences"][0]["text"]
    ada.tab("Log")
    expect(ada.page.locator("body")).to_contain_text(latest)


def test_the_home_list_is_live_for_every_role_and_counts_messages(person, server):
    waiting, yours = (founded(server, "jump", name=name) for name in ("A wait", "Yours"))
    ok(waiting.act(1, "pass"))
    ada, asked = person(), []
    ada.page.on("request", lambda request: asked.append(request.url))
    ada.page.clock.install()
    ada.enter(waiting, 1).enter(yours, 1).enter(yours, "organiser").visit()
    lines = ada.page.locator(".shelf li")
    expect(lines).to_have_text([re.compile("Yours.*Your move"), re.compile("A wait.*Waiting")])
    assert not any("sl_" in url for url in [*asked, ada.page.url])
    assert all(url.startswith(server.url) for url in asked)
    ok(waiting.act(2, "pass"))
    ok(waiting.post(2, "messages", {"text": "Your go.", "to": [1]}))
    ada.page.clock.fast_forward(6000)
    expect(lines.first).to_have_text(re.compile("A wait.*1 unread message.*Your move"))
    ada.page.get_by_role("link", name="Yours").click()
    expect(ada.status).to_contain_text("Your move")


def test_the_wait_for_a_referees_fleet_is_not_blamed_on_a_player(person, server):
    party = founded(server, "builder", refereed=True)
    stats = {"offense": 5, "defense": 5, "mobility": 5, "shields": 5}
    npc = {
        "name": "Raiders",
        "stats": stats,
        "ships": [{"hull": "battleship", "weapons": ["laser"]}],
    }
    ok(party.act("organiser", {"type": "builder.create_npc", "referee_commands": True, **npc}))
    ok(
        party.act(
            "organiser", {"type": "builder.declare_battle", "attacker": "Raiders", "defender": 1}
        )
    )
    ada, referee = person().enter(party, 1), person().enter(party, "organiser")
    ok(party.act(1, party.read(1, "hint")["action"]))
    if not party.view("organiser")["awaits_referee"]:
        ok(party.act(1, "builder.command"))
    assert [party.view(who)["awaits_referee"] for who in ("organiser", 1, 2)] == [True, True, False]
    expect(referee.status).to_contain_text("Your move")
    expect(ada.desk.locator(".prompt")).to_contain_text("waits for the referee")
    referee.act("Give the command")


def test_a_replacement_that_has_its_votes_says_that_it_will_pass(person, server):
    party = Party(server, "jump", seats=3)
    proposal = ok(party.post(1, "proposals", {"type": "replace", "seat": 3}))
    bo = person().enter(party, 2)
    expect(bo.desk).to_contain_text("It has its votes, and passes on")
    bo.click("Agree")
    expect(bo.desk).to_contain_text("2 for, 0 against")
    expect(bo.desk).to_contain_text("It has its votes, and passes on")
    assert eventually(lambda: party.read(1, f"proposals/{proposal['id']}")["status"] == "open")


def test_a_message_that_was_read_stays_read(person, server):
    party = founded(server, "jump")
    ok(party.post(2, "messages", {"text": "One."}))
    ada = person().enter(party, 1).tab("Chat")
    expect(ada.button("Chat")).to_be_visible()
    ada.page.goto("about:blank")
    ok(party.post(2, "messages", {"text": "Two."}))
    expect(ada.visit().page.locator(".shelf")).to_contain_text("1 unread message")
