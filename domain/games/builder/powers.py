"""What the referee can do."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from domain.campaign.types import Input, Name, SeatNumber, Text
from domain.games.builder.actions import Ordinal
from domain.games.builder.definitions import (
    Adjustment,
    BuildTime,
    CustomHull,
    CustomWeapon,
    Price,
    Slots,
    Technology,
)
from domain.games.builder.parts import (
    MOST_SHIPS,
    Bonus,
    Design,
    Goods,
    HullKind,
    Party,
    Resource,
    ShipId,
    ShipIds,
    Stats,
)


class GrantBonus(Input, frozen=True, tag="builder.grant_bonus"):
    """Give a nation a bonus, or change or remove one. Everyone is told."""

    seat: SeatNumber
    """The nation that gets it, which must be founded and still in the game."""
    bonus: Bonus
    """It replaces the nation's bonus of the same name, and an `amount` of 0 removes that."""


class SetProject(Input, frozen=True, tag="builder.set_project"):
    """Give a nation something to research. It replaces any project of the same name."""

    seat: SeatNumber
    """The nation that can research it. No other is told of the project."""
    needed: Annotated[int, Meta(ge=1, le=10_000)]
    """The progress at which it is finished."""
    reward: Bonus
    """Granted when it is finished. Its `name` is the project's, and cannot be a core stat's."""
    progress: Annotated[int, Meta(ge=0, le=10_000)] = 0
    """What it starts with, which must be less than `needed`."""


class AdjustStock(Input, frozen=True, tag="builder.adjust_stock"):
    """Give a nation some of a resource, or take it away."""

    seat: SeatNumber
    """The nation whose hold changes. No other is told."""
    resource: Resource
    """The one stock that changes."""
    amount: Annotated[int, Meta(ge=-100_000, le=100_000)]
    """Added to the hold. A negative one takes away, and cannot take more than is there."""
    reason: Text
    """Free text, which only that nation is told."""


class Hazard(Input, frozen=True, tag="builder.hazard"):
    """Damage a ship outside a battle. Enough destroys it."""

    seat: SeatNumber
    """The ship's nation, which must not be in a battle."""
    ship: ShipId
    """Its `id` within that nation's fleet."""
    damage: Annotated[int, Meta(ge=1, le=10_000)]
    """The hull points lost. Shields, armor and Defense take nothing off."""
    reason: Text
    """Free text, which only that nation is told. Everyone sees the damage."""


class CreateNpc(Input, frozen=True, tag="builder.create_npc"):
    """Put an NPC fleet in play."""

    name: Name
    """What raids and battles call it by. No NPC fleet in play may have it already."""
    stats: Stats
    """The fleet's own, which each ship's hull then adjusts."""
    ships: Annotated[tuple[Design, ...], Meta(min_length=1, max_length=MOST_SHIPS)]
    """Any hulls, with no limit in BP. They get ids from 1, in this order."""
    loot: Goods = Goods()
    """What goes to the nation that beats it."""
    met_by: Annotated[tuple[SeatNumber, ...], Meta(max_length=12)] = ()
    """The seats that learn of it now, and so can raid it."""
    referee_commands: bool = False
    """Its turns in battle wait for the referee. Otherwise the house plays them."""


class DeclareBattle(Input, frozen=True, tag="builder.declare_battle"):
    """Say who attacks whom. At least one is a nation."""

    attacker: Party
    """A nation's seat or an NPC fleet's name. If it holds the field, it plunders a nation."""
    defender: Party
    """A nation's seat or an NPC fleet's name. A nation on either side must be active."""
    surprised: bool = False
    """The defender fights with every ship, out of formation, and goes second."""


class SendPirates(Input, frozen=True, tag="builder.send_pirates"):
    """Attack a nation with a pirate fleet, whose stats are rolled."""

    seat: SeatNumber
    """The nation that defends. It must be active, and an escort does not keep these off."""
    bp: Annotated[int, Meta(ge=1, le=99)]
    """The fleet's size in build points, which also sets its loot."""
    surprised: bool = True
    """The nation fights with every ship, out of formation, and goes second."""


