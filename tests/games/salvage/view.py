"""Salvage, as its players see it."""

from typing import assert_never

from msgspec import Struct

from domain.campaign.ruleset.play import GameEnded, Pass, Resign, TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import REFEREE, Seat, Viewer
from projections.game import Bounds, LegalActions
from projections.ledger.balances import Ledger, LedgerRow
from projections.svg.drawing import Box, Picture, Svg, colour, text, thing
from tests.games.salvage.rules import DEEPEST, Crewed, Event, Wreck, hold, status


class Hold(Struct, frozen=True):
    """A seat's scrap."""

    seat: Seat
    scrap: int


class View(Struct, frozen=True, tag_field="ruleset", tag="salvage"):
    """The holds that the viewer may look into."""

    viewer: Viewer
    awaiting: tuple[Seat, ...]
    holds: tuple[Hold, ...]
    seats: tuple[Seat, ...]
    last_round: int
    outcome: GameEnded | None


class DiveForm(Struct, frozen=True, tag="salvage.dive"):
    """How deep you can go."""

    depth: Bounds


def view(state: Wreck, viewer: Viewer) -> View:
    known = [seat for seat in state.seats if viewer in (seat, REFEREE)]
    holds = tuple(Hold(seat, state.scrap.get(hold(seat), 0)) for seat in known)
    return View(
        viewer,
        status(state).awaiting,
        holds,
        state.seats,
        state.settings.round_limit,
        state.outcome,
    )


def notice(state: Wreck, event: Event, viewer: Viewer) -> list[Struct]:
    match event:
        case Posted():
            return [event] if isinstance(viewer, int) and event.target == hold(viewer) else []
        case Crewed() | TurnStarted() | GameEnded():
            return [event]
        case _:
            assert_never(event)


def legal_actions(seen: View) -> LegalActions:
    if seen.viewer not in seen.awaiting:
        return LegalActions()
    return LegalActions([Pass(), Resign()], [DiveForm(Bounds(1, DEEPEST))])


def ledger(seen: View) -> Ledger:
    lines = (
        LedgerRow(name="Hold", owner=h.seat, account=hold(h.seat), stocks={"scrap": h.scrap})
        for h in seen.holds
    )
    return Ledger(("scrap",), holdings=tuple(lines))


def label(seat: Seat, scrap: int) -> Svg:
    return thing(f"hold:{seat}", text(10, 40 * seat, f"{scrap} scrap", 20, colour(seat)))


def picture(seen: View) -> Picture:
    labels = [label(each.seat, each.scrap) for each in seen.holds]
    return Picture(Box(0, 0, 200, 200), [text(10, 190, "The wreck", 14), *labels])
