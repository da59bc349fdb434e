"""Records that the operator's commands add: a reissued token, and the news of a restore."""

from contextlib import suppress
from typing import Final

from msgspec.structs import replace

from domain.campaign.commands import Rotate, Say, SharedToken
from domain.campaign.context import Request
from domain.campaign.seats import require_person
from domain.campaign.types import Seat
from infra.auth import credentials
from infra.auth.credentials import hashed
from infra.clock import Clock
from infra.history.reader import History
from infra.runtime.appends import prepare
from infra.runtime.submission import Submission
from infra.scheduler.jobs import AT_ONCE
from infra.store.errors import Conflict

_RESTORED: Final = (
    "The server was restored from a backup, in which this campaign ends at record {}. Any later "
    "play is gone. A token that was replaced since the backup works again, so replace it once more."
)


def _append(history: History, clock: Clock, submission: Submission) -> None:
    dice = history.secrets().dice
    while True:
        head, pending = history.resumed(history.store.head(history.id))
        append = prepare(history, head, pending, submission, dice=dice, now=clock()).append
        with suppress(Conflict):
            # A job that is due makes the server read the new record.
            history.store.append([replace(append, next_job_at=AT_ONCE)])
            return


def reissue(history: History, clock: Clock, of: Seat | SharedToken | None) -> str:
    """Returns the new token or invite. Without `of`, it is the organiser's."""
    issued = credentials.new_invite() if of == "invite" else credentials.new_token()
    issued_hash = hashed(credentials.as_issued(issued) if of == "invite" else issued)
    campaign = history.at(history.store.head(history.id))
    if campaign.closed and of != "invite":
        if isinstance(of, int):
            require_person(campaign, of)
        history.store.replace_token(history.id, of or "organiser", issued_hash)
    else:
        _append(history, clock, Submission(Request("host", Rotate(of)), issued_hash=issued_hash))
    return issued


def announce_restore(history: History, clock: Clock) -> bool:
    """False if the campaign is closed, and so takes no message."""
    campaign = history.at(history.store.head(history.id))
    if not campaign.closed:
        news = Say(_RESTORED.format(campaign.seq), None)
        _append(history, clock, Submission(Request("host", news)))
    return not campaign.closed
