"""What a seat or the referee can do."""

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, UnsetType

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
    """Ships of one kind, for a starting fleet or a neutral one."""

    kind: Name
    """The `kind` of one of the settings' `ships`."""
    number: Batch = 1
    """How many ships of that kind."""


class Found(Input, frozen=True, tag="jump.found"):
    """Set up: declare a race, and buy the starting fleet."""

    race: Name
    """One of the settings' `races`. It gives no advantage, and seats can share one."""
    ships: Annotated[tuple[Purchase, ...], Meta(max_length=60)] = ()
    """They start at the homeworld, numbered in this order. What is not spent is kept."""


class ByExit(Input, frozen=True, tag="exit"):
    """Take the jump point with this number."""

    exit: Ordinal
    """From 1 to the `jump_points` of the system that the fleet is leaving, explored or not."""


class ToSystem(Input, frozen=True, tag="to"):
    """Take the jump point that you know leads to this system."""

    system: System
    """The `to` of one of your `routes` from the system that the fleet is leaving."""


class IntoTheUnknown(Input, frozen=True, tag="unexplored"):
    """Take a jump point that you have not explored."""

    nth: Ordinal = 1
    """Which of those missing from your `routes` when the jump is made, from 1 for the lowest
    numbered. If a second jump finds too few, the fleet stops.
    """


Jump: TypeAlias = ByExit | ToSystem | IntoTheUnknown


class FleetOrder(Input, frozen=True):
    """What some ships in one system are to do this turn."""

    ships: Annotated[tuple[ShipId, ...], Meta(min_length=1, max_length=2000)]
    """The `id`s of your ships, all in one system. A ship can be in only one order."""
    jumps: Annotated[tuple[Jump, ...], Meta(max_length=JUMPS_A_TURN)] = ()
    """Made in this order, but hostile ships stop the fleet after the first. After an unexplored
    jump point, the next must be `unexplored`. With none, the ships stay.
    """
    colonize: bool = False
    """Settle or conquer where the `jumps` lead. It lapses if the ships are stopped or retreat,
    unless the setting `colonize` is `wherever`.
    """


class Build(Input, frozen=True):
    """Ships of one kind, to be built at a system."""

    kind: Name
    """The `kind` of one of the settings' `ships`."""
    system: System
    """One of your yards, or a colony among the same orders' `starports`."""
    number: Batch = 1
    """How many to lay down. If they cannot all be paid for, none is."""


class Orders(Input, frozen=True, tag="jump.orders"):
    """Seal the turn's orders, replacing any sent before."""

    fleets: Annotated[tuple[FleetOrder, ...], Meta(max_length=500)] = ()
    """All seats' fleets move at once. A ship that is in none of these stays where it is."""
    starports: Annotated[tuple[System, ...], Meta(max_length=SYSTEMS)] = ()
    """The numbers of your colonies that are to get one. Paid for in this order, before income."""
    builds: Annotated[tuple[Build, ...], Meta(max_length=100)] = ()
    """Only on an economic turn. They are paid for in this order, after income and upkeep."""
    decommission: ShipIds = ()
    """Only on an economic turn: the `id`s of the ships to give up first, and only as far as upkeep
    cannot be paid. After these, the newest go.
    """
    peace_with: Annotated[tuple[SeatNumber, ...], Meta(max_length=60)] | None = None
    """Every seat that you declare peace with, from this turn until you send another list. Peace
    takes both seats' word. Null keeps the list in your books, and an empty one takes back every
    declaration.
    """
    retreat: Retreat | None = None
    """When your ships leave a battle that dice settle, from this turn on. `outgunned` is when their
    enemies have more points left. Null keeps the standing order in your books.
    """
    hold_builds: bool | UnsetType = UNSET
    """Only on an economic turn: be asked for `jump.lay_down` once its battles, income and upkeep
    are known. `builds` is then what a pass lays down.
    """


class LayDown(Input, frozen=True, tag="jump.lay_down"):
    """Give the builds that you held back until after this turn's income."""

    builds: Annotated[tuple[Build, ...], Meta(max_length=100)] = ()
    """Together they cost no more than your treasury. With none, nothing is built."""


class OfferGift(Input, frozen=True, tag="jump.offer_gift"):
    """Offer another seat money or ships, in place of any earlier offer to it."""

    to: SeatNumber
    """Any other seat that has founded its empire and is still in the game."""
    points: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    """The money, in points. Nothing is set aside until it is accepted."""
    ships: Annotated[tuple[ShipId, ...], Meta(max_length=200)] = ()
    """The `id`s of ships of yours that are in service."""


class AnswerGift(Input, frozen=True, tag="jump.answer_gift"):
    """Accept or decline a gift, or withdraw your own."""

    seat: SeatNumber
    """The gift's giver."""
    to: SeatNumber
    """Its receiver, who alone can accept it."""
    number: Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
    """As in the view's `gifts`."""
    accept: bool
    """True takes it. It lapses instead if the giver no longer has it all."""


class NameSystem(Input, frozen=True, tag="jump.name_system"):
    """Name a system that you discovered."""

    system: System
    """The number of one in your notebook that has you as its `discoverer`, and no name yet."""
    name: Name
    """It cannot be changed, and need not be unique. Spaces at its ends are dropped."""


