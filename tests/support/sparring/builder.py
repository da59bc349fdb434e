"""Simple ways to play the Space Fleet Builder."""

from domain.campaign.ruleset.play import Pass
from domain.games.builder import actions as act
from domain.games.builder.parts import Design, Sheet
from projections.games.builder.legal import possible_tasks

FRIGATE = Design("frigate", ("railgun",), ("shield",))
BATTLESHIP = Design(
    "battleship",
    ("railgun",) * 4 + ("missile",) * 3,
    ("shield", "kinetic_armor", "explosive_armor", "anti_missile", "ecm"),
    ("bomber", "fighter"),
)


def _turn(seen, fleet, tasks, build=None):
    """It keeps its tanks up, and leaves its battles to the engine."""
    nation, (books,) = seen.nation(seen.you), seen.books
    if nation.sheet is None:
        return act.Found(Sheet(f"Sparring {seen.you}"), fleet)
    if seen.battles:
        return Pass()
    builds = (build,) if build and books.yards and books.hold.water and not books.builds else ()
    low = [act.Harvest(r) for r in ("water", "fuel") if books.hold[r] <= books.upkeep[r]]
    possible = possible_tasks(seen, nation, books)
    wanted = [task for task in (*low, *tasks, *[tasks[-1]] * books.action_dice) if task in possible]
    return act.Orders(tuple(wanted[: books.action_dice - len(builds)]), builds)


def _raids(seen):
    return [act.Raid(each.seat) for each in seen.nations if each.seat != seen.you][:1]


def frigates(seen, rng):
    """Two Mining ships and a Shipyard; harvest metal and build only Frigates."""
    fleet = Design("mining"), Design("mining"), Design("shipyard")
    return _turn(seen, fleet, [act.Harvest("metal")], FRIGATE)


def battleship(seen, rng):
    """One Battleship that raids every turn that it may. Its other dice go on research."""
    fleet = BATTLESHIP, *[Design("corvette", ("railgun",))] * 2
    return _turn(seen, fleet, [*_raids(seen), act.Research("offense")])


def miners(seen, rng):
    """Build nothing but Mining ships, and research with every die that is left."""
    fleet = Design("mining"), Design("mining"), Design("shipyard")
    (books,) = seen.books
    is_owing = any(each.paid != each.cost for each in books.builds) or not books.builds
    task = act.Harvest("metal") if is_owing and books.hold.exotics < 5 else act.Research("defense")
    return _turn(seen, fleet, [task], Design("mining"))


def dreadnought(seen, rng):
    """A Dreadnought and a Shipyard; raid whenever it may, and build Frigates."""
    flagship = Design("dreadnought", ("railgun",) * 5, BATTLESHIP.defences[:4])
    tasks = [*_raids(seen), act.Harvest("metal")]
    return _turn(seen, (flagship, Design("shipyard")), tasks, FRIGATE)


STRATEGIES = frigates, battleship, miners, dreadnought
