"""Starledger against boardgame.io, under one driver."""

import os
import shutil
import subprocess
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from tempfile import mkdtemp

import msgspec

from bench import games
from bench.long_campaigns import lobby, store_log, tokens
from bench.measure import cpu_seconds, medians, peak_mb, say, serve
from bench.page import page
from infra.store.sqlite import SqliteStore
from projections.simulation.bot_games import ROUND_LIMIT
from tests.support.databases import Postgres, Redis, free_port

HERE = Path(__file__).parent
# FlatFile rewrites a match's whole log at each move, so it is measured on an opening too.
OPENING = 100
PAIRED_ROUNDS, WORKERS_ACTIONS = 5, 600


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
    """Each measure's results, round by round."""
    found = defaultdict(list)
    for run in range(runs):
        for name, measure in measures.items():
            found[name].append(result := measure())
            say(f"{name}, run {run + 1}: {result['rate']:.0f} actions/s")
    return found


def paired(key, ours, theirs, figure):
    """The machine's speed drifts, so each round is compared only with its neighbour in time."""
    ratios = [one[figure] / other[figure] for one, other in zip(ours, theirs, strict=True)]
    return {key: median(ratios), f"{key}_range": {"least": min(ratios), "most": max(ratios)}}


def race(contestants, runs):
    found = interleaved(
        {
            "ours_proved": contestants.proved,
            "ours": contestants.ours,
            "peer_memory": contestants.peer,
            "ours_alone": lambda: contestants.ours(campaigns=1),
            "peer_alone": lambda: contestants.peer(campaigns=1),
        },
        max(runs, PAIRED_ROUNDS),
    )
    found |= interleaved(
        {
            "peer_flatfile": lambda: contestants.peer(mkdtemp(dir=contestants.folder)),
            "peer_flatfile_opening": lambda: contestants.peer(
                mkdtemp(dir=contestants.folder), actions=OPENING
            ),
            "ours_post": lambda: contestants.ours(post=True),
            "ours_views": lambda: contestants.ours(views=True),
        },
        runs,
    )
    usual = {name: medians(results) for name, results in found.items()}
    ours, peer, watched = usual["ours"], usual["peer_memory"], page(contestants.folder)
    return {
        **paired("vs_memory", found["ours"], found["peer_memory"], "rate"),
        **paired("latency", found["ours_alone"], found["peer_alone"], "median_ms"),
        **paired("proved", found["ours_proved"], found["ours"], "rate"),
        "vs_flatfile": ours["rate"] / usual["peer_flatfile"]["rate"],
        "bytes": ours["bytes"] / peer["bytes"],
        "page_bytes": watched["mean"] / peer["bytes"],
        "rss": ours["rss_mb"] / peer["rss_mb"],
        "page": watched,
        "race": usual,
    }


def workers(contestants, runs):
    with Postgres() as postgres, Redis() as redis:

        def on(database, *flags):
            with serve(database, *flags) as server:
                # Until every worker is up, and has nothing left to do.
                before = None
                while before != (before := round(cpu_seconds(server.process.pid), 1)):
                    time.sleep(1)
                in_database = cpu_seconds(postgres.pid)
                found = contestants.drive(server.url, actions=WORKERS_ACTIONS)
                # The round that warms up is a quarter as long.
                to_ms = 1000 / (games.CAMPAIGNS * WORKERS_ACTIONS * 1.25)
                return found | {
                    "cpu_ms": (cpu_seconds(server.process.pid) - before) * to_ms,
                    "database_cpu_ms": (cpu_seconds(postgres.pid) - in_database) * to_ms,
                }

        def on_postgres(*flags):
            return on(postgres.database(), "--redis", redis.url, *flags)

        found = interleaved(
            {
                "sqlite": lambda: on(Path(mkdtemp(dir=contestants.folder)) / "bench.db"),
                "one_worker": on_postgres,
                "two_workers": lambda: on_postgres("--workers", "2"),
                "two_unrouted": lambda: on_postgres("--workers", "2", "--no-routing"),
            },
            runs,
        )
    return {
        **paired("postgres", found["one_worker"], found["sqlite"], "rate"),
        **paired("two_workers", found["two_workers"], found["one_worker"], "cpu_ms"),
        **paired("two_unrouted", found["two_unrouted"], found["one_worker"], "cpu_ms"),
        "workers": {name: medians(results) for name, results in found.items()},
    }
