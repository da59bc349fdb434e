"""Ships gained, lost, damaged and mended. Everyone is told of these."""

from collections import Counter

from domain.campaign.text import counted, listed
from domain.games.builder import events as ev
from domain.games.builder.settings import Settings
from domain.games.builder.state import Ship
from projections.games.builder import words
from projections.games.builder.story.chronicle import Chronicle
from projections.games.builder.view import View
from projections.narrative.scene import Line, Scene


def tell(event: ev.FleetChanged, scene: Scene[View], chronicle: Chronicle) -> str | Line | None:
    if event.cause == "resigned":
        return None
    was, name = chronicle.position(scene).fleets.get(event.seat, {}), scene(event.seat)

    def label(ship: Ship) -> str:
        return chronicle.ship(scene, event.seat, ship)

    def labels() -> str:
        return listed([label(ship) for ship in (*event.ships, *(was[n] for n in event.lost))])

    match event.cause:
        case "bought":
            bp = sum(ship.hull.bp for ship in event.ships)
            return Line(f"{name} starts with {labels()}: {bp} BP in all.", "founding-a-nation")
        case "built":
            return Line(f"{name} launches {labels()}.", "building-ships")
        case "traded":
            verb = "hands over" if event.lost else "receives"
            return Line(f"{name} {verb} {labels()} in a trade.", "trades")
        case "repaired":
            mended = [
                f"{ship.hp - was[ship.id].hp} HP on {label(ship)} (now {words.hull_points(ship)})"
                for ship in event.ships
            ]
            return Line(f"{name} repairs {listed(mended)}.", "tasks", minor=True)
        case "trained":
            return Line(f"{name} trains a wing of {labels()}.", "strike-craft", minor=True)
        case "restocked":
            added = [f"{_craft(s) - _craft(was[s.id])} craft to {label(s)}" for s in event.ships]
            return Line(f"{name} adds {listed(added)}.", "building-ships", minor=True)
        case "granted":
            return Line(f"The referee gives {name} {labels()}.", "the-referee")
        case "healed" | "refitted":
            verb, (ship,) = "mends" if event.cause == "healed" else "refits", event.ships
            said = f"The referee {verb} {scene.of(event.seat)} {label(ship)}"
            return Line(f"{said}, which now has {words.hull_points(ship)}.", "the-referee")
        case "renamed":
            return Line(f"{name} names a ship: {labels()}.", "ships", minor=True)
        case "hazard":
            harm = [
                f"does {was[ship.id].hp - ship.hp} damage to {scene.of(event.seat)} {label(ship)}, "
                f"leaving {words.hull_points(ship)}"
                for ship in event.ships
            ]
            harm += (
                f"destroys {scene.of(event.seat)} {label(was[n])}, which had {was[n].hp} HP left"
                for n in event.lost
            )
            is_mishap = any(isinstance(each, ev.OrdersAnnounced) for each in scene.earlier)
            if is_mishap:
                return Line(f"A mishap {listed(harm)}.", "tasks")
            return Line(f"A hazard {listed(harm)}.", "the-referee")
    lost = [label(was[number]) for number in event.lost]
    fates = [f"{listed(lost)} {'were' if lost[1:] else 'was'} destroyed"] if lost else []
    for ship in event.ships:
        if changes := _after_battle(scene.before.settings, was[ship.id], ship):
            fates.append(f"{label(ship)} {listed(changes)}")
    if not fates:
        return None
    return Line(f"{scene.of(event.seat)} fleet after the battle: {'; '.join(fates)}.", "battles")


def _craft(ship: Ship) -> int:
    return sum(wing.craft for wing in ship.wings)


def _after_battle(settings: Settings, was: Ship, ship: Ship) -> list[str]:
    changes = []
    if ship.hp < was.hp:
        changes.append(f"took {was.hp - ship.hp} damage (now {words.hull_points(ship)})")
    if craft := _craft(ship) - _craft(was):
        changes.append(f"{'gained' if craft > 0 else 'lost'} {abs(craft)} craft")
    pairs = zip(was.wings, ship.wings, strict=False)
    # A wing of another skill may have landed in the slot, which is no promotion.
    promoted = Counter(
        wing.skill
        for old, wing in pairs
        if wing.craft and wing.skill != old.skill and wing.battles == old.battles + 1
        if wing.battles in (settings.veteran_after, settings.ace_after)
    )
    if wings := [counted(n, f"new {skill.title()} wing") for skill, n in promoted.items()]:
        changes.append(f"has {listed(wings)}")
    return changes
