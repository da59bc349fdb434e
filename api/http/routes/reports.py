"""The game for people to read: its story, its turn report and its trends."""

from collections import deque
from collections.abc import Iterator
from typing import Annotated, Final

from msgspec import Meta, Struct
from msgspec.json import encode

from api.http.operation import ANY_TOKEN, CAMPAIGN, Call, Nothing, operation
from api.http.pages import json_page
from api.http.routes.play import READING, PageQuery
from api.http.routes.queries import At
from domain.campaign.log.timeline import Span, within
from domain.campaign.state import AnyCampaign
from domain.campaign.types import Viewer
from infra.history.log_view import LogView
from projections import views
from projections.explanations.standings import standings
from projections.narrative.report import Markup, report
from projections.narrative.story import Passage, passage
from projections.stats import trends

REPORT_RECORDS: Final = 500
REPORT_CHARACTERS: Final = 500_000


class Story(Struct, frozen=True):
    """Records in plain sentences."""

    passages: list[Passage]
    """One for each record, in order. There may be fewer than were asked for."""
    head: int
    """The newest record's number. There is more if the last passage here is before it."""


class ReportQuery(At, frozen=True):
    format: Annotated[Markup, Meta(description="The forum's markup.")] = "markdown"


@operation(
    "GET", f"{CAMPAIGN}/story", roles=ANY_TOKEN, query=PageQuery, answer=Story, refusals=READING
)
async def get_story(call: Call[PageQuery, Nothing]) -> bytes:
    """Read the log in plain sentences. Their wording may change between releases."""
    query, viewer = call.query, call.query.viewer(call.caller)

    def read(log: LogView) -> Iterator[bytes]:
        records, withdrawn = log.records(query.after, query.limit), log.campaign.withdrawn
        passages = (encode(passage(each, viewer, withdrawn)) for each in records)
        return json_page("passages", passages, log.campaign.seq)

    return await call.read(read)


@operation(
    "GET",
    f"{CAMPAIGN}/report",
    roles=ANY_TOKEN,
    query=ReportQuery,
    answer=str,
    media_type="text/plain",
    refusals=READING,
)
async def get_report(call: Call[ReportQuery, Nothing]) -> bytes:
    """Get a turn report for a forum: the standings, the last round, this one, and the ledger.

    It holds whatever you know, so a seat's report can give its secrets away. For a public thread,
    ask for it `as` the spectator.
    """
    viewer = call.query.viewer(call.caller)

    def write(log: LogView) -> Iterator[bytes]:
        game, campaign = log.game, log.at(call.query.at)
        passages, characters = deque[Passage](), 0
        for each in _latest(log, campaign, viewer):
            passages.append(each)
            characters += _length(each)
            while characters > REPORT_CHARACTERS and len(passages) > 1:
                characters -= _length(passages.popleft())
            yield b""
        view, ledger = views.view(game, campaign, viewer), views.ledger(game, campaign, viewer)
        ranks = standings(game, campaign, viewer)
        yield report(view, ranks, passages, ledger, game.resource_names, call.query.format).encode()

    return await call.read(write)


def _length(told: Passage) -> int:
    return sum(len(sentence.text) for sentence in told.sentences)


def _last_rounds(log: LogView, campaign: AnyCampaign, since: int) -> list[Span]:
    """Those that can hold a record of that round or a later one."""
    left, spans = REPORT_RECORDS, list[Span]()
    for span in reversed(campaign.spans):
        spans += within((span,), span.last - left + 1, span.last)
        left -= span.last - span.first + 1
        if left <= 0 or _round(log.at(span.first)) < since:
            break
    return spans[::-1]


def _round(campaign: AnyCampaign) -> int:
    return campaign.position.turn.round if campaign.position.turn else 0


def _latest(log: LogView, campaign: AnyCampaign, viewer: Viewer) -> Iterator[Passage]:
    since, begun = _round(campaign) - 1, False
    for applied in log.in_spans(_last_rounds(log, campaign, since)):
        if _round(applied.after) >= since:
            told = passage(applied, viewer, log.campaign.withdrawn)
            if not begun and since > 0:
                # The record that begins a round also holds the end of the one before.
                kinds = [each.kind for each in told.sentences]
                del told.sentences[: kinds.index("turn") if "turn" in kinds else 0]
            begun = True
            yield told


@operation(
    "GET", f"{CAMPAIGN}/trends", roles=ANY_TOKEN, query=At, answer=trends.Trends, refusals=READING
)
async def get_trends(call: Call[At, Nothing]) -> bytes:
    """Get each seat's resources over time, as far as you have known them."""
    viewer = call.query.viewer(call.caller)

    def read(log: LogView) -> Iterator[bytes]:
        campaign, points = log.at(call.query.at), []
        for seq in trends.sampled(within(campaign.spans, campaign.started_at or 1, campaign.seq)):
            points.append(trends.point(log.game, log.at(seq), viewer))
            yield b""
        yield encode(trends.Trends(points))

    return await call.read(read)
