"""Writing a campaign out. Everything here blocks, and holds a few records at a time."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from importlib.metadata import version
from typing import Final

import msgspec
from msgspec import Raw, Struct

from domain.campaign.battles.linking import viewer_in
from domain.campaign.log.chain import StoredRecord
from domain.campaign.state import AnyCampaign
from domain.campaign.types import Viewer
from infra.archive.envelope import ExportSignature, signed_text, with_sum
from infra.auth.signing import Receipt, Signer
from infra.dice.proofs import proofs_of
from infra.history.reader import History
from infra.store.rows import CampaignSecrets, IdempotencyKey
from projections.audit.format import BattleHeader, Header, version_for
from projections.game import AnyGame
from projections.log.applied import AppliedRecord
from projections.views import ledger

_KEYS_A_QUERY: Final = 500


class _Stored(Struct):
    seq: int
    at: str
    events: Raw
    actor: Raw
    action: Raw
    via: str | None = None


def receipt(
    signer: Signer, secrets: CampaignSecrets, campaign: AnyCampaign, head: bytes
) -> Receipt:
    if secrets.signed_by_first_host:
        return msgspec.json.decode(secrets.signed_by_first_host, type=ExportSignature).receipt
    return signer.receipt(campaign.terms.id, campaign.seq, head.hex())


def edition(
    history: History, games: Mapping[str, AnyGame], campaign: AnyCampaign, viewer: Viewer
) -> Iterator[bytes]:
    """What differs whenever the export does, and holds nothing that the export does not."""
    header = _header(history, history.secrets(), campaign, viewer)
    logs = [(history, campaign.seq)]
    yield msgspec.json.encode((version("starledger"), header))
    for battle, part in _battles(history, games, campaign, header):
        logs.append((battle, part.head))
        yield b""
    for log, head in logs:
        yield log.store.progress(log.id, head).hash or b""


def export(
    history: History,
    games: Mapping[str, AnyGame],
    signer: Signer,
    campaign: AnyCampaign,
    viewer: Viewer | None,
) -> Iterator[bytes]:
    """Line by line. `viewer` is None for the operator. Once closed, it is the same for everyone."""
    secrets = history.secrets()
    header = _header(history, secrets, campaign, viewer)
    digest = sha256()

    def written(line: bytes) -> bytes:
        text = with_sum(line) + b"\n"
        digest.update(text)
        return text

    yield written(msgspec.json.encode(header))
    with_keys = header.scope == "operator"
    yield from map(written, _lines(history, campaign.seq, header.viewer, with_keys))
    for battle, part in _battles(history, games, campaign, header):
        yield written(msgspec.json.encode(part))
        yield from map(written, _lines(battle, part.head, part.viewer, with_keys))

    (last,) = history.store.records(history.id, campaign.seq - 1, campaign.seq)
    signature = ExportSignature(
        digest.hexdigest(),
        signer.sign(signed_text(digest.hexdigest())),
        receipt(signer, secrets, campaign, last.hash),
    )
    yield (secrets.signed_by_first_host or msgspec.json.encode(signature)) + b"\n"


def _battles(
    history: History, games: Mapping[str, AnyGame], campaign: AnyCampaign, header: Header
) -> Iterator[tuple[History, BattleHeader]]:
    battles = history.store.battles(history.id)
    for name in sorted(battles, key=lambda name: (len(name), name)):
        battle = History.open(history.store, games, name)
        link = battle.at(1).terms.link
        assert link is not None
        seen_as = header.viewer and viewer_in(link, header.viewer, closed=False)
        if link.number <= campaign.seq and (seen_as or header.complete):
            head = battles[name]
            # The dice may have been opened since `campaign` was read.
            while battle.at(head).secret_index > campaign.secret_index:
                head -= 1
            yield battle, BattleHeader(link.number, head, seen_as)


def _header(
    history: History,
    secrets: CampaignSecrets,
    campaign: AnyCampaign,
    viewer: Viewer | None,
) -> Header:
    secret = None
    if campaign.terms.dice == "seeded" or (viewer is None and not campaign.closed):
        secret = secrets.dice
    elif campaign.secret_index:
        secret = secrets.dice.back_to(campaign.secret_index - 1)
    viewer = None if campaign.closed else viewer
    lines = ledger(history.game, campaign, viewer).rows if viewer else ()
    return Header(
        version=version_for(campaign.terms.dice),
        campaign=history.id,
        ruleset=campaign.terms.ruleset,
        head=campaign.seq,
        scope="closed" if campaign.closed else "viewer" if viewer else "operator",
        viewer=viewer,
        dice_secret=secret,
        balances={line.account: line.stocks for line in lines if line.account},
    )


def _lines(history: History, head: int, viewer: Viewer | None, with_keys: bool) -> Iterator[bytes]:
    if viewer:
        dice = history.secrets().dice
        for applied in history.records(0, head):
            line, proofs = seen_line(applied, viewer), list(proofs_of(applied, viewer, dice))
            yield b'%s,"proofs":%s}' % (line[:-1], msgspec.json.encode(proofs)) if proofs else line
        return
    keys: dict[int, IdempotencyKey] = {}
    for after, stored in enumerate(history.stored(0, head)):
        if with_keys and after % _KEYS_A_QUERY == 0:
            keys = history.store.keys(history.id, after, after + _KEYS_A_QUERY)
        yield _whole(stored, keys.get(after + 1))


def seen_line(applied: AppliedRecord, viewer: Viewer) -> bytes:
    """With its salt and stored text, if the viewer may know all of it."""
    return _whole(applied.stored) if applied.is_whole_to(viewer) else applied.json_for(viewer)


def _whole(stored: StoredRecord, key: IdempotencyKey | None = None) -> bytes:
    """Copied from the stored bytes, so that no later release writes it differently."""
    fields = msgspec.json.decode(stored.body, type=_Stored)
    line = {
        "seq": fields.seq,
        "at": fields.at,
        "digest": stored.digest.hex(),
        "hash": stored.hash.hex(),
        "events": fields.events,
        "actor": fields.actor,
        "action": fields.action,
        **({"via": fields.via} if fields.via else {}),
        "salt": stored.salt.hex(),
        "stored": stored.body.decode(),
    }
    return msgspec.json.encode(line | {"key": key} if key else line)
