"""Write a set of fixtures in today's formats: `python -m tests.compatibility.make NAME`.

Add a set when a format changes. Never alter one that a release has shipped with.
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from projections.registry import GAMES
from tests.support.audit import cli, saga
from tests.support.battles import at_war, back_home, battle_of, fight, join_battle
from tests.support.servers import Running

VIEWERS = (1, "spectator")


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


def main(folder):
    def save(name, content):
        (folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))

    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        campaigns = []
        with Running(Path(scratch) / "starledger.db") as server:
            for ruleset in GAMES:
                party, files = saga(server, ruleset, moves=24, close=False)
                save(f"{ruleset}-operator.jsonl", files.operator)
                save(f"{ruleset}-seat.jsonl", files.fogged)
                save(f"{ruleset}-receipt.json", files.receipt)
                tokens = list(party.tokens.items())
                campaigns.append({"id": party.id, "tokens": tokens, "answers": answers(party)})
            party = at_war(server, "power", dice="committed")
            save("battles-receipt.json", fight(join_battle(party), 5).get(1, "receipt").content)
            fight(battle_of(party))
            back_home(party)
            save("battles-seat.jsonl", party.get(1, "export").content)
            operator = cli("export", party.id, "--database", server.path)
            save("battles-operator.jsonl", operator.stdout_bytes)
            save("closed.jsonl", saga(server, moves=12)[1].closed)
        save("starledger.db", server.path.read_bytes())
        save("campaigns.json", json.dumps(campaigns).encode())


if __name__ == "__main__":
    main(Path(__file__).with_name(sys.argv[1]))
