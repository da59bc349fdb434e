"""Save what a release stores and publishes: `python -m tests.compatibility.make release-VERSION`.

Run it once, on the release's own code. A saved set is never changed or made again.
"""

import gzip
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from projections.registry import GAMES
from tests.contract.checking import ROOT
from tests.support.audit import cli, exported_campaign, rewind, uphold
from tests.support.battles import at_war, back_home, battle_of, fight, join_battle
from tests.support.databases import Postgres, postgres_program
from tests.support.party import Party, ok
from tests.support.servers import ThreadServer, eventually

VIEWERS = (1, "spectator")
HOUR = 3600
VERIFIER = (
    "examples/verify.mjs",
    "api/web/verifier",
    "api/web/vendor/noble-*",
    "api/web/*package.json",
)


def answers(party):
    return {
        str(who): {
            "view": party.view(who),
            "earlier": party.view(who, at=12),
            "ledger": party.read(who, "ledger"),
            "entries": party.read(who, "ledger/entries"),
            "log": party.log(who),
        }
        for who in VIEWERS
    }


def _credentials(party):
    return {"id": party.id, "tokens": list(party.tokens.items()), "invite": party.invite}


def _timed(server):
    """It has used every command, and has a running deadline, an open vote and an unsent webhook."""
    party = Party(server, "jump", seats=3, dice="committed", turn_seconds=HOUR).play(4)
    server.clock.advance(hours=1)
    server.wait_for_jobs()
    ok(party.post(1, "messages", {"text": "A truce, Zoë?", "to": [2]}))
    for route, body in (("pause", None), ("resume", None), ("extend", {"seconds": 60})):
        ok(party.post("organiser", route, body))
    uphold(party, {"type": "amend", "settings": {"round_limit": 33}})
    party.tokens[1] = ok(party.post(1, "token"))["token"]
    ok(party.post(3, "seats/3/replacement", {"bot": True}))
    del party.tokens[3]
    server.wait_for_jobs()
    ok(party.send("PUT", 2, "webhook", {"url": "https://hooks.example.org/starledger"}))
    ok(party.post(1, "proposals", {"type": "open_dice"}))
    eventually(lambda: party.read(2, "webhook")["trouble"])
    return party


def _late_joiners(server):
    """One has joined across a rewind, and another's invite is unused."""
    party = Party(server, "builder", dice="committed", refereed=True).play(6)
    party.join("Latecomer", ok(party.post("organiser", "invites"))["invite"])
    rewind(party.play(4), 8)
    server.wait_for_jobs()
    party.invite = ok(party.post("organiser", "invites"))["invite"]
    return party


def _in_battle(server):
    party = at_war(server, "vector", dice="committed")
    fight(join_battle(party), 6)
    server.wait_for_jobs()
    return party


def _lobby(server):
    return Party(server, "power", seats=1, start=False, dice="committed")


UNFINISHED = {"timed": _timed, "late": _late_joiners, "battle": _in_battle, "lobby": _lobby}


def _closed_export(party):
    uphold(party, {"type": "close"})
    return party.get(1, "export").content


def _closed_exports(server):
    for ruleset in GAMES:
        party = Party(server, ruleset, dice="committed", settings={"round_limit": 12})
        rewind(party.play(10), 8)
        yield ruleset, _closed_export(party.play(2000))
    yield "timed", _closed_export(_timed(server))
    yield "late", _closed_export(_late_joiners(server))
    party = _in_battle(server)
    fight(battle_of(party))
    back_home(party)
    yield "battles", _closed_export(party)


def _postgres_dump(backup):
    with Postgres() as postgres:
        url = postgres.database()
        assert cli("restore", backup, "--database", url).exit_code == 0
        dump = subprocess.check_output([postgres_program("pg_dump"), "-O", "--inserts", url])
    # Without psql's own commands, any client can run it.
    return re.sub(rb"(?m)^\\.*\n", b"", dump)


def main(folder):
    def save(name, content):
        (folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))

    folder.mkdir()
    for name in ("examples/python/play.py", "openapi/asyncapi.json"):
        save(Path(name).name, (ROOT / name).read_bytes())
    save("verifier.tar", subprocess.check_output(["git", "archive", "HEAD", *VERIFIER], cwd=ROOT))
    with tempfile.TemporaryDirectory() as scratch:
        with ThreadServer(Path(scratch) / "closed.db") as server:
            for name, export in _closed_exports(server):
                save(f"{name}-closed.jsonl", export)
        campaigns = []
        with ThreadServer(Path(scratch) / "starledger.db") as server:
            for ruleset in GAMES:
                party, files = exported_campaign(server, ruleset, moves=24, close=False)
                save(f"{ruleset}-operator.jsonl", files.operator)
                save(f"{ruleset}-seat.jsonl", files.fogged)
                save(f"{ruleset}-receipt.json", files.receipt)
                campaigns.append(_credentials(party) | {"answers": answers(party)})
            party = at_war(server, "power", dice="committed")
            save("battles-receipt.json", fight(join_battle(party), 5).get(1, "receipt").content)
            fight(battle_of(party))
            back_home(party)
            save("battles-seat.jsonl", party.get(1, "export").content)
            operator = cli("export", party.id, "--database", server.path)
            save("battles-operator.jsonl", operator.stdout_bytes)
            save("closed.jsonl", exported_campaign(server, moves=12)[1].closed)
            unfinished = {name: _credentials(make(server)) for name, make in UNFINISHED.items()}
        save("starledger.db", server.path.read_bytes())
        save("postgres.sql", _postgres_dump(server.path))
        save("campaigns.json", json.dumps(campaigns).encode())
        save("unfinished.json", json.dumps(unfinished).encode())


if __name__ == "__main__":
    main(Path(__file__).with_name(sys.argv[1]))
