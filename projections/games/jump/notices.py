"""What a viewer learns as things happen."""

from collections.abc import Sequence
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.battles.types import BattleBegun, BattleOpened, BattleReturned
from domain.campaign.ruleset.play import Committed, GameEnded, Resign, TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import Mover, Seat, Viewer
from domain.games.jump import events as ev
from domain.games.jump.actions import Action
from domain.games.jump.state import Appeal, Battle, Galaxy, Page, Presence


class NotebookUpdated(Struct, frozen=True, tag="jump.notebook_updated"):
    """New pages for the viewer's notebook."""

    pages: tuple[Page, ...]
    """Each is whole, and replaces any that the viewer had for its `system`."""


class PeaceDeclared(Struct, frozen=True, tag="jump.peace_declared"):
    """A seat has declared peace with the viewer, or taken that back."""

    seat: Seat
    """The rival whose standing orders have changed."""
    peace: bool
    """False if it has taken its word back. Peace holds only while the viewer declares it too."""


class BattleSeen(Struct, frozen=True, tag="jump.battle_seen"):
    """The viewer is in a battle, stands in for its neutrals, or is to vote on its report."""

    battle: str
    """Its id until it ends, which a later turn's battle may have again."""
    system: int | None
    """The number of the system where it is fought. Null for a stand-in or a juror."""
    sides: tuple[Presence, ...]
    """Each side's ships before any losses, the viewer's included, with any neutrals first."""


class LossesSeen(Struct, frozen=True, tag="jump.losses_seen"):
    """What another side in the viewer's battle has just lost."""

    battle: str
    """Its id, as in `jump.battle_seen`."""
    lost: Presence
    """Whose ships were destroyed, and how many. When dice settle the battle, in one volley."""


class ColonyLost(Struct, frozen=True, tag="jump.colony_lost"):
    """One of the viewer's colonies is no longer its own, nor the ships being built there."""

    system: int
    """The number of the system where the colony is, or was."""
    owner: Seat | None
    """Who now holds it. Null if it is free, as the viewer resigned or the referee ruled so."""


NOTICES: tuple[type[Struct], ...] = (
    NotebookUpdated,
    PeaceDeclared,
    BattleSeen,
    LossesSeen,
    ColonyLost,
)


def notice(state: Galaxy, event: ev.Event, viewer: Viewer) -> Sequence[Struct]:
    def shown_if(known: bool) -> Sequence[Struct]:
        return (event,) if known else ()

    match event:
        case TurnStarted() | Committed() | GameEnded() | ev.RaceDeclared() | ev.Eliminated():
            return (event,)
        case (
            ev.CardWritten()
            | ev.Linked()
            | ev.OrdersOpened()
            | ev.ColonyPriced()
            | ev.NoteAdded()
            | ev.CardAmended()
        ):
            return ()
        case (
            ev.Jumped()
            | ev.EmpirePlaced()
            | ev.OrdersSealed()
            | ev.OrderFailed()
            | ev.LaidDown()
            | ev.Commissioned()
            | ev.Decommissioned()
            | ev.SystemNamed()
            | ev.BuildsHeld()
        ):
            return shown_if(viewer == event.seat)
        case ev.GiftOffered(gift) | ev.GiftClosed(gift):
            return shown_if(viewer in (gift.seat, gift.to))
        case ev.Unlinked():
            point = event.system, event.exit
            knew = [each.seat for each in state.empires.values() if point in each.routes]
            return shown_if(viewer in knew)
        case ev.LeftToDice(appeal=Appeal(jury=jury, battle=str(name))) if viewer in jury:
            forces = _battle(state, event.battle).forces
            return (BattleSeen(name, None, tuple(Presence.of(f.seat, f.ships) for f in forces)),)
        case Posted():
            return shown_if(f"treasury:{viewer}" in (event.source, event.target))
        case ev.Surveyed():
            pages = tuple(entry.page for entry in event.entries if entry.seat == viewer)
            return (NotebookUpdated(pages),) if pages else ()
        case ev.Disclosed():
            return shown_if(viewer in (event.seat, event.to))
        case ev.Corrected():
            told = viewer in event.seats
            return (replace(event, seats=(viewer,)) if told else ev.Corrected(None, ()),)
        case ev.PolicyChanged():
            peace = viewer in event.peace_with
            if peace != (viewer in state.empires[event.seat].peace_with):
                return (PeaceDeclared(event.seat, peace),)
            return shown_if(viewer == event.seat)
        case ev.ColonyChanged():
            if viewer == state.cards[event.system].owner != event.owner:
                return (ColonyLost(event.system, event.owner),)
            return shown_if(viewer == event.owner)
        case ev.BattleJoined():
            sides = tuple(Presence.of(force.seat, force.ships) for force in event.forces)
            if any(viewer == side.seat for side in sides):
                return (BattleSeen(event.battle, event.system, sides),)
            return (BattleSeen(event.battle, None, sides),) if viewer == event.stand_in else ()
        case (
            ev.BattleReported()
            | ev.ReportConfirmed()
            | ev.LeftToDice()
            | ev.BattleEnded()
            | BattleOpened()
            | BattleBegun()
            | BattleReturned()
        ):
            return shown_if(viewer in _battle(state, event.battle).audience)
        case ev.ShipsDestroyed():
            battle = _battle(state, event.battle)
            if viewer == event.seat or viewer not in battle.audience:
                return shown_if(viewer == event.seat)
            (force,) = (each for each in battle.forces if each.seat == event.seat)
            lost = (hull for hull in force.ships if hull.id in event.ships)
            return (LossesSeen(battle.id, Presence.of(event.seat, lost)),)
        case _:
            assert_never(event)


def _battle(state: Galaxy, name: str) -> Battle:
    return next(battle for battle in state.battles if battle.id == name)


def shows_action(state: Galaxy, mover: Mover, action: Action, viewer: Viewer) -> bool:
    return isinstance(action, Resign)
