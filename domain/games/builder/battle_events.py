"""What can happen in a battle. Only its two parties and the referee are told."""

from typing import Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from domain.games.builder.actions import DeclareForces
from domain.games.builder.parts import Craft, EcmMode, Party, Target, Weapon
from domain.games.builder.state import Check, Missile, Modifier, Role, Side, Wing


class BattleQueued(Struct, frozen=True, tag="builder.battle_queued"):
    """A battle will begin once both parties are free. Only the referee is told."""

    attacker: Party
    """The seat of the nation that attacks, or the NPC fleet's name."""
    defender: Party
    """The seat of the nation that is attacked, or the NPC fleet's name."""
    surprised: bool
    """The defender will fight with every ship, out of formation, and go second."""


class BattleDeclared(Struct, frozen=True, tag="builder.battle_declared"):
    """A battle begins, with the choosing of forces."""

    battle: str
    """Its `id` in the view and in later events. The same attacker and defender get it again."""
    attacker: Party
    """The seat of the nation that attacks, or the NPC fleet's name."""
    defender: Party
    """The seat of the nation that is attacked, or the NPC fleet's name."""
    surprised: bool
    """The defender fights with every ship, out of formation, and goes second."""


class ForcesSealed(Struct, frozen=True, tag="builder.forces_sealed"):
    """A side's choice of ships, before it is shown."""

    battle: str
    """Its `id` in the view's `battles`."""
    side: Role
    """Whose choice it is. Only that side and the referee are told."""
    forces: DeclareForces
    """They replace any that it sealed earlier. A pass seals every warship, in formation."""


class BattleJoined(Struct, frozen=True, tag="builder.battle_joined"):
    """Both sides' forces are in the open."""

    battle: str
    """Its `id` in the view's `battles`."""
    attacker: Side
    """The attacking party's forces, before the first round."""
    defender: Side
    """The defending party's forces, before the first round. They can have no ships."""


class SideUp(Struct, frozen=True, tag="builder.side_up"):
    """It is this side's turn in the battle."""

    battle: str
    """Its `id` in the view's `battles`."""
    round: int
    """The battle's own, from 1. Each side has one turn in a round."""
    side: Role
    """The one that is to command. The defender goes first in a round, unless it was surprised."""


class EcmSet(Struct, frozen=True, tag="builder.ecm_set"):
    """What each of a side's ECM systems does."""

    battle: str
    """Its `id` in the view's `battles`."""
    side: Role
    """The one whose command has changed them. Its enemy is told too."""
    modes: tuple[EcmMode, ...]
    """One for each engaged system. They replace the side's `ecm`."""


class Manoeuvred(Struct, frozen=True, tag="builder.manoeuvred"):
    """An attempt to form up, flank or retreat."""

    battle: str
    """Its `id` in the view's `battles`."""
    side: Role
    """The one whose ship made the attempt."""
    ship: int
    """Its `id` within that side's fleet."""
    manoeuvre: Literal["form_up", "flank", "retreat"]
    """What it tried. A `flank` or `retreat` takes it out of formation, even if that fails."""
    succeeded: bool
    """The `check` reached its `needed`, or beat `against`, or none was called for. A tie with
    `against` fails.
    """
    check: Check | None = None
    """The ship's own roll. Null for a retreat that no enemy opposes."""
    against: Check | None = None
    """The roll of the flank's target, or of the fastest pursuer. Null for `form_up`, and for a
    retreat that no enemy opposes.
    """
    targets: tuple[int, ...] = ()
    """The ids of the enemy ships that a flank is tried on: one, or its whole formation. Empty for
    other manoeuvres.
    """


class ShotFired(Struct, frozen=True, tag="builder.shot_fired"):
    """One of a ship's weapons has fired."""

    battle: str
    """Its `id` in the view's `battles`."""
    side: Role
    """The one that fired."""
    ship: int
    """The firing ship's `id` within that side's fleet."""
    slot: int
    """The weapon's place in that ship's `weapons`, from 1. A heavy weapon has just one place."""
    weapon: Weapon
    """The kind that is fitted in that place."""
    target: Target
    """The other side's ship or wing."""
    check: Check
    """The roll to hit, or for a missile to lock on. Damage comes after all the side's attacks."""
    missile: Missile | None = None
    """The one that is now in flight. Null if it failed to lock on, and for other weapons."""


