"""Finding one's place in a long log: what has happened since, and where each turn begins."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.json import encode
from msgspec.structs import replace

from api import limits
from api.http.operation import ANY_TOKEN, CAMPAIGN, Call, Nothing, operation
from api.http.routes.queries import After
from domain.campaign.errors import CampaignError
from domain.campaign.log.timeline import covers, within
from domain.campaign.ruleset.play import TurnStarted
from domain.campaign.types import Input, Seat
from infra.history.log_view import LogView, require_record
from projections.narrative.story import Passage, passage


class PageQuery(Input, frozen=True):
    after: After = 0
    limit: Annotated[
        int, Meta(ge=1, le=limits.PAGE_RECORDS, description="The most to give. There may be fewer.")
    ] = limits.PAGE_RECORDS


class CatchUp(Struct, frozen=True):
    """What a seat has missed."""

    since: int
    """The record of the seat's last action that no plan or stand-in sent, or of its joining."""
    passages: list[Passage]
    """Oldest first, without minor sentences or play that has been undone."""
    unread: int
    """How many messages others have sent the seat since then."""
    next: int | None
    """If it is not null, pass it as `after` for more."""


class TurnMark(Struct, frozen=True):
    """Where a turn begins."""

    turn: int
    """Its number, counting every seat's turns from the start of the game."""
    round: int
    """The one that it belongs to. Set-up is 0."""
    seat: Seat | None
    """Whose it is. Null if it is everyone's."""
    seq: int
    """The record that began it. Rewind to this to play the turn again."""
    at: datetime
    """When that record was made."""


class Turns(Struct, frozen=True):
    """A page of the turns on the present line."""

    turns: list[TurnMark]
    """Oldest first."""
    next: int | None
    """If it is not null, pass it as `after` for more."""


@operation(
    "GET",
    f"{CAMPAIGN}/catch-up",
    roles=["seat"],
    query=PageQuery,
    answer=CatchUp,
    refusals=[CampaignError.NO_SUCH_RECORD],
)
async def catch_up(call: Call[PageQuery, Nothing]) -> bytes:
    """Read what matters of all that has happened since your last action."""
    query, seat = call.query, int(call.caller.holder)

    def read(log: LogView) -> Iterator[bytes]:
        campaign, spans = log.campaign, log.campaign.spans
        since, passages, size = campaign.acted_at[seat], list[Passage](), 0
        last = max(since, query.after)
        for applied in log.records(last, limits.SCANNED_RECORDS):
            if len(passages) == query.limit or size >= limits.PAGE_BYTES:
                break
            last = applied.seq
            if covers(spans, last) or not applied.is_play:
                told = passage(applied, seat, campaign.withdrawn)
                if sentences := [each for each in told.sentences if not each.minor]:
                    passages.append(replace(told, sentences=sentences))
                    size += len(encode(passages[-1]))
            yield b""
        more = last if last < campaign.seq else None
        yield encode(CatchUp(since, passages, campaign.unread.get(seat, 0), more))

    return await call.read(read)


@operation(
    "GET",
    f"{CAMPAIGN}/turns",
    roles=ANY_TOKEN,
    query=PageQuery,
    answer=Turns,
    refusals=[CampaignError.NO_SUCH_RECORD],
)
async def list_turns(call: Call[PageQuery, Nothing]) -> bytes:
    """List where each turn begins. Turns that a rewind has undone are left out."""
    query, viewer = call.query, call.caller.viewer

    def read(log: LogView) -> Iterator[bytes]:
        head, turns, last = log.campaign.seq, list[TurnMark](), query.after
        require_record(last, head)
        for count, applied in enumerate(log.in_spans(within(log.campaign.spans, last + 1, head))):
            if len(turns) >= query.limit or count == limits.SCANNED_RECORDS:
                break
            last = applied.seq
            if applied.after.position.turn is not applied.before.position.turn:
                turns += (
                    TurnMark(each.turn, each.round, each.seat, last, applied.record.at)
                    for each in applied.seen_by(viewer).events
                    if type(each) is TurnStarted
                )
            yield b""
        yield encode(Turns(turns, last if last < head else None))

    return await call.read(read)
