"""What one viewer knows of the galaxy."""

from collections.abc import Iterator

from msgspec import Struct

from domain.campaign.ruleset.play import GameEnded
from domain.campaign.types import REFEREE, Seat, Viewer
from domain.games.lightyear.rules import status
from domain.games.lightyear.settings import Settings
from domain.games.lightyear.state import (
    RESOURCES,
    Faction,
    Galaxy,
    Goods,
    Levels,
    Planet,
    Ship,
    ShipType,
    Technologies,
    Terrain,
)
from domain.games.lightyear.tables import Ratings, ratings
from domain.geometry.hexes import Hex
from projections.ledger.balances import Ledger, LedgerRow


class Sheet(Struct, frozen=True):
    """A ship's entry in its owner's personal ledger."""

    account: str
    """Pass this to `ledger/entries` for the postings behind `goods`."""
    hull: int
    """The points that are left. At 0 the ship is destroyed."""
    shields: int
    """The charges that it holds. Each stops one point of damage, and is used up."""
    goods: Goods
    """What is in its hold. They cannot be spent until they are on a planet."""
    colonists: bool
    """Whether a Colony Ship has them aboard. Always false for other kinds."""
    levels: Levels
    """What is fitted to this ship, which can be less than the faction has researched."""
    ratings: Ratings
    """What those `levels` come to for this kind of ship."""
    moved: bool
    """It has made its one move of this turn. False outside its owner's turn."""


class Token(Struct, frozen=True):
    """A ship on the map, as the viewer knows it."""

    seat: Seat
    """The ship's owner."""
    id: str
    """Its kind's letters and a number, such as `H2`. It is unique only within the seat's fleet."""
    kind: ShipType
    """It sets the weight class, and the technologies that the ship can carry."""
    cell: Hex
    """Where it is, or with a `last_seen_round`, where it was last seen."""
    last_seen_round: int | None
    """Null while it is in sight. Otherwise the round in which it went out of sight under `sensors`
    fog: it may since have moved, or been destroyed.
    """
    sheet: Sheet | None
    """Its figures. Only its owner and the referee get them, unless the fog is `none`."""


class FactionView(Struct, frozen=True):
    """One seat's faction, as the viewer knows it."""

    seat: Seat
    """Its player's name is in the campaign view's `seats`."""
    symbol: str | None
    """Its mark on the map. Null until it has chosen its home."""
    star_choices: tuple[Hex, ...]
    """The cells among which it picks its home star in set-up."""
    home: int | None
    """The `id` of the planet whose depopulation puts it out. Null until it has chosen one."""
    out: bool
    """It has lost its home or resigned, and takes no more turns."""
    military_points: int | None
    """Its total from combat. Under `sensors` fog it is null, but to itself and the referee."""
    technologies: Technologies | None
    """Null but to itself and the referee, unless the fog is `none`. All 0 until it has a home."""


class Sectors(Struct, frozen=True):
    """The explored cells, apart from the planets. No fog hides them."""

    empty: list[Hex]
    """The only cells that a move can pass through. Depleted fields are among them."""
    stars: list[Hex]
    """Cells that no ship can enter."""
    ore_fields: list[Hex]
    """Cells where a ship can mine Ore. A move that enters one ends there."""
    crystal_fields: list[Hex]
    """Cells where a ship can mine Crystal. A move that enters one ends there."""


