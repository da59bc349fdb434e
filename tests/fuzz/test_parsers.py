"""Nothing that a user sends crashes the server or the command line."""

import json
from urllib.parse import quote_from_bytes

from websockets.exceptions import ConnectionClosed

from api.contract.metadata import recorded_examples
from tests.contract.checking import Checker, committed
from tests.fuzz.mutants import garbled, mutated, spoiled, tries
from tests.support.audit import cli, exported_campaign, forged, parsed
from tests.support.party import Party

EXAMPLES = recorded_examples()
ACTIONS = [
    EXAMPLES["schemas"][each["$ref"].rpartition("/")[2]]
    for each in committed("openapi")["components"]["schemas"]["Action"]["oneOf"]
]
MOTIONS = [
    {"type": "amend", "settings": {"round_limit": 50, "fog": "none"}, "turn_seconds": 9},
    {"type": "replace", "seat": 2, "reason": "Away."},
]


def test_requests(own_server):
    checker, party = Checker(committed("openapi")), None
    bodies = [(n, e["request"]) for n, e in EXAMPLES["operations"].items() if "request" in e]
    bodies += [("open_proposal", each) for each in MOTIONS]
    reads = [
        op
        for op in checker.operations.values()
        if op["method"] == "get" and any(each["in"] == "query" for each in op["parameters"])
    ]
    for rng in tries(500):
        party = party or Party(own_server, refereed=True, turn_seconds=60).play(3)
        name, body = rng.choice(
            [rng.choice(bodies), ("act", {"action": rng.choice(ACTIONS), "faces": [1]})]
        )
        op, content, query = checker.operations[name], spoiled(body, rng), ""
        if rng.random() < 0.2:
            op, content = rng.choice(reads), None
            asked = f"{rng.choice(op['parameters'])['name']}={rng.choice([1, 5, 'true', 'bbcode'])}"
            query = "?" + quote_from_bytes(garbled(asked.encode(), rng), "=&")
        proposal = rng.choice([8, "x", 2**64])
        path = op["path"].format(id=party.id, proposal=proposal, seat=2, ruleset="jump")
        headers = party.headers(rng.choice([1, 2, "organiser"]))
        response = own_server.http.request(
            op["method"], path + query, content=content, headers=headers
        )
        assert response.status_code < 500, (path + query, content)
        checker.check_reply(response)
        if response.is_success and content:
            party = None


def test_frames(server):
    party, checker = Party(server).play(2), Checker(committed("openapi"))
    hello = {"type": "hello", "token": party.tokens[1], "after": 2, "views": True}
    with party.socket(1) as socket:
        for rng in tries(300):
            act = {
                "type": "act",
                "key": str(rng.random()),
                "action": rng.choice(ACTIONS),
                "expected_seq": 6,
            }
            socket.send(frame := spoiled(act, rng))
            checker.check("ServerFrame", answer := socket.until("accepted", "refused"))
            assert answer["type"] == "accepted" or answer["problem"]["status"] < 500, frame
            if rng.random() < 0.1:
                with party.socket() as other:
                    other.send(frame := spoiled(hello, rng))
                    assert _greeting(other) in ("welcome", 4400, 4401, 4409), frame


def _greeting(socket):
    try:
        return socket.receive()["type"]
    except ConnectionClosed as closed:
        return closed.rcvd.code


def test_imports(server, tmp_path):
    files = exported_campaign(server, moves=6)[1]
    export, database = tmp_path / "export.jsonl", tmp_path / "new.db"
    for rng in tries(120):
        original = rng.choice([files.fogged, files.operator, files.closed])
        content, lines = garbled(original, rng), parsed(original)
        if rng.random() < 0.8:
            at = rng.choice([0, 1, rng.randrange(len(lines))])
            lines[at] = mutated(lines[at], rng, [rng.choice(lines)])
            content = _signed_again(lines, files.signer)
        export.write_bytes(content)
        result = cli("import", export, "--database", database)
        assert result.exit_code == 0 or result.stderr.startswith("Error: "), result.stderr
        assert database.exists() == (result.exit_code == 0)
        database.unlink(missing_ok=True)


def _signed_again(lines, signer):
    """As a dishonest host would, unless the file is too broken for that."""
    try:
        return forged(lines, signer)
    except (KeyError, TypeError, ValueError, AttributeError):
        return "".join(json.dumps(line) + "\n" for line in lines).encode()
