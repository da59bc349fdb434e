"""The game for people to look at and read: its picture, its story and its trends."""

from collections.abc import Iterator
from typing import Annotated, Final

from msgspec import Meta, Struct

from api.http.operation import ANY_TOKEN, CAMPAIGN, Call, Nothing, operation
from api.http.routes.play import READING, LogQuery
from api.http.routes.queries import At
from domain.campaign.log.timeline import Span, within
from domain.campaign.state import AnyCampaign
from domain.campaign.types import Viewer
from infra.history.reader import History
from projections import views
from projections.narrative.report import Markup, report
from projections.narrative.story import Passage, passage
from projections.stats import trends
from projections.svg import drawing

REPORT_RECORDS: Final = 500


class Story(Struct, frozen=True):
    """Records in plain sentences. `head` is the newest record's number."""

    passages: list[Passage]
    head: int


class ReportQuery(At, frozen=True):
    format: Annotated[Markup, Meta(description="The forum's markup.")] = "markdown"


@operation(
    "GET",
    f"{CAMPAIGN}/map.svg",
    roles=ANY_TOKEN,
    query=At,
    answer=str,
    media_type="image/svg+xml",
    refusals=READING,
)
async def get_map(call: Call[At, Nothing]) -> bytes:
    """Get a picture of the game, as you know it. It needs no other file, and has no script."""
    session, viewer = call.caller.session, call.query.viewer(call.caller)
    game, campaign = session.game, await session.at(call.query.at)

    def draw() -> bytes:
        picture = drawing.placeholder("Play has not started.")
        if campaign.started_at:
            picture = game.picture(views.game_view(game, campaign, viewer))
        names = {player.seat: player.name for player in campaign.players}
        return drawing.document(picture, campaign.terms.name, names)

    return await session.read(draw)


@operation(
    "GET", f"{CAMPAIGN}/story", roles=ANY_TOKEN, query=LogQuery, answer=Story, refusals=READING
)
async def get_story(call: Call[LogQuery, Nothing]) -> Story:
    """Read the log in plain sentences. Their wording may change between releases."""
    session, viewer = call.caller.session, call.query.viewer(call.caller)
    applied_records = await session.records(call.query.after, call.query.limit)
    return await session.read(
        lambda: Story([passage(m, viewer) for m in applied_records], session.campaign.seq)
    )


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
    """Get a turn report for a forum: the last round, this one so far, and the ledger.

    It holds whatever you know, so a seat's report can give its secrets away.
    """
    session, viewer = call.caller.session, call.query.viewer(call.caller)
    game, campaign = session.game, await session.at(call.query.at)

    def write() -> bytes:
        passages = list(_latest(session.history, campaign, viewer))
        view, ledger = views.view(game, campaign, viewer), views.ledger(game, campaign, viewer)
        return report(view, passages, ledger, call.query.format).encode()

    return await session.read(write)


def _latest(history: History, campaign: AnyCampaign, viewer: Viewer) -> Iterator[Passage]:
    turn, left, spans = campaign.position.turn, REPORT_RECORDS, list[Span]()
    for span in reversed(campaign.spans):
        spans += within((span,), span.last - left + 1, span.last)
        left = max(0, left - (span.last - span.first + 1))
    since, begun = turn.round - 1 if turn else 0, False
    for span in reversed(spans):
        for applied in history.records(span.first - 1, span.last):
            now = applied.after.position.turn
            if (now.round if now else 0) >= since:
                told = passage(applied, viewer)
                if not begun and since > 0:
                    # The record that begins a round also holds the end of the one before.
                    kinds = [each.kind for each in told.sentences]
                    del told.sentences[: kinds.index("turn") if "turn" in kinds else 0]
                begun = True
                yield told


@operation(
    "GET", f"{CAMPAIGN}/trends", roles=ANY_TOKEN, query=At, answer=trends.Trends, refusals=READING
)
async def get_trends(call: Call[At, Nothing]) -> trends.Trends:
    """Get each seat's resources over time, as far as you have known them."""
    session, viewer = call.caller.session, call.query.viewer(call.caller)
    campaign, points = await session.at(call.query.at), []
    for seq in trends.sampled(within(campaign.spans, campaign.started_at or 1, campaign.seq)):
        points.append(trends.point(session.game, await session.at(seq), viewer))
    return trends.Trends(points)
