"""One token uses its whole rate limit on each route in turn, while another campaign writes."""

import json
import re
import shutil
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import median

from api import limits
from api.http.operation import CAMPAIGN
from api.http.routes import OPERATIONS
from bench import flood
from bench.large_tables import MESSAGES, Bystander, store_large_table
from bench.long_campaigns import party
from bench.measure import medians, p99, peak_mb, present_mb, say
from infra.runtime.readers import SPECTATORS_SHARE
from projections.plans.types import MOST_STEPS
from projections.registry import GAMES
from projections.svg.framing import LONGEST_SIDE
from tests.support.databases import free_port
from tests.support.party import new_key
from tests.support.servers import ProcessServer

SECONDS = 3
NEAR_MS = 40
IN_FULL = "jump"
"""The heaviest game. Only it has the spectators' turn, and the routes that no game alters."""


def _queries(op, large):
    """Each asks for something else, so that no answer can be shared."""
    head, fields = large.head, op.query.__struct_fields__
    played, first = head - MESSAGES, len(large.view()["seats"]) + 2
    late = [max(first, played - 1 - n) for n in range(200)]
    if "to" in fields:
        return [f"?to={first}&after={n}" for n in range(min(played, 200))]
    if "limit" in fields:
        return [
            f"?limit=1000&after={seq - n}"
            for n in range(first)
            for seq in (first, played // 2 + first, played)
        ]
    return [f"?at={seq}" for at in late for seq in (at, at + MESSAGES)] if "at" in fields else [""]


def _bodies(large, seat, url):
    played = large.head - MESSAGES
    plan = {"steps": [large.read(seat, "hint")["action"]] * MOST_STEPS}
    return {
        "set_plan": plan,
        "check_plan": plan,
        "write_notes": {"text": "\U0001f680" * 10_000},
        "decree": {"type": "rewind", "to": played - 1, "reason": "Why not."},
        "act": {"action": large.read(seat, "hint")["action"]},
        "check_action": {"action": large.read(seat, "hint")["action"]},
        "create_campaign": {"name": "Another", "ruleset": large.view()["ruleset"]},
        "check_house_rules": {"settings": {"ships": [{"kind": ""}] * 200}},
        "read_pasted_list": {"setting": "ships", "text": "kind,category,points\n" + "x," * 49_000},
        "read_invitation": {"invite": "x"},
        "take_a_seat": {"invite": "x", "name": "Late"},
        "send_message": {"text": "\U0001f680" * 10_000},
        "extend_deadlines": {"seconds": 1},
        "open_proposal": {"type": "rewind", "to": played - 1, "reason": "Why not."},
        "vote": {"agree": True},
        "rule": {"uphold": True, "reason": "Why not."},
        "set_webhook": {"url": f"{url}/healthz"},
        "add_webhook": {"url": f"{url}/healthz"},
        "create_grant": {"scope": "read", "label": "Another"},
        "attach_key": {"key": large.tokens["key"]},
    }


def _floods(large, in_full):
    """Each flood's name, whose token it has, and its method, paths and body."""
    seat = large.secretly_awaited()[0]
    large.tokens["key"] = new_key(large.server)
    bodies, stream = _bodies(large, seat, large.server.url), [f"{large.path}/stream"]
    for op in OPERATIONS:
        depends_on_game = op.name in ("act", "check_action", "check_plan") or (
            op.method == "GET" and op.path.startswith(CAMPAIGN)
        )
        if in_full or depends_on_game:
            path = op.path.format(
                id=large.id,
                seat=seat,
                message=large.head,
                ruleset=IN_FULL,
                **dict.fromkeys(("proposal", "grant", "webhook"), 1),
            )
            paths = [path + query for query in _queries(op, large)] if op.roles else [path]
            body = json.dumps(bodies.get(op.name, {}), ensure_ascii=False).encode() * op.has_body
            who = seat if "seat" in op.roles else "key" if op.for_player_key else "organiser"
            yield op.name, who, op.method, paths, body
            if op.name == "get_map_png":
                largest = [f"{each}&width={LONGEST_SIDE}&coordinates=true" for each in paths]
                yield f"{op.name} at its largest", who, op.method, largest, body
            if in_full and "spectator" in op.roles:
                yield f"{op.name} as spectator", "spectator", op.method, paths, body
    yield "stream", seat, "STREAM", stream, b""
    if in_full:
        yield "stream as spectator", "spectator", "STREAM", stream, b""
        huge = b'{"type":"act","key":"k","action":[%s[]]}' % (b"[1.5]," * 43_000)
        yield "largest body", seat, "POST", [f"{large.path}/actions"], huge
        yield "largest frame", seat, "FRAME", stream, huge


def _serve(database, copy, port):
    """With its limits on. Webhooks may be private, since the only one leads back to the server."""
    for stale in copy.parent.glob(f"{copy.name}*"):
        stale.unlink()
    flags = "--allow-private-webhooks", "--port", str(port)
    return ProcessServer(shutil.copy(database, copy), *flags)


def _large(server, game):
    large = party(server, "large")
    large.tokens = {
        k: v for k, v in large.tokens.items() if not isinstance(k, int) or k <= game.rules.max_seats
    }
    return large


def _measure(server, pool, token, method, paths, body, share):
    bystander, port = Bystander(server), int(server.url.rpartition(":")[2])
    before, rate = present_mb(server.process.pid), limits.REQUESTS_A_SECOND * share
    answers = pool.submit(flood.send, flood.Flood(port, token, method, paths, body, rate, SECONDS))
    waits = bystander.writes_while(lambda: not answers.done())
    found = {"p99_ms": p99(waits), "growth_mb": peak_mb(server.process.pid) - before}
    assert "500" not in answers.result(), answers.result()
    return found, answers.result()


def _flooded(pool, database, game, port, who, *request):
    """Each flood has a server of its own, so that it finds the same log and a whole allowance."""
    with _serve(database, database.with_name("flooded.db"), port) as server:
        large = _large(server, game)
        large.view()
        if who == "key":
            large.attach(1)
        share = SPECTATORS_SHARE if who == "spectator" else 1
        return _measure(server, pool, large.tokens[who], *request, share)


def fairness(folder, runs, pattern):
    """Every flood runs once. One that comes near the target is a median of `runs`."""
    found, port = {}, free_port()
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(flood.Flood._make, range(7)).result()
        for ruleset, game in GAMES.items():
            store_large_table(database := folder / f"large-{ruleset}.db", game, "large")
            with _serve(database, folder / "flooded.db", port) as server:
                floods = list(_floods(_large(server, game), ruleset == IN_FULL))
            for name, *asked in floods:
                if re.search(pattern, name := f"{ruleset}, {name}"):
                    run = partial(_flooded, pool, database, game, port, *asked)
                    first, answers = run()
                    more = runs - 1 if first["p99_ms"] > NEAR_MS else 0
                    found[name] = medians([first, *(run()[0] for _ in range(more))])
                    figures = "p99 {p99_ms:.0f} ms, {growth_mb:.0f} MB".format(**found[name])
                    say(f"{name}: {figures}, answers {answers}")
    worst = sorted(found, key=lambda name: -found[name]["p99_ms"])
    return {
        "fair_p99_ms": found[worst[0]]["p99_ms"],
        "fair_growth_mb": max(each["growth_mb"] for each in found.values()),
        "fairness": {
            "floods": len(found),
            "median_p99_ms": median(each["p99_ms"] for each in found.values()),
            "worst": {name: found[name]["p99_ms"] for name in worst[:5]},
        },
    }
