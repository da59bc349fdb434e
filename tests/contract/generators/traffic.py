"""Real requests and replies, for a generated client to go through again."""

import json
from base64 import b64encode

from projections.registry import GAMES
from tests.contract.checking import operation_of, operations
from tests.contract.tour import tour
from tests.support.audit import uphold
from tests.support.battles import at_war, fight, join_battle
from tests.support.party import Party, ok

ACTIONS = 48
LARGEST_SEED = 2**53 - 1
EXPLANATIONS = ("rules", "options", "standings", "catch-up", "turns")
READS = ("ledger", "ledger/entries", "story", "trends", "dice")


class Traffic:
    """`exchanges` are over HTTP. `values` pair a schema's name with a frame or an example."""

    def __init__(self, server):
        self.contract = server.http.get("/openapi.json").json()
        self.operations = operations(self.contract)
        self._exchanges = {}
        server.http.event_hooks["response"].append(self._note)
        for ruleset in GAMES:
            _play(server, ruleset)
        battle = fight(join_battle(at_war(server, "vector")), 4)
        battle.log(1)
        frames, _ = tour(server)
        server.http.event_hooks["response"].remove(self._note)
        noted = self._exchanges.values()
        self.exchanges = [each for each in noted if each["status"] < 500]
        self.failed = [each["target"] for each in noted if each["status"] >= 500]
        self.values = [
            *((_side(frame), frame) for frame in frames),
            *_examples(self.contract["components"]["schemas"]),
        ]

    def _note(self, response):
        request, content = response.request, response.read()
        name = operation_of(self.operations, request)
        steps = zip(
            self.operations[name]["path"].split("/"), request.url.path.split("/"), strict=True
        )
        self._exchanges[name, request.content, content] = {
            "operation": name,
            "tag": self.operations[name]["tags"][0],
            "parameters": {key[1:-1]: value for key, value in steps if key.startswith("{")}
            | dict(request.url.params),
            "target": request.url.raw_path.decode(),
            "request": json.loads(request.content or "null"),
            "status": response.status_code,
            "media_type": response.headers.get("content-type", ""),
            "content": b64encode(content).decode(),
        }


def _side(frame):
    return "ClientFrame" if frame["type"] in ("hello", "act") else "ServerFrame"


def _examples(schemas):
    """Each is read as every union that it belongs to, or else as itself."""
    unions = {}
    for name, schema in schemas.items():
        for member in schema.get("oneOf", ()):
            unions.setdefault(member["$ref"].rpartition("/")[2], []).append(name)
    for name, schema in schemas.items():
        for example in schema.get("examples", ()):
            yield from ((each, example) for each in unions.get(name, [name]))


def _play(server, ruleset):
    server.http.get(f"/v1/rulesets/{ruleset}")
    # Null is not this setting's default, and the seed needs more than 32 bits.
    terms = {"settings": {"round_limit": None}, "dice": "seeded", "seed": LARGEST_SEED}
    party = Party(server, ruleset, refereed=True, **terms)
    view = party.view(1)
    settings = {name: view["game"]["settings"][name] for name in ("ruleset", *view["amendable"])}
    uphold(party, {"type": "amend", "settings": settings | {"round_limit": 50}})
    for number in range(ACTIONS):
        if not (awaited := party.view("organiser")["awaiting"]):
            break
        seat = awaited[0]
        if number % 5 == 0:
            party.view(seat)
            party.read(seat, "legal-actions")
            party.read("organiser", "legal-actions")
        ok(party.act(seat, party.read(seat, "hint")["action"]))
    for route in (*EXPLANATIONS, *READS):
        party.get(1, route)
    party.act("spectator", "pass")
    party.post(1, "proposals/99/votes", {"agree": True})
    party.log(1)
    party.log("organiser")
