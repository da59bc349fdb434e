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
    ShipName,
    Target,
)

Stacked = Annotated[int, Meta(ge=1, le=20, description="The action dice stacked on this task.")]
Turns = Annotated[int, Meta(ge=0, le=100)]
Ordinal = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]


class Found(Input, frozen=True, tag="builder.found"):
    """Set up: fill in the sheet, and buy ships."""

    sheet: Sheet
    """It must mention nothing that is `banned`."""
    ships: Annotated[tuple[Design, ...], Meta(max_length=MOST_SHIPS - 1)] = ()
    """Up to `starting_bp` in all, and unspent BP are lost. They get ids from 2, in this order,
    since the free Colony ship is 1.
    """


class Revise(Input, frozen=True, tag="builder.revise"):
    """Rewrite the nation's sheet."""

    sheet: Sheet
    """It replaces the whole of the old one, and must mention nothing that is `banned`."""


class Harvest(Input, frozen=True, tag="harvest"):
    """Spend action dice on gathering a resource."""

    resource: Harvested
    """What to gather. Exotics come with `metal`, and a bad roll loses some of the stock."""
    dice: Stacked = 1


class Research(Input, frozen=True, tag="research"):
    """Spend action dice on a project."""

    project: Name
    """`offense`, `defense`, `mobility`, or the `name` of one that the referee has set."""
    dice: Stacked = 1


class Scout(Input, frozen=True, tag="scout"):
    """Spend action dice on looking around."""

    dice: Stacked = 1


class Raid(Input, frozen=True, tag="raid"):
    """Start a battle, which needs a warship and fuel. A high roll surprises the defender."""

    target: Party
    """Another nation's seat, or the name of an NPC fleet that you have met."""
    dice: Stacked = 1


class Repair(Input, frozen=True, tag="repair"):
    """Spend an action die on mending hulls, as far as the metal goes."""

    ship: ShipId | None = None
    """The `id` of a damaged ship. With a Shipyard, the rest are mended after it, and it can be null
    to mend them all.
    """


class Train(Input, frozen=True, tag="train"):
    """Spend an action die on one wing's pilots."""

    ship: ShipId
    """The `id` of your ship that carries the wing."""
    wing: Ordinal
    """Its place in that ship's `wings`, from 1. It must be `untrained`, and have craft left."""


class Attempt(Input, frozen=True, tag="attempt"):
    """Spend action dice on anything at all. The engine rolls, and the referee rules on it."""

    words: Annotated[str, Meta(min_length=1, max_length=1000)]
    """What the nation tries to do. Only the referee reads it."""
    dice: Stacked = 1


Rolled: TypeAlias = Harvest | Research | Scout | Raid | Attempt
Task: TypeAlias = Rolled | Repair | Train


class Orders(Input, frozen=True, tag="builder.orders"):
    """Seal the turn's orders, replacing any sent before."""

    tasks: Annotated[tuple[Task, ...], Meta(max_length=20)] = ()
    """Done in this order. They share the nation's action dice with the `builds`."""
    builds: Annotated[tuple[Design, ...], Meta(max_length=12)] = ()
    """Added to the end of the queue, and paid for as they are built. They need a Shipyard, and
    with `build_takes_a_die` an action die each.
    """
    scrap: Annotated[tuple[Ordinal, ...], Meta(max_length=12)] = ()
    """Builds to give up, by place in the queue as it is now, from 1. What was paid is lost."""
    restock: ShipIds = ()
    """The ids of ships whose lost craft are replaced after the tasks, as far as the metal goes."""
    jettison: Goods = Goods()
    """Thrown away before the tasks are done. It cannot be more than is in the hold."""
    then_inactive: bool = False
    """Freeze the nation after this turn, until it next sends orders or passes."""


class Bundle(Input, frozen=True):
    """What one side of a trade hands over."""

    goods: Goods = Goods()
    """They must be in the giver's hold when it offers or accepts, and as the turn resolves."""
    ships: ShipIds = ()
    """By their ids in the giver's fleet. They get new ids in the taker's."""
    technology: Annotated[tuple[CoreStat, ...], Meta(max_length=3)] = ()
    """Stats that the giver has researched further. The taker gains a level in each, and the giver
    loses none.
    """
    yard_turns: Turns = 0
    """Lends a Shipyard for the turn in which the trade is done and this many more. 0 is none."""
    escort_turns: Turns = 0
    """Keeps pirates off the taker for this many turns, counting the one in which the trade is done.
    0 is no escort.
    """