class Disclose(Input, frozen=True, tag="jump.disclose"):
    """Show another seat a card, as your notebook has it."""

    system: System
    """The number of a page in your notebook, but not a rival's colony unless the setting `disclose`
    allows that. Seats' ships and your routes are not shown.
    """
    to: SeatNumber
    """Any other seat that is still in the game, whether or not you have met it."""


class SideResult(Input, frozen=True):
    """What became of one side in a battle."""

    seat: SeatNumber | None
    """One of the battle's `sides`, or null for the neutrals."""
    lost: ShipIds = ()
    """The `id`s of that side's ships that were destroyed."""
    retreated: bool = False
    """Its surviving ships leave the system, so any that are `cornered` must be among the `lost`.
    Neutrals never retreat.
    """


class ReportBattle(Input, frozen=True, tag="jump.report_battle"):
    """Say how a battle went on the table, replacing any earlier report."""

    battle: BattleId
    """The `id` of one of the view's `battles`."""
    results: Annotated[tuple[SideResult, ...], Meta(max_length=13)]
    """At most one for each side, and they must leave no enemies facing each other. A side that is
    left out lost nothing, and stays.
    """


class ConfirmBattle(Input, frozen=True, tag="jump.confirm_battle"):
    """Agree to a battle's report, or vote for it. The referee's word settles it alone."""

    battle: BattleId
    """The `id` of one of the view's `battles` that has a `report`."""
    report: Annotated[int, Meta(ge=1, le=MAX_NUMBER, description="The report's `number`.")]


class LeaveToDice(Input, frozen=True, tag="jump.leave_to_dice"):
    """Agree or vote that this battle be settled as `auto`. This contests another's report."""

    battle: BattleId
    """The `id` of one of the view's `battles`, unless its linked game has `begun`."""


class AddNote(Input, frozen=True, tag="jump.add_note"):
    """As the referee, write on a card. Those who can read the card will see it."""

    system: System
    """The number of a card in the `index_box` that has room for another note."""
    text: Text
    """It goes after the card's other `notes`, and cannot be edited or removed."""


class SetValue(Input, frozen=True, tag="value"):
    """Set what a system is worth."""

    system: System
    """The number of a card in the `index_box`."""
    eu: Annotated[int, Meta(ge=0, le=100)]
    """What a colony there is to earn each economic turn, in EU and not points."""


class SetColony(Input, frozen=True, tag="colony"):
    """Set who holds a system's colony, and whether it has a starport."""

    system: System
    """The number of a card in the `index_box`."""
    owner: SeatNumber | None
    """A seat still in the game, or null for no colony. A former owner loses its keels there."""
    starport: bool = False
    """Whether it is to have one, so leaving this out removes any. True needs an `owner`."""


class SetNeutrals(Input, frozen=True, tag="neutrals"):
    """Set the neutral fleet at a system."""

    system: System
    """The number of a card in the `index_box`, where no battle is waiting."""
    race: Name
    """One of the settings' `races`, even if there are no `ships`."""
    ships: Annotated[tuple[Purchase, ...], Meta(max_length=10)]
    """The whole fleet, in place of any that is there. With none, the neutrals are removed."""


class AdjustTreasury(Input, frozen=True, tag="treasury"):
    """Add points to a seat's treasury, or take some away."""

    seat: SeatNumber
    """Whose treasury it is. It must still be in the game."""
    points: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
    """The change, negative to take away. It cannot be 0, or take more than the seat has."""


class GrantShip(Input, frozen=True, tag="grant_ship"):
    """Give a seat a ship."""

    seat: SeatNumber
    """Who gets the ship, free and in service at once. It must still be in the game."""
    kind: Name
    """The `kind` of one of the settings' `ships`."""
    system: System
    """Where it appears: the number of any card in the `index_box`."""


class MoveShip(Input, frozen=True, tag="move_ship"):
    """Put a seat's ship in another system, or remove it."""

    seat: SeatNumber
    """The ship's owner, which must still be in the game."""
    ship: ShipId
    """The `id` of one in service, and not where a battle waits. It drops out of any fleet order."""
    system: System | None
    """Where to put it: the number of any card in the `index_box`. Null removes the ship."""


class SetLink(Input, frozen=True, tag="link"):
    """Set where a jump point leads. Seats forget the old link, and must explore the new one."""

    system: System
    """The number of a card in the `index_box`."""
    exit: Ordinal
    """The number of one of its jump points."""
    to: System | None
    """The number of another card, not yet linked to this one. Null makes it unexplored again."""
    two_way: bool = True
    """Whether the first unexplored jump point of `to` is to lead back."""


Correction: TypeAlias = (
    SetValue | SetColony | SetNeutrals | AdjustTreasury | GrantShip | MoveShip | SetLink
)


class Correct(Input, frozen=True, tag="jump.correct"):
    """As the referee, put something right."""

    correction: Correction
    """The one change to make. If it leaves a seat with no colony and no ship, that seat is out."""
    reason: Text
    """Told only to the seats touched: any that the correction names, and the owner of a system
    whose card it changes.
    """


SeatAction: TypeAlias = Found | Orders | NameSystem | Disclose | ReportBattle | Pass | Resign
Action: TypeAlias = (
    SeatAction | ConfirmBattle | LeaveToDice | AddNote | Correct | LayDown | OfferGift | AnswerGift
)
