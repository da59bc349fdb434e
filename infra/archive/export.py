"""Writing a campaign out. Everything here blocks, and holds one page of records at a time."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from typing import Final

import msgspec
from msgspec import Raw, Struct

from domain.campaign.linking import viewer_in
from domain.campaign.records import Sealed
from domain.campaign.state import AnyCampaign
from domain.campaign.words import Viewer
from infra.archive.envelope import SignatureLine, signed_text, with_sum
from infra.history import History
from infra.signing import Receipt, Signer
from infra.store.rows import Key, Vault
from projections.audit.lines import BattleLine, Header
from projections.game import AnyGame
from projections.views import ledger

_PAGE: Final = 100


class _Stored(Struct):
    seq: int
    at: str
    events: Raw
    actor: Raw
    action: Raw


def receipt(signer: Signer, vault: Vault, campaign: AnyCampaign, head: bytes) -> Receipt:
    if vault.signed_by_first_host:
        return msgspec.json.decode(vault.signed_by_first_host, type=SignatureLine).receipt
    return signer.receipt(campaign.charter.id, campaign.seq, head.hex())


def export(
    history: History,
    games: Mapping[str, AnyGame],
    signer: Signer,
    campaign: AnyCampaign,
    viewer: Viewer | None,
) -> Iterator[bytes]:
    """`viewer` is None for the operator. A closed campaign exports the same bytes for everyone."""
    vault = history.vault()
    header = _header(history, vault, campaign, viewer)
    battles = history.store.battles(history.id)
    digest = sha256()

    def written(lines: list[bytes]) -> bytes:
        text = b"".join(with_sum(line) + b"\n" for line in lines)
        digest.update(text)
        return text

    yield written([msgspec.json.encode(header)])
    with_keys = header.scope == "operator"
    yield from map(written, _pages(history, campaign.seq, header.viewer, with_keys))
    for name in sorted(battles, key=lambda name: (len(name), name)):
        battle = History.open(history.store, games, name)
        link = battle.at(1).charter.link
        assert link is not None
        seen_as = header.viewer and viewer_in(link, header.viewer, closed=False)
        if link.number <= campaign.seq and (seen_as or header.complete):
            head = battles[name]
            # The dice may have been opened since `campaign` was read.
            while battle.at(head).secret_index > campaign.secret_index:
                head -= 1
            yield written([msgspec.json.encode(BattleLine(link.number, head, seen_as))])
            yield from map(written, _pages(battle, head, seen_as, with_keys))

    (last,) = history.store.records(history.id, campaign.seq - 1, campaign.seq)
    signature = SignatureLine(
        digest.hexdigest(),
        signer.sign(signed_text(digest.hexdigest())),
        receipt(signer, vault, campaign, last.hash),
    )
    yield (vault.signed_by_first_host or msgspec.json.encode(signature)) + b"\n"


def _header(history: History, vault: Vault, campaign: AnyCampaign, viewer: Viewer | None) -> Header:
    secret = None
    if campaign.charter.dice == "seeded" or (viewer is None and not campaign.closed):
        secret = vault.dice
    elif campaign.secret_index:
        secret = vault.dice.back_to(campaign.secret_index - 1)
    viewer = None if campaign.closed else viewer
    lines = ledger(history.game, campaign, viewer).lines if viewer else ()
    return Header(
        campaign=history.id,
        ruleset=campaign.charter.ruleset,
        head=campaign.seq,
        scope="closed" if campaign.closed else "viewer" if viewer else "operator",
        viewer=viewer,
        dice_secret=secret,
        balances={line.account: line.stocks for line in lines if line.account},
    )


def _pages(
    history: History, head: int, viewer: Viewer | None, with_keys: bool
) -> Iterator[list[bytes]]:
    for after in range(0, head, _PAGE):
        up_to = min(after + _PAGE, head)
        if viewer:
            yield [
                _whole(moment.sealed) if moment.is_whole_to(viewer) else moment.json_for(viewer)
                for moment in history.moments(after, up_to)
            ]
        else:
            keys = history.store.keys(history.id, after, up_to) if with_keys else {}
            records = enumerate(history.store.records(history.id, after, up_to), start=after + 1)
            yield [_whole(sealed, keys.get(seq)) for seq, sealed in records]


def _whole(sealed: Sealed, key: Key | None = None) -> bytes:
    """Copied from the stored bytes, so that no later release writes it differently."""
    stored = msgspec.json.decode(sealed.body, type=_Stored)
    line = {
        "seq": stored.seq,
        "at": stored.at,
        "digest": sealed.digest.hex(),
        "hash": sealed.hash.hex(),
        "events": stored.events,
        "actor": stored.actor,
        "action": stored.action,
        "salt": sealed.salt.hex(),
        "stored": sealed.body.decode(),
    }
    return msgspec.json.encode(line | {"key": key} if key else line)
