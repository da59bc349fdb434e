"""Taking a verified campaign into this host's store, all or nothing."""

from collections.abc import Callable, Iterator
from typing import Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.commands import ChangeKey
from domain.campaign.context import Request
from domain.campaign.dice.source import LAST_SECRET, Secret
from domain.campaign.types import Seat
from infra.archive.replay import Replay
from infra.archive.verify import Verified
from infra.auth import credentials
from infra.auth.credentials import NewCampaignTokens
from infra.auth.signing import Signer
from infra.calendar import first_date
from infra.clock import Clock
from infra.history.reader import History
from infra.runtime.appends import new_salt
from infra.scheduler.jobs import next_due
from infra.store.base import Store
from infra.store.errors import Conflict
from infra.store.rows import Append, CampaignSecrets
from projections.log.append import Head, append_record
from projections.log.applied import AppliedRecord

IMPORT_BYTES: Final = 1024**3
_PAGE: Final = 500


class CannotImport(Exception):
    pass


class SeatToken(Struct, frozen=True):
    seat: Seat
    name: str
    token: str


class Imported(NewCampaignTokens, frozen=True, kw_only=True):
    read_only: bool
    seats: list[SeatToken]


def require_complete(verified: Verified) -> tuple[Replay, AppliedRecord, Secret]:
    replay, secret = verified.replay, verified.header.dice_secret
    if replay is None or replay.last is None or secret is None:
        raise CannotImport(
            "This export holds only what one viewer may know, so it cannot be imported. "
            "Use the operator's `starledger export`, or any export made after the campaign closed."
        )
    if not verified.checker.closed and secret.index != LAST_SECRET:
        raise CannotImport("This export lacks the dice secrets that play would need.")
    return replay, replay.last, secret


def import_campaign(
    verified: Verified, store: Store, clock: Clock, hand_out: Callable[[Imported], None]
) -> Imported:
    """`hand_out` comes just before the commit, so that no campaign is left without its tokens."""
    header, closed = verified.header, verified.checker.closed
    replay, last, secret = require_complete(verified)
    first_host = msgspec.json.encode(verified.signature) if closed else None
    secrets = CampaignSecrets.new(secret, first_host)
    if not closed:
        last = append_record(
            last.game,
            Head.after(last),
            Request("host", ChangeKey(Signer(store.signing_key()).public_key)),
            now=clock(),
            dice=secret,
            salt=new_salt(),
            state_at=replay.state_at,
            calendar=first_date,
        )
        replay.keep(last)
        replay.flush()

    created = NewCampaignTokens.issue(header.campaign)
    people = [player for player in last.after.players if not player.bot]
    seats = [SeatToken(player.seat, player.name, credentials.new_token()) for player in people]
    tokens = created.hashes() | {credentials.hashed(each.token): each.seat for each in seats}
    imported = Imported(**msgspec.structs.asdict(created), read_only=closed, seats=seats)

    def pages() -> Iterator[list[Append]]:
        for log in (each.replay for each in verified.sections):
            assert log
            assert log.last
            for page in _copied(log.history, log.last.seq):
                if page[0].seq == 1:
                    next_job_at, own = next_due(log.last.game, log.last.after), log is replay
                    page[0] = replace(
                        page[0],
                        secrets=secrets,
                        tokens=tokens if own else {},
                        next_job_at=next_job_at,
                    )
                yield page
        hand_out(imported)

    try:
        store.append_pages(pages())
    except Conflict:
        raise CannotImport(
            f"Campaign {header.campaign} is already in {store.name}, and is never overwritten."
        ) from None
    return imported


def _copied(history: History, head: int) -> Iterator[list[Append]]:
    for after in range(0, head, _PAGE):
        keys = history.store.keys(history.id, after, after + _PAGE)
        records = enumerate(history.store.records(history.id, after, after + _PAGE), after + 1)
        yield [Append(history.id, seq, stored, keys.get(seq)) for seq, stored in records]
