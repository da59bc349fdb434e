"""Memory with many stored campaigns and many open sockets."""

import asyncio
import json
import resource

from websockets.asyncio.client import connect

from bench.long_campaigns import copy_campaign, party, store_campaigns, tokens
from bench.measure import peak_mb, serve
from tests.support.party import ok

CAMPAIGNS, SOCKETS, ACTIONS, MISSED = 10_000, 5_000, 10, 20
# In mid-game, and half-way between two snapshots.
RECORDS = 450


async def _watch(server, names):
    async def opened(name):
        url = f"{server.url.replace('http', 'ws')}/v1/campaigns/{name}/stream"
        socket = await connect(url, proxy=None, ping_interval=None, max_queue=None)
        hello = {"type": "hello", "token": tokens(name)[1], "after": RECORDS - MISSED}
        await socket.send(json.dumps(hello))
        for _ in range(1 + MISSED):
            await socket.recv()
        return socket

    def play(name):
        campaign = party(server, name)
        for _ in range(ACTIONS):
            ok(campaign.act(campaign.to_move, "pass"))

    sockets = [await opened(name) for name in names]
    for name, socket in zip(names, sockets, strict=True):
        await asyncio.to_thread(play, name)
        for _ in range(ACTIONS):
            await socket.recv()
    found = peak_mb(server.process.pid)
    await asyncio.gather(*(socket.close() for socket in sockets))
    return found


def crowd(folder):
    """Every campaign is opened, and each socket holds a different one in memory and sees play."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    database, names = folder / "crowd.db", [f"c{n}" for n in range(CAMPAIGNS)]
    store_campaigns(database, {names[0]: RECORDS})
    copy_campaign(database, names[0], names[1:])
    with serve(database) as server:
        for name in names:
            party(server, name).view(1)
        return {"crowd_rss_mb": asyncio.run(_watch(server, names[:SOCKETS]))}
