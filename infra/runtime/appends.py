"""From a submission to the rows that are committed for it."""

import os
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from domain.campaign.commands import Leave, Replace
from domain.campaign.dice.source import Secret
from domain.campaign.log.chain import SALT_BYTES
from domain.campaign.state import AnyCampaign
from domain.campaign.types import REFEREE
from infra.auth.tokens import token_changes
from infra.calendar import first_date
from infra.clock import SMALLEST_JUMP
from infra.dice import vrf
from infra.history.reader import History
from infra.history.snapshots import PendingEntries
from infra.runtime.submission import Submission
from infra.scheduler.jobs import AT_ONCE, next_due
from infra.store.rows import Append, OutboxEntry
from projections.log.append import Head, append_record
from projections.log.applied import AppliedRecord
from projections.narrative.notifications import notifications


class Prepared(NamedTuple):
    """A record that has been decided, and is not yet stored."""

    applied: AppliedRecord
    pending: PendingEntries
    append: Append
    due: float | None
    """When the scheduler next has a job in the campaign."""


def new_salt() -> bytes:
    return os.urandom(SALT_BYTES)


def prepare(
    history: History,
    head: Head,
    pending: PendingEntries,
    submission: Submission,
    *,
    dice: Secret,
    now: datetime,
) -> Prepared:
    """It blocks only for a rewind, which reads the store."""
    game, request = history.game, submission.request
    at = max(now, submission.not_before or now)
    applied = append_record(
        game,
        head,
        request,
        now=at,
        dice=dice,
        salt=new_salt(),
        state_at=history.at,
        vrf=vrf,
        calendar=first_date,
    )
    # A log is ahead of the clock if that has gone back. The scheduler then works out what is due.
    ahead = (applied.after.at - now).total_seconds()
    pending, snapshot = pending.with_record(applied)
    issued, revoked = token_changes(applied, submission.issued_hash, submission.invite_hash)
    append = Append(
        history.id,
        applied.seq,
        applied.stored,
        key=submission.key,
        tokens=issued,
        revoked=revoked,
        snapshot=snapshot,
        outbox=outbox_entries(head.campaign, applied, ahead) if head.campaign else (),
        parent_head=submission.parent_head,
        plan=submission.plan,
    )
    if isinstance(action := request.action, Leave | Replace):
        moved = range(action.seat + 1, len(applied.before.players) + 1)
        append = replace(
            append, departed=action.seat, renumbered=moved if type(action) is Leave else ()
        )
    return Prepared(
        applied,
        pending,
        append,
        AT_ONCE if ahead >= SMALLEST_JUMP else next_due(game, applied.after),
    )


def outbox_entries(
    before: AnyCampaign, applied: AppliedRecord, ahead: float = 0
) -> list[OutboxEntry]:
    """A battle's go to the webhooks that its sides' commanders have in the parent."""
    link, found = applied.after.terms.link, []
    for to, kind, due in notifications(before, applied):
        if link:
            commander = link.commanders[to - 1] if isinstance(to, int) else "bot"
            if commander == "bot":
                continue
            to = "organiser" if commander == REFEREE else commander
        found.append(OutboxEntry(to, kind, due.timestamp() - ahead))
    return found
