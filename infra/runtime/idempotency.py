"""Idempotency keys, which let a caller repeat a request without its applying twice."""

import msgspec
from msgspec.structs import replace

from domain.campaign.commands import PublishStandings
from domain.campaign.context import Request
from domain.campaign.errors import require
from infra.auth.credentials import Holder, hashed
from infra.errors import HostError
from infra.history.reader import History
from infra.store.rows import IdempotencyKey
from projections.log.applied import AppliedRecord


def idempotency_key(holder: Holder, key: str | None, request: Request) -> IdempotencyKey | None:
    if key is None:
        return None
    # Published standings are the server's figures, which may have changed before a repeat.
    action = request.action
    action = replace(action, seats=()) if isinstance(action, PublishStandings) else action
    asked = msgspec.json.encode((action, request.faces, request.expected_seq))
    return IdempotencyKey(holder, hashed(key)[:32], hashed(asked.decode())[:32])


def host_key(key: str, request: Request) -> IdempotencyKey | None:
    """It is kept among the organiser's, and is longer than any that a caller may send."""
    return idempotency_key("organiser", key.ljust(1000), request)


def record_made_with(key: IdempotencyKey, history: History) -> AppliedRecord | None:
    """The record that this key has already made, if any. It blocks."""
    first_use = history.store.first_use(history.id, key)
    if first_use is None:
        return None
    seq, request = first_use
    require(
        request == key.request,
        HostError.KEY_REUSED,
        f"That idempotency key made record {seq}, for a different request. Use a new key.",
    )
    return next(history.records(seq - 1, seq))