class DefineTitan(Input, frozen=True, tag="builder.define_titan"):
    """Give the Titan its stats, so that it can be bought. They are set once."""

    bp: Annotated[int, Meta(ge=20, le=999)]
    """Its price in build points. It can be bought for a first fleet, and never built."""
    hp: Annotated[int, Meta(ge=1, le=10_000)]
    """The hull points of an undamaged Titan."""
    weapon_slots: Slots
    """Its room for weapons. A heavy weapon takes several slots."""
    defence_slots: Slots
    """How many defences it can fit."""
    wing_slots: Slots
    """How many wings of strike craft it can carry."""
    offense: Adjustment = 0
    """Added to its fleet's Offense, for this ship alone."""
    defense: Adjustment = 0
    """Added to its fleet's Defense, for this ship alone."""
    mobility: Adjustment = 0
    """Added to its fleet's Mobility, for this ship alone."""


class BlockTrade(Input, frozen=True, tag="builder.block_trade"):
    """Stop a trade before it is carried out."""

    offered_by: SeatNumber
    """The seat that made the offer, which can be open or agreed."""
    to: SeatNumber
    """The seat that the offer was made to."""
    reason: Text
    """Free text, which both nations are told."""


class BanConcept(Input, frozen=True, tag="builder.ban_concept"):
    """No sheet may mention it. One that already does has those parts struck out."""

    concept: Name
    """A word or phrase. It matches whole words, whatever their case."""


class AddSite(Input, frozen=True, tag="builder.add_site"):
    """Add a colony site for the endgame."""

    name: Name
    """What the site is called. It need not be unique."""
    value: Annotated[int, Meta(ge=1, le=1000)]
    """How good a home it is. Each claimant takes the highest left. It does not affect the score."""
    seat: SeatNumber | None = None
    """The only nation that knows of it and can claim it, and whose first such site scores
    `site_points`. With null, it is common to all.
    """


class SetActive(Input, frozen=True, tag="builder.set_active"):
    """Freeze an absent player's nation, or bring it back."""

    seat: SeatNumber
    """Any nation that is still in the game, even one that is not yet founded."""
    active: bool
    """False freezes it, which drops its sealed orders and ends its battles. True brings it back."""


class GrantShip(Input, frozen=True, tag="builder.grant_ship"):
    """Give a nation a ship of any hull, free."""

    seat: SeatNumber
    """The nation that gets it, which must not be in a battle."""
    design: Design
    """It needs no technology. Its wings are Trained."""
    reason: Text
    """Free text, which only that nation is told. Everyone sees the ship."""


class HealShip(Input, frozen=True, tag="builder.heal_ship"):
    """Mend a ship, free."""

    seat: SeatNumber
    """The ship's nation, which must not be in a battle."""
    ship: ShipId
    """Its `id` within that nation's fleet."""
    hp: Annotated[int, Meta(ge=1, le=10_000)]
    """The hull points regained, up to what it had when undamaged."""
    reason: Text
    """Free text, which only that nation is told."""


class RefitShip(Input, frozen=True, tag="builder.refit_ship"):
    """Change a ship's modules, or its hull. It keeps its number, its name and its damage."""

    seat: SeatNumber
    """The ship's nation, which must not be in a battle."""
    ship: ShipId
    """Its `id` within that nation's fleet."""
    design: Design
    """All that it is to have. A wing of the same craft in the same place keeps its pilots."""
    reason: Text
    """Free text, which only that nation is told."""


class GrantTechnology(Input, frozen=True, tag="builder.grant_technology"):
    """Give a nation one of the settings' `technologies`, with its bonus. Everyone is told."""

    seat: SeatNumber
    """A nation that does not have it yet."""
    technology: Name
    """Its `name`."""


Outcome: TypeAlias = (
    AdjustStock
    | GrantBonus
    | SetProject
    | Hazard
    | HealShip
    | GrantShip
    | RefitShip
    | GrantTechnology
    | AddSite
)


class RuleOn(Input, frozen=True, tag="builder.rule_on"):
    """Say what came of a task in a player's own words."""

    seat: SeatNumber
    """Whose task it was."""
    number: Ordinal
    """As in the view's `attempts`."""
    text: Text
    """What happened, which only that nation is told."""
    effects: Annotated[tuple[Outcome, ...], Meta(max_length=20)] = ()
    """Made in order, and all or none. That nation is told `text` in place of their reasons."""


