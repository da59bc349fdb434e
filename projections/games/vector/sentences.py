"""Events in the players' words."""

from collections.abc import Iterator

from msgspec import Struct, structs

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.ruleset.play import Committed, GameEnded, TurnStarted
from domain.campaign.text import counted, listed
from domain.games.vector import events as ev
from domain.games.vector import tables
from domain.games.vector.state import SIDES
from projections.games.vector import combat_sentences as combat
from projections.games.vector import wording
from projections.games.vector.replay import pointed, ship_now
from projections.games.vector.view import View
from projections.narrative.scene import Line, Scene, Told

OUTCOMES = (ev.Damaged, ev.ShipLost, ev.CriticalSuffered)
CHAPTERS: dict[type, str] = {
    ev.FleetSealed: "fleets",
    ev.FleetsRevealed: "fleets",
    ev.NextUp: "a-round",
    DiceRolled: "a-round",
    ev.Moved: "moving",
    ev.HeatChanged: "heat",
    ev.FireSealed: "firing",
    ev.WeaponSet: "firing",
    ev.ShotFired: "firing",
    ev.Damaged: "damage",
    ev.ShieldsRegenerated: "damage",
    ev.ShipLost: "damage",
    ev.CriticalSuffered: "criticals",
    ev.TorpedoFlew: "torpedoes",
    ev.TorpedoGone: "torpedoes",
    ev.Resigned: "winning",
    GameEnded: "winning",
}

_HEAT_FROM = {
    "engines": "Using all its Engine Points",
    "weapons": "Firing",
    "plasma": "The plasma",
    "leak": "A Reactor Leak",
    "cooling": "Cooling",
}


def tell(event: Struct, scene: Scene[View]) -> Told:
    return _lines(event, scene) if isinstance(event, ev.Event | DiceRolled) else None


def _lines(event: Struct, scene: Scene[View]) -> Iterator[str | Line]:
    # What follows the last sealing in a round is the resolution of both sides' orders.
    if scene.index and isinstance(scene.earlier[-1], Committed) and scene.before.phase == "combat":
        if isinstance(event, ev.NextUp):
            yield Line("Both sides hold their fire.", "firing", minor=True)
        else:
            yield Line("Combat Phase", "firing", heading=True)
    told = _told(event, scene)
    yield from [told] if isinstance(told, str | Line) else told or ()


def _told(event: Struct, scene: Scene[View]) -> Told:
    match event:
        case ev.FleetSealed():
            fleet = counted(len(event.ships), "ship")
            return Line(f"{scene(event.seat)} seals a fleet of {fleet}.", minor=True)
        case ev.FireSealed():
            orders = counted(len(event.orders), "fire order")
            return Line(f"{scene(event.seat)} seals {orders}.", minor=True)
        case ev.FleetsRevealed():
            return _fleets(event, scene)
        case ev.NextUp():
            return _phase(event, scene)
        case ev.Moved():
            return _moved(event, scene)
        case ev.HeatChanged():
            return _heat(event, scene)
        case ev.WeaponSet():
            return combat.weapon_set(event, scene)
        case ev.ShotFired():
            return combat.shot_fired(event, scene)
        case ev.Damaged():
            return combat.damaged(event, scene)
        case ev.CriticalSuffered():
            return combat.critical_suffered(event, scene)
        case ev.TorpedoFlew():
            return combat.torpedo_flew(event, scene)
        case ev.TorpedoGone():
            return combat.torpedo_gone(event, scene)
        case DiceRolled(purpose="critical"):
            return combat.critical_rolled(event, scene)
        case DiceRolled(purpose="repair"):
            return combat.repair_rolled(event, scene)
        case DiceRolled(purpose="interception"):
            return combat.interception_rolled(event, scene)
        case DiceRolled(purpose="initiative"):
            return _initiative(scene)
        case ev.ShieldsRegenerated():
            _, name = ship_now(scene, event.seat, event.ship)
            shields = listed([f"{side} {n}" for side, n in structs.asdict(event.shields).items()])
            return Line(f"{name} regains shield, and now has {shields}.", minor=True)
        case ev.ShipLost(cause="destroyed"):
            return f"{ship_now(scene, event.seat, event.ship)[1]} is destroyed."
        case ev.ShipLost():
            _, name = ship_now(scene, event.seat, event.ship)
            return Line(f"{name} has left the map, and is lost.", "moving")
        case ev.Resigned():
            return f"{scene(event.seat)} gives up the battle."
    return None


def _fleets(event: ev.FleetsRevealed, scene: Scene[View]) -> Iterator[str | Line]:
    yield Line("The fleets", heading=True)
    for ship in event.ships:
        yield f"{pointed(scene, ship)} starts at {ship.at}, with {wording.armament(ship, 0)}."


def _initiative(scene: Scene[View]) -> Line | None:
    rolls = scene.rolls("initiative")
    if len(rolls) < len(SIDES):
        return None
    first, second = faces = scene.use(*rolls)
    said = listed([f"{scene(seat)} rolls {face}" for seat, face in zip(SIDES, faces, strict=True)])
    if first == second:
        return Line(f"For the initiative, {said}: a tie, so they roll again.", minor=True)
    winner = scene(SIDES[second > first])
    return Line(f"For the initiative, {said}: {winner} is higher, and chooses who moves first.")


def _phase(event: ev.NextUp, scene: Scene[View]) -> Iterator[Line]:
    if event.phase == "movement" and event.seat and scene.before.phase == "initiative":
        yield Line("Movement Phase", "moving", heading=True)
        yield Line(f"{scene(event.seat)} moves first.", minor=True)
    elif event.phase == "combat":
        yield Line("No ship is left to move, so both sides now seal fire orders.", minor=True)
    elif event.phase == "end" and not isinstance(scene.later[0], TurnStarted | GameEnded):
        yield Line("End Phase", heading=True)


def _moved(event: ev.Moved, scene: Scene[View]) -> Line:
    ship, name = ship_now(scene, event.seat, event.ship)
    if event.vented:
        return Line(
            f"{name} is at Heat {ship.heat} and must vent: its Heat falls to 0, it stops dead, and "
            "it cannot move this round.",
            "heat",
        )
    where = f"moves to {event.at}" if event.at != ship.at else f"stays at {event.at}"
    said = f"{name} {where}, {wording.motion(event.heading, event.velocity)}."
    has_railgun = any(weapon.mount.kind == "railgun" for weapon in ship.weapons)
    if has_railgun and event.pivots >= tables.PIVOTS_THAT_LOCK:
        said += f" After {event.pivots} pivots, it cannot fire a Railgun this round."
    unchanged = (event.heading, event.velocity) == (ship.heading, ship.velocity)
    return Line(said, minor=unchanged and event.at == ship.at)


def _heat(event: ev.HeatChanged, scene: Scene[View]) -> Line | None:
    if event.cause == "vented":
        return None
    ship, name = ship_now(scene, event.seat, event.ship)
    effect = wording.heat_effect(event.heat)
    # A leak comes at the start of a round, so the venting follows at once and is told then.
    vents_now = event.cause == "leak" and event.heat >= tables.CRITICAL_HEAT
    is_news = effect not in ("", wording.heat_effect(ship.heat)) and not vents_now
    return Line(
        f"{_HEAT_FROM[event.cause]} takes {name} from Heat {ship.heat} to {event.heat}"
        f"{effect * is_news}.",
        minor=not is_news,
    )