class MissileArrived(Struct, frozen=True, tag="builder.missile_arrived"):
    """A missile makes its second roll, on its side's next turn after it was fired."""

    battle: str
    """Its `id` in the view's `battles`."""
    side: Role
    """The one that fired it."""
    missile: Missile
    """The first of that side's `missiles`, which now leaves the list."""
    check: Check | None
    """The roll to hit, after which it can still be intercepted. Null if its target has gone."""


class WingAttacked(Struct, frozen=True, tag="builder.wing_attacked"):
    """A wing's run on a ship."""

    battle: str
    """Its `id` in the view's `battles`."""
    side: Role
    """The one whose wing attacks."""
    wing: Target
    """The attacker, by its carrier and its place there."""
    target: Target
    """The other side's ship. Its `wing` is always null."""
    checks: tuple[Check, ...]
    """A roll to hit for each craft. A hit can still be intercepted."""


class Dogfight(Struct, frozen=True, tag="builder.dogfight"):
    """Two craft meet. The lower total is shot down."""

    battle: str
    """Its `id` in the view's `battles`."""
    side: Role
    """The one whose wing attacks."""
    wing: Target
    """The attacker, by its carrier and its place there."""
    target: Target
    """The other side's wing."""
    check: Check
    """The attacking craft's roll."""
    against: Check
    """The defending craft's roll. If the totals are equal, neither is shot down."""


class Intercepted(Struct, frozen=True, tag="builder.intercepted"):
    """A side's try at stopping a hit, by an Anti-Missile System or by jamming."""

    battle: str
    """Its `id` in the view's `battles`."""
    side: Role
    """The one that is under attack."""
    threat: Weapon | Craft
    """The kind of missile or craft that scored the hit. Never a laser or a railgun."""
    stopped: bool
    """The hit does no damage. Jamming always succeeds."""
    ship: int | None = None
    """The `id` of the ship whose system fired, which may be covering another. Null for jamming."""
    check: Check | None = None
    """The Anti-Missile System's roll. Null for jamming."""


class Damaged(Struct, frozen=True, tag="builder.damaged"):
    """A hit has landed on a ship, though it may have done no harm."""

    battle: str
    """Its `id` in the view's `battles`."""
    side: Role
    """The one whose ship was hit."""
    ship: int
    """Its `id` within that side's fleet."""
    by: Weapon | Craft
    """The kind of weapon or craft that scored the hit."""
    items: tuple[Modifier, ...]
    """The damage dice and Offense, then as negative amounts the shield, Defense and armor."""
    shield_lost: int
    """What this took from the unit's `shield`. It is 0 for anything but a laser."""
    hull_lost: int
    """The sum of the `items`, but no less than 0 and no more than the `hp` that was left."""
    destroyed: bool
    """This took its last hull point. Its wings land on other ships, or are lost."""
    weapon: str | UnsetType = UNSET
    """The `name` of the custom weapon that did it. Absent for a printed one."""


WingCause: TypeAlias = Literal["gunfire", "anti_missile", "dogfight", "landed"]


class WingChanged(Struct, frozen=True, tag="builder.wing_changed"):
    """A wing has taken fire, or has landed on another carrier."""

    battle: str
    """Its `id` in the view's `battles`."""
    side: Role
    """The one that the wing belongs to."""
    at: Target
    """Its carrier and its place there. After a landing, these are the new ones."""
    wing: Wing
    """As it now is. It replaces whatever was in that place."""
    cause: WingCause
    """It was hit by a ship's weapon (`gunfire`) or `anti_missile`, lost a `dogfight`, or has
    `landed` because its own carrier was destroyed.
    """


class BattleEnded(Struct, frozen=True, tag="builder.battle_ended"):
    """A battle is over, or has been called off. Its losses and spoils follow."""

    battle: str
    """The `id` that it had in the view's `battles`, which it now leaves."""
    held_by: Role | None
    """The side that has the field to itself. Null if both or neither are left, or if the fighting
    never began.
    """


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
