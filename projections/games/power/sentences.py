"""Events in the players' words."""

from msgspec import Struct

from domain.campaign.text import counted, listed
from domain.games.power import events as ev
from domain.games.power.actions import Energy
from domain.games.power.energy import FIRST_TO_GO
from domain.geometry.measured import inches
from projections.narrative.phrases import Names


def _points(energy: Energy) -> str:
    return listed(
        [f"{energy[component]} in {component}" for component in FIRST_TO_GO if energy[component]]
    )


def tell(event: Struct, who: Names) -> str | None:
    match event:
        case ev.TableSet():
            return f"The order of play is {', '.join(map(who, event.order))}."
        case ev.Deployed():
            return f"{counted(len(event.ships), 'ship')} are on the table."
        case ev.Activated():
            place = f"{inches(event.at.x)}″ across and {inches(event.at.y)}″ down"
            return (
                f"{who.of(event.seat)} ship {event.ship} is {place}, with {_points(event.energy)}."
            )
        case ev.VolleyFired():
            return (
                f"{who.of(event.seat)} ship {event.ship} fires at {who.of(event.target_seat)} ship "
                f"{event.target} from {inches(event.range)}″, needing {event.needed}+: "
                f"{counted(event.hits, 'hit')}, {event.deflected} deflected."
            )
        case ev.LossOwed():
            return (
                f"{who.of(event.loss.seat)} ship {event.loss.ship} must lose "
                f"{counted(event.loss.points, 'point')}."
            )
        case ev.EnergyLost():
            fate = "" if event.energy.total else ", and is destroyed"
            return f"{who.of(event.seat)} ship {event.ship} loses {_points(event.lost)}{fate}."
        case ev.StandingOrderSet():
            return f"{who(event.seat)} sets a standing order for losses."
        case ev.Passed():
            return f"{who(event.seat)} passes."
        case ev.Eliminated():
            return f"{who(event.seat)} {'resigns' if event.resigned else 'is eliminated'}."
    return None
