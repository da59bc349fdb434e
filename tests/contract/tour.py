"""A use of every operation and every frame."""

from datetime import timedelta
from unittest.mock import patch

from tests.support.audit import uphold
from tests.support.party import Party, ok
from tests.support.servers import eventually

READS = "role view legal-actions hint ledger ledger.csv map.svg report trends dice receipt export"


def tour(server):
    """Returns the frames that went each way, and the log."""
    party = Party(server, refereed=True, turn_seconds=86400)
    ok(party.act(party.to_move, "pass"))
    party.play(3)
    seat, head = party.to_move, party.head
    for route in READS.split():
        assert party.get(seat, route).is_success
    assert party.get(seat, "map.png", width=400, coordinates=True, crop=True).is_success
    for route in ("rules", "options", "standings", "catch-up"):
        party.read(seat, route)
    ok(party.post(seat, "actions/check", party.read(seat, "hint")))
    for route in ("log", "story", "ledger/entries", "turns"):
        party.read(seat, route, after=4, limit=2)
    party.read(seat, "rewind-preview", to=head - 1)
    for path in (
        "/healthz",
        "/readyz",
        "/metrics",
        "/v1/rulesets",
        "/v1/rulesets/power",
        "/openapi.json",
        "/asyncapi.json",
    ):
        assert server.http.get(path).is_success
    ok(server.http.post("/v1/rulesets/jump/check", json={"settings": {"truce_turns": -1}}))
    pasted = {"setting": "ships", "text": "Name;Class;Points;Upkeep\nSword;Destroyer;35;1/2\n"}
    ok(server.http.post("/v1/rulesets/jump/read-list", json=pasted))

    ok(party.post(1, "messages", {"text": "A truce until round 10?", "to": [2]}))
    ok(party.post("organiser", "extend", {"seconds": 3600}))
    ok(party.post("organiser", "pause"))
    ok(party.post("organiser", "resume"))
    ok(party.send("PUT", 1, "webhook", {"url": "https://hooks.example.org/starledger"}))
    ok(party.send("GET", 1, "webhook"))
    ok(party.send("DELETE", 1, "webhook"))
    hook = {"url": "https://discord.example/api/webhooks/1/abc", "format": "discord"}
    made = ok(party.post(1, "webhooks", hook | {"mention": "80351110224678912"}))
    party.read(1, "webhooks")
    ok(party.send("DELETE", 1, f"webhooks/{made['id']}"))
    made = party.grant(1, "read", "The club's tracker")
    party.read(1, "grants")
    ok(party.send("DELETE", 1, f"grants/{made['id']}"))
    party.attach(seat)
    ok(server.http.get("/v1/me", headers=party.headers("key")))
    ok(party.send("DELETE", "key", "key"))
    ok(server.http.delete("/v1/me", headers=party.headers("key")))
    frames = _frames(party, seat)

    number = ok(party.post(1, "proposals", {"type": "rewind", "to": head, "reason": "Misclick"}))[
        "id"
    ]
    party.read(2, f"proposals/{number}")
    ok(party.post(2, f"proposals/{number}/votes", {"agree": True}))
    number = ok(party.post(1, "proposals", {"type": "open_dice"}))["id"]
    ok(party.post(1, f"proposals/{number}/withdrawal"))
    number = ok(party.post(2, "proposals", {"type": "close"}))["id"]
    ok(
        party.post(
            "organiser", f"proposals/{number}/ruling", {"uphold": False, "reason": "Play on."}
        )
    )
    uphold(party, {"type": "amend", "turn_seconds": 3600})

    uphold(party, {"type": "open_dice"})
    head = party.head
    server.clock.advance(days=2)
    eventually(lambda: party.head > head)

    party.tokens[1] = ok(party.post(1, "token"))["token"]
    party.tokens["spectator"] = ok(party.post("organiser", "spectator-token"))["token"]
    party.tokens[2] = ok(party.post(2, "seats/2/replacement", {"name": "Newcomer"}))["token"]
    ok(party.act(2, "resign"))
    server.clock.advance(days=8)
    ok(party.post(1, "close"))
    Party(server, dice="proved").play(4).read(1, "dice/proofs", limit=2)
    _lobby(server)
    _long_play(server)
    other = Party(server, "builder")
    late = ok(other.post("organiser", "invites"))
    ok(other.post(None, "invitation", {"invite": late["invite"]}))
    server.context.operator_key, operator = "key", {"Authorization": "Bearer key"}
    ok(server.http.delete(other.path, headers=operator))
    ok(server.http.get("/v1/campaigns", headers=operator))
    return frames, party.log(1)


def _lobby(server):
    party = Party(server, seats=3, start=False)
    ok(party.send("DELETE", 3, "seats/3"))
    ok(party.send("PUT", "organiser", "terms", {"turn_seconds": 86400, "take_back": True}))


def _long_play(server):
    party = Party(server, "jump", refereed=True, turn_seconds=86400, take_back=True).play(2)
    next_week = (server.clock() + timedelta(days=7)).isoformat()
    ok(party.act(1, "pass"))
    ok(party.post(1, "take-back"))
    ok(party.send("PUT", 1, "notes", {"text": "Seat 2 wants the middle."}))
    party.read(1, "notes")
    said = ok(party.post(1, "messages", {"text": "Wrong window."}))["seq"]
    ok(party.post(1, f"messages/{said}/withdrawal"))
    ok(party.post("organiser", "deadline", {"ends": next_week}))
    ok(party.post("organiser", "resolution", {"reason": "It is Sunday."}))
    ok(party.post("organiser", "standings", {}))
    amendment = {"type": "amend", "turn_seconds": 172800, "reason": "Summer."}
    ok(party.post("organiser", "decrees", amendment))
    ok(party.post("organiser", "pause"))
    plan = {"steps": [{"type": "pass"}]}
    ok(party.post(1, "plan/check", plan))
    ok(party.send("PUT", 1, "plan", plan))
    party.read(1, "plan")
    ok(party.send("DELETE", 1, "plan"))
    ok(party.send("PUT", 2, "away", {"until": next_week, "stand_in": "bot"}))
    ok(party.send("DELETE", 2, "away"))


def _frames(party, seat):
    hello = {"type": "hello", "token": party.tokens[seat], "after": party.head, "views": True}
    hello |= {"patches": True, "heartbeat": True, "screen": True}
    act = {"type": "act", "key": "move-1", "action": party.read(seat, "hint")["action"]}
    with patch("api.limits.HEARTBEAT_SECONDS", 0.05), party.socket() as socket:
        for frame in (
            hello,
            act,
            {"type": "act", "key": "move-2", "action": {"type": "pass"}, "expected_seq": 4},
        ):
            socket.send(frame)
        heard = {}
        while len(heard) < 8:
            frame = socket.receive()
            if "screen" not in frame:
                heard.setdefault(frame["type"], frame)
    return [hello, act, *heard.values()]
