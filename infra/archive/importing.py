"""Taking a verified campaign into this host's store, all or nothing."""

import secrets
from collections.abc import Callable, Iterator
from typing import Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.commands import ChangeKey
from domain.campaign.draws import LAST_SECRET, Secret
from domain.campaign.hearing import Hearing, Request
from domain.campaign.judge import judge
from domain.campaign.words import Seat
from infra import credentials
from infra.archive.scratch import Replay
from infra.archive.verify import Verified
from infra.chores import next_due
from infra.clock import Clock
from infra.founding import salted
from infra.history import History
from infra.host import Founded
from infra.signing import Signer
from infra.store.base import Store
from infra.store.rows import Append, Conflict, Vault
from projections.moments import Moment

IMPORT_BYTES: Final = 1024**3
_PAGE: Final = 500


class CannotImport(Exception):
    pass


class SeatToken(Struct, frozen=True):
    seat: Seat
    name: str
    token: str


class Imported(Founded, frozen=True):
    read_only: bool
    seats: list[SeatToken]


def require_complete(verified: Verified) -> tuple[Replay, Moment, Secret]:
    replay, secret = verified.replay, verified.header.dice_secret
    if replay is None or replay.last is None or secret is None:
        raise CannotImport(
            "This export holds only what one viewer may know, so it cannot be imported. "
            "Use the operator's `starledger export`, or any export made after the campaign closed."
        )
    if not verified.witness.closed and secret.index != LAST_SECRET:
        raise CannotImport("This export lacks the dice secrets that play would need.")
    return replay, replay.last, secret


def take_in(
    verified: Verified, store: Store, clock: Clock, hand_out: Callable[[Imported], None]
) -> None:
    """`hand_out` comes just before the commit, so that no campaign is left without its tokens."""
    header, closed = verified.header, verified.witness.closed
    replay, last, secret = require_complete(verified)
    first_host = msgspec.json.encode(verified.signature) if closed else None
    vault = Vault(secret, secrets.token_hex(32), first_host)
    if not closed:
        last = _hand_over(replay, last, vault, store, clock)

    founded = Founded.afresh(header.campaign)
    people = [player for player in last.after.players if not player.bot]
    seats = [SeatToken(player.seat, player.name, credentials.new_token()) for player in people]
    tokens = founded.hashes() | {credentials.hashed(each.token): each.seat for each in seats}

    def pages() -> Iterator[list[Append]]:
        for log in (each.replay for each in verified.sections):
            assert log
            assert log.last
            for page in _copied(log.history, log.last.seq):
                if page[0].seq == 1:
                    alarm, own = next_due(log.last.game, log.last.after), log is replay
                    page[0] = replace(
                        page[0], vault=vault, tokens=tokens if own else {}, alarm=alarm
                    )
                yield page
        hand_out(Imported(**msgspec.structs.asdict(founded), read_only=closed, seats=seats))

    try:
        store.append(pages())
    except Conflict:
        raise CannotImport(
            f"Campaign {header.campaign} is already in {store.name}, and is never overwritten."
        ) from None


def _hand_over(replay: Replay, last: Moment, vault: Vault, store: Store, clock: Clock) -> Moment:
    """Add the record that names this host's signing key."""
    campaign = last.after
    request = Request("host", ChangeKey(Signer(store.signing_key()).public_key))
    now, secret = max(clock(), campaign.at), vault.dice.back_to(campaign.secret_index)
    record = judge(Hearing(last.game.rules, campaign, request, now, secret, replay.recall))
    moment = Moment(last.game, campaign, salted(record, last.sealed.hash), replay.recall)
    replay.keep(moment)
    replay.flush()
    return moment


def _copied(history: History, head: int) -> Iterator[list[Append]]:
    for after in range(0, head, _PAGE):
        keys = history.store.keys(history.id, after, after + _PAGE)
        records = enumerate(history.store.records(history.id, after, after + _PAGE), after + 1)
        yield [Append(history.id, seq, sealed, keys.get(seq)) for seq, sealed in records]
