"""What the server really sends fits what it publishes."""

from itertools import cycle

import pytest

from projections.registry import GAMES
from tests.contract.checking import Checker, committed
from tests.contract.tour import tour
from tests.support.audit import uphold
from tests.support.party import Party, ok

SLOWER_READS = ("ledger", "dice", "story", "ledger/entries", "receipt")


@pytest.fixture(scope="module")
def checker():
    return Checker(committed("openapi"))


@pytest.fixture
def answered(own_server, checker):
    """Checks every reply, and gathers the operations that succeeded."""
    names = set()

    def check(response):
        name = checker.check_reply(response)
        if response.is_success:
            names.add(name)

    own_server.http.event_hooks["response"].append(check)
    return names


def test_every_operation_and_frame(own_server, checker, answered):
    for frame in tour(own_server)[0]:
        checker.check("ClientFrame" if frame["type"] in ("hello", "act") else "ServerFrame", frame)
    assert answered == checker.operations.keys()


@pytest.mark.parametrize("ruleset", GAMES)
def test_every_reply_and_frame_of_a_whole_game(own_server, checker, answered, ruleset):
    party, reads = Party(own_server, ruleset, refereed=True), cycle(SLOWER_READS)
    watchers = (1, "organiser", "spectator")
    sockets = [party.socket(who, after=0, views=True) for who in watchers]
    while not (view := party.view("organiser"))["outcome"]:
        seat = view["awaiting"][0]
        party.read(seat, "legal-actions")
        ok(party.act(seat, party.read(seat, "hint")["action"]))
        if view["seq"] % 10 == 0:
            route = next(reads)
            party.read(
                seat, route, after=view["seq"] - 5 if route in ("story", "ledger/entries") else None
            )
    uphold(party, {"type": "close"})
    head = party.head
    for who, socket in zip(watchers, sockets, strict=True):
        assert len(party.log(who)) == head
        party.read(who, "trends")
        with socket:
            frame = {}
            while frame.get("record", {}).get("seq") != head:
                checker.check("ServerFrame", frame := socket.receive())
    assert {"act", "get_view", "get_legal_actions", "get_log", "get_ledger"} <= answered
