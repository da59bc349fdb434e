"""The nations' sheets and books, and the referee's notes."""

from typing import Literal, TypeAlias

from msgspec import Struct

from domain.campaign.ruleset.play import GameEnded
from domain.campaign.types import Seat
from domain.games.builder.actions import Bundle, DeclareForces, Orders
from domain.games.builder.parts import (
    Bonus,
    CoreStat,
    Craft,
    Defence,
    Design,
    EcmMode,
    Effect,
    Goods,
    Harvested,
    HullKind,
    Party,
    Sheet,
    Skill,
    Stats,
    Target,
    Weapon,
)
from domain.games.builder.settings import Settings
from domain.games.builder.tables import Hull

Stage: TypeAlias = Literal["lobby", "setup", "orders", "resolving", "over"]
Role: TypeAlias = Literal["attacker", "defender"]
ROLES: tuple[Role, Role] = ("attacker", "defender")


def other(role: Role) -> Role:
    return "defender" if role == "attacker" else "attacker"


class Wing(Struct, frozen=True):
    """`damage` is on its leading craft, and lasts for the battle."""

    kind: Craft
    craft: int
    skill: Skill
    battles: int = 0
    damage: int = 0


class Ship(Struct, frozen=True):
    """A hull, what is fitted to it, and the hit points that it has left."""

    id: int
    hull: Hull
    hp: int
    weapons: tuple[Weapon, ...] = ()
    defences: tuple[Defence, ...] = ()
    wings: tuple[Wing, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.hull.name} {self.id}"


class Project(Struct, frozen=True):
    """Without a `reward`, it raises the core stat that it is named for."""

    name: str
    progress: int
    needed: int
    reward: Bonus | None = None


class Build(Struct, frozen=True):
    """What has been paid and waited so far, of the `cost` and the `turns_needed`."""

    design: Design
    cost: Goods
    turns_needed: int
    paid: Goods = Goods()
    turns: int = 0


class Deposit(Struct, frozen=True):
    """A find that improves the next few harvests of a resource."""

    resource: Harvested
    harvests_left: int


class Site(Struct, frozen=True):
    """A place where a colony could be founded."""

    name: str
    value: int


class Colony(Struct, frozen=True):
    """A site that a seat has claimed, and the size of the fleet that settled it."""

    seat: Seat
    site: Site
    fleet_bp: int


class Nation(Struct, frozen=True):
    seat: Seat
    rolled: Stats
    sheet: Sheet | None = None
    ships: dict[int, Ship] = {}
    ships_made: int = 0
    technology: dict[CoreStat, int] = {}
    bonuses: tuple[Bonus, ...] = ()
    hold: Goods = Goods()
    projects: dict[str, Project] = {}
    builds: tuple[Build, ...] = ()
    deposits: tuple[Deposit, ...] = ()
    sites: tuple[Site, ...] = ()
    contacts: tuple[str, ...] = ()
    orders: Orders | None = None
    active: bool = True
    out: bool = False

    @property
    def account(self) -> str:
        return f"hold:{self.seat}"

    @property
    def stats(self) -> Stats:
        rolled, learned = self.rolled, self.technology
        return Stats(
            max(0, rolled.offense + learned.get("offense", 0) + self.bonus("offense")),
            max(0, rolled.defense + learned.get("defense", 0) + self.bonus("defense")),
            max(0, rolled.mobility + learned.get("mobility", 0) + self.bonus("mobility")),
            max(0, rolled.shields + self.bonus("shields")),
        )

    @property
    def fleet_bp(self) -> int:
        return sum(ship.hull.bp for ship in self.ships.values())

    @property
    def warships(self) -> list[Ship]:
        return [ship for ship in self.ships.values() if not ship.hull.civilian]

    def bonus(self, effect: Effect) -> int:
        return sum(bonus.amount for bonus in self.bonuses if bonus.effect == effect)

    def count(self, kind: HullKind) -> int:
        return sum(ship.hull.kind == kind for ship in self.ships.values())


class Npc(Struct, frozen=True):
    """Pirates are gone after their battle, however it ends."""

    name: str
    stats: Stats
    ships: tuple[Ship, ...]
    loot: Goods
    pirates: bool = False
    referee_commands: bool = False


class Trade(Struct, frozen=True):
    """`number` counts the offers from this seat to that one, and `turn` is when it was made."""

    offered_by: Seat
    to: Seat
    number: int
    turn: int
    give: Bundle
    take: Bundle
    status: Literal["open", "agreed", "closed"] = "open"


