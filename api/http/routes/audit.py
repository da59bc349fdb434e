"""What a player needs in order to check the host."""

from collections.abc import AsyncIterator, Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.json import encode

from api import limits
from api.http.conditional import etag
from api.http.operation import ANY_TOKEN, CAMPAIGN, Call, Nothing, operation
from api.http.routes.play import READING
from api.http.routes.queries import After, At, Seen, read_at
from domain.campaign.errors import require
from infra.archive.export import edition, export, receipt
from infra.auth.signing import Receipt
from infra.dice.proofs import proofs_of
from infra.errors import HostError
from infra.history.log_view import LogView
from infra.history.reader import History
from projections.stats.dice import DiceStatistics, dice_statistics


class ProofsQuery(Seen, frozen=True):
    after: After = 0
    limit: Annotated[
        int,
        Meta(
            ge=1,
            le=limits.PAGE_RECORDS,
            description="The page ends with the record that brings it to this many proofs.",
        ),
    ] = limits.PAGE_RECORDS


class RollProof(Struct, frozen=True):
    """What shows that the host could have rolled nothing else."""

    seq: int
    """The record that holds the roll."""
    index: int
    """The roll's place, from 0, among the `dice_rolled` events that you get in that record."""
    proof: str
    """The 80 bytes of RFC 9381's ECVRF-EDWARDS25519-SHA512-TAI, in hex."""


class RollProofs(Struct, frozen=True):
    """A page of proofs."""

    proofs: list[RollProof]
    """In the order of the log, for undone rolls too. No record's are split between pages."""
    next: int | None
    """If it is not null, pass it as `after` for more."""


@operation("GET", f"{CAMPAIGN}/receipt", roles=ANY_TOKEN, answer=Receipt)
async def get_receipt(call: Call[Nothing, Nothing]) -> Receipt:
    """Get the head of the log, signed by the host."""
    session = call.caller.session
    return receipt(
        call.context.runtime.signer, session.secrets, session.campaign, session.head_hash
    )


@operation(
    "GET", f"{CAMPAIGN}/export", roles=ANY_TOKEN, answer=str, media_type="application/x-ndjson"
)
async def export_campaign(call: Call[Nothing, Nothing]) -> AsyncIterator[bytes]:
    """Download the log for `starledger verify`: what you may know, or all of it once closed.

    The answer is JSON Lines: a header, a line for each record, and a signature over them all.
    A linked battle is exported within its parent.
    """
    caller, runtime = call.caller.in_parent or call.caller, call.context.runtime
    session, campaign = caller.session, caller.session.campaign
    # Not the session's, which would stop at a lost snapshot, when an export cannot start again.
    history = History(runtime.store, session.game, session.id)
    lines = export(history, runtime.games, runtime.signer, campaign, caller.viewer)
    parts = list[bytes]()
    async with runtime.readers.turn(call.reader) as lane:
        await lane.run_steps(
            map(parts.append, edition(history, runtime.games, campaign, caller.viewer))
        )
    call.headers["ETag"] = etag(b"".join(parts))
    call.headers["Content-Disposition"] = (
        f'attachment; filename="{session.id}-{campaign.seq}.jsonl"'
    )
    return runtime.readers.stream(call.reader, lines, limits.CHUNK_BYTES)


@operation(
    "GET", f"{CAMPAIGN}/dice", roles=ANY_TOKEN, query=At, answer=DiceStatistics, refusals=READING
)
async def get_dice_statistics(call: Call[At, Nothing]) -> bytes:
    """Compare each seat's rolls with what fair dice would give, over the rolls that you saw."""
    return await read_at(call, lambda _, campaign, viewer: dice_statistics(campaign, viewer))


@operation(
    "GET",
    f"{CAMPAIGN}/dice/proofs",
    roles=ANY_TOKEN,
    query=ProofsQuery,
    answer=RollProofs,
    refusals=[*READING, HostError.DICE_NOT_PROVED],
)
async def list_proofs(call: Call[ProofsQuery, Nothing]) -> bytes:
    """Get a proof of each roll that you saw, to check against the `dice_key` in record 1."""
    query, viewer, session = call.query, call.query.viewer(call.caller), call.caller.session
    require(
        session.campaign.terms.dice == "proved",
        HostError.DICE_NOT_PROVED,
        f"This campaign's dice are {session.campaign.terms.dice}, so its rolls have no proofs.",
    )

    def read(log: LogView) -> Iterator[bytes]:
        proofs, last = list[RollProof](), query.after
        for applied in log.records(last, limits.SCANNED_RECORDS):
            last = applied.seq
            for index, proof in enumerate(proofs_of(applied, viewer, session.secrets.dice)):
                proofs.append(RollProof(last, index, proof))
                yield b""
            if len(proofs) >= query.limit:
                break
            yield b""
        yield encode(RollProofs(proofs, last if last < log.campaign.seq else None))

    return await call.read(read)
