"""The picture of a game, as an SVG or a PNG."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from msgspec import Meta

from api.http.operation import ANY_TOKEN, CAMPAIGN, Call, Nothing, operation
from api.http.routes.play import READING
from api.http.routes.queries import At, read_at
from domain.campaign.state import AnyCampaign
from domain.campaign.types import Seat, Viewer
from infra.history.log_view import LogView
from infra.png.renderer import render
from projections import views
from projections.game import AnyGame
from projections.svg import drawing, framing
from projections.svg.framing import LEAST_WIDTH, LONGEST_SIDE, MOST_PIXELS, USUAL_WIDTH, Framing


class MapQuery(At, frozen=True):
    coordinates: Annotated[
        bool,
        Meta(description="Label the places: cells as `q,r`, or a table's points in inches."),
    ] = False
    crop: Annotated[
        bool, Meta(description="Show only where the action is, and the players' legend.")
    ] = False

    @property
    def framing(self) -> Framing:
        return Framing(self.crop, self.coordinates)


class PngQuery(MapQuery, frozen=True):
    width: Annotated[
        Annotated[int, Meta(ge=LEAST_WIDTH, le=LONGEST_SIDE)] | None,
        Meta(
            description=f"In pixels. By default it is the SVG's width, or {USUAL_WIDTH} if that is "
            f"more. The picture is narrower if it would be over {LONGEST_SIDE} pixels on a side, "
            f"or {MOST_PIXELS:,} in all."
        ),
    ] = None


def _subject(
    game: AnyGame, campaign: AnyCampaign, viewer: Viewer
) -> tuple[drawing.Picture, str, dict[Seat, str]]:
    picture = drawing.placeholder("Play has not started.")
    if campaign.started_at:
        picture = game.picture(views.game_view(game, campaign, viewer))
    return picture, campaign.terms.name, campaign.names


def map_svg(game: AnyGame, campaign: AnyCampaign, viewer: Viewer, how: Framing) -> bytes:
    with drawing.styled_as(views.parent_seats(campaign), campaign.names):
        return framing.svg(*_subject(game, campaign, viewer), how)


@operation(
    "GET",
    f"{CAMPAIGN}/map.svg",
    roles=ANY_TOKEN,
    query=MapQuery,
    answer=str,
    media_type="image/svg+xml",
    refusals=READING,
)
async def get_map(call: Call[MapQuery, Nothing]) -> bytes:
    """Get a picture of the game, as you know it. It needs no other file, and has no script."""
    return await read_at(call, partial(map_svg, how=call.query.framing))


@operation(
    "GET",
    f"{CAMPAIGN}/map.png",
    roles=ANY_TOKEN,
    query=PngQuery,
    answer=bytes,
    media_type="image/png",
    refusals=READING,
)
async def get_map_png(call: Call[PngQuery, Nothing]) -> bytes:
    """Get the picture as a PNG, for a chat or a forum.

    It shows whatever you know. For a public thread, ask for it `as` the spectator.
    """
    query, viewer = call.query, call.query.viewer(call.caller)

    def draw(log: LogView) -> Iterator[bytes]:
        campaign = log.at(query.at)
        with drawing.styled_as(views.parent_seats(campaign), campaign.names):
            subject = _subject(log.game, campaign, viewer)
            drawn = framing.svg_for_png(*subject, query.framing, query.width)
        yield render(drawn)

    return await call.read(draw, call.context.runtime.png_readers)
