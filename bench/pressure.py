"""Many callers at once: spectators, tables of bots, rebuilds, and clients that never read."""

import asyncio
import json
import shutil
import socket
import sqlite3
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import datetime
from itertools import cycle, islice
from multiprocessing import get_context
from statistics import median

from websockets.asyncio.client import connect

from bench import flood
from bench.large_tables import Bystander, store_large_table
from bench.long_campaigns import copy_campaign, party
from bench.measure import p99, peak_mb, present_mb, timed
from projections.registry import GAMES
from tests.support.party import Party, events, ok
from tests.support.servers import ProcessServer, eventually

VIEWERS, BEHIND_AN_ADDRESS, MOVES = 500, 50, 10
COPIES = [f"copy{n}" for n in range(6)]


def _port(server):
    return int(server.url.rpartition(":")[2])


def _for_seconds(seconds):
    ends = time.monotonic() + seconds
    return lambda: time.monotonic() < ends


async def _viewer(port, large, number, last):
    """As the page does, it takes each view, and then fetches the map. Returns when it had them."""
    address, heard = f"192.0.2.{number // BEHIND_AN_ADDRESS}", {}
    url, forwarded = f"ws://127.0.0.1:{port}{large['path']}/stream", {"X-Forwarded-For": address}
    fetch = (
        f"GET {large['path']}/map.svg HTTP/1.1\r\nAuthorization: Bearer {large['token']}\r\n"
        f"X-Forwarded-For: {address}\r\nConnection: close\r\n\r\n"
    )
    async with connect(url, proxy=None, max_size=None, additional_headers=forwarded) as line:
        await line.send(json.dumps({"type": "hello", "token": large["token"], "views": True}))
        while last not in heard:
            frame = json.loads(await line.recv())
            if frame["type"] != "record":
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
                writer.write(fetch.encode())
                assert (await reader.read()).startswith(b"HTTP/1.1 200")
                writer.close()
                heard[frame["view"]["seq"]] = time.time()
    return heard


def _watch(port, large, last):
    async def everyone():
        return await asyncio.gather(*(_viewer(port, large, n, last) for n in range(VIEWERS)))

    return asyncio.run(everyone())


def viewers(server, pool, bystander):
    large = party(server, "large")
    link = {"path": large.path, "token": large.tokens["spectator"]}
    watching = pool.submit(_watch, _port(server), link, large.head + MOVES)
    eventually(lambda: f"starledger_sockets {VIEWERS}.0" in server.http.get("/metrics").text)
    sent, waits = {}, bystander.writes_while(_for_seconds(2))
    for seat in range(1, MOVES + 1):
        began = time.time()
        sent[ok(large.post(seat, "messages", {"text": "Watch this."}))["seq"]] = began
        waits += bystander.writes_while(_for_seconds(2))
    lags = [heard[seq] - began for heard in watching.result() for seq, began in sent.items()]
    return {"p99_ms": p99(waits), "slowest_viewer_ms": 1000 * max(lags)}


def bots(server, pool, bystander):
    endless = {"seats": 0, "bots": 2, "settings": {"round_limit": None}}
    for _ in range(66):
        Party(server, "jump", **endless)
        time.sleep(0.06)  # Joining counts against this address's rate.
    timed_party = Party(server, "jump", turn_seconds=2)
    ends = datetime.fromisoformat(timed_party.view()["deadlines"][0]["ends"])
    waits = bystander.writes_while(_for_seconds(4))
    fired = next(record["at"] for record in timed_party.log(1) if events(record, "timed_out"))
    late = (datetime.fromisoformat(fired) - ends).total_seconds()
    return {"p99_ms": p99(waits), "deadline_late_ms": 1000 * late}


def hard_bots(server, pool, bystander):
    for ruleset in islice(cycle(GAMES), 20):
        table = Party(server, ruleset, seats=0, start=False)
        for name in "AB":
            table.join(name, bot=True, level="hard")
            time.sleep(0.06)
        ok(table.post("organiser", "start"))
    return {"p99_ms": p99(bystander.writes_while(_for_seconds(20)))}


def rebuilds(server, pool, bystander):
    with closing(sqlite3.connect(server.database)) as direct:
        direct.executescript("DELETE FROM checkpoints WHERE campaign LIKE 'copy%'")
    with ThreadPoolExecutor(len(COPIES)) as threads:
        opening = [threads.submit(party(server, name).view) for name in COPIES]
        waits = bystander.writes_while(lambda: not all(each.done() for each in opening))
    assert all(each.result() for each in opening)
    return {"p99_ms": p99(waits)}


def previews(server, pool, bystander):
    """Spectators of two campaigns ask for the longest, while a player in one fetches the map."""
    floods = []
    for name in COPIES[:2]:
        watched = party(server, name)
        paths = [f"{watched.path}/rewind-preview?to=14&after={n}" for n in range(200)]
        asked = flood.Flood(_port(server), watched.tokens["spectator"], "GET", paths, b"", 50, 4)
        floods.append(pool.submit(flood.send, asked))

    def maps(goes_on):
        found = []
        while goes_on():
            found.append(timed(lambda: watched.get(1, "map.svg").raise_for_status()))
            time.sleep(0.03)
        return found

    busy = maps(lambda: not all(each.done() for each in floods))
    time.sleep(6)
    return {"map_ms": median(busy), "map_when_quiet_ms": median(maps(_for_seconds(2)))}


def unread(server, pool, bystander):
    """Every seat and the spectators ask for 30 of the longest pages each, and read none."""
    large = party(server, "large")
    after = large.head - 1000
    with ExitStack() as stack:
        for token in large.tokens.values():
            for number in range(30):
                line = stack.enter_context(socket.socket())
                line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
                line.connect(("127.0.0.1", _port(server)))
                line.sendall(
                    f"GET {large.path}/log?limit=1000&after={after + number} HTTP/1.1\r\n"
                    f"Authorization: Bearer {token}\r\n\r\n".encode()
                )
        return {"p99_ms": p99(bystander.writes_while(_for_seconds(8)))}


def pressure(folder):
    store_large_table(database := folder / "pressed.db", GAMES["jump"], "large")
    copy_campaign(database, "large", COPIES)
    found = {}
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        for scene in (viewers, bots, hard_bots, rebuilds, previews, unread):
            copy = shutil.copy(database, folder / f"{scene.__name__}.db")
            with ProcessServer(copy) as server:
                server.database, bystander = copy, Bystander(server)
                before = present_mb(server.process.pid)
                result = scene(server, pool, bystander)
                found[scene.__name__] = result | {"growth_mb": peak_mb(server.process.pid) - before}
    return {"pressure": found}
