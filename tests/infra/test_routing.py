"""The workers of one machine pass each campaign's connections to one of them."""

import json
import os
import signal
import time
from collections import defaultdict

import pytest

from tests.faults.injections import workers_of
from tests.support.party import Party, ok
from tests.support.servers import ProcessServer, client, eventually


@pytest.fixture
def served(postgres, tmp_path):
    """The server, and a function that says which workers have served each campaign so far."""
    log, flags = tmp_path / "log", ("--workers", "2", "--log-level", "info", "--rate-limit", "0")

    def workers():
        found = defaultdict(set)
        for line in map(json.loads, log.read_text().splitlines()):
            found[line.get("campaign")].add(line["pid"])
        return found

    with (
        log.open("w") as stderr,
        ProcessServer(postgres.database(), *flags, stderr=stderr) as server,
    ):
        yield server, workers


def test_each_campaign_keeps_to_one_worker_until_that_stops_answering(served):
    server, workers = served
    eventually(
        lambda: (
            (party := Party(server, "jump"))
            and len(set().union(*workers().values())) == 2
            and party
        )
    )
    time.sleep(0.3)
    # One connection serves them all in turn, and so goes to and fro.
    parties = [Party(server, "jump") for _ in range(12)]
    sockets = [each.socket(1) for each in parties]
    for party, socket in zip(parties, sockets, strict=True):
        socket.until("welcome")
        ok(party.post(1, "messages", {"text": "Hello."}))
    for party, socket in zip(parties, sockets, strict=True):
        seq = ok(party.act(1, "pass"))["seq"]
        assert [each["seq"] for each in socket.records_to(seq)] == [5, 6]
        socket.raw.close()
    assert [len(workers()[each.id]) for each in parties] == [1] * 12

    (owner,) = workers()[parties[0].id]
    assert owner in workers_of(server)
    os.kill(owner, signal.SIGSTOP)
    try:
        time.sleep(0.7)
        server.http = client(server.url)
        assert ok(parties[0].act(2, "pass"))["seq"] == 7
    finally:
        os.kill(owner, signal.SIGCONT)
    eventually(lambda: len(workers()[parties[0].id]) == 2)
