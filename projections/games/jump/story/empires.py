"""What players and the referee declare: foundings, orders, peace, names and corrections."""

from collections.abc import Iterator

from msgspec import Struct

from domain.campaign.text import counted, listed
from domain.games.jump import events as ev
from domain.games.jump import tables
from projections.games.jump import words
from projections.games.jump.notices import PeaceDeclared
from projections.games.jump.picture import system_key
from projections.games.jump.story.chronicle import Chronicle
from projections.games.jump.story.jumps import percentile
from projections.narrative.quoting import named, quoted
from projections.narrative.scene import Line


def tell(event: Struct, now: Chronicle) -> Iterator[str | Line]:
    who = now.scene
    match event:
        case ev.EmpirePlaced():
            faces = who.use(*who.rolls("homeworld", f"seat:{event.seat}"))
            yield (
                f"{who.of(event.seat)} homeworld is {now.system(event.homeworld)}"
                f"{f', on {percentile(faces)}' if faces else ''}. It is worth "
                f"{tables.HOMEWORLD_VALUE} EU, and has {tables.HOMEWORLD_JUMP_POINTS} jump points."
            )
        case ev.RaceDeclared():
            yield f"{who(event.seat)} founds an empire of the {named(event.race)} race."
        case ev.OrdersSealed():
            yield Line(_sealed(event, now), minor=True)
        case ev.PolicyChanged():
            yield from _policy(event, now)
        case PeaceDeclared():
            (empire,) = now.galaxy.empires.values()
            verb = "declares" if event.peace else "takes back the declaration of"
            yield f"{who(event.seat)} {verb} peace with {who(empire.seat)}."
        case ev.SystemNamed():
            place = who.thing(system_key(event.system), f"System {event.system}")
            yield f"{who(event.seat)} gives {place} the name {quoted(event.name)}."
        case ev.Disclosed():
            yield f"{who(event.seat)} shows {who(event.to)} the card of {now.system(event.system)}."
        case ev.GiftOffered(gift):
            yield f"{who(gift.seat)} offers {who(gift.to)} {words.gift(gift)}."
        case ev.GiftClosed(gift, outcome):
            fate = (
                "lapses, as they no longer have it all" if outcome == "lapsed" else f"is {outcome}"
            )
            yield f"{who.of(gift.seat)} gift of {words.gift(gift)} to {who(gift.to)} {fate}."
        case ev.NoteAdded():
            place = now.system(event.system)
            yield f"The referee writes on the card of {place}: {quoted(event.text)}"
        case ev.CardAmended():
            neutrals = "no neutrals"
            if event.neutrals:
                neutrals = f"neutrals with {words.kinds(event.neutrals.ships)}"
            yield f"{now.system(event.system)} is now worth {event.eu} EU, and has {neutrals}."
        case ev.Corrected():
            reason = f": {quoted(event.reason)}" if event.reason else "."
            yield f"The referee makes a correction{reason}"
        case ev.Eliminated(resigned=True):
            yield f"{who(event.seat)} resigns, and is out of the game."
        case ev.Eliminated():
            yield f"{who(event.seat)} has no colony and no ship left, and is out of the game."


def _sealed(event: ev.OrdersSealed, now: Chronicle) -> str:
    if now.is_gift:
        return f"What was given drops out of {now.scene.of(event.seat)} sealed orders."
    if now.is_correction:
        return f"The ship drops out of {now.scene.of(event.seat)} sealed orders."
    orders = event.orders
    numbers = {
        "fleet": len(orders.fleets),
        "starport": len(orders.starports),
        "new ship": sum(build.number for build in orders.builds),
    }
    given = listed([counted(number, noun) for noun, number in numbers.items() if number])
    what = f"orders for {given}" if given else "orders with no moves and no builds"
    return f"{now.scene(event.seat)} seals {what}."


def _policy(event: ev.PolicyChanged, now: Chronicle) -> Iterator[str | Line]:
    who, before = now.scene, now.galaxy.empires[event.seat]
    if made := [seat for seat in event.peace_with if seat not in before.peace_with]:
        yield f"{who(event.seat)} declares peace with {who.all(made)}."
    if ended := [seat for seat in before.peace_with if seat not in event.peace_with]:
        yield f"{who(event.seat)} takes back the declaration of peace with {who.all(ended)}."
    if event.retreat != before.retreat:
        yield Line(f"{who.of(event.seat)} fleets now {words.RETREATS[event.retreat]}.", "battles")
