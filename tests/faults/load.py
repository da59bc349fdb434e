"""Clients that retry until they are acknowledged, and sockets that note what they hear."""

import asyncio
import json
import time
from collections import Counter
from contextlib import suppress

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

RETRY_SECONDS = 0.1


class Player:
    """One seat of a jump campaign. Its sealed orders are always legal, so every one is a record."""

    def __init__(self, party, seat, load):
        self.party, self.seat, self.load = party, seat, load
        self.acknowledged = []
        self.heard = []
        self.last_acknowledged = 0.0

    async def act(self):
        load, party = self.load, self.party
        async with httpx.AsyncClient(
            base_url=party.server.url, timeout=30, trust_env=False, verify=False
        ) as http:
            while not load.stopping:
                headers = party.headers(self.seat, key=str(len(self.acknowledged)))
                record = None
                while record is None:
                    record = await self._try(http, headers) or await asyncio.sleep(RETRY_SECONDS)
                self.acknowledged.append((record["seq"], record["hash"]))
                self.last_acknowledged = time.monotonic()

    async def _try(self, http, headers):
        try:
            response = await http.post(
                f"{self.party.path}/actions", headers=headers, json={"action": {"type": "pass"}}
            )
        except httpx.TransportError:
            self.load.answers["no answer"] += 1
            return None
        expected = response.status_code == 201 or (
            response.status_code == 503 and "retry-after" in response.headers
        )
        self.load.answers[str(response.status_code)] += 1
        if not expected:
            self.load.unexpected.append(response.text)
        return response.json() if response.status_code == 201 else None

    def stream(self, **options):
        url = self.party.server.url.replace("http", "ws") + f"{self.party.path}/stream"
        return connect(url, proxy=None, open_timeout=30, close_timeout=0.1, **options)

    def hello(self, after):
        return json.dumps({"type": "hello", "token": self.party.tokens[self.seat], "after": after})

    async def listen(self):
        while True:
            with suppress(OSError, WebSocketException):
                async with self.stream() as socket:
                    await socket.send(self.hello(self.heard[-1][0] if self.heard else 0))
                    async for message in socket:
                        if record := json.loads(message).get("record"):
                            self.heard.append((record["seq"], record["hash"]))
            await asyncio.sleep(RETRY_SECONDS)


class Load:
    def __init__(self, parties):
        self.players = [Player(party, seat, self) for party in parties for seat in (1, 2)]
        self.stopping = False
        self.answers = Counter()
        self.unexpected = []

    @property
    def acknowledged(self):
        return sum(len(each.acknowledged) for each in self.players)

    async def until(self, check, seconds=120):
        give_up = time.monotonic() + seconds
        while not check():
            assert time.monotonic() < give_up, f"the load is stuck: {dict(self.answers)}"
            await asyncio.sleep(0.02)

    async def recovery(self):
        """Seconds until every client has been acknowledged again."""
        since = time.monotonic()
        await self.until(lambda: all(each.last_acknowledged > since for each in self.players))
        return time.monotonic() - since
