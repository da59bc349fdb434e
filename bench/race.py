"""Starledger against boardgame.io, under one driver."""

import os
import shutil
import subprocess
from collections import defaultdict
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import mkdtemp

import msgspec

from bench import games
from bench.long_campaigns import lobby, store_log, tokens
from bench.measure import medians, peak_mb, say, serve
from infra.store.sqlite import SqliteStore
from projections.simulation.bot_games import ROUND_LIMIT
from tests.support.databases import Postgres, Redis, free_port

HERE = Path(__file__).parent
# FlatFile rewrites a match's whole log at each move, so it is measured on an opening too.
OPENING = 100


class Contestants:
    def __init__(self, folder):
        self.folder = folder
        shutil.copy(HERE / "package.json", folder)
        subprocess.run(
            ["npm", "install", "--silent", "--no-audit", "--no-fund"], cwd=folder, check=True
        )
        (folder / "state.json").write_bytes(games.peers_state())
        self._env = os.environ | {
            "NODE_PATH": str(folder / "node_modules"),
            "NODE_ENV": "production",
        }

    def drive(self, url, *, campaigns=games.CAMPAIGNS, actions=games.ACTIONS, dice="seeded", **how):
        """An unmeasured round comes first, for Node's compiler to warm up."""
        warm_up = actions if campaigns == 1 else actions // 4
        job = {
            "url": url,
            "scripts": games.scripts(dice)[:campaigns],
            "actions": actions,
            "warm_up": warm_up,
        }
        found = subprocess.check_output(
            ["node", HERE / "driver.cjs"], input=msgspec.json.encode(job | how), env=self._env
        )
        return msgspec.json.decode(found)

    def ours(self, **how):
        with serve(Path(mkdtemp(dir=self.folder)) / "bench.db") as server:
            return self.drive(server.url, **how) | {"rss_mb": peak_mb(server.process.pid)}

    def proved(self):
        """No client can choose a dice key, so these are stored before the server starts."""
        database, stored = Path(mkdtemp(dir=self.folder)) / "bench.db", []
        settings, requests = {"round_limit": ROUND_LIMIT}, lambda _: lobby(games.SEATS)
        with closing(SqliteStore(database)) as store:
            # Twice over, since the round that warms up uses a set.
            for number, script in enumerate(games.scripts("proved") * 2):
                name = f"proved{number}"
                store_log(
                    store, games.LIGHTYEAR, name, settings, requests, script["seed"], "proved"
                )
                stored.append(
                    {"id": name, "tokens": [tokens(name)[n + 1] for n in range(games.SEATS)]}
                )
        with serve(database) as server:
            found = self.drive(server.url, dice="proved", stored=stored)
            return found | {"rss_mb": peak_mb(server.process.pid)}

    def peer(self, *store, **how):
        with self._peer(*store) as (url, pid):
            return self.drive(url, peer=True, **how) | {"rss_mb": peak_mb(pid)}

    @contextmanager
    def _peer(self, *store):
        port = free_port()
        command = ["node", HERE / "peer.cjs", self.folder / "state.json", str(port), *store]
        with subprocess.Popen(command, env=self._env, stdout=subprocess.PIPE) as process:
            try:
                assert process.stdout.readline() == b"ready\n"
                yield f"http://127.0.0.1:{port}", process.pid
            finally:
                process.kill()


def interleaved(measures, runs):
    found = defaultdict(list)
    for run in range(runs):
        for name, measure in measures.items():
            found[name].append(result := measure())
            say(f"{name}, run {run + 1}: {result['rate']:.0f} actions/s")
    return {name: medians(results) for name, results in found.items()}


def race(contestants, runs):
    found = interleaved(
        {
            "ours": contestants.ours,
            "ours_proved": contestants.proved,
            "peer_memory": contestants.peer,
            "peer_flatfile": lambda: contestants.peer(mkdtemp(dir=contestants.folder)),
            "peer_flatfile_opening": lambda: contestants.peer(
                mkdtemp(dir=contestants.folder), actions=OPENING
            ),
            "ours_alone": lambda: contestants.ours(campaigns=1),
            "peer_alone": lambda: contestants.peer(campaigns=1),
            "ours_post": lambda: contestants.ours(post=True),
            "ours_views": lambda: contestants.ours(views=True),
        },
        runs,
    )
    ours, peer = found["ours"], found["peer_memory"]
    return {
        "vs_memory": ours["rate"] / peer["rate"],
        "vs_flatfile": ours["rate"] / found["peer_flatfile"]["rate"],
        "latency": found["ours_alone"]["median_ms"] / found["peer_alone"]["median_ms"],
        "bytes": ours["bytes"] / peer["bytes"],
        "rss": ours["rss_mb"] / peer["rss_mb"],
        "proved": found["ours_proved"]["rate"] / ours["rate"],
        "race": found,
    }


def workers(contestants, runs):
    with Postgres() as postgres, Redis() as redis:

        def on(number):
            with serve(postgres.database(), "--workers", number, "--redis", redis.url) as server:
                return contestants.drive(server.url, actions=200)

        return {
            "postgres": interleaved(
                {"one_worker": lambda: on("1"), "two_workers": lambda: on("2")}, runs
            )
        }
