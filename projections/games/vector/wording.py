"""Names and figures in words, shared by the rules, the options, the story and the picture."""

from collections import Counter

from domain.campaign.text import counted, listed
from domain.games.vector import tables as t
from domain.games.vector.actions import System, Trait, WeaponKind
from domain.games.vector.names import HEADINGS, full_name, hull_name, name_among, velocity_name
from domain.games.vector.settings import HullClass, Settings
from domain.games.vector.state import Critical, Ship, Weapon
from domain.games.vector.weapons import WeaponClass
from domain.geometry.hexes import Hex
from projections.narrative.quoting import named

CRITICAL_NAMES: dict[System, str] = {
    "engine": "Engine Damage",
    "weapons": "Weapon Offline",
    "sensors": "Sensors Disabled",
    "reactor": "Reactor Leak",
}
CRITICAL_EFFECTS: dict[System, str] = {
    "engine": f"it has {counted(t.ENGINE_DAMAGE_EP, 'Engine Point')} fewer",
    "weapons": "one working primary weapon, chosen at random, cannot be used",
    "sensors": f"its shots need {t.SENSORS_PENALTY} more to hit",
    "reactor": f"it gains {t.LEAK_HEAT} Heat at the start of each round",
}
WEAPON_NOTES: dict[WeaponKind, str] = {
    "railgun": f"{t.RAILGUN_BLEED} damage always passes the shield. It cannot fire in a round in "
    f"which its ship makes {t.PIVOTS_THAT_LOCK} or more pivots.",
    "plasma": f"Each point of damage strips {t.PLASMA_STRIPS} shield. If it damages the hull, the "
    f"target gains {t.PLASMA_HEAT} Heat.",
    "torpedo": f"Its torpedo homes on the nearest enemy for {t.TORPEDO_FUEL} rounds, and can be "
    "shot down.",
    "point_defence": "It fires to port and starboard. On Overwatch it shoots at torpedoes "
    f"instead, and destroys one on {t.INTERCEPT_ON} or more.",
}


def trait_effect(settings: Settings, trait: Trait) -> str:
    return {
        "overclocked": f"It does {t.OVERCLOCK_DAMAGE} more damage, and makes {t.OVERCLOCK_HEAT} "
        "more Heat.",
        "twin_linked": f"It rolls {t.TWIN_DICE} dice to hit and keeps the best. It makes half as "
        "much Heat again, rounded up.",
        "armor_piercing": f"It ignores {t.PIERCED_ARMOR} Armor, but does {t.PIERCING_OVERSHOOT} "
        "less damage to a light hull that has no Armor, and no shield on that side.",
        "spinal": "Every range, the least one too, is half as long again, rounded up. It fires "
        "only within 30 degrees of dead ahead.",
        "tracking": f"It needs {t.TRACKING_BONUS} less to hit a target whose speed is "
        f"{settings.fast_from} or more. It never causes a critical.",
        "capacitor": f"It can charge instead of firing, for {t.CHARGE_FACTOR} times its damage in "
        "the next round only. If its ship's hull is damaged first, the charge is lost and the "
        "weapon's usual damage goes into that hull.",
        "escort": "On Overwatch it also guards friends within "
        f"{counted(t.ESCORT_RANGE, 'cell')}. It never fires at ships.",
    }[trait]


def span(first: int, last: int) -> str:
    return f"{first} to {last}" if first < last else str(last)


def bands(made: WeaponClass) -> str:
    ends = made.nearest - 1, made.short, made.medium, made.long
    each = zip(("short", "medium", "long"), ends, ends[1:], strict=False)
    return ", ".join(f"{band} {span(last + 1, end)}" for band, last, end in each if end > last)


def has_bands(made: WeaponClass) -> bool:
    return made.kind not in ("point_defence", "torpedo")


def weapon_figures(made: WeaponClass) -> str:
    reach = span(made.nearest, made.long) + f" ({bands(made)})" * has_bands(made)
    roll = f"hits on {made.target_number} or more" if made.target_number else "no roll to hit"
    figures = f"Range {reach}, {roll}, {made.damage} damage, {made.heat} Heat."
    return f"{figures} {WEAPON_NOTES[made.kind]}"


