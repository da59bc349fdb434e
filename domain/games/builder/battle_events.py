"""What can happen in a battle. Only its two parties and the referee are told."""

from typing import Literal, TypeAlias

from msgspec import Struct

from domain.games.builder.actions import DeclareForces
from domain.games.builder.parts import Craft, EcmMode, Party, Target, Weapon
from domain.games.builder.state import Check, Missile, Modifier, Role, Side, Wing


class BattleQueued(Struct, frozen=True, tag="builder.battle_queued"):
    """A battle will begin once both parties are free."""

    attacker: Party
    defender: Party
    surprised: bool


class BattleDeclared(Struct, frozen=True, tag="builder.battle_declared"):
    """A battle begins, with the choosing of forces."""

    battle: str
    attacker: Party
    defender: Party
    surprised: bool


class ForcesSealed(Struct, frozen=True, tag="builder.forces_sealed"):
    """A side's choice of ships, before it is shown."""

    battle: str
    side: Role
    forces: DeclareForces


class BattleJoined(Struct, frozen=True, tag="builder.battle_joined"):
    """Both sides' forces are in the open."""

    battle: str
    attacker: Side
    defender: Side


class SideUp(Struct, frozen=True, tag="builder.side_up"):
    """It is this side's turn in the battle."""

    battle: str
    round: int
    side: Role


class EcmSet(Struct, frozen=True, tag="builder.ecm_set"):
    """What each of a side's ECM systems does."""

    battle: str
    side: Role
    modes: tuple[EcmMode, ...]


class Manoeuvred(Struct, frozen=True, tag="builder.manoeuvred"):
    """An attempt to form up, flank or retreat. An unopposed retreat has no `check`.

    `targets` are the ships that a flank is tried on.
    """

    battle: str
    side: Role
    ship: int
    manoeuvre: Literal["form_up", "flank", "retreat"]
    succeeded: bool
    check: Check | None = None
    against: Check | None = None
    targets: tuple[int, ...] = ()


class ShotFired(Struct, frozen=True, tag="builder.shot_fired"):
    """Weapon number `slot` has fired. A missile that passes its check is now in flight."""

    battle: str
    side: Role
    ship: int
    slot: int
    weapon: Weapon
    target: Target
    check: Check
    missile: Missile | None = None


class MissileArrived(Struct, frozen=True, tag="builder.missile_arrived"):
    """The oldest missile makes its second roll. There is none if its target has gone."""

    battle: str
    side: Role
    missile: Missile
    check: Check | None


class WingAttacked(Struct, frozen=True, tag="builder.wing_attacked"):
    """A wing's run on a ship, with a check for each craft."""

    battle: str
    side: Role
    wing: Target
    target: Target
    checks: tuple[Check, ...]


class Dogfight(Struct, frozen=True, tag="builder.dogfight"):
    """Two craft meet. The lower total is shot down."""

    battle: str
    side: Role
    wing: Target
    target: Target
    check: Check
    against: Check


class Intercepted(Struct, frozen=True, tag="builder.intercepted"):
    """A side's try at stopping a hit: by `ship`'s Anti-Missile System, or else by jamming."""

    battle: str
    side: Role
    threat: Weapon | Craft
    stopped: bool
    ship: int | None = None
    check: Check | None = None


class Damaged(Struct, frozen=True, tag="builder.damaged"):
    """A hit on one of this side's ships, itemised from its dice to its armor."""

    battle: str
    side: Role
    ship: int
    by: Weapon | Craft
    items: tuple[Modifier, ...]
    shield_lost: int
    hull_lost: int
    destroyed: bool


WingCause: TypeAlias = Literal["gunfire", "anti_missile", "dogfight", "landed"]


class WingChanged(Struct, frozen=True, tag="builder.wing_changed"):
    """One of this side's wings after taking fire, or after landing on another carrier."""

    battle: str
    side: Role
    at: Target
    wing: Wing
    cause: WingCause


class BattleEnded(Struct, frozen=True, tag="builder.battle_ended"):
    """`held_by` is the side that has the field to itself, if either does."""

    battle: str
    held_by: Role | None


OfASide: TypeAlias = EcmSet | Manoeuvred | ShotFired | MissileArrived | Damaged | WingChanged
InABattle: TypeAlias = (
    BattleDeclared
    | ForcesSealed
    | BattleJoined
    | SideUp
    | OfASide
    | WingAttacked
    | Dogfight
    | Intercepted
)
BattleEvent: TypeAlias = BattleQueued | InABattle | BattleEnded
