"""Who is notified of what. tests/infra/test_webhooks.py has how notices are delivered."""

import json
import re

import pytest

from infra.webhooks.safe_client import SafeHttpClient
from tests.contract.checking import Checker, committed
from tests.support.battles import at_war, fight, join_battle
from tests.support.party import Party, ok, problem
from tests.support.servers import ThreadServer, eventually, no_dns
from tests.support.webhooks import Mock, drained

pytestmark = pytest.mark.both_stores


class Hooks(Mock):
    def add(self, party, who, name=None, key=None, **more):
        return party.post(who, "webhooks", {"url": f"{self.url}/{name or who}", **more}, key)

    def taken(self, server):
        """What each has been sent since the last look."""
        server.wait_for_jobs()
        drained(server)
        found = {}
        for path, body in zip(self.paths, self.bodies, strict=True):
            found.setdefault(path.removeprefix("/hook/").partition("?")[0], []).append(body)
        self.paths, self.calls = [], []
        return found

    def kinds(self, server):
        return {name: [b["type"] for b in bodies] for name, bodies in self.taken(server).items()}


@pytest.fixture
def hooks():
    with Hooks() as running:
        yield running


@pytest.fixture
def server(databases):
    client = SafeHttpClient(allow_private=True, resolver=no_dns)
    with ThreadServer(databases("db"), http_client=client) as running:
        yield running


def test_each_role_hears_of_a_full_lobby_and_of_turns_with_a_link_and_no_token(server, hooks):
    party, checker = Party(server, "vector", seats=1, start=False), Checker(committed("openapi"))
    for who in (1, "organiser", "spectator"):
        ok(hooks.add(party, who))
    party.join("Second")
    lobby = hooks.taken(server)
    ok(party.post("organiser", "start"))
    start = hooks.taken(server)
    for name, turn in (("1", "your_turn"), ("organiser", "turn"), ("spectator", "turn")):
        assert [each["type"] for each in lobby[name] + start[name]] == ["lobby_full", turn]
        for body in lobby[name] + start[name]:
            checker.check("Webhook" if name == "1" else "RoleWebhook", body)
            assert body["data"]["url"] == f"{server.url}/#/c/{party.id}"
    assert lobby["1"][0]["data"]["text"].startswith("All 2 seats are taken.")
    told = start["spectator"][0]["data"]
    assert (told["text"], told["awaiting"]) == ("Set-up: waiting for Player 1 and Second.", [1, 2])


def test_a_private_message_is_announced_to_its_readers_without_its_words(server, hooks):
    party = Party(server, "jump", seats=3, refereed=True)
    for who in party.tokens:
        ok(hooks.add(party, who))
    ok(party.send("PUT", 2, "webhook", {"url": f"{hooks.url}/released"}))
    ok(party.post(1, "messages", {"text": "To everyone."}))
    ok(party.post(1, "messages", {"text": "Attack at dawn.", "to": [2]}))
    sent = hooks.taken(server)
    assert sent.keys() == {"2", "organiser"}
    assert [each["data"]["text"] for each in sent["2"]] == ["Player 1 has sent a private message."]
    assert "dawn" not in json.dumps(sent)


def test_the_referee_hears_of_a_proposal_that_only_it_can_settle(server, hooks):
    for policy, expected in (
        ("referee", ["proposal", "ruling_awaited"]),
        ("majority", ["proposal"]),
    ):
        party = Party(server, "jump", refereed=True, vote_policy=policy)
        ok(hooks.add(party, "organiser"))
        ok(party.post(1, "proposals", {"type": "open_dice"}))
        assert hooks.kinds(server) == {"organiser": expected}


def test_the_referee_hears_when_the_game_waits_for_it_and_spectators_hear_no_secret(server, hooks):
    party = at_war(server, "reported", "referee")
    key = party.attach("organiser")
    ok(hooks.add(party, "organiser", types=["ruling_awaited"]))
    ok(hooks.add(party, "spectator"))
    for seat in party.view()["awaiting"]:
        ok(party.act(seat, "pass"))
    assert (party.view(1)["awaiting"], party.view()["awaiting"]) == ([1], [])
    assert hooks.kinds(server) == {}
    (battle,) = party.view(1)["game"]["battles"]
    results = [{"seat": None, "lost": [each["id"] for each in battle["sides"][0]["ships"]]}]
    ok(party.act(1, {"type": "jump.report_battle", "battle": battle["id"], "results": results}))
    assert hooks.kinds(server) == {"organiser": ["ruling_awaited"]}
    (mine,) = ok(server.http.get("/v1/me", headers={"Authorization": f"Bearer {key}"}))["campaigns"]
    assert mine["your_move"]


def test_a_referee_who_commands_a_side_is_called_and_no_outsider_hears_of_the_battle(server, hooks):
    party = at_war(server, "power", "referee")
    for who in (3, "organiser", "spectator"):
        ok(hooks.add(party, who, types=["your_turn"] if who == "organiser" else None))
    battle = fight(join_battle(party), 2)
    sent = hooks.taken(server)
    assert sent.keys() == {"organiser"}
    assert {(b["type"], b["data"]["campaign"]) for b in sent["organiser"]} == {
        ("your_turn", battle.id)
    }


