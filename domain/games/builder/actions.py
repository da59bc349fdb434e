"""What a nation can do."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import MAX_NUMBER, Input, Name, SeatNumber
from domain.games.builder.parts import (
    MOST_SHIPS,
    CoreStat,
    Design,
    EcmMode,
    Goods,
    Harvested,
    Party,
    Sheet,
    ShipId,
    ShipIds,
    Target,
)

Stacked = Annotated[int, Meta(ge=1, le=20, description="The action dice stacked on this task.")]
Turns = Annotated[int, Meta(ge=0, le=100)]
Ordinal = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]


class Found(Input, frozen=True, tag="builder.found"):
    """Set up: fill in the sheet, and buy ships. The free Colony ship is ship 1."""

    sheet: Sheet
    ships: Annotated[tuple[Design, ...], Meta(max_length=MOST_SHIPS - 1)] = ()


class Revise(Input, frozen=True, tag="builder.revise"):
    """Rewrite the nation's sheet."""

    sheet: Sheet


class Harvest(Input, frozen=True, tag="harvest"):
    """Spend action dice on gathering a resource."""

    resource: Harvested
    dice: Stacked = 1


class Research(Input, frozen=True, tag="research"):
    """The `project` is `offense`, `defense`, `mobility`, or one that the referee has set."""

    project: Name
    dice: Stacked = 1


class Scout(Input, frozen=True, tag="scout"):
    """Spend action dice on looking around."""

    dice: Stacked = 1


class Raid(Input, frozen=True, tag="raid"):
    """The `target` is a seat, or the name of an NPC fleet that you have met."""

    target: Party
    dice: Stacked = 1


class Repair(Input, frozen=True, tag="repair"):
    """With a Shipyard, leave out `ship` to mend them all."""

    ship: ShipId | None = None


class Train(Input, frozen=True, tag="train"):
    """Spend an action die on one wing's pilots."""

    ship: ShipId
    wing: Ordinal


Rolled: TypeAlias = Harvest | Research | Scout | Raid
Task: TypeAlias = Rolled | Repair | Train


class Orders(Input, frozen=True, tag="builder.orders"):
    """Seal the turn's orders, replacing any sent before. Only the `tasks` take dice.

    `scrap` gives up builds, by their place in the queue. `restock` refills those ships' wings.
    `then_inactive` freezes the nation after this turn, until it next sends orders or passes.
    """

    tasks: Annotated[tuple[Task, ...], Meta(max_length=20)] = ()
    builds: Annotated[tuple[Design, ...], Meta(max_length=12)] = ()
    scrap: Annotated[tuple[Ordinal, ...], Meta(max_length=12)] = ()
    restock: ShipIds = ()
    jettison: Goods = Goods()
    then_inactive: bool = False


class Bundle(Input, frozen=True):
    """One side of a trade. `yard_turns` lends a Shipyard, and `escort_turns` keeps pirates off."""

    goods: Goods = Goods()
    ships: ShipIds = ()
    technology: Annotated[tuple[CoreStat, ...], Meta(max_length=3)] = ()
    yard_turns: Turns = 0
    escort_turns: Turns = 0


class OfferTrade(Input, frozen=True, tag="builder.offer_trade"):
    """It replaces your last offer to that seat. Once accepted, it is done as the turn resolves."""

    to: SeatNumber
    give: Bundle
    take: Bundle


class AcceptTrade(Input, frozen=True, tag="builder.accept_trade"):
    """Agree to the offer with this `number`."""

    offered_by: SeatNumber
    number: Ordinal


class CancelTrade(Input, frozen=True, tag="builder.cancel_trade"):
    """Withdraw or turn down a trade that has not been carried out."""

    offered_by: SeatNumber
    to: SeatNumber


class DeclareForces(Input, frozen=True, tag="builder.declare_forces"):
    """Seal which ships go into the battle. Sending it again replaces it."""

    ships: ShipIds
    in_formation: bool = False


Which = Annotated[ShipIds | None, Meta(description="Null is every ship with no other order.")]


class Fire(Input, frozen=True, tag="fire"):
    """Weapon n fires at target n, and any more at the last. With none, the house picks."""

    ships: Which = None
    targets: Annotated[tuple[Target, ...], Meta(max_length=30)] = ()


class FormUp(Input, frozen=True, tag="form_up"):
    """Draw ships into a formation."""

    ships: Which = None


class Flank(Input, frozen=True, tag="flank"):
    """Send ships round a target's flank."""

    target: Target
    ships: Which = None


class Retreat(Input, frozen=True, tag="retreat"):
    """Try to take ships out of the battle."""

    ships: Which = None


ShipOrder: TypeAlias = Fire | FormUp | Flank | Retreat


class Sortie(Input, frozen=True):
    """A wing attacks a ship, dogfights a wing, or with no `target` holds its fire."""

    ship: ShipId
    wing: Ordinal
    target: Target | None


class Command(Input, frozen=True, tag="builder.command"):
    """A whole fleet's round. A ship with no order waits, and a wing with none picks its target.

    `ecm` has a mode for each ECM system, and stands until changed. The referee names the `fleet`.
    """

    orders: Annotated[tuple[ShipOrder, ...], Meta(max_length=MOST_SHIPS)] = ()
    sorties: Annotated[tuple[Sortie, ...], Meta(max_length=600)] = ()
    ecm: Annotated[tuple[EcmMode, ...], Meta(max_length=600)] | None = None
    fleet: Name | None = None


TradeAction: TypeAlias = OfferTrade | AcceptTrade | CancelTrade
NationAction: TypeAlias = (
    Found | Revise | Orders | TradeAction | DeclareForces | Command | Pass | Resign
)
