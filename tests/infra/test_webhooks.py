import asyncio
import re
from datetime import UTC, datetime
from threading import Event

import pytest
from standardwebhooks import Webhook

from infra.plans import rows
from infra.webhooks.addresses import is_public
from infra.webhooks.outbox import Outbox
from infra.webhooks.safe_client import TIMEOUT_SECONDS, SafeHttpClient, Undelivered
from tests.support.audit import rewind, uphold
from tests.support.battles import at_war, join_battle
from tests.support.party import Party, events, ok, problem
from tests.support.plans import set_plan, settled
from tests.support.servers import FakeNetwork, ThreadServer, eventually, no_dns
from tests.support.webhooks import Mock, drained

pytestmark = pytest.mark.both_stores


@pytest.fixture
def mock():
    with Mock() as server:
        yield server


@pytest.fixture
def server(databases):
    with ThreadServer(
        databases("db"), http_client=SafeHttpClient(allow_private=True, resolver=no_dns)
    ) as running:
        yield running


def hooked(party, seat, mock, **more):
    return ok(party.send("PUT", seat, "webhook", {"url": mock.url, **more}))["secret"]


def test_each_kind_of_notice_is_sent_signed_as_a_standard_webhook(server, mock):
    party = Party(server, "jump", start=False, turn_seconds=400)
    secret = hooked(party, 2, mock)
    ok(party.post("organiser", "start"))
    drained(server)
    drained(server, seconds=299)
    assert mock.types == ["your_turn"]
    drained(server, seconds=1)
    ok(party.act(1, "pass"))
    dispute = ok(party.post(1, "proposals", {"type": "rewind", "to": 4, "reason": "Oops."}))
    drained(server)
    ok(party.post(2, f"proposals/{dispute['id']}/votes", {"agree": True}))
    drained(server)
    ok(party.act(1, "resign"))
    drained(server)
    assert mock.types == [
        "your_turn",
        "deadline_near",
        "dispute",
        "rewind",
        "your_turn",
        "game_ended",
    ]
    assert mock.bodies[0]["data"] == {
        "campaign": party.id,
        "name": "The Long War",
        "seat": 2,
        "seq": 4,
        "text": "Player 2, it is your move, until 2030-01-01 00:06 UTC.",
        "deadline": "2030-01-01T00:06:40Z",
        "url": f"{server.url}/#/c/{party.id}",
    }
    assert "Player 2 wins" in mock.bodies[-1]["data"]["text"]
    for headers, body in mock.calls:
        sent = datetime.fromtimestamp(int(headers["webhook-timestamp"]), UTC)
        assert headers["webhook-signature"] == Webhook(secret).sign(
            headers["webhook-id"], sent, body.decode()
        )


def test_a_webhook_that_was_down_gets_the_right_notice_later_even_after_a_restart(server, mock):
    party = Party(server, "jump")
    hooked(party, 2, mock)
    mock.answer = (500, {})
    party.play(2)
    drained(server)
    assert party.read(2, "webhook")["trouble"] == "The address answered 500."
    for seconds, calls in ((4, 1), (1, 2), (9, 2), (1, 3)):
        drained(server, seconds=seconds)
        assert len(mock.calls) == calls
    assert len({headers["webhook-id"] for headers, _ in mock.calls}) == 1
    second_turn = party.play(2).head
    server.restart()
    mock.answer, mock.calls = (200, {}), []
    drained(server, hours=1)
    assert [(body["type"], body["data"]["seq"]) for body in mock.bodies] == [
        ("your_turn", second_turn)
    ]
    assert party.read(2, "webhook")["trouble"] is None


def test_a_notice_that_a_rewind_has_made_wrong_is_dropped(server, mock):
    party = Party(server).play(2)
    mover, before = party.to_move, party.head
    hooked(party, 3 - mover, mock)
    mock.answer = (503, {})
    ok(party.act(mover, "pass"))
    drained(server)
    ok(party.act(mover, "resign"))
    rewind(party, before)
    mock.answer, mock.calls = (200, {}), []
    drained(server, hours=1)
    assert mock.types == ["rewind"]


@pytest.mark.parametrize("retry_after", ["600", "Tue, 01 Jan 2030 00:10:00 GMT"])
def test_a_429_is_honoured_for_every_notice_of_that_seat(server, mock, retry_after):
    party = Party(server, "jump")
    hooked(party, 2, mock)
    mock.answer = (429, {"Retry-After": retry_after})
    party.play(2)
    drained(server)
    uphold(party, {"type": "open_dice"})
    drained(server, seconds=599)
    assert len(mock.calls) == 1
    mock.answer = (200, {})
    drained(server, seconds=1)
    assert mock.types[1:] == ["your_turn", "proposal"]


