"""Events in the players' words."""

from msgspec import Struct

from domain.campaign.ruleset.postings import Posted
from domain.campaign.text import counted
from domain.games.lightyear import events as ev
from domain.games.lightyear.state import Terrain
from domain.games.lightyear.tables import DESIGNS, FACILITY_NAMES, TECHNOLOGY_NAMES
from projections.games.lightyear.notices import ContactsChanged
from projections.narrative.phrases import Names, posting

FINDS: dict[Terrain, str] = {
    "empty": "empty space",
    "star": "a star",
    "planet": "a planet",
    "ore_field": "an Ore field",
    "crystal_field": "a Crystal field",
}


def tell(event: Struct, who: Names) -> str | None:
    def holder(account: str) -> str:
        kind, _, rest = account.partition(":")
        seat, _, ship = rest.partition(":")
        return f"{who.of(int(seat))} {ship}" if kind == "ship" else f"Planet {rest}"

    match event:
        case Posted():
            return posting(event, holder)
        case ev.TableSet():
            return f"The order of play is {', '.join(map(who, event.order))}."
        case ev.HomeChosen():
            return f"{who(event.seat)} settles on planet {event.planet}, as {event.symbol}."
        case ev.Passed():
            return f"{who(event.seat)} passes."
        case ev.ShipMoved():
            verb = "bounces off the star to" if event.bounced else "moves to"
            return f"{who.of(event.seat)} {event.ship} {verb} {event.to}."
        case ev.MoveBlocked():
            return f"{who.of(event.seat)} {event.ship} is stopped by a ship at {event.cell}."
        case ev.Explored():
            return f"{who(event.seat)} finds {FINDS[event.terrain]} at {event.cell}."
        case ev.FieldDepleted():
            return f"The field at {event.cell} is mined out."
        case ev.ShipBuilt():
            return f"{who(event.seat)} launches {DESIGNS[event.kind].name} {event.ship}."
        case ev.ShipRepaired():
            return f"{who.of(event.seat)} {event.ship} is brought up to {event.hull} hull."
        case ev.ShipUpgraded():
            fitted = f"{TECHNOLOGY_NAMES[event.technology]} {event.level}"
            return f"{who.of(event.seat)} {event.ship} is fitted with {fitted}."
        case ev.ShieldsRegenerated():
            return f"{who.of(event.seat)} {event.ship} recharges its shields to {event.shields}."
        case ev.Researched():
            return f"{who(event.seat)} reaches {TECHNOLOGY_NAMES[event.technology]} {event.level}."
        case ev.FacilityBuilt():
            return f"Planet {event.planet} has a new {FACILITY_NAMES[event.facility]}."
        case ev.MonumentBuilt():
            return f"{who(event.seat)} raises the Victory Monument on planet {event.planet}."
        case ev.ColonistsMoved():
            return (
                f"Colonists {'board' if event.aboard else 'leave'} {who.of(event.seat)} "
                f"{event.ship}."
            )
        case ev.PlanetColonized():
            return f"{who(event.seat)} colonizes planet {event.planet}."
        case ev.ShipAttacked():
            damage = "" if event.damage is None else f", for {event.damage} damage"
            target = f"{who.of(event.target_seat)} {event.target}"
            return f"{who.of(event.seat)} {event.ship} fires on {target}{damage}."
        case ev.ShipDamaged():
            lost = f"{counted(event.shields_lost, 'shield')} and {event.hull_lost} hull"
            return f"{who.of(event.seat)} {event.ship} loses {lost}."
        case ev.ShipDestroyed():
            return f"{who.of(event.seat)} {event.ship} is destroyed."
        case ev.PlanetBombarded():
            result = "hits" if event.hit else "misses"
            return (
                f"{who.of(event.seat)} {event.ship} bombards planet {event.planet}, and {result}."
            )
        case ev.FacilityDestroyed():
            return f"Planet {event.planet} loses its {FACILITY_NAMES[event.facility]}."
        case ev.PlanetDepopulated():
            return f"Planet {event.planet} is depopulated."
        case ev.PointsScored():
            return f"{who(event.seat)} scores {counted(event.points, 'military point')}."
        case ev.Eliminated():
            return (
                f"{who(event.seat)} {'resigns' if event.cause == 'resigned' else 'is eliminated'}."
            )
        case ContactsChanged():
            return " ".join(
                f"{who.of(each.seat)} {each.ship} "
                + (
                    f"is seen at {each.cell}."
                    if each.last_seen_round is None
                    else "is out of sight."
                )
                for each in event.contacts
            )
    return None
