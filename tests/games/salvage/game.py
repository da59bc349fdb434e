"""Salvage, as its players see it."""

from typing import assert_never

from msgspec import Struct

from domain.campaign.ruleset.play import GameEnded, Pass, Resign, TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.text import listed
from domain.campaign.types import REFEREE, Seat, Viewer
from projections.game import Bounds, Game, LegalActions
from projections.ledger.balances import Ledger, LedgerRow
from projections.narrative.phrases import Names, posting
from projections.svg.drawing import Box, Picture, colour, text
from tests.games.salvage.rules import DEEPEST, RULES, Crewed, Dive, Event, Wreck, hold, status


class Hold(Struct, frozen=True):
    """A seat's scrap."""

    seat: Seat
    scrap: int


class View(Struct, frozen=True, tag_field="ruleset", tag="salvage"):
    """The holds that the viewer may look into."""

    viewer: Viewer
    awaiting: tuple[Seat, ...]
    holds: tuple[Hold, ...]


class DiveForm(Struct, frozen=True, tag="salvage.dive"):
    """How deep you can go."""

    depth: Bounds


def view(state: Wreck, viewer: Viewer) -> View:
    known = [seat for seat in state.seats if viewer in (seat, REFEREE)]
    holds = tuple(Hold(seat, state.scrap.get(hold(seat), 0)) for seat in known)
    return View(viewer, status(state).awaiting, holds)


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


def picture(seen: View) -> Picture:
    labels = [text(10, 40 * h.seat, f"{h.scrap} scrap", 20, colour(h.seat)) for h in seen.holds]
    return Picture(Box(0, 0, 200, 200), [text(10, 190, "The wreck", 14), *labels])


def tell(event: Struct, who: Names) -> str | None:
    if isinstance(event, Posted):
        return posting(event, lambda account: who(int(account.removeprefix("seat:"))))
    if isinstance(event, Crewed):
        return f"At the wreck: {listed([who(seat) for seat in event.seats])}."
    return None


GAME = Game(
    rules=RULES,
    version=1,
    view_type=View,
    forms=(DiveForm,),
    schema_names={DiveForm: "SalvageDiveForm", Hold: "SalvageHold"},
    view=view,
    notice=notice,
    shows_action=lambda state, mover, action, viewer: True,
    awaiting=lambda seen: seen.awaiting,
    legal_actions=legal_actions,
    ledger=ledger,
    picture=picture,
    tell=tell,
    bot=lambda seen, rng: Dive(rng.randint(2, 4)),
)
