"""What a natural 1 costs."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.games.builder import events as ev
from domain.games.builder import holds, tables
from domain.games.builder.parts import Goods
from domain.games.builder.settings import Settings
from domain.games.builder.state import Nation, Ship


def damaged(nation: Nation, ship: Ship, damage: int) -> ev.FleetChanged:
    if damage >= ship.hp:
        return ev.FleetChanged(nation.seat, "hazard", lost=(ship.id,))
    return ev.FleetChanged(nation.seat, "hazard", (replace(ship, hp=ship.hp - damage),))


def to_a_ship(settings: Settings, nation: Nation) -> Iterator[ev.Event]:
    """The newest warship, or else the newest ship."""
    ships = nation.warships or list(nation.ships.values())
    if settings.mishap_damage and ships:
        yield damaged(nation, max(ships, key=lambda ship: ship.id), settings.mishap_damage)


def to_the_stores(settings: Settings, nation: Nation) -> Iterator[ev.Event]:
    lost = (-(-nation.hold[each] * settings.mishap_percent // 100) for each in tables.RESOURCES)
    yield from holds.lose(nation, Goods(*lost), "mishap")