def test_a_redirect_is_not_followed_and_a_hanging_receiver_holds_up_nothing(server, mock):
    party = Party(server, "jump")
    hooked(party, 2, mock)
    mock.answer = (307, {"Location": f"{mock.url}/elsewhere"})
    mock.awake.clear()
    party.play(2)
    eventually(lambda: mock.calls)
    assert party.play(6).head == 12
    mock.awake.set()
    drained(server)
    assert (len(mock.calls), party.read(2, "webhook")["trouble"]) == (
        1,
        "The address answered 307.",
    )


def test_discord_gets_plain_text_with_mentions_disabled(server, mock):
    party = Party(server, "jump", name="@everyone **loud**")
    hooked(party, 2, mock, format="discord")
    party.play(2)
    drained(server)
    content = "**@\u2060everyone \\*\\*loud\\*\\***: Player 2, it is your move."
    content += f"\n<{server.url}/#/c/{party.id}>"
    assert mock.bodies == [{"content": content, "allowed_mentions": {"parse": []}}]
    assert mock.paths == ["/hook?wait=true"]
    assert re.match(r"DiscordBot \(http\S+, [\d.]+\)", mock.calls[0][0]["user-agent"])


def test_notices_and_invites_link_to_the_public_address(server, mock):
    server.runtime_options["public_url"] = "https://club.example/space"
    server.restart()
    party = Party(server, "builder")
    hooked(party, 1, mock)
    hooked(party, 2, mock, format="discord")
    ok(party.post(1, "proposals", {"type": "open_dice"}))
    drained(server)
    link = f"https://club.example/space/#/c/{party.id}"
    standard, discord = sorted(mock.bodies, key=lambda body: "content" in body)
    assert (standard["data"]["url"], discord["content"].splitlines()[-1]) == (link, f"<{link}>")
    for made in (
        ok(party.post("organiser", "invites")) | {"id": party.id},
        ok(server.http.post("/v1/campaigns", json={"name": "N", "ruleset": "jump"})),
    ):
        assert made["invite_url"] == "https://club.example/space/#/join/{id}/{invite}".format(
            **made
        )


@pytest.mark.parametrize("status", [401, 404, 410])
def test_a_webhook_that_is_gone_is_disabled_and_only_its_owner_is_told(server, mock, status):
    party = Party(server, "jump")
    hooked(party, 2, mock)
    mock.answer = (status, {})
    party.play(2)
    drained(server)
    party.play(4)
    drained(server, days=1)
    assert (len(mock.calls), party.read(2, "webhook")["disabled"]) == (1, True)
    told = [[e for r in party.log(seat) for e in events(r, "message_sent")] for seat in (1, 2)]
    assert [len(each) for each in told] == [0, 1]
    assert (told[1][0]["sender"], f"answered {status}" in told[1][0]["text"]) == ("host", True)
    mock.answer = (200, {})
    hooked(party, 2, mock)
    party.play(2)
    drained(server)
    assert (len(mock.calls), party.read(2, "webhook")["disabled"]) == (2, False)


def test_a_linked_battle_calls_its_sides_and_nobody_else(server, mock):
    party = at_war(server, "power", "bot")
    for seat in (1, 3):
        hooked(party, seat, mock)
    battle = join_battle(party)
    drained(server)
    assert (mock.bodies[-1]["data"]["campaign"], mock.bodies[-1]["data"]["seat"]) == (battle.id, 2)
    assert all("Player 1" in body["data"]["text"] for body in mock.bodies)


@pytest.mark.parametrize(
    ("method", "route"), [("POST", "seats/2/replacement"), ("POST", "token"), ("DELETE", "webhook")]
)
def test_a_webhook_ends_with_its_token_or_on_request(server, mock, method, route):
    party = Party(server, "jump")
    hooked(party, 2, mock)
    party.tokens[2] = ok(party.send(method, 2, route)).get("token", party.tokens[2])
    party.play(2)
    drained(server)
    assert (mock.calls, party.read(2, "webhook")["url"]) == ([], None)


class Names:
    """A stub resolver."""

    def __init__(self, *addresses):
        self.addresses = list(addresses)

    async def __call__(self, server):
        return self.addresses


PUBLIC = "93.184.215.14"
PRIVATE = [
    *("127.0.0.1", "10.0.0.1", "192.168.1.1", "172.16.0.1", "169.254.1.1", "100.64.0.1", "0.0.0.0"),
    *(
        "224.0.0.1",
        "::1",
        "::",
        "fe80::1",
        "fc00::1",
        "ff02::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
    ),
    *("2002:a00:1::", "::10.0.0.1"),
]


