"""Each game at its largest table, late in a game of bots' play, and a small campaign beside it."""

import time
from contextlib import closing
from itertools import cycle

from bench.long_campaigns import lobby, store_log
from bench.measure import timed
from domain.campaign import commands as cmd
from domain.campaign.context import Request
from domain.campaign.types import MAX_TEXT
from infra.dice import vrf
from infra.store.sqlite import SqliteStore
from projections.bots.choosing import hint
from projections.simulation.bot_games import ROUND_LIMIT
from projections.simulation.sandbox import Sandbox
from tests.support.party import Party, ok

LAST_ROUND = 60
MESSAGES = 1000


def _moves(game, settings):
    """Up to round 60, or nine tenths of the way through a game that ends sooner."""
    sandbox = Sandbox(game, seats=game.rules.max_seats, seed=1, settings=settings, vrf=vrf)
    while (
        not sandbox.campaign.position.outcome and sandbox.campaign.position.turn.round < LAST_ROUND
    ):
        seat = sandbox.awaiting[0]
        sandbox.act(seat, hint(game, sandbox.campaign, seat))
    moves = [each.record for each in sandbox.records[sandbox.campaign.started_at :]]
    return moves[: len(moves) * 9 // 10] if sandbox.campaign.position.outcome else moves


def store_large_table(database, game, name):
    """Its dice are proved, which costs most. Its log ends with 1,000 of the longest messages."""
    settings = {"round_limit": ROUND_LIMIT}
    requests = [
        *lobby(game.rules.max_seats),
        *(Request(record.actor, record.action) for record in _moves(game, settings)),
        *[Request("organiser", cmd.Say("x" * MAX_TEXT, None))] * MESSAGES,
    ]
    with closing(SqliteStore(database)) as store:
        store_log(store, game, name, settings, lambda _: requests, dice="proved")


class Bystander:
    """Four of its five seats seal orders in turn, each within its rate limit."""

    def __init__(self, server):
        self._party, self._seats = Party(server, "jump", seats=5).play(5), cycle((1, 2, 3, 4))

    def writes_while(self, goes_on):
        """How many milliseconds each took."""
        waits = []
        while goes_on() or not waits:
            waits.append(timed(lambda: ok(self._party.act(next(self._seats), "pass"))))
            time.sleep(0.006)
        return waits
