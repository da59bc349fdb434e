"""One store under load and faults, and the reckoning afterwards."""

import asyncio
import subprocess
from collections import Counter
from contextlib import ExitStack
from itertools import zip_longest
from random import Random

from tests.faults import injections
from tests.faults.load import Load
from tests.faults.wars import War
from tests.support.audit import cli
from tests.support.databases import Postgres, Redis, free_port
from tests.support.party import Party, ok
from tests.support.servers import ProcessServer

CAMPAIGNS = 6
WORK_DONE = ("acknowledged", "battles", "rewinds")
"""Every other count is of something wrong."""


def _past_set_up(party):
    for seat in (1, 2):
        ok(party.act(seat, "pass"))
    return party


class FaultRun:
    def __init__(self, folder, *, on_postgres, seed, hurried, routing=True):
        self.routing = routing
        self.folder, self.rng, self.hurried = folder, Random(seed), hurried
        self.on_postgres, self.postgres = on_postgres, None
        self.faults, self.recoveries, self.lags = Counter(), [], []

    def seconds(self, in_full):
        return in_full / 10 if self.hurried else in_full

    async def refusals(self, seconds):
        """Hold the fault for that long, and until clients have been told of it."""
        before = self.load.answers["503"]
        await asyncio.sleep(self.seconds(seconds))
        await self.load.until(lambda: self.load.answers["503"] > before)

    async def note_recovery(self):
        self.recoveries.append(await self.load.recovery())

    def run(self, actions, kills, repeats):
        with ExitStack() as stack:
            flags, self.database = (
                ["--rate-limit", "0", "--port", str(free_port())],
                self.folder / "faults.db",
            )
            if self.on_postgres:
                self.postgres, self.redis = (
                    stack.enter_context(Postgres()),
                    stack.enter_context(Redis()),
                )
                self.database = self.postgres.database()
                flags += ["--workers", "2", "--redis", self.redis.url]
                flags += [] if self.routing else ["--no-routing"]
            self.server = stack.enter_context(
                ProcessServer(self.database, *flags, stderr=subprocess.DEVNULL)
            )
            terms = {"dice": "committed", "settings": {"round_limit": None}}
            self.quiet, *self.parties = (
                _past_set_up(Party(self.server, "jump", **terms)) for _ in range(CAMPAIGNS + 1)
            )
            began = {party.id: party.head for party in self.parties}
            self.load = Load(self.parties)
            self.wars = [War(self.server, ruleset) for ruleset in ("vector", "power")]
            others = injections.ON_POSTGRES if self.on_postgres else injections.ON_SQLITE
            plan = [*[injections.kill] * kills, *others * repeats]
            self.rng.shuffle(plan)
            asyncio.run(self._inject(plan, actions))
            return self._count_losses(began)

    async def _inject(self, plan, actions):
        try:
            await self._inject_under_load(plan, actions)
        finally:
            # Or after a failure the wars' threads would never end.
            self.load.stopping = True

    async def _inject_under_load(self, plan, actions):
        load = self.load
        acting = [asyncio.create_task(each.act()) for each in load.players]
        acting += [
            asyncio.create_task(asyncio.to_thread(war.play, lambda: not load.stopping))
            for war in self.wars
        ]
        listening = [asyncio.create_task(each.listen()) for each in load.players]
        await load.until(lambda: all(each.heard and each.acknowledged for each in load.players))
        for number, fault in enumerate(plan, start=1):
            due = actions * number // (len(plan) + 1)
            await load.until(lambda due=due: load.acknowledged >= due)
            await asyncio.sleep(self.rng.random() / 5)
            await fault(self)
            self.faults[fault.__name__] += 1
        await load.until(lambda: load.acknowledged >= actions)
        load.stopping = True
        await asyncio.gather(*acting)
        ends = {
            party.id: max(p.acknowledged[-1][0] for p in load.players if p.party is party)
            for party in self.parties
        }
        await load.until(
            lambda: all(each.heard[-1][0] >= ends[each.party.id] for each in load.players)
        )
        for task in listening:
            task.cancel()

    def _count_losses(self, began):
        found = Counter(
            acknowledged=self.load.acknowledged, lost=0, duplicated=0, stream_gaps=0, unverified=0
        )
        for player in self.load.players:
            log = player.party.log(player.seat)
            chain = [(record["seq"], record["hash"]) for record in log]
            own = {
                (record["seq"], record["hash"])
                for record in log
                if record.get("actor") == player.seat and record["seq"] > began[player.party.id]
            }
            found["lost"] += len(player.acknowledged) - len(own.intersection(player.acknowledged))
            found["duplicated"] += len(own.difference(player.acknowledged))
            found["stream_gaps"] += sum(a != b for a, b in zip_longest(chain, player.heard))
        for war in self.wars:
            found.update(war.count_losses())
        for party in (*self.parties, *(war.party for war in self.wars)):
            export = self.folder / "export.jsonl"
            export.write_bytes(cli("export", party.id, "--database", self.database).stdout_bytes)
            found["unverified"] += cli("verify", export, "--strict").exit_code != 0
        found["unexpected_answers"] = len(self.load.unexpected)
        return found