class OfferTrade(Input, frozen=True, tag="builder.offer_trade"):
    """Propose an exchange. Once accepted, it is done as the turn resolves."""

    to: SeatNumber
    """Another nation's seat. This replaces your last offer to it, even one that was agreed."""
    give: Bundle
    """What you hand over. It cannot be empty."""
    take: Bundle
    """What you get in return. It cannot be empty."""


class AcceptTrade(Input, frozen=True, tag="builder.accept_trade"):
    """Agree to an open offer that was made to you."""

    offered_by: SeatNumber
    """The seat that made the offer."""
    number: Ordinal
    """The trade's `number`. If a newer offer has replaced that one, this is refused."""


class CancelTrade(Input, frozen=True, tag="builder.cancel_trade"):
    """Withdraw or turn down a trade that has not been carried out."""

    offered_by: SeatNumber
    """The seat that made the offer. Either this or `to` must be yours."""
    to: SeatNumber
    """The seat that the offer was made to."""


class AnswerDeal(Input, frozen=True, tag="builder.answer_deal"):
    """Accept or turn down an NPC's offer. The referee can only withdraw one."""

    to: SeatNumber
    """The nation that it was made to."""
    number: Ordinal
    """As in the view's `deals`."""
    accept: bool
    """True makes the exchange at once."""


class NameShip(Input, frozen=True, tag="builder.name_ship"):
    """Give one of your ships a name, outside a battle. Everyone is told."""

    ship: ShipId
    """Its `id` within your fleet."""
    name: ShipName
    """It replaces any that the ship had."""


class DeclareForces(Input, frozen=True, tag="builder.declare_forces"):
    """Seal which ships go into the battle. Sending it again replaces it."""

    ships: ShipIds
    """The ids of your ships that fight. Those left out are safe."""
    in_formation: bool = False
    """They all start in formation, with no roll, and so share their Anti-Missile Systems."""


Which = Annotated[ShipIds | None, Meta(description="Null is every ship with no other order.")]


class Fire(Input, frozen=True, tag="fire"):
    """Have ships fire every weapon that is ready."""

    ships: Which = None
    targets: Annotated[tuple[Target, ...], Meta(max_length=30)] = ()
    """Weapon n of each ship fires at enemy target n, and any more at the last. With none, the house
    picks.
    """


class FormUp(Input, frozen=True, tag="form_up"):
    """Draw ships into a formation."""

    ships: Which = None


class Flank(Input, frozen=True, tag="flank"):
    """Send ships round a target's flank."""

    target: Target
    """An engaged enemy ship, never a wing. Any formation that it is in is flanked with it."""
    ships: Which = None


class Retreat(Input, frozen=True, tag="retreat"):
    """Try to take ships out of the battle."""

    ships: Which = None


ShipOrder: TypeAlias = Fire | FormUp | Flank | Retreat


class Sortie(Input, frozen=True):
    """One wing's order for the round."""

    ship: ShipId
    """The `id` of your ship that carries the wing."""
    wing: Ordinal
    """Its place in that ship's `wings`, from 1."""
    target: Target | None
    """An enemy ship to attack, or an enemy wing to dogfight. With null, it holds its fire."""


class Command(Input, frozen=True, tag="builder.command"):
    """A whole fleet's round."""

    orders: Annotated[tuple[ShipOrder, ...], Meta(max_length=MOST_SHIPS)] = ()
    """At most one for each ship, and a ship with none waits. Ships act in the order of `units`."""
    sorties: Annotated[tuple[Sortie, ...], Meta(max_length=600)] = ()
    """At most one for each wing. A wing with none picks its own target."""
    ecm: Annotated[tuple[EcmMode, ...], Meta(max_length=600)] | None = None
    """A mode for each engaged ECM system, which stands until changed. Null leaves them alone."""
    fleet: Name | None = None
    """The name of the NPC fleet that the referee commands, or null for the first that is waiting. A
    player must leave it null.
    """


TradeAction: TypeAlias = OfferTrade | AcceptTrade | CancelTrade
NationAction: TypeAlias = (
    Found
    | Revise
    | Orders
    | TradeAction
    | DeclareForces
    | Command
    | Pass
    | Resign
    | AnswerDeal
    | NameShip
)
