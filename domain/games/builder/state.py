"""The nations' sheets and books, and the referee's notes."""

from typing import Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from domain.campaign.ruleset.play import GameEnded
from domain.campaign.types import Seat
from domain.games.builder.actions import Attempt, Bundle, DeclareForces, Orders
from domain.games.builder.catalogue import Catalogue, as_gun
from domain.games.builder.definitions import CustomWeapon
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
from domain.games.builder.tables import GUNS, Gun, Hull

Stage: TypeAlias = Literal["lobby", "setup", "orders", "resolving", "over"]
Endgame: TypeAlias = Literal["begun", "awaits_ranking", "ranked"]
Role: TypeAlias = Literal["attacker", "defender"]
ROLES: tuple[Role, Role] = ("attacker", "defender")


_UNQUOTED = str.maketrans(dict.fromkeys('"“”„‟', "'"))


def other(role: Role) -> Role:
    return "defender" if role == "attacker" else "attacker"


class Wing(Struct, frozen=True):
    """A group of strike craft, which fills one of a ship's wing slots."""

    kind: Craft
    """What all its craft are. They have that kind's stats, not the nation's."""
    craft: int
    """How many are left. At 0 the wing keeps its place, and can be restocked."""
    skill: Skill
    """It modifies the pilots' attack and dogfight rolls. Training and battles raise it."""
    battles: int = 0
    """How many it has survived in which some shield or hull was damaged."""
    damage: int = 0
    """The hit points that its leading craft has lost. It returns to 0 when that craft is shot down,
    or when `battles` goes up.
    """


class Ship(Struct, frozen=True):
    """A hull, what is fitted to it, and the hit points that it has left."""

    id: int
    """Its number within its fleet, from 1. None is used twice, and a traded ship gets a new one."""
    hull: Hull
    """Its kind's figures in full, with the `hp` that it has when undamaged."""
    hp: int
    """The hull points left. At 0 it is destroyed, and damage stays until it is repaired."""
    weapons: tuple[Weapon, ...] = ()
    """In the order fitted. Elsewhere, a weapon's number is its place here, from 1."""
    defences: tuple[Defence, ...] = ()
    """One entry for each that is fitted, so any but an armor can repeat."""
    wings: tuple[Wing, ...] = ()
    """Elsewhere, a wing's number is its place here, from 1. Those wiped out are still listed."""
    custom_weapons: tuple[CustomWeapon, ...] | UnsetType = UNSET
    """The figures of the last of its `weapons`, which are listed there as what they are `like`."""
    name: str | UnsetType = UNSET
    """What its player calls it. Absent if it has only its hull and number."""

    @property
    def numbered(self) -> str:
        return f"{self.hull.name} {self.id}"

    @property
    def label(self) -> str:
        """A player chose the name, so it is quoted, and cannot end the quotation."""
        return f"{self.numbered} “{self.name.translate(_UNQUOTED)}”" if self.name else self.numbered

    def custom(self, slot: int) -> CustomWeapon | None:
        own = self.custom_weapons or ()
        place = slot - 1 - (len(self.weapons) - len(own))
        return own[place] if place >= 0 else None

    def gun(self, slot: int) -> Gun:
        made = self.custom(slot)
        return as_gun(made) if made else GUNS[self.weapons[slot - 1]]

    @property
    def guns(self) -> list[Gun]:
        return [self.gun(slot) for slot in range(1, len(self.weapons) + 1)]


class Project(Struct, frozen=True):
    """Research that a nation can spend action dice on."""

    name: str
    """What a `research` task's `project` calls it: a core stat, or the name of its `reward`."""
    progress: int
    """The points gained so far, from 0. A bad roll can lose some."""
    needed: int
    """The `progress` at which it is finished. Any beyond that is lost."""
    reward: Bonus | None = None
    """Granted when it is finished. With null, it raises the core stat that it is named for."""


class Build(Struct, frozen=True):
    """A ship in a nation's queue. It is launched once it is paid for and has had its turns."""

    design: Design
    """The hull and modules that the ship will have."""
    cost: Goods
    """The whole price in metal and exotics, with the metal for its craft."""
    turns_needed: int
    """The least time that it must spend in a Shipyard."""
    paid: Goods = Goods()
    """How much of the `cost` has been taken from the hold, at the end of its turns in a yard."""
    turns: int = 0
    """How many it has spent in a yard, up to `turns_needed`. Waiting for room does not count."""
    roll: int | UnsetType = UNSET
    """What its action die showed, which `turns_needed` allows for. Absent if it took none."""


