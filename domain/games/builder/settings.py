from collections.abc import Iterator, Sequence
from typing import Annotated, Final, Literal

from msgspec import Meta

from domain.campaign.ruleset.settings import Clash, figure, refuse_clashes, repeats, section
from domain.campaign.types import Input
from domain.games.builder import tables
from domain.games.builder.definitions import CustomHull, CustomWeapon, Technology
from domain.games.builder.parts import Goods

MOST_DEFINED: Final = 50
Yield = Annotated[int, Meta(ge=-1000, le=1000)]
Worth = Annotated[int, Meta(ge=0, le=1000)]


class Chart(Input, frozen=True):
    """The water, fuel or progress that each row of the roll chart gives, or takes."""

    catastrophe: Yield = -10
    """For a 1."""
    disaster: Yield = -5
    """For 2 to 4."""
    wasted: Yield = 0
    """For 5 to 9."""
    fumbled: Yield = 0
    """For 10 to 19."""
    slipshod: Yield = 5
    """For 20 to 29."""
    middling: Yield = 8
    """For 30 to 39."""
    sound: Yield = 10
    """For 40 to 59."""
    good: Yield = 15
    """For 60 to 79."""
    excellent: Yield = 20
    """For 80 to 94."""
    brilliant: Yield = 30
    """For 95 to 99."""
    legendary: Yield = 50
    """For 100."""

    def at(self, total: int) -> int:
        value: int = getattr(self, tables.band_of(total).name)
        return value


class Values(Input, frozen=True):
    """What each thing counts for, in judging whether a trade is too one-sided."""

    water: Worth = 2
    """For each unit of water."""
    fuel: Worth = 2
    """For each unit of fuel."""
    metal: Worth = 1
    """For each unit of metal."""
    exotics: Worth = 5
    """For each unit of exotics."""
    bp: Worth = 30
    """For each build point of a ship."""
    technology: Worth = 80
    """For each level of research. It falls by a tenth a turn in the game's last ten, but never
    below the worth of as many BP as `research_points`."""
    yard_turn: Worth = 30
    """For each turn of a Shipyard's loan, up to 10, and no more than are left in the game."""
    escort_turn: Worth = 2
    """For each turn of an escort, up to 10, and no more than are left in the game."""


