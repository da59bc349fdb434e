"""Each game at its largest table: its slowest action, and how long it holds up another campaign."""

import subprocess
import time
from statistics import median

from bench.measure import medians, serve, timed
from domain.campaign.context import Request
from infra.history.snapshots import PendingEntries
from projections.log.append import Head
from projections.registry import GAMES
from projections.simulation.bot_games import ROUND_LIMIT, bot_sandbox, play_out
from tests.support.party import Party, ok

MOST_SECONDS = 15


def slowest_action(game):
    """Judging it, applying it, and encoding it for every seat."""
    sandbox = bot_sandbox(game, game.rules.max_seats, 1, {})
    play_out(sandbox)

    def take(before, record):
        applied = sandbox.following(Head.after(before), Request(record.actor, record.action))
        PendingEntries(0).with_record(applied)
        for seat in applied.after.position.entered:
            applied.json_for(seat)

    pairs = zip(sandbox.records, sandbox.records[1:], strict=False)
    return max(median(timed(take, before, m.record) for _ in range(3)) for before, m in pairs)


def _longest_wait(bystander, is_over):
    waits, ends = [], time.monotonic() + MOST_SECONDS
    while not waits or not (time.monotonic() > ends or is_over(len(waits))):
        waits.append(timed(lambda: ok(bystander.act(1, "pass"))))
        time.sleep(0.002)
    return max(waits)


def longest_waits(server, game):
    """The longest that a small campaign's action takes while bots play, then during an export."""
    bystander = Party(server, "jump").play(2)
    limit = game.rules.settings().round_limit or ROUND_LIMIT
    bots = Party(
        server,
        game.rules.id,
        seats=0,
        bots=game.rules.max_seats,
        refereed=True,
        settings={"round_limit": limit},
    )
    by_bots = _longest_wait(bystander, lambda n: n % 100 == 0 and bots.view()["outcome"])
    bots.post("organiser", "pause")
    return {"behind_bots_ms": by_bots, "behind_export_ms": behind_export(bystander, bots)}


def behind_export(bystander, party):
    url = f"{party.server.url}{party.path}/export"
    header = f"Authorization: Bearer {party.tokens['spectator']}"
    with subprocess.Popen(
        ["curl", "-sf", "--noproxy", "*", "-H", header, url], stdout=subprocess.DEVNULL
    ) as export:
        longest = _longest_wait(bystander, lambda n: export.poll() is not None)
    assert export.returncode == 0
    return longest


def stalls(folder, runs):
    found = {}
    for ruleset, game in GAMES.items():
        with serve(folder / f"{ruleset}.db") as server:
            waits = medians([longest_waits(server, game) for _ in range(runs)])
        found[ruleset] = {"seats": game.rules.max_seats, "slowest_ms": slowest_action(game)} | waits
    return {"stalls": found}
