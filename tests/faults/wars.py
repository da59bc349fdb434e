"""Campaigns that fight a linked battle, rewind it away, and fight it again and again."""

import time
from collections import Counter, defaultdict
from itertools import count

import httpx

from tests.faults.load import RETRY_SECONDS
from tests.support.audit import rewind
from tests.support.battles import at_war, back_home, fight, join_battle
from tests.support.party import Party, events, ok


class Retrying(httpx.HTTPTransport):
    """Repeats each request under one key until it is answered, and notes the writes, by log."""

    def __init__(self):
        super().__init__(verify=False)
        self.writes, self._keys = defaultdict(list), count()

    def handle_request(self, request):
        request.headers["Idempotency-Key"] = f"war {next(self._keys)}"
        give_up = time.monotonic() + 120
        while (response := self._try(request)) is None or response.status_code == 503:
            assert time.monotonic() < give_up, f"never answered: {request.url}"
            time.sleep(RETRY_SECONDS)
        if request.method == "POST" and response.status_code == 201:
            self.writes[request.url.path.split("/")[3]].append(response.json())
        return response

    def _try(self, request):
        try:
            response = super().handle_request(request)
            response.read()
        except httpx.TransportError:
            return None
        return response


class War:
    def __init__(self, server, ruleset):
        made = at_war(server, ruleset, dice="committed")
        self.url, self._transport = server.url, Retrying()
        self.http = httpx.Client(base_url=server.url, transport=self._transport, trust_env=False)
        self.party, self._began = Party.resumed(self, made.id, made.tokens), made.head
        self._battles = []

    def play(self, goes_on):
        while not self._battles or goes_on():
            battle = fight(join_battle(self.party), 5)
            self._battles.append(battle)
            rewind_within(battle)
            if not fight(battle, 20).view()["outcome"]:
                ok(battle.act(2, "resign"))
            back_home(self.party)
            rewind(self.party, self._began)

    def count_losses(self):
        fought = len(self._battles)
        found = Counter(battles=fought, rewinds=2 * fought)
        for party, began in [(self.party, self._began), *((each, 0) for each in self._battles)]:
            log = party.log("spectator" if began == 0 else "organiser")[began:]
            written = self._transport.writes[party.id]
            made = sum(isinstance(record.get("actor"), int) for record in log)
            hashes = {record["hash"] for record in log}
            missing = sum("hash" in each and each["hash"] not in hashes for each in written)
            found["acknowledged"] += len(written)
            found["lost"] += max(missing, len(written) - made)
            found["duplicated"] += max(0, made - len(written))
            expected = {"rewound": fought, "battle_returned": fought} if began else {"rewound": 1}
            for kind, number in expected.items():
                surplus = sum(len(events(record, kind)) for record in log) - number
                found["duplicated" if surplus > 0 else "lost"] += abs(surplus)
        return found


def rewind_within(battle):
    """To just after its first move."""
    rewind(battle, next(r["seq"] for r in battle.log("spectator") if r.get("actor") in (1, 2)))
