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
    hull: int
    shields: int
    goods: Goods
    colonists: bool
    levels: Levels
    ratings: Ratings
    moved: bool


class Token(Struct, frozen=True):
    """A ship on the map. One with a `last_seen_round` is out of sight and may have gone."""

    seat: Seat
    id: str
    kind: ShipType
    cell: Hex
    last_seen_round: int | None
    sheet: Sheet | None


class FactionView(Struct, frozen=True):
    """What the viewer may not know is null."""

    seat: Seat
    symbol: str | None
    star_choices: tuple[Hex, ...]
    home: int | None
    out: bool
    military_points: int | None
    technologies: Technologies | None


class Sectors(Struct, frozen=True):
    """The explored cells, apart from the planets."""

    empty: list[Hex]
    stars: list[Hex]
    ore_fields: list[Hex]
    crystal_fields: list[Hex]


class View(Struct, frozen=True, kw_only=True, tag_field="ruleset", tag="lightyear"):
    """Round 0 is set-up."""

    settings: Settings
    you: Seat | None
    round: int
    order: tuple[Seat, ...]
    awaiting: tuple[Seat, ...]
    actions_left: int | None
    factions: list[FactionView]
    map: Sectors
    planets: tuple[Planet, ...]
    ships: list[Token]
    outcome: GameEnded | None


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