class Deposit(Struct, frozen=True):
    """A find that improves the next few harvests of a resource."""

    resource: Harvested
    """Rolls to harvest this get a bonus. A nation has at most one deposit of each."""
    harvests_left: int
    """How many more rolls get the bonus. Each uses one up, whatever it yields."""


class Site(Struct, frozen=True):
    """A place where a colony could be founded."""

    name: str
    """For display. It need not be unique."""
    value: int
    """How good a home it is. Each claimant takes the highest that is left."""


class Colony(Struct, frozen=True):
    """A site that a seat has claimed, and the size of the fleet that settled it."""

    seat: Seat
    """The nation that settled there."""
    site: Site
    """The best that was left, of the common sites and the nation's own."""
    fleet_bp: int
    """The build points of all its ships at the end."""
    score: int | UnsetType = UNSET
    """What ranked its claim, with research and its own site. Absent if that is `fleet_bp`."""

    @property
    def points(self) -> int:
        return self.score or self.fleet_bp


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
    reviewing: bool = False
    """A new player has yet to keep or change the `orders`."""
    active: bool = True
    out: bool = False
    learned: tuple[str, ...] = ()
    deals_offered: int = 0
    raided_in: int = 0
    """The turn of its last raid on a nation, or 0."""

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
    """A fleet that no player owns."""

    name: str
    """What raids and battles call it by. No two fleets in play share one."""
    stats: Stats
    """The fleet's own, before each ship's hull adjusts them."""
    ships: tuple[Ship, ...]
    """As they were made, or as their last battle left them. They do not change during one."""
    loot: Goods
    """What goes to the nation that holds the field against it."""
    pirates: bool = False
    """It came to attack a nation, and is gone after that battle, however it ends."""
    referee_commands: bool = False
    """Its turns in battle wait for the referee. Otherwise the house plays them."""


class Trade(Struct, frozen=True):
    """An offer from one nation to another. Only those two and the referee know of it."""

    offered_by: Seat
    """The seat that made the offer."""
    to: Seat
    """The seat that can accept it."""
    number: int
    """Counts the offers from `offered_by` to `to`, from 1. An acceptance must quote it."""
    turn: int
    """The game's turn when it was offered. It does not lapse when that turn ends."""
    give: Bundle
    """What `offered_by` hands over, whoever is looking."""
    take: Bundle
    """What `to` hands over in return."""
    status: Literal["open", "agreed", "closed"] = "open"
    """`open` awaits an answer, and `agreed` is done as the turn resolves. `closed` has been carried
    out, cancelled or blocked, or has failed.
    """
    due: int | UnsetType = UNSET
    """Once agreed: the turn that it waits for, so that the referee can block it. Absent if none."""


class Deal(Struct, frozen=True):
    """A trade that the referee offers a nation in an NPC's name. It is done once it is accepted."""

    npc: str
    """Who offers it."""
    to: Seat
    """The nation that can accept it."""
    number: int
    """From 1 among all such offers to that nation. An answer must quote it."""
    goods: Goods
    """What the nation gets."""
    ships: tuple[Design, ...]
    """The ships that the nation gets."""
    price: Goods
    """What the nation gives."""
    price_ships: tuple[int, ...]
    """The ids of the ships that the nation gives."""


class Lease(Struct, frozen=True):
    """A service that one seat hires from another in a trade."""

    service: Literal["yard", "escort"]
    """`yard` is the use of one of the lender's Shipyards, and `escort` keeps pirates off."""
    lender: Seat
    """The seat that provides it. It works only while this nation has a Shipyard to lend, or for an
    escort is active and has a warship.
    """
    hirer: Seat
    """The seat that has the use of it."""
    last_turn: int
    """It runs to the end of this turn of the game, unless either nation is out before then."""


class Modifier(Struct, frozen=True):
    """One named part of a roll's total, or of a hit's damage."""

    name: str
    """Where it comes from, for display: such as `Enemy ECM`, `Offense`, or a bonus's name."""
    amount: int
    """What it adds. A negative one takes away."""


