"""What the real page transfers for a rival's action."""

import asyncio
import time
from contextlib import closing, contextmanager, suppress
from threading import Thread
from types import SimpleNamespace

import msgspec

from bench import games
from bench.long_campaigns import lobby, party, store_log
from bench.measure import serve
from domain.campaign.context import Request
from infra.store.sqlite import SqliteStore
from projections.simulation.bot_games import ROUND_LIMIT
from tests.support.party import ok
from tests.web.browsers import Person, chromium

ACTIONS = 40
PAUSE_SECONDS = 2.3
"""Longer than the page's audit rests, so that it checks each action by itself, as in slow play."""


class Meter:
    """A TCP proxy that counts every byte, in both directions."""

    def __init__(self, port):
        self.bytes, self._port = 0, port

    async def _copy(self, reader, writer):
        with closing(writer), suppress(OSError):
            while data := await reader.read(2**16):
                self.bytes += len(data)
                writer.write(data)

    async def _relay(self, reader, writer):
        answers, onward = await asyncio.open_connection("127.0.0.1", self._port)
        await asyncio.gather(self._copy(reader, onward), self._copy(answers, writer))

    @contextmanager
    def listening(self):
        loop = asyncio.new_event_loop()
        server = loop.run_until_complete(asyncio.start_server(self._relay, "127.0.0.1", 0))
        Thread(target=loop.run_forever, daemon=True).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        loop.call_soon_threadsafe(server.close)


def page(folder):
    """Seat 1 watches the middle of a game with proved dice, on a desktop, with its log open."""
    script = games.scripts("proved")[0]
    earlier, later = script["moves"][: games.ACTIONS // 2], script["moves"][games.ACTIONS // 2 :]
    requests = [*lobby(games.SEATS), *(Request(*each) for each in earlier)]
    with closing(SqliteStore(folder / "page.db")) as store:
        settings, seed = {"round_limit": ROUND_LIMIT}, script["seed"]
        store_log(store, games.LIGHTYEAR, "page", settings, lambda _: requests, seed, "proved")
    with serve(folder / "page.db") as server:
        meter, campaign, sizes = Meter(server.http.base_url.port), party(server, "page"), []
        with meter.listening() as proxy, chromium() as browser:
            watcher = Person(browser, proxy).enter(campaign, 1)
            time.sleep(3 * PAUSE_SECONDS)
            for seat, action in later:
                before = meter.bytes
                seq = ok(campaign.act(seat, msgspec.to_builtins(action)))["seq"]
                watcher.page.wait_for_timeout(PAUSE_SECONDS * 1000)
                assert watcher.seq == seq
                sizes += [meter.bytes - before] * (seat != 1)
                if len(sizes) == ACTIONS:
                    break
            assert not watcher.errors
            assert watcher.page.locator("sup.tick-mark").is_visible(), "the audit did not keep up"
    return {"mean": sum(sizes) / len(sizes), "most": max(sizes)}