def weapons_are_free(settings: Settings) -> bool:
    return bool(settings.fleets) or not any(each.points for each in settings.weapons)


def hull_figures(hull: HullClass) -> str:
    return (
        f"{counted(hull.engine_points, 'Engine Point')}, hull {hull.hull}, shield {hull.shield} in "
        f"each quadrant, Armor {hull.armor}. Room for {counted(hull.primaries, 'primary weapon')} "
        f"and {counted(hull.point_defence, 'point-defence array')}, with up to "
        f"{counted(hull.traits_a_weapon, 'trait')} on each."
    ) + " It counts as a light hull." * hull.light


def hull_title(hull: str) -> str:
    """The organiser chooses hulls' names, so they are set as a player's words are."""
    return named(hull_name(hull))


def name(ship: Ship) -> str:
    return f"{hull_title(ship.design.name)} {ship.number}"


def weapon_name(ship: Ship, number: int) -> str:
    name = name_among(ship.weapons, number)
    return named(name) if ship.weapons[number - 1].design else name


def gun(ship: Ship, number: int) -> str:
    return f"{name(ship)}'s {weapon_name(ship, number)}"


def key(ship: Ship) -> str:
    return f"ship:{ship.seat}:{ship.number}"


def torpedo_name(number: int) -> str:
    return f"Torpedo {number}"


def torpedo_key(number: int) -> str:
    return f"torpedo:{number}"


def motion(heading: int, velocity: Hex) -> str:
    going = f"at speed {velocity.length} ({velocity_name(velocity)})"
    return f"facing {HEADINGS[heading]}, {going if velocity.length else 'at rest'}"


def critical_effect(ship: Ship, critical: Critical) -> str:
    if critical.weapon:
        return f"its {weapon_name(ship, critical.weapon)} cannot be used"
    return CRITICAL_EFFECTS[critical.system]


def heat_effect(heat: int) -> str:
    """Nothing, or words that follow the figure."""
    if heat >= t.CRITICAL_HEAT:
        return ", at which a ship must vent"
    if heat >= t.OVERHEATING:
        return (
            ", which is overheating: a ship that starts a Combat Phase so hot needs "
            f"{t.OVERHEATING_PENALTY} more to hit"
        )
    return ""


def holds_charge(weapon: Weapon, round_now: int) -> bool:
    """One that was charged in the game's last round still shows it."""
    return weapon.is_charged(round_now) or weapon.charged_in == round_now


def _condition(ship: Ship, number: int, round_now: int) -> list[str]:
    weapon = ship.weapons[number - 1]
    locked = weapon.mount.kind == "railgun" and ship.pivots >= t.PIVOTS_THAT_LOCK
    return [
        *["offline"] * ship.is_offline(number),
        *["charged"] * holds_charge(weapon, round_now),
        *["locked by pivots"] * locked,
    ]


def armament(ship: Ship, round_now: int) -> str:
    """Such as `2 Railguns and its Plasma Beam (offline)`."""
    plain, others = Counter[str](), []
    for number, weapon in enumerate(ship.weapons, start=1):
        if condition := _condition(ship, number, round_now):
            others.append(f"its {weapon_name(ship, number)} ({', '.join(condition)})")
        else:
            plain[named(full_name(weapon)) if weapon.design else full_name(weapon)] += 1
    return listed([*(counted(n, what) for what, n in plain.items()), *others]) or "no weapons"


def sheet(ship: Ship, round_now: int) -> str:
    """All that a ship's record sheet would show."""
    shields = ship.shields
    criticals = (
        f" {CRITICAL_NAMES[each.system]}: {critical_effect(ship, each)}." for each in ship.criticals
    )
    return (
        f"Hull {ship.hull} of {ship.design.hull}, Armor {ship.design.armor}, Heat {ship.heat}, "
        f"{counted(ship.engine_points, 'Engine Point')}. Shields: fore {shields.fore}, aft "
        f"{shields.aft}, port {shields.port}, starboard {shields.starboard}. It is at {ship.at}, "
        f"{motion(ship.heading, ship.velocity)}, with {armament(ship, round_now)}."
        f"{''.join(criticals)}"
    )
