"""Events in the players' words."""

from collections.abc import Sequence

from msgspec import Struct

from domain.campaign.ruleset.postings import Posted
from domain.campaign.text import counted, listed
from domain.campaign.types import Seat
from domain.games.jump import events as ev
from domain.games.jump.state import Page, Presence
from domain.games.jump.tables import in_eu
from projections.games.jump import notices
from projections.narrative.phrases import Names, capital, posting, spoken
from projections.narrative.quoting import named, quoted

SETBACKS: dict[ev.Setback, str] = {
    "hostiles": "hostile ships are there",
    "no_such_exit": "there is no such jump point",
    "ships_gone": "the ships are gone",
    "cannot_pay": "the treasury cannot pay",
    "already_settled": "it is settled already",
    "under_truce": "it is a homeworld under truce",
    "colony_lost": "the colony is lost",
    "occupied": "the colony is occupied",
    "no_yard": "there is no yard",
    "class_decommissioned": "a ship of that category has just been given up",
}


def _ships(numbers: Sequence[int]) -> str:
    return f"{'ship' if len(numbers) == 1 else 'ships'} {listed([str(n) for n in numbers])}"


def _force(side: Presence) -> str:
    counts = (
        (side.capital, "capital ship"),
        (side.cruiser, "cruiser"),
        (side.destroyer, "destroyer"),
    )
    return listed([counted(number, kind) for number, kind in counts if number])


def tell(event: Struct, who: Names) -> str | None:
    def side(seat: Seat | None) -> str:
        return who(seat) if seat else "the neutral side"

    def sighting(page: Page) -> str:
        here = [*page.rivals, *([Presence.of(None, page.neutrals.ships)] if page.neutrals else ())]
        return " ".join(
            f"In system {page.system}, {side(each.seat)} has {_force(each)}."
            for each in here
            if page.seen_turn is None
        )

    match event:
        case Posted():
            return posting(
                event, lambda account: who(int(account.partition(":")[2])), in_eu(event.amount)
            )
        case ev.EmpirePlaced():
            return f"{who.of(event.seat)} homeworld is system {event.homeworld}."
        case ev.RaceDeclared():
            return f"{who(event.seat)} leads the {named(event.race)} race."
        case ev.CardWritten():
            return f"System {event.card.system} is worth {event.card.eu} EU."
        case ev.Linked():
            way = "both ways" if event.back else "one way"
            return f"System {event.system} is linked to {event.to}, {way}."
        case ev.PolicyChanged():
            peace = listed(list(map(who, event.peace_with))) or "nobody"
            return f"{who(event.seat)} offers peace to {peace}. Retreat: {event.retreat}."
        case ev.Jumped():
            verb, way = (
                "retreats" if event.retreating else "sends",
                "" if event.back else ", one way",
            )
            return (
                f"{who(event.seat)} {verb} {_ships(event.ships)} from {event.system} to "
                f"{event.to}{way}."
            )
        case ev.OrderFailed():
            where = f" in system {event.system}" if event.system else ""
            cost = f" It would cost {in_eu(event.cost)}." if event.cost else ""
            return (
                f"{who.of(event.seat)} {event.order} order{where} fails: "
                f"{SETBACKS[event.cause]}.{cost}"
            )
        case notices.NotebookUpdated():
            return " ".join(filter(None, map(sighting, event.pages)))
        case notices.PeaceDeclared():
            return f"{who(event.seat)} {'declares' if event.peace else 'ends the'} peace."
        case notices.BattleSeen():
            sides = " against ".join(f"{side(each.seat)} ({_force(each)})" for each in event.sides)
            return f"Battle{f' in system {event.system}' if event.system else ''}: {sides}."
        case ev.BattleJoined():
            return (
                f"Battle in system {event.system}: "
                f"{' against '.join(side(f.seat) for f in event.forces)}."
            )
        case ev.BattleReported():
            return (
                f"{who(event.seat) if event.seat else 'The referee'} reports the battle's result."
            )
        case ev.ReportConfirmed():
            return f"{who(event.seat) if event.seat else 'The referee'} confirms the report."
        case ev.LeftToDice():
            return f"{who(event.seat)} would leave the battle to the dice."
        case ev.ShipsDestroyed():
            return f"{capital(side(event.seat))} loses {_ships(event.ships)}."
        case notices.LossesSeen():
            return f"{capital(side(event.lost.seat))} loses {_force(event.lost)}."
        case ev.BattleEnded():
            return "The battle is over."
        case ev.ColonyChanged(how="starport_built"):
            return f"System {event.system} has a new starport."
        case ev.ColonyChanged():
            owner = f" It is {who.of(event.owner)}." if event.owner else ""
            return f"System {event.system} is {event.how}.{owner}"
        case notices.ColonyLost():
            return f"The colony in system {event.system} is lost."
        case ev.LaidDown():
            return (
                f"{who(event.seat)} lays down: "
                f"{listed([spoken(k.hull.kind) for k in event.keels])}."
            )
        case ev.Commissioned():
            ships = listed([f"{spoken(each.hull.kind)} {each.hull.id}" for each in event.ships])
            return f"{who(event.seat)} commissions {ships}."
        case ev.Decommissioned():
            return f"{who(event.seat)} gives up {_ships(event.ships)}."
        case ev.SystemNamed():
            return f"{who(event.seat)} names system {event.system} {named(event.name)}."
        case ev.Disclosed():
            return f"{who(event.seat)} shows {who(event.to)} the card of system {event.system}."
        case ev.NoteAdded():
            return f"The referee notes of system {event.system}: {quoted(event.text)}"
        case ev.Corrected():
            reason = f": {quoted(event.reason)}" if event.reason else "."
            return f"The referee makes a correction{reason}"
        case ev.Eliminated():
            return f"{who(event.seat)} {'resigns' if event.resigned else 'is eliminated'}."
    return None