class Settings(Input, frozen=True, tag_field="ruleset", tag="builder"):
    """The rulebook gives `starting_bp`. The rest are house rules."""

    starting_bp: Annotated[
        int,
        Meta(
            ge=0,
            le=99,
            description="The build points (BP) that a nation spends on its first fleet, "
            "besides its free Colony ship.",
        ),
    ] = 20
    pirate_risk: Annotated[
        int,
        Meta(
            ge=0,
            le=100,
            description="The chance in 100 that pirates attack a nation in a turn when it rolls "
            "for a task with no escort.",
        ),
    ] = 10
    round_limit: Annotated[
        Annotated[int, Meta(ge=1, le=1_000_000)] | None,
        Meta(
            description="The last turn, after which the highest score claims a colony and wins. "
            "Without one, play goes on."
        ),
    ] = 30
    starting_stock: Annotated[Goods, Meta(description="What a new nation has in its hold.")] = (
        Goods(10, 10)
    )

    hulls: Annotated[
        tuple[CustomHull, ...],
        Meta(
            max_length=MOST_DEFINED,
            description="Hulls besides the printed ones, or in their place.",
        ),
        section("Hulls, weapons and technologies"),
    ] = ()
    weapons: Annotated[
        tuple[CustomWeapon, ...],
        Meta(max_length=MOST_DEFINED, description="Weapons besides the printed ones."),
    ] = ()
    technologies: Annotated[
        tuple[Technology, ...],
        Meta(max_length=MOST_DEFINED, description="Projects that every nation can research."),
    ] = ()

    chart: Annotated[
        Chart, Meta(description="What each result of a task gives."), section("Tasks")
    ] = Chart()
    metal_yield: Annotated[
        int, figure(0, 100, "The metal harvested for each unit on the chart.")
    ] = 2
    metal_an_exotic: Annotated[int, figure(1, 1000, "The metal harvested for each exotic.")] = 10
    research_needed: Annotated[int, figure(1, 10000, "The progress that raises a core stat.")] = 50
    raid_from: Annotated[
        int, figure(1, 100, "The least total at which a raid finds its target.")
    ] = 20
    surprise_from: Annotated[
        int, figure(1, 101, "The least total at which a raid is a surprise.")
    ] = 80
    guard_bp: Annotated[
        Annotated[int, Meta(ge=0, le=10_000)] | None,
        Meta(description="The BP of warships with which no nation's raid can surprise a nation."),
    ] = 9
    truce_turns: Annotated[
        int, figure(0, 1000, "The first turns, in which no nation can raid another.")
    ] = 8
    raid_rest: Annotated[
        int, figure(0, 1000, "The turns that a nation waits after raiding one, to raid one again.")
    ] = 3
    mishap_damage: Annotated[
        int, figure(0, 1000, "The damage to a ship when a raid or a scouting rolls 1.")
    ] = 5
    mishap_percent: Annotated[
        int, figure(0, 100, "The share of the stores lost when other work rolls 1.")
    ] = 20
    deposit_from: Annotated[
        int, figure(1, 101, "The least total at which scouts find a resource site.")
    ] = 20
    npc_from: Annotated[int, figure(1, 101, "The least total at which scouts find a convoy.")] = 60
    site_from: Annotated[
        int, figure(1, 101, "The least total at which scouts find a colony site.")
    ] = 80
    deposit_bonus: Annotated[
        int, figure(0, 100, "What a resource site adds to a harvest roll.")
    ] = 15
    deposit_harvests: Annotated[
        int, figure(1, 100, "The harvests for which a resource site lasts.")
    ] = 3

    build_takes_a_die: Annotated[
        bool,
        Meta(description="Whether starting a build takes an action die, which is rolled."),
        section("Building and upkeep"),
    ] = True
    build_slowed_below: Annotated[
        int, figure(1, 101, "Below this roll, a build takes a turn longer.")
    ] = 20
    build_hastened_from: Annotated[
        int, figure(1, 101, "From this roll, a build takes a turn less.")
    ] = 80
    repair_metal: Annotated[int, figure(1, 100, "The metal that mends one hull point.")] = 2
    yard_repair_metal: Annotated[int, figure(1, 100, "The metal that mends one in a Shipyard.")] = 1
    raw_replacements: Annotated[
        bool, Meta(description="Whether replacement craft are untrained, and not as their wing.")
    ] = True
    tank: Annotated[
        int, figure(0, 1000, "The storage reserved for water, and as much for fuel.")
    ] = 10
    ships_a_ration: Annotated[
        int, figure(1, 100, "The ships that use 1 water and 1 fuel a turn.")
    ] = 10

    trade_wait: Annotated[
        int,
        figure(0, 10, "The turns that an agreed trade waits, for a referee to block it."),
        section("Trades"),
    ] = 1
    trade_ratio: Annotated[
        Annotated[int, Meta(ge=1, le=1000)] | None,
        Meta(description="With no referee, the most that a side gives for each 1 that it gets."),
    ] = 3
    values: Annotated[Values, Meta(description="What things are worth, for `trade_ratio`.")] = (
        Values()
    )

    mobility: Annotated[
        Literal["against_the_roll", "against_damage"],
        Meta(
            description="How a target's Mobility counts against railguns and missiles: added to "
            "the DC, or taken off the damage as Defense is."
        ),
        section("Battles"),
    ] = "against_the_roll"
    formation_dc: Annotated[int, figure(1, 100, "The least d100 that makes a formation.")] = 40
    craft_oppose_retreat: Annotated[
        bool,
        Meta(
            description="Whether strike craft can oppose the retreat of a ship that they attacked."
        ),
    ] = True
    quiet_rounds: Annotated[int, figure(1, 100, "The rounds with no damage that end a battle.")] = (
        10
    )
    plunder_share: Annotated[
        int, figure(1, 1000, "A winning attacker takes 1 in this many metal and exotics.")
    ] = 2
    veteran_after: Annotated[int, figure(1, 100, "The battles that make a wing Veteran.")] = 2
    ace_after: Annotated[int, figure(1, 100, "The battles that make a wing Ace.")] = 5

    most_contacts: Annotated[
        int,
        figure(1, 20, "The NPC fleets that a nation's scouts can track."),
        section("NPC fleets"),
    ] = 5
    npc_stat_die: Annotated[int, figure(2, 100, "The die for each stat of an NPC fleet.")] = 6
    npc_shield_die: Annotated[int, figure(2, 100, "The die for its shield strength.")] = 20
    convoy_die: Annotated[int, figure(2, 40, "The die for a convoy's size in BP.")] = 6
    pirate_bp: Annotated[int, figure(1, 40, "The size of pirates, in BP.")] = 1
    turns_a_bp: Annotated[int, figure(1, 1000, "The turns in which NPC fleets grow by 1 BP.")] = 5
    most_npc_growth: Annotated[int, figure(0, 60, "The most BP by which they grow.")] = 20
    loot_metal: Annotated[int, figure(0, 1000, "The metal that they carry for each BP.")] = 10
    loot_exotics: Annotated[int, figure(0, 1000, "The exotics that they carry for each BP.")] = 1

    freeze_on_time_out: Annotated[
        bool,
        Meta(description="Whether a nation that runs out of time is inactive until it acts."),
        section("Absence and the end"),
    ] = True
    last_nation_wins: Annotated[
        bool, Meta(description="Whether the game ends when one nation is left of several.")
    ] = True
    research_points: Annotated[
        int, figure(0, 100, "What each level of research adds to a nation's score, beside its BP.")
    ] = 3
    site_points: Annotated[
        int, figure(0, 100, "What finding a colony site of its own adds to a nation's score, once.")
    ] = 5
    best_site: Annotated[int, figure(1, 1000, "The worth of the best common colony site.")] = 75
    site_step: Annotated[
        int, figure(0, 100, "How much less each common site after it is worth.")
    ] = 5


