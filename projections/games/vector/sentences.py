"""Events in the players' words."""

from msgspec import Struct

from domain.campaign.text import counted
from domain.games.vector import events as ev
from projections.narrative.phrases import Names

HEAT = {"leak": "a reactor leak", "vented": "venting"}


def tell(event: Struct, who: Names) -> str | None:
    def ship(seat: int, number: int) -> str:
        return f"{who.of(seat)} ship {number}"

    match event:
        case ev.FleetsRevealed():
            return f"Both fleets are on the board: {counted(len(event.ships), 'ship')} in all."
        case ev.NextUp(phase="initiative", seat=int(seat)):
            return f"{who(seat)} has the initiative."
        case ev.Moved(vented=True):
            return f"{ship(event.seat, event.ship)} stops to vent."
        case ev.Moved():
            return (
                f"{ship(event.seat, event.ship)} moves to {event.at}, at speed "
                f"{event.velocity.length}."
            )
        case ev.HeatChanged():
            cause = HEAT.get(event.cause, event.cause)
            return f"{ship(event.seat, event.ship)} is at Heat {event.heat} ({cause})."
        case ev.WeaponSet() if event.overwatch or event.charged_in is not None:
            state = "on Overwatch" if event.overwatch else "charging"
            return f"{ship(event.seat, event.ship)} has weapon {event.weapon} {state}."
        case ev.ShotFired():
            result = f"needing {event.needed}+, and {'hits' if event.hit else 'misses'}"
            return (
                f"{ship(event.seat, event.ship)} fires weapon {event.weapon} at ship "
                f"{event.target}, {result}."
            )
        case ev.Damaged():
            where = f" on the {event.quadrant} side" if event.quadrant else " to its own capacitor"
            return (
                f"{ship(event.seat, event.ship)} loses {event.shield_lost} shield and "
                f"{event.hull_lost} hull{where}."
            )
        case ev.CriticalSuffered():
            return (
                f"{ship(event.seat, event.ship)} takes a critical hit to its "
                f"{event.critical.system}."
            )
        case ev.CriticalRepaired():
            return f"{ship(event.seat, event.ship)} repairs its {event.critical.system}."
        case ev.ShieldsRegenerated():
            return f"{ship(event.seat, event.ship)} regains some shield."
        case ev.ShipLost():
            fate = "is destroyed" if event.cause == "destroyed" else "drifts off the map"
            return f"{ship(event.seat, event.ship)} {fate}."
        case ev.TorpedoFlew():
            return (
                f"{who.of(event.torpedo.seat)} torpedo {event.torpedo.id} is at {event.torpedo.at}."
            )
        case ev.TorpedoGone():
            return f"Torpedo {event.id} is {event.cause} at {event.at}."
        case ev.Resigned():
            return f"{who(event.seat)} resigns."
    return None
