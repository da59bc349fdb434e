"""What players call this game's things."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Final

from domain.campaign.text import counted, listed
from domain.games.builder import actions as act
from domain.games.builder import tables
from domain.games.builder.catalogue import name_of
from domain.games.builder.parts import Bonus, Design, Effect, Goods, Party, Stats
from domain.games.builder.powers import OfferDeal
from domain.games.builder.settings import Settings
from domain.games.builder.state import Build, Colony, Deal, Modifier, Project, Ship
from projections.narrative.phrases import Names, spoken
from projections.narrative.quoting import named, quoted

EFFECTS: Final[dict[Effect, str]] = {
    "harvest_water": "rolls to harvest water",
    "harvest_fuel": "rolls to harvest fuel",
    "harvest_metal": "rolls to harvest metal",
    "research": "rolls to research",
    "scout": "rolls to scout",
    "raid": "rolls to raid",
    "to_hit": "attack rolls",
    "offense": "Offense",
    "defense": "Defense",
    "mobility": "Mobility",
    "shields": "shield strength",
    "action_dice": "action dice",
}
_MODULES: Final = {"ecm": "ECM", "anti_missile": "anti-missile"}
_MOST_LISTED: Final = 8
WITHOUT: Final = {
    "water": "you have one action die fewer",
    "fuel": "you cannot scout, raid or retreat",
}


def party(which: Party, who: Names) -> str:
    return who(which) if isinstance(which, int) else named(which)


def module(kind: str) -> str:
    return _MODULES.get(kind) or spoken(kind)


def hull_name(plan: Design) -> str:
    return named(name_of(plan))


def weapon(ship: Ship, slot: int) -> str:
    custom = ship.custom(slot)
    return named(custom.name) if custom else module(ship.weapons[slot - 1])


def action_dice(number: int) -> str:
    return f"{number} action {'die' if number == 1 else 'dice'}"


def some(names: Sequence[str]) -> str:
    """A list that stays short, however large the fleet."""
    if len(names) <= _MOST_LISTED:
        return listed(list(names))
    return listed([*names[: _MOST_LISTED - 1], f"{len(names) - _MOST_LISTED + 1} more"])


def amount(number: int, resource: str) -> str:
    return counted(number, "exotic") if resource == "exotics" else f"{number} {resource}"


def goods(held: Goods) -> str:
    return listed([amount(held[r], r) for r in tables.RESOURCES if held[r]]) or "nothing"


def stats(figures: Stats) -> str:
    return f"Offense {figures.offense}, Defense {figures.defense}, Mobility {figures.mobility}"


def hull_points(ship: Ship) -> str:
    return f"{ship.hp}/{ship.hull.hp} HP"


def modifiers(items: Iterable[Modifier]) -> str:
    return ", ".join(f"{named(item.name)} {item.amount:+}" for item in items)


def bonus(given: Bonus) -> str:
    return f"{given.amount:+} to {EFFECTS[given.effect]}"


def project_name(name: str) -> str:
    return name.title() if name in tables.CORE_STATS else named(name)


def reward(project: Project) -> str:
    if project.reward is None:
        return f"+1 to {project_name(project.name)}"
    return bonus(project.reward) if project.reward.amount else "the technology itself"


def design(plan: Design) -> str:
    fitted = Counter([*map(module, (*plan.weapons, *plan.defences))])
    fitted.update(map(named, plan.custom_weapons or ()))
    fitted.update(f"{kind} wing" for kind in plan.wings)
    parts = ", ".join(name if n == 1 else f"{name} x{n}" for name, n in fitted.items())
    name = f"{hull_name(plan)} called {named(plan.name)}" if plan.name else hull_name(plan)
    return f"{name} ({parts})" if parts else name


def progress(build: Build) -> str:
    paid, cost = build.paid, build.cost
    return (
        f"{paid.metal}/{cost.metal} metal, {paid.exotics}/{cost.exotics} exotics, "
        f"{build.turns}/{build.turns_needed} turns"
    )


def ship_label(number: int, fleet: Iterable[Ship]) -> str:
    return next((ship.label for ship in fleet if ship.id == number), "a missing ship")


def bundle(offered: act.Bundle, fleet: Sequence[Ship]) -> str:
    """`fleet` is the giver's."""
    parts = [
        *(amount(offered.goods[r], r) for r in tables.RESOURCES if offered.goods[r]),
        *(ship_label(number, fleet) for number in dict.fromkeys(offered.ships)),
        *(f"{stat.title()} research" for stat in dict.fromkeys(offered.technology)),
    ]
    if offered.yard_turns:
        parts.append(f"a Shipyard for this turn and {offered.yard_turns} more")
    if offered.escort_turns:
        parts.append(f"an escort for {counted(offered.escort_turns, 'turn')}")
    return listed(parts) or "nothing"


def deal(offer: Deal | OfferDeal, fleet: Sequence[Ship]) -> tuple[str, str]:
    """What the nation gets, and what it gives. `fleet` is its own."""
    gets = [amount(offer.goods[r], r) for r in tables.RESOURCES if offer.goods[r]]
    gets += (f"a {design(each)}" for each in offer.ships)
    return listed(gets) or "nothing", bundle(act.Bundle(offer.price, offer.price_ships), fleet)


def task(order: act.Task, fleet: Sequence[Ship], who: Names) -> str:
    """As a command, such as `harvest metal`."""
    match order:
        case act.Harvest():
            return f"harvest {order.resource}"
        case act.Research():
            return f"research {project_name(order.project)}"
        case act.Scout():
            return "scout"
        case act.Raid():
            return f"raid {party(order.target, who)}"
        case act.Attempt():
            return f"attempt {quoted(order.words)}"
        case act.Repair():
            return f"repair {ship_label(order.ship, fleet) if order.ship else 'the fleet'}"
        case act.Train():
            return f"train wing {order.wing} of {ship_label(order.ship, fleet)}"


def site_score(settings: Settings) -> str:
    if not settings.site_points:
        return "A site's worth does not decide who wins."
    points = counted(settings.site_points, "point")
    return f"A nation's first site of its own scores {points}, whatever its worth."


def claim(colony: Colony) -> str:
    """What ranked it."""
    return f"a score of {colony.score}" if colony.score else f"{colony.fleet_bp} BP"