def check_settings(settings: Settings, refereed: bool) -> None:
    refuse_clashes(_clashes(settings))


def _clashes(settings: Settings) -> Iterator[Clash]:
    known = [each.name for each in settings.technologies]
    yield from repeats("technologies", "name", known)
    for n, name in enumerate(known):
        if name in tables.CORE_STATS:
            yield f"technologies/{n}/name", f"Every nation has the project {name!r} already."
    lists: dict[str, Sequence[CustomHull | CustomWeapon]] = {
        "hulls": settings.hulls,
        "weapons": settings.weapons,
    }
    for title, things in lists.items():
        yield from repeats(title, "name", [each.name for each in things])
        for n, thing in enumerate(things):
            if thing.needs and thing.needs not in known:
                detail = f"{thing.name!r} needs {thing.needs!r}, which `technologies` lacks."
                yield f"{title}/{n}/needs", detail
    printed = {name: kind for kind, name in tables.HULL_NAMES.items()}
    for n, hull in enumerate(settings.hulls):
        if printed.get(hull.name, hull.like) != hull.like:
            yield (
                f"hulls/{n}/like",
                f"To replace the {hull.name}, be `like` {printed[hull.name]!r}.",
            )
    if max(settings.starting_stock[each] for each in tables.RESOURCES) > tables.LARGEST_FIGURE:
        yield "starting_stock", f"A hold starts with at most {tables.LARGEST_FIGURE} of a resource."


EARLIER: Final = {
    "raid_from": 1,
    "mishap_damage": 0,
    "mishap_percent": 0,
    "build_takes_a_die": False,
    "trade_wait": 0,
    "trade_ratio": None,
    "last_nation_wins": False,
    "guard_bp": None,
    "truce_turns": 0,
    "raid_rest": 0,
    "research_points": 0,
    "site_points": 0,
}