class View(Struct, frozen=True, kw_only=True, tag_field="ruleset", tag="lightyear"):
    """The galaxy, as one viewer knows it."""

    settings: Settings
    """The house rules in force, with any amendments."""
    you: Seat | None
    """The viewer's seat. Null for a spectator or the referee, and before the start."""
    round: int
    """From 1, and 0 is set-up. Each seat that is not out has one turn in each."""
    order: tuple[Seat, ...]
    """The seats as they take their turns in each round. One that is out stays, and is skipped."""
    awaiting: tuple[Seat, ...]
    """The seat whose turn it is, or in set-up all that have yet to choose a home."""
    actions_left: int | None
    """In the current turn, whoever's it is. Null outside a turn, and for any viewer but that seat
    and the referee unless the fog is `none`.
    """
    factions: list[FactionView]
    """One for each seat, from seat 1, even if it is out. Empty before the start."""
    map: Sectors
    """A cell that is neither here nor among the `planets` is unexplored."""
    planets: tuple[Planet, ...]
    """All that are on the map, in order of `id`."""
    ships: list[Token]
    """Every seat's. Under `sensors` fog a seat gets its own and those that it has seen, and a
    spectator gets none.
    """
    outcome: GameEnded | None
    """Null until the game ends."""


def reads_ledger(state: Galaxy, viewer: Viewer, seat: Seat) -> bool:
    """Whether the viewer may read this seat's personal ledger."""
    return viewer in (seat, REFEREE) or state.settings.fog == "none"


def sees_every_token(state: Galaxy, viewer: Viewer) -> bool:
    return viewer == REFEREE or state.settings.fog != "sensors"


def view(state: Galaxy, viewer: Viewer) -> View:
    cells: dict[Terrain, list[Hex]] = {}
    for cell, terrain in state.terrain.items():
        cells.setdefault(terrain, []).append(cell)
    knows_actions = state.to_move is not None and reads_ledger(state, viewer, state.to_move)
    return View(
        settings=state.settings,
        you=viewer if isinstance(viewer, int) else None,
        round=state.round,
        order=state.order,
        awaiting=status(state).awaiting,
        actions_left=state.actions_left if knows_actions else None,
        factions=[_faction(state, faction, viewer) for faction in state.factions.values()],
        map=Sectors(
            empty=cells.get("empty", []),
            stars=cells.get("star", []),
            ore_fields=cells.get("ore_field", []),
            crystal_fields=cells.get("crystal_field", []),
        ),
        planets=state.planets,
        ships=list(_tokens(state, viewer)),
        outcome=state.outcome,
    )


def _faction(state: Galaxy, faction: Faction, viewer: Viewer) -> FactionView:
    reads = reads_ledger(state, viewer, faction.seat)
    # Whoever sees every token has seen every kill, and can add the points up.
    counts_kills = reads or sees_every_token(state, viewer)
    return FactionView(
        seat=faction.seat,
        symbol=faction.symbol,
        star_choices=faction.star_choices,
        home=faction.home,
        out=faction.out,
        military_points=faction.military_points if counts_kills else None,
        technologies=faction.technologies if reads else None,
    )


def _tokens(state: Galaxy, viewer: Viewer) -> Iterator[Token]:
    everything = sees_every_token(state, viewer)
    for ship in state.ships.values():
        if everything or ship.seat == viewer:
            sheet = _sheet(state, ship) if reads_ledger(state, viewer, ship.seat) else None
            yield Token(ship.seat, ship.id, ship.kind, ship.cell, None, sheet)
    if isinstance(viewer, int):
        for seen in state.factions[viewer].contacts.values():
            yield Token(seen.seat, seen.ship, seen.kind, seen.cell, seen.last_seen_round, None)


def _sheet(state: Galaxy, ship: Ship) -> Sheet:
    return Sheet(
        account=ship.account,
        hull=ship.hull,
        shields=ship.shields,
        goods=ship.goods,
        colonists=ship.colonists,
        levels=ship.levels,
        ratings=ratings(ship.kind, ship.levels),
        moved=ship.seat == state.to_move and ship.id in state.moved,
    )


def ledger(seen: View) -> Ledger:
    lines = (
        LedgerRow(
            id=planet.id,
            name=planet.label,
            owner=planet.owner,
            account=planet.account,
            stocks={resource: planet.goods[resource] for resource in RESOURCES},
            facilities=planet.facilities,
        )
        for planet in seen.planets
    )
    return Ledger(RESOURCES, tuple(lines))