class Lease(Struct, frozen=True):
    """A service that one seat hires from another, until `last_turn`."""

    service: Literal["yard", "escort"]
    lender: Seat
    hirer: Seat
    last_turn: int


class Modifier(Struct, frozen=True):
    """One named bonus or penalty to a roll."""

    name: str
    amount: int


class Check(Struct, frozen=True):
    """A d100 with every bonus itemised. `needed` is null unless there is a DC."""

    natural: int
    modifiers: tuple[Modifier, ...]
    total: int
    needed: int | None = None

    @property
    def passed(self) -> bool:
        return self.needed is not None and self.total >= self.needed


class Unit(Struct, frozen=True):
    """A ship in battle. `fired_in` has each weapon's last round, or -1.

    `flanking` are the enemies that it has flanked, and `aimed_at` those that it went for last turn.
    """

    ship: Ship
    stats: Stats
    shield: int
    fired_in: tuple[int, ...]
    in_formation: bool
    status: Literal["engaged", "retreated", "destroyed"] = "engaged"
    flanking: tuple[int, ...] = ()
    aimed_at: tuple[int, ...] = ()


class Missile(Struct, frozen=True):
    """A missile in flight, with the bonuses that it was fired with."""

    weapon: Weapon
    target: Target
    offense: tuple[Modifier, ...]


class Side(Struct, frozen=True):
    """`to_hit` are its nation's bonuses."""

    units: tuple[Unit, ...] = ()
    missiles: tuple[Missile, ...] = ()
    ecm: tuple[EcmMode, ...] = ()
    to_hit: tuple[Modifier, ...] = ()

    @property
    def engaged(self) -> list[Unit]:
        return [unit for unit in self.units if unit.status == "engaged"]

    def unit(self, ship: int) -> Unit | None:
        """If it is still engaged."""
        return next((unit for unit in self.engaged if unit.ship.id == ship), None)

    def wing(self, target: Target) -> Wing | None:
        """If it is still flying."""
        unit = self.unit(target.ship)
        wings = unit.ship.wings[target.wing - 1 : target.wing] if unit and target.wing else ()
        return wings[0] if wings and wings[0].craft else None

    def has(self, target: Target) -> bool:
        return (self.wing(target) if target.wing else self.unit(target.ship)) is not None

    def flying(self) -> list[tuple[Target, Wing]]:
        return [
            (Target(unit.ship.id, number), wing)
            for unit in self.engaged
            for number, wing in enumerate(unit.ship.wings, start=1)
            if wing.craft
        ]


class Battle(Struct, frozen=True):
    """It is `queued`, and secret, while either party is fighting elsewhere."""

    attacker: Party
    defender: Party
    surprised: bool
    stage: Literal["queued", "declaring", "fighting"] = "queued"
    declared: dict[Role, DeclareForces] = {}
    sides: dict[Role, Side] = {}
    round: int = 0
    to_act: Role | None = None
    last_loss: int = 0

    @property
    def id(self) -> str:
        return f"{self.attacker!r} v {self.defender!r}"

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(party for party in (self.attacker, self.defender) if isinstance(party, int))

    @property
    def first(self) -> Role:
        return "attacker" if self.surprised else "defender"

    def party(self, role: Role) -> Party:
        return self.attacker if role == "attacker" else self.defender

    def role_of(self, party: Party) -> Role:
        return "attacker" if party == self.attacker else "defender"


class Exodus(Struct, frozen=True):
    settings: Settings
    refereed: bool
    stage: Stage = "lobby"
    turn: int = 0
    nations: dict[Seat, Nation] = {}
    npcs: dict[str, Npc] = {}
    trades: dict[tuple[Seat, Seat], Trade] = {}
    leases: tuple[Lease, ...] = ()
    battles: dict[str, Battle] = {}
    titan: Hull | None = None
    banned: tuple[str, ...] = ()
    sites: tuple[Site, ...] = ()
    colonies: tuple[Colony, ...] = ()
    outcome: GameEnded | None = None

    @property
    def survivors(self) -> list[Nation]:
        return [nation for nation in self.nations.values() if not nation.out]

    @property
    def working(self) -> list[Nation]:
        """Those whose orders are being carried out."""
        return [nation for nation in self.survivors if nation.orders and nation.active]

    def battle_of(self, party: Party) -> Battle | None:
        for battle in self.battles.values():
            if battle.stage != "queued" and party in (battle.attacker, battle.defender):
                return battle
        return None