class RollDice(Input, frozen=True, tag="builder.roll_dice"):
    """Make a roll of any dice, which goes in the log like any other."""

    number: Annotated[int, Meta(ge=1, le=100)]
    """How many dice."""
    die: Annotated[int, Meta(ge=2, le=1000)]
    """The sides of each."""
    reason: Name
    """What it is for."""
    seen_by: Annotated[tuple[SeatNumber, ...], Meta(max_length=12)] | None = None
    """The seats that are told. With none it is secret, and null is everyone."""


class Narrate(Input, frozen=True, tag="builder.narrate"):
    """Add to the story, in your own voice or an NPC's."""

    text: Text
    """Free text."""
    npc: Name | None = None
    """Who speaks. It need not have a fleet. Null is the referee."""
    seen_by: Annotated[tuple[SeatNumber, ...], Meta(min_length=1, max_length=12)] | None = None
    """The seats that are told. Null is everyone."""


class OfferDeal(Input, frozen=True, tag="builder.offer_deal"):
    """Offer a nation a trade in an NPC's name. It replaces that NPC's last offer to it."""

    npc: Name
    """Who offers it. It need not have a fleet, and its goods come from nowhere."""
    to: SeatNumber
    """The nation that can accept it."""
    goods: Goods = Goods()
    """What the nation gets."""
    ships: Annotated[tuple[Design, ...], Meta(max_length=12)] = ()
    """The ships that the nation gets."""
    price: Goods = Goods()
    """What the nation gives."""
    price_ships: ShipIds = ()
    """The ids of the ships that the nation gives."""


class ApproveTrade(Input, frozen=True, tag="builder.approve_trade"):
    """Let an agreed trade be carried out as this turn resolves, with no more waiting."""

    offered_by: SeatNumber
    """The seat that made the offer."""
    to: SeatNumber
    """The seat that accepted it."""


class DefineHull(Input, frozen=True, tag="builder.define_hull"):
    """Add a hull to the settings' `hulls`, or replace the one of its name. Everyone is told."""

    hull: CustomHull
    """Ships that exist keep the figures that they were built with."""


class DefineWeapon(Input, frozen=True, tag="builder.define_weapon"):
    """Add a weapon to the settings' `weapons`, or replace the one of its name. Everyone is told."""

    weapon: CustomWeapon
    """Ships that exist keep the figures that they were built with."""


class DefineTechnology(Input, frozen=True, tag="builder.define_technology"):
    """Add to the settings' `technologies`, or replace the one of its name. Everyone is told."""

    technology: Technology
    """Research that has begun keeps its figures."""


class UnlockHull(Input, frozen=True, tag="builder.unlock_hull"):
    """Let a printed hull that cannot be built be built, at this price. Everyone is told."""

    hull: HullKind
    """Its `kind`."""
    metal: Annotated[int, Meta(ge=1, le=100_000)]
    """What building one costs in metal."""
    exotics: Price
    """What building one costs in exotics."""
    turns: BuildTime
    """The least time that a build spends in a Shipyard."""
    needs: Name | None = None
    """One of the settings' `technologies` that a nation must have first. Null is none."""


class BeginEndgame(Input, frozen=True, tag="builder.begin_endgame"):
    """Set the last turn, after which the game waits for you to rank the claims."""

    turns: Annotated[int, Meta(ge=0, le=1000)] = 0
    """How many more there are after this one."""


class RankClaims(Input, frozen=True, tag="builder.rank_claims"):
    """End the game: say in which order nations claim their colonies. The first wins."""

    order: Annotated[tuple[SeatNumber, ...], Meta(min_length=1, max_length=12)]
    """Nations that have a Colony ship. Any that are left out follow, by score."""
    reason: Text
    """Free text, which everyone is told."""


Definition: TypeAlias = DefineHull | DefineWeapon | DefineTechnology | UnlockHull
Power: TypeAlias = (
    Outcome
    | CreateNpc
    | DeclareBattle
    | SendPirates
    | DefineTitan
    | BlockTrade
    | BanConcept
    | SetActive
    | Definition
    | RuleOn
    | RollDice
    | Narrate
    | OfferDeal
    | ApproveTrade
    | BeginEndgame
    | RankClaims
)
