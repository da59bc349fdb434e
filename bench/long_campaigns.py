"""Long campaigns, played through the real judge and stored in bulk."""

from contextlib import closing
from functools import partial
from itertools import count, islice

from msgspec.structs import replace

from bench import games
from domain.campaign import commands as cmd
from domain.campaign.context import Request
from domain.campaign.dice.source import private_dice_key, seeded_chain
from domain.campaign.events import CampaignCreated
from domain.campaign.ruleset.play import Pass
from domain.games.lightyear.actions import Move
from infra.auth.credentials import hashed
from infra.auth.signing import Signer
from infra.clock import system_clock
from infra.dice import vrf
from infra.history.snapshots import PendingEntries
from infra.runtime.appends import new_salt
from infra.runtime.creation import first_records
from infra.store.rows import Append, CampaignSecrets, IdempotencyKey
from infra.store.sqlite import SqliteStore
from projections.bots.choosing import hint
from projections.explanations.options import legal_actions
from projections.log.append import Head, append_record
from projections.log.applied import AppliedRecord
from tests.support.party import Party

GAME = games.LIGHTYEAR
BOT_PLAY = 500
ENDLESS = {"industrial_victory": False, "technological_victory": False, "draw_rounds": 100}


def tokens(name):
    return {who: f"{name}-{who}" for who in (*range(1, 13), "organiser", "spectator")}


def party(server, name):
    return Party.resumed(server, name, tokens(name))


def lobby(seats):
    joins = (Request("guest", cmd.Join(f"Seat {n}", "", False)) for n in range(1, seats + 1))
    return [*joins, Request("organiser", cmd.Start())]


def _requests(latest):
    """Bots' play, then income and now and then a move, so that only the log goes on growing."""
    yield from lobby(games.SEATS)
    for number in count():
        seat = GAME.rules.status(latest().position.game).awaiting[0]
        if number < BOT_PLAY:
            yield Request(seat, hint(GAME, latest(), seat))
        elif number % 50 == 0:
            offered = legal_actions(GAME, latest(), seat).actions
            yield Request(seat, next((a for a in offered if isinstance(a, Move)), Pass()))
        else:
            yield Request(seat, Pass())


def store_log(store, game, name, settings, requests, seed=1, dice="seeded"):
    """`requests` is given a function that returns the campaign as it stands.

    Proved dice get their key from the seed, as in a sandbox, so that a known game can be replayed.
    """
    secrets, now = CampaignSecrets(seeded_chain(seed), "bench"), system_clock()
    key = vrf.public_key(private_dice_key(secrets.dice)).hex()
    terms = CampaignCreated(
        id=name,
        name="Bench",
        ruleset=game.rules.id,
        settings=game.rules.settings(**settings),
        dice=dice,
        **({"dice_key": key} if dice == "proved" else {"seed": seed}),
        dice_commitment=secrets.dice.commitment,
        signing_key=Signer(store.signing_key()).public_key,
    )
    (first,) = first_records(game, terms, secrets, now)
    appends = [replace(first, tokens={hashed(token): who for who, token in tokens(name).items()})]
    applied, pending = AppliedRecord(game, None, first.stored, None), PendingEntries(0)

    def latest():
        return applied.after

    for request in requests(latest):
        head, salt = Head.after(applied), new_salt()
        applied = append_record(
            game, head, request, now=now, dice=secrets.dice, salt=salt, state_at=None, vrf=vrf
        )
        pending, snapshot = pending.with_record(applied)
        key = IdempotencyKey(1, hashed(f"stored {applied.seq}")[:32], "")
        appends.append(Append(name, applied.seq, applied.stored, key, snapshot=snapshot))
    store.append(appends)


def store_campaigns(database, lengths):
    with closing(SqliteStore(database)) as store:
        for name, records in lengths.items():
            store_log(store, GAME, name, ENDLESS, partial(_first_requests, records - 1))


def _first_requests(count, latest):
    return islice(_requests(latest), count)


def copy_campaign(database, name, copies):
    """The same campaign under more ids. Its terms keep the first, which nothing here reads."""
    with closing(SqliteStore(database)) as store, store.writing() as transaction:
        for table in ("records", "campaigns", "checkpoints"):
            key, *rest = (row[1] for row in transaction.run(f"PRAGMA table_info({table})"))
            rows = transaction.run(f"SELECT {', '.join(rest)} FROM {table} WHERE {key} = ?", name)
            insert = f"INSERT INTO {table} VALUES (?{', ?' * len(rest)})"
            for copy in copies:
                transaction.run_each(insert, [(copy, *row) for row in rows])
        transaction.run_each(
            "INSERT INTO tokens VALUES (?, ?, ?)",
            [
                (copy, hashed(token), str(who))
                for copy in copies
                for who, token in tokens(copy).items()
            ],
        )