def test_reserved_ranges_are_the_same_on_every_python():
    reserved = (
        "192.0.0.8 192.0.0.200 192.88.99.1 198.18.0.1 240.0.0.1 255.255.255.255 203.0.113.9 "
        "64:ff9b:1::1 3fff::1 5f00::1 2001:1::1 2001:20::1 2001::1 fec0::1 100::1 ::ffff:192.0.0.9"
    )
    assert [each for each in reserved.split() if is_public(each)] == []
    assert all(map(is_public, (PUBLIC, f"::ffff:{PUBLIC}", "2606:4700::1", "192.0.1.1")))


def test_every_address_of_a_name_is_tried_in_the_time_allowed():
    network, addresses = FakeNetwork(), ("2606:4700::1", "2606:4700::2", PUBLIC)
    client = SafeHttpClient(resolver=Names(*addresses), network=network)
    with pytest.raises(Undelivered):
        asyncio.run(client.post("https://hooks.example/x", {}, b""))
    assert [address for address, _ in network.dialled] == [addresses[0], PUBLIC, addresses[1]]
    assert network.seconds_allowed < TIMEOUT_SECONDS


def test_private_addresses_are_refused_by_name_or_number(tmp_path):
    names, network = Names(), FakeNetwork()
    with ThreadServer(
        tmp_path / "db", http_client=SafeHttpClient(resolver=names, network=network)
    ) as server:
        party = Party(server)
        for address in PRIVATE:
            names.addresses = [PUBLIC, address]
            for url in (
                "https://hooks.example/x",
                f"http://[{address}]/" if ":" in address else f"http://{address}/",
            ):
                problem(
                    party.send("PUT", 1, "webhook", {"url": url}), 409, "bad_webhook", "private"
                )
        for url in (
            "ftp://a.example",
            "http://u:p@a.example",
            "http://a.example:99999",
            "http://a.example/\r\nX: y",
            "a",
        ):
            problem(
                party.send("PUT", 1, "webhook", {"url": url}), 409, "bad_webhook", "http or https"
            )
    assert network.dialled == []


def test_the_address_is_checked_again_as_it_is_dialled(tmp_path):
    names, network = Names(PUBLIC), FakeNetwork()
    with ThreadServer(
        tmp_path / "db", http_client=SafeHttpClient(resolver=names, network=network)
    ) as server:
        party = Party(server, "jump")
        ok(party.send("PUT", 2, "webhook", {"url": "https://hooks.example/x"}))
        names.addresses = ["127.0.0.1"]
        party.play(2)
        drained(server)
        assert ("private" in party.read(2, "webhook")["trouble"], network.dialled) == (True, [])
        names.addresses = [PUBLIC]
        drained(server, minutes=1)
    assert network.dialled == [(PUBLIC, 443)]


def test_a_webhook_set_during_a_turn_gets_its_reminder(server, mock):
    party = Party(server, "jump", turn_seconds=400)
    for _ in range(2):
        hooked(party, 2, mock)
    drained(server, seconds=300)
    assert mock.types == ["deadline_near"]


def test_a_player_is_not_called_to_turns_that_a_plan_takes_but_is_when_it_stops(server, mock):
    party = Party(server, "jump").play(2)
    ok(party.act(1, "pass"))
    ok(party.post(1, "webhooks", {"url": mock.url}))
    set_plan(party, 1, {"type": "pass"}, {"type": "stop"})
    for expected in ([], ["plan_stopped", "your_turn"]):
        ok(party.act(2, "pass"))
        settled(party, 1)
        drained(server)
        assert sorted(mock.types) == expected


def test_a_call_that_is_being_dropped_as_a_plan_ends_is_still_sent(server, mock, monkeypatch):
    party = Party(server, "jump").play(2)
    ok(party.act(1, "pass"))
    ok(party.post(1, "webhooks", {"url": mock.url}))
    set_plan(party, 1, {"type": "stop"})
    settled(party, 1)
    being_dropped, settle, end = Event(), Outbox.settle, rows.settle

    def settle_late(*args, sent, **more):
        if not sent:
            being_dropped.set()
            eventually(lambda: party.read(1, "plan")["status"] == "stopped")
        settle(*args, sent=sent, **more)

    monkeypatch.setattr(Outbox, "settle", settle_late)
    monkeypatch.setattr(rows, "settle", lambda *args: (being_dropped.wait(), end(*args)))
    ok(party.act(2, "pass"))
    settled(party, 1)
    drained(server)
    assert sorted(mock.types) == ["plan_stopped", "your_turn"]
