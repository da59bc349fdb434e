"""What a player needs in order to check the host."""

from collections.abc import AsyncIterator

from api import limits
from api.http.conditional import etag
from api.http.operation import ANY_TOKEN, CAMPAIGN, Call, Nothing, operation
from api.http.routes.play import READING
from api.http.routes.queries import At, read_at
from infra.archive.export import edition, export, receipt
from infra.auth.signing import Receipt
from infra.history.reader import History
from projections.stats.dice import DiceStatistics, dice_statistics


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
