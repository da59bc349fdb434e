"""Replay, against the eventsourcing library's stock `Aggregate`."""

from collections import deque
from contextlib import closing

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from bench import games
from bench.measure import medians, timed
from infra.history.reader import History
from infra.store.rows import Append
from infra.store.sqlite import SqliteStore
from projections.log.append import START


class Tally(Aggregate):
    def __init__(self):
        self.total = 0

    @event("Rolled")
    def roll(self, seat, face):
        self.total += face


def replay(folder, runs):
    """Both read the same number of events, in as many streams, from SQLite and with no snapshot."""
    stock = Application(
        env={
            "PERSISTENCE_MODULE": "eventsourcing.sqlite",
            "SQLITE_DBNAME": str(folder / "stock.db"),
        }
    )
    with closing(SqliteStore(folder / "replay.db")) as store, closing(stock):
        heads, tallies, events = {}, [], 0
        for seed in (script["seed"] for script in games.scripts()):
            applied_records = games.bot_game(seed).records
            store.append([Append(str(seed), each.seq, each.stored) for each in applied_records])
            heads[str(seed)], tally = len(applied_records), Tally()
            for number in range(1, sum(len(each.record.events) for each in applied_records)):
                tally.roll(number % 4, number % 20)
            stock.save(tally)
            tallies.append(tally.id)
            events += tally.version

        def ours():
            for campaign, head in heads.items():
                deque(History(store, games.LIGHTYEAR, campaign).replay(START, head), maxlen=0)

        def theirs():
            for each in tallies:
                stock.repository.get(each)

        rates = medians(
            [
                {"ours": 1000 * events / timed(ours), "stock": 1000 * events / timed(theirs)}
                for _ in range(runs)
            ]
        )
    return {"replay": rates["ours"] / rates["stock"], "events_a_second": rates}