def test_a_role_has_several_webhooks_each_with_its_own_notices_and_fate(server, hooks):
    party = Party(server, "jump")
    every, votes = (
        ok(hooks.add(party, 2, n, types=t)) for n, t in (("every", None), ("votes", ["proposal"]))
    )
    ok(party.send("PUT", 2, "webhook", {"url": f"{hooks.url}/released"}))
    ok(party.play(2).post(1, "proposals", {"type": "open_dice"}))
    both = ["your_turn", "proposal"]
    assert hooks.kinds(server) == {"every": both, "released": both, "votes": ["proposal"]}
    assert every["secret"] != votes["secret"]
    problem(party.send("DELETE", 1, f"webhooks/{every['id']}"), 404, "unknown_webhook")
    left = ok(party.send("DELETE", 2, f"webhooks/{every['id']}"))["webhooks"]
    assert {each["id"] for each in left} == {"2", votes["id"]}
    party.play(2)
    assert hooks.kinds(server) == {"released": ["your_turn"]}


def test_discord_mentions_only_the_user_whom_the_owner_names(server, hooks):
    party = Party(server, "jump", name="<@42> @everyone")
    ok(hooks.add(party, 2, format="discord", mention="80351110224678912"))
    party.play(2)
    (body,) = hooks.taken(server)["2"]
    assert body["allowed_mentions"] == {"parse": [], "users": ["80351110224678912"]}
    assert re.findall(r"@\w+", body["content"]) == ["@80351110224678912"]
    assert body["content"].startswith("<@80351110224678912> ")
    for wrong in ("everyone", "&42", "42\n", "", "٤٢"):
        assert hooks.add(party, 2, format="discord", mention=wrong).status_code == 400
    problem(hooks.add(party, 2, mention="42"), 409, "bad_webhook", "discord")
    problem(hooks.add(party, "spectator", types=["message"]), 409, "bad_webhook", "`message`")


def test_spectators_cannot_read_each_others_addresses_or_touch_a_keys_webhooks(server, hooks):
    party = Party(server, "jump")
    party.attach("spectator")
    shared, own = ok(hooks.add(party, "spectator")), ok(hooks.add(party, "key"))

    def listed(who):
        return [(each["id"], each["url"]) for each in party.read(who, "webhooks")["webhooks"]]

    assert listed("spectator") == [(shared["id"], hooks.url.removesuffix("/hook"))]
    assert listed("key") == [(own["id"], f"{hooks.url}/key")]
    problem(party.send("DELETE", "spectator", f"webhooks/{own['id']}"), 404, "unknown_webhook")
    ok(party.send("DELETE", "key", "key"))
    party.play(2)
    assert hooks.kinds(server) == {"spectator": ["turn"]}


@pytest.mark.parametrize(
    ("who", "route"), [("organiser", "token"), ("spectator", "spectator-token")]
)
def test_a_roles_webhooks_end_with_its_token(server, hooks, who, route):
    party = Party(server, "jump")
    ok(hooks.add(party, who))
    party.tokens[who] = ok(party.post("organiser", route))["token"]
    party.play(2)
    assert (hooks.kinds(server), party.read(who, "webhooks")) == ({}, {"webhooks": []})


@pytest.mark.parametrize("who", [1, "organiser", "spectator"])
def test_webhooks_are_limited_and_a_repeat_adds_none(server, hooks, who):
    party = Party(server, "jump")
    first, *_ = (ok(hooks.add(party, who, key=str(number))) for number in range(5))
    assert ok(hooks.add(party, who, key="0")) == first
    problem(hooks.add(party, who, "other", key="0"), 409, "key_reused")
    problem(hooks.add(party, who), 409, "too_many_webhooks", "limit of 5")


def test_spectators_keys_share_a_limit(server, hooks):
    party = Party(server, "jump")
    for _ in range(4):
        party.attach("spectator")
        for _ in range(5):
            ok(hooks.add(party, "key"))
    problem(hooks.add(party, "spectator"), 409, "too_many_webhooks", "The organiser can end them")


def test_old_turns_do_not_pile_up_behind_a_failing_webhook(server, hooks):
    party = Party(server, "jump")
    ok(hooks.add(party, "spectator"))
    hooks.answer = (500, {})
    for _ in range(30):
        for seat in (1, 2):
            ok(party.act(seat, "pass"))
        drained(server, seconds=0.001)
    drained(server, seconds=10)
    assert 0 < len(server.store.select("SELECT 1 FROM outbox")) <= 21
    hooks.taken(server)
    hooks.answer = (204, {})
    drained(server, hours=1)
    assert [body["data"]["seq"] for body in hooks.bodies] == [party.head]


def test_a_roles_hanging_webhooks_take_one_of_the_servers_senders(server, hooks):
    party = Party(server, "jump")
    with Hooks() as hanging:
        hanging.awake.clear()
        for number in range(5):
            ok(hanging.add(party, "spectator", f"{number}"))
        ok(hooks.add(party, 1))
        party.play(2)
        eventually(lambda: hooks.calls and hanging.calls)
        assert len(hanging.calls) == 1
        hanging.awake.set()
        assert len(hanging.taken(server)) == 5
