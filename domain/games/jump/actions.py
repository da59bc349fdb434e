"""What a seat or the referee can do."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import MAX_NUMBER, Input, Name, SeatNumber, Text
from domain.games.jump.tables import JUMPS_A_TURN, SYSTEMS

System = Annotated[int, Meta(ge=1, le=SYSTEMS)]
ShipId = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
ShipIds = Annotated[tuple[ShipId, ...], Meta(max_length=2000)]
Ordinal = Annotated[int, Meta(ge=1, le=99)]
Batch = Annotated[int, Meta(ge=1, le=200)]
BattleId = Annotated[str, Meta(min_length=1, max_length=24)]

Retreat: TypeAlias = Literal["never", "outgunned", "always"]


class Purchase(Input, frozen=True):
    """Ships of one kind for the starting fleet."""

    kind: Name
    number: Batch = 1


class Found(Input, frozen=True, tag="jump.found"):
    """Set up: declare a race, and buy the starting fleet."""

    race: Name
    ships: Annotated[tuple[Purchase, ...], Meta(max_length=60)] = ()


class ByExit(Input, frozen=True, tag="exit"):
    """Take the jump point with this number."""

    exit: Ordinal


class ToSystem(Input, frozen=True, tag="to"):
    """Take the jump point that you know leads to this system."""

    system: System


class IntoTheUnknown(Input, frozen=True, tag="unexplored"):
    """Take the nth jump point that you have not explored. As a second jump: or else stop."""

    nth: Ordinal = 1


Jump: TypeAlias = ByExit | ToSystem | IntoTheUnknown


class FleetOrder(Input, frozen=True):
    """For ships in one system. With `colonize`, they settle or conquer where they end the turn."""

    ships: Annotated[tuple[ShipId, ...], Meta(min_length=1, max_length=2000)]
    jumps: Annotated[tuple[Jump, ...], Meta(max_length=JUMPS_A_TURN)] = ()
    colonize: bool = False


class Build(Input, frozen=True):
    """Ships of one kind, to be built at a system."""

    kind: Name
    system: System
    number: Batch = 1


class Orders(Input, frozen=True, tag="jump.orders"):
    """Seal the turn's orders, replacing any sent before.

    `builds` and `decommission` are for economic turns. `decommission` says which ships go first if
    upkeep cannot be paid. `peace_with` and `retreat` stand until changed, and null leaves them be.
    """

    fleets: Annotated[tuple[FleetOrder, ...], Meta(max_length=500)] = ()
    starports: Annotated[tuple[System, ...], Meta(max_length=SYSTEMS)] = ()
    builds: Annotated[tuple[Build, ...], Meta(max_length=100)] = ()
    decommission: ShipIds = ()
    peace_with: Annotated[tuple[SeatNumber, ...], Meta(max_length=60)] | None = None
    retreat: Retreat | None = None


class NameSystem(Input, frozen=True, tag="jump.name_system"):
    """Name a system that you discovered."""

    system: System
    name: Name


class Disclose(Input, frozen=True, tag="jump.disclose"):
    """Show another seat a card, as your notebook has it."""

    system: System
    to: SeatNumber


class SideResult(Input, frozen=True):
    """`seat` is null for the neutrals."""

    seat: SeatNumber | None
    lost: ShipIds = ()
    retreated: bool = False


class ReportBattle(Input, frozen=True, tag="jump.report_battle"):
    """Say how a battle went on the table. A side that is left out lost nothing."""

    battle: BattleId
    results: Annotated[tuple[SideResult, ...], Meta(max_length=13)]


class ConfirmBattle(Input, frozen=True, tag="jump.confirm_battle"):
    """Agree to a battle's report. The referee's word settles it alone."""

    battle: BattleId
    report: Annotated[int, Meta(ge=1, le=MAX_NUMBER, description="The report's `number`.")]


class LeaveToDice(Input, frozen=True, tag="jump.leave_to_dice"):
    """Agree that this battle be settled as `auto`. A `pass` says that of all your battles."""

    battle: BattleId


class AddNote(Input, frozen=True, tag="jump.add_note"):
    """As the referee, write on a card. Those who can read the card will see it."""

    system: System
    text: Text


class SetValue(Input, frozen=True, tag="value"):
    """Set what a system is worth."""

    system: System
    eu: Annotated[int, Meta(ge=0, le=100)]


class SetColony(Input, frozen=True, tag="colony"):
    """Set who holds a system's colony, and whether it has a starport."""

    system: System
    owner: SeatNumber | None
    starport: bool = False


class SetNeutrals(Input, frozen=True, tag="neutrals"):
    """Set the neutral fleet at a system."""

    system: System
    race: Name
    ships: Annotated[tuple[Purchase, ...], Meta(max_length=10)]


class AdjustTreasury(Input, frozen=True, tag="treasury"):
    """Add points to a seat's treasury, or take some away."""

    seat: SeatNumber
    points: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]


class GrantShip(Input, frozen=True, tag="grant_ship"):
    """Give a seat a ship."""

    seat: SeatNumber
    kind: Name
    system: System


class MoveShip(Input, frozen=True, tag="move_ship"):
    """A `system` of null removes the ship."""

    seat: SeatNumber
    ship: ShipId
    system: System | None


Correction: TypeAlias = SetValue | SetColony | SetNeutrals | AdjustTreasury | GrantShip | MoveShip


class Correct(Input, frozen=True, tag="jump.correct"):
    """As the referee, put something right. The seats that it touches are told the reason."""

    correction: Correction
    reason: Text


SeatAction: TypeAlias = Found | Orders | NameSystem | Disclose | ReportBattle | Pass | Resign
Action: TypeAlias = SeatAction | ConfirmBattle | LeaveToDice | AddNote | Correct