class Check(Struct, frozen=True):
    """A d100 with every bonus itemised."""

    natural: int
    """The face rolled. Of dice stacked on a task it is the highest, or 1 if any shows 1."""
    modifiers: tuple[Modifier, ...]
    """The bonuses and penalties that apply. Empty if there are none."""
    total: int
    """`natural` plus the `modifiers`. For a task, they never change or make a 1 or a 100, and the
    total stays on the chart.
    """
    needed: int | None = None
    """The least `total` that passes (the DC). Null for a task, and for a roll against another."""

    @property
    def passed(self) -> bool:
        return self.needed is not None and self.total >= self.needed


class Attempted(Struct, frozen=True):
    """A task in a player's own words that has been rolled, and awaits the referee's ruling."""

    seat: Seat
    """Whose task it is."""
    number: int
    """From 1 among that nation's in this turn. The ruling must quote it."""
    task: Attempt
    """As it was ordered."""
    check: Check
    """The one result of all the dice that were stacked on it."""


class Unit(Struct, frozen=True):
    """A ship in battle."""

    ship: Ship
    """As it is now. Its fleet's own entry catches up only when the battle ends."""
    stats: Stats
    """Its fleet's as the fighting began, adjusted for its hull."""
    shield: int
    """The laser damage that its shields can still soak up. They refill only after the battle."""
    fired_in: tuple[int, ...]
    """For each of the ship's `weapons`, the battle's round in which it last fired, or -1."""
    in_formation: bool
    """Ships in formation share Anti-Missile cover. Trying to flank or retreat leaves it."""
    status: Literal["engaged", "retreated", "destroyed"] = "engaged"
    """Only an `engaged` ship can act or be attacked. A `retreated` one survives the battle."""
    flanking: tuple[int, ...] = ()
    """The ids of the enemy ships that it has flanked. Its next volley at any of them has extra
    Offense, and empties this.
    """
    aimed_at: tuple[int, ...] = ()
    """The ids of the enemy ships that it fired at or tried to flank in its side's latest turn,
    which can repeat. It can oppose their retreat.
    """


class Missile(Struct, frozen=True):
    """A missile in flight, with the bonuses that it was fired with."""

    weapon: Weapon
    """Either `missile` or `heavy_missile`."""
    target: Target
    """The enemy ship or wing that it has locked on to."""
    offense: tuple[Modifier, ...]
    """What is added to its damage: the firing ship's Offense, and any bonus for a flank."""
    custom: CustomWeapon | UnsetType = UNSET
    """Its figures, if it is not from a printed weapon."""

    @property
    def gun(self) -> Gun:
        return as_gun(self.custom) if self.custom else GUNS[self.weapon]


class Chase(Struct, frozen=True):
    """A wing that attacked an enemy ship in its side's latest turn, and can oppose its retreat."""

    wing: Target
    """Its carrier and its place there."""
    ship: int
    """The `id` of the enemy ship."""


class Side(Struct, frozen=True):
    """One party's forces in a battle."""

    units: tuple[Unit, ...] = ()
    """Every ship that it brought, including those that have retreated or been destroyed."""
    missiles: tuple[Missile, ...] = ()
    """Those that it has fired and are in flight, oldest first. They arrive on its next turn."""
    ecm: tuple[EcmMode, ...] = ()
    """Its ECM systems' modes: `screen` hinders enemy attack rolls, `jam` stops a missile, and
    `break` cancels an enemy system. When a system leaves the battle the list is not shortened, and
    the last mode that worked is ignored.
    """
    to_hit: tuple[Modifier, ...] = ()
    """Its nation's bonuses to attack rolls, as the fighting began. Empty for an NPC fleet."""
    chases: tuple[Chase, ...] | UnsetType = UNSET
    """What its wings attacked in its latest turn. Absent if nothing."""
    evades_damage: bool | UnsetType = UNSET
    """True if its Mobility comes off the damage of railguns and missiles, and not their rolls."""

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
    attempts: tuple[Attempted, ...] = ()
    deals: tuple[Deal, ...] = ()
    endgame: Endgame | None = None

    @property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.settings, self.titan)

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
