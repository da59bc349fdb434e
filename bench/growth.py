"""A campaign at 100,000 records against one at 1,000, and exporting and verifying long ones."""

import subprocess
import time
from collections import defaultdict
from contextlib import suppress
from statistics import median

from bench.long_campaigns import party, store_campaigns
from bench.measure import medians, peak_mb, serve, timed
from bench.stalls import behind_export
from tests.support.audit import rewind
from tests.support.party import Party, ok
from tests.support.servers import STARLEDGER

# Each is half-way between two snapshots.
LENGTHS = {"warm": 1_050, "short": 1_050, "middling": 10_050, "long": 100_050}
COLD_OPENS, REPEATS = 9, 25


def _reconnect(campaign, head):
    with campaign.socket(1, after=head - 50) as socket:
        socket.records_to(head)


def _reads(campaign, number):
    head = campaign.head
    place = 600 + 100 * (number * 37 % (head // 100 - 6))
    return {
        "reconnect": timed(_reconnect, campaign, head),
        "view_at": timed(campaign.view, 1, at=place + 50),
        "ledger_page": timed(campaign.read, 1, "ledger/entries", after=place - 300, limit=50),
        "account_page": timed(campaign.read, 1, "ledger/entries", account="planet:1", limit=50),
    }


def _writes(campaign, number):
    head, seat = campaign.head, campaign.to_move
    return {
        "act": timed(lambda: ok(campaign.act(seat, "pass", key=f"bench {number}"))),
        "rewind": timed(rewind, campaign, head - 20),
    }


def growth(database):
    found = defaultdict(lambda: defaultdict(list))
    for number in range(COLD_OPENS):
        with serve(database) as server:
            party(server, "warm").view(1)
            for name in ("short", "long")[:: -1 if number % 2 else 1]:
                found["cold_open"][name].append(timed(party(server, name).view, 1))
    with serve(database) as server:
        for measure in (_reads, _writes):
            for number in range(REPEATS):
                for name in ("short", "long"):
                    for what, ms in measure(party(server, name), number).items():
                        found[what][name].append(ms)
    times = {what: {name: median(ms) for name, ms in both.items()} for what, both in found.items()}
    return {
        "growth": max(each["long"] / each["short"] for each in times.values()),
        "growth_ms": times,
    }


def _command(output, *arguments):
    began = time.perf_counter()
    with output.open("wb") as file:
        process = subprocess.Popen([STARLEDGER, *arguments], stdout=file, stderr=subprocess.DEVNULL)
        peak = 0
        while process.poll() is None:
            with suppress(OSError, IndexError):
                peak = peak_mb(process.pid)
            time.sleep(0.02)
    assert process.returncode == 0
    return {"seconds": time.perf_counter() - began, "rss_mb": peak}


def archives(database, runs):
    found = {}
    export, verdict = database.with_name("export.jsonl"), database.with_name("verdict")
    for name in ("middling", "long"):
        for output, *arguments in (
            (export, "export", name, "--database", database),
            (verdict, "verify", export, "--strict"),
        ):
            found[f"{arguments[0]}_{LENGTHS[name] - 50}"] = medians(
                [_command(output, *arguments) for _ in range(runs)]
            )
    ratio = found["verify_100000"]["seconds"] / found["export_100000"]["seconds"]
    return {"verify": ratio, "archives": found}


def long_campaigns(folder, runs):
    store_campaigns(database := folder / "long.db", LENGTHS)
    with serve(database) as server:
        bystander = Party(server, "jump").play(2)
        waits = [behind_export(bystander, party(server, "long")) for _ in range(runs)]
    return {"behind_long_export_ms": median(waits)} | archives(database, runs) | growth(database)
