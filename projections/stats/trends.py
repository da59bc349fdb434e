"""Each seat's resources at a point in the game, for charting."""

from collections import Counter

from msgspec import Struct

from domain.campaign.log.timeline import Spans
from domain.campaign.state import AnyCampaign
from domain.campaign.types import Seat, Viewer
from projections.game import AnyGame
from projections.views import game_view

POINTS = 40


class Figure(Struct, frozen=True):
    """How much of something a seat had."""

    seat: Seat
    """Whose it was. What the viewer did not know then has no figure."""
    name: str
    """One of the ledger's `resources`, or a measure of strength, such as `hull`."""
    amount: float
    """The total over the seat's lines in the ledger, or its forces, as the viewer knew them."""


class TrendPoint(Struct, frozen=True):
    """The figures at one moment in the game."""

    seq: int
    """They are as things stood after this record."""
    round: int
    """The one that was being played, or 0 in set-up. Several points can share one."""
    figures: list[Figure]
    """At most one for each seat and name."""


class Trends(Struct, frozen=True):
    """What the viewer knew at up to 40 records, spread evenly along the current line."""

    points: list[TrendPoint]
    """Oldest first, from the start of play to the record that was asked for."""


def sampled(spans: Spans) -> list[int]:
    length = sum(span.last - span.first + 1 for span in spans)
    wanted, found = sorted({n * (length - 1) // (POINTS - 1) for n in range(POINTS)}), []
    for span in spans:
        size = span.last - span.first + 1
        found += [span.first + n for n in wanted if 0 <= n < size]
        wanted = [n - size for n in wanted]
    return found


def point(game: AnyGame, campaign: AnyCampaign, viewer: Viewer) -> TrendPoint:
    seen, totals = game_view(game, campaign, viewer), Counter[tuple[Seat, str]]()
    for row in game.ledger(seen).rows:
        for resource, amount in row.stocks.items() if row.owner else ():
            totals[row.owner or 0, resource] += amount
    for seat, name, amount in game.strengths(seen):
        totals[seat, name] += amount
    turn = campaign.position.turn
    figures = [Figure(seat, name, amount) for (seat, name), amount in totals.items()]
    return TrendPoint(campaign.seq, turn.round if turn else 0, figures)
