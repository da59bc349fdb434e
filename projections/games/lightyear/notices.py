"""What a viewer learns as things happen."""

from collections.abc import Sequence
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.ruleset.play import GameEnded, Pass, Resign, TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import Mover, Seat, Viewer
from domain.games.lightyear import actions as act
from domain.games.lightyear import corrections as fix
from domain.games.lightyear import events as ev
from domain.games.lightyear.sensors import watches
from domain.games.lightyear.state import Contact, Galaxy, ship_account
from domain.geometry.hexes import Hex
from projections.games.lightyear.view import reads_ledger, sees_every_token


class ContactsChanged(Struct, frozen=True, tag="lightyear.contacts_changed"):
    """Rival ships that have come into the viewer's sight, moved within it, or left it."""

    contacts: tuple[Contact, ...]
    """Each replaces what the viewer knew of the ship with that `seat` and `ship`."""


def notice(state: Galaxy, event: ev.Event, viewer: Viewer) -> Sequence[Struct]:
    """The commonest events come first."""
    match event:
        case ev.ActionSpent() | TurnStarted():
            return (event,)
        case Posted():
            return _posting(state, event, viewer)
        case ev.ShipMoved():
            return _if_known(
                event, viewer == event.seat or _sees(state, viewer, event.origin, event.to)
            )
        case (
            GameEnded()
            | ev.Passed()
            | ev.TableSet()
            | ev.HomeChosen()
            | ev.Explored()
            | ev.FieldDepleted()
            | ev.FacilityBuilt()
            | ev.FacilityDestroyed()
            | ev.MonumentBuilt()
            | ev.PlanetColonized()
            | ev.PlanetDepopulated()
        ):
            return (event,)
        case (
            ev.MoveBlocked()
            | ev.ShipRepaired()
            | ev.ShipUpgraded()
            | ev.ShipDamaged()
            | ev.ShieldsRegenerated()
            | ev.ColonistsMoved()
            | ev.Researched()
        ):
            return _if_known(event, reads_ledger(state, viewer, event.seat))
        case ev.ShipBuilt():
            return _if_known(event, _sees(state, viewer, event.cell))
        case ev.ShipDestroyed() | ev.PlanetBombarded():
            return _if_known(event, _sees(state, viewer, _cell(state, event.seat, event.ship)))
        case ev.ShipAttacked():
            if viewer == event.target_seat or reads_ledger(state, viewer, event.seat):
                return (event,)
            ships = (event.seat, event.ship), (event.target_seat, event.target)
            watching = _sees(state, viewer, *(_cell(state, *ship) for ship in ships))
            return (replace(event, damage=None),) if watching else ()
        case ev.PointsScored():
            return _if_known(event, viewer == event.seat or sees_every_token(state, viewer))
        case ev.Eliminated():
            return (
                event if reads_ledger(state, viewer, event.seat) else replace(event, ships=None),
            )
        case ev.SensorsSwept():
            contacts = tuple(each.contact for each in event.sightings if each.watcher == viewer)
            return (ContactsChanged(contacts),) if contacts else ()
        case ev.Corrected():
            return (
                event if _knows_of(state, event.correction, viewer) else ev.Corrected(None, None),
            )
        case _:
            assert_never(event)


def _knows_of(state: Galaxy, correction: fix.Correction | None, viewer: Viewer) -> bool:
    match correction:
        case fix.SetShip() | fix.SetTechnology():
            return reads_ledger(state, viewer, correction.seat)
        case fix.RemoveShip() | fix.SetPoints():
            return viewer == correction.seat or sees_every_token(state, viewer)
    return True


def _if_known(event: Struct, known: bool) -> Sequence[Struct]:
    return (event,) if known else ()


def _sees(state: Galaxy, viewer: Viewer, *cells: Hex) -> bool:
    if sees_every_token(state, viewer):
        return True
    return isinstance(viewer, int) and all(watches(state, viewer, cell) for cell in cells)


def _cell(state: Galaxy, seat: Seat, ship: str) -> Hex:
    return state.ships[ship_account(seat, ship)].cell


def _posting(state: Galaxy, posted: Posted, viewer: Viewer) -> Sequence[Struct]:
    """A planet's side of a posting is in the shared ledger. A ship's is its owner's business."""
    ship = state.ships.get(posted.source) or state.ships.get(posted.target)
    if ship is None:
        known = _knows_purchase(state, posted, viewer)
        return (posted if known else replace(posted, target="hidden", reason="spent"),)
    if reads_ledger(state, viewer, ship.seat):
        return (posted,)
    if not (posted.source.startswith("planet:") or posted.target.startswith("planet:")):
        return ()
    if _sees(state, viewer, ship.cell):
        return (posted,)
    if posted.source == ship.account:
        return (replace(posted, source="hidden"),)
    return (replace(posted, target="hidden"),)


def _knows_purchase(state: Galaxy, posted: Posted, viewer: Viewer) -> bool:
    if posted.reason not in ("research", "upgrade", "repair", "construction"):
        return True
    planet = state.planets[int(posted.source.removeprefix("planet:")) - 1]
    if posted.reason == "construction":
        return _sees(state, viewer, planet.cell)
    return planet.owner is None or reads_ledger(state, viewer, planet.owner)


_ON_THE_LEDGER = (Pass, Resign, act.ChooseHome, act.BuildFacility, act.BuildMonument)
_ON_THE_MAP = (act.Move, act.BuildShip, act.Colonize, act.Attack, act.Bombard)


def shows_action(state: Galaxy, mover: Mover, action: act.Action, viewer: Viewer) -> bool:
    fog = state.settings.fog
    return (
        fog == "none"
        or isinstance(action, _ON_THE_LEDGER)
        or (fog == "ledgers" and isinstance(action, _ON_THE_MAP))
    )
