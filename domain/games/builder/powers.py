"""What the referee can do."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from domain.campaign.types import Input, Name, SeatNumber, Text
from domain.games.builder.parts import (
    MOST_SHIPS,
    Bonus,
    Design,
    Goods,
    Party,
    Resource,
    ShipId,
    Stats,
)

Slots = Annotated[int, Meta(ge=0, le=30)]
Adjustment = Annotated[int, Meta(ge=-20, le=20)]


class GrantBonus(Input, frozen=True, tag="builder.grant_bonus"):
    """It replaces the nation's bonus of the same name, and an `amount` of 0 removes that."""

    seat: SeatNumber
    bonus: Bonus


class SetProject(Input, frozen=True, tag="builder.set_project"):
    """Research towards a `reward`, whose name is the project's. It replaces one of that name."""

    seat: SeatNumber
    needed: Annotated[int, Meta(ge=1, le=10_000)]
    reward: Bonus
    progress: Annotated[int, Meta(ge=0, le=10_000)] = 0


class AdjustStock(Input, frozen=True, tag="builder.adjust_stock"):
    """Give a nation some of a resource, or take it away."""

    seat: SeatNumber
    resource: Resource
    amount: Annotated[int, Meta(ge=-100_000, le=100_000)]
    reason: Text


class Hazard(Input, frozen=True, tag="builder.hazard"):
    """Damage a ship outside a battle. Enough destroys it."""

    seat: SeatNumber
    ship: ShipId
    damage: Annotated[int, Meta(ge=1, le=10_000)]
    reason: Text


class CreateNpc(Input, frozen=True, tag="builder.create_npc"):
    """Put an NPC fleet in play. The bot runs it, unless `referee_commands`."""

    name: Name
    stats: Stats
    ships: Annotated[tuple[Design, ...], Meta(min_length=1, max_length=MOST_SHIPS)]
    loot: Goods = Goods()
    met_by: Annotated[tuple[SeatNumber, ...], Meta(max_length=12)] = ()
    referee_commands: bool = False


class DeclareBattle(Input, frozen=True, tag="builder.declare_battle"):
    """Say who attacks whom. At least one is a nation."""

    attacker: Party
    defender: Party
    surprised: bool = False


class SendPirates(Input, frozen=True, tag="builder.send_pirates"):
    """Attack a nation with a rolled pirate fleet of this many BP."""

    seat: SeatNumber
    bp: Annotated[int, Meta(ge=1, le=99)]
    surprised: bool = True


class DefineTitan(Input, frozen=True, tag="builder.define_titan"):
    """Give the Titan its stats, so that it can be bought. They are set once."""

    bp: Annotated[int, Meta(ge=20, le=999)]
    hp: Annotated[int, Meta(ge=1, le=10_000)]
    weapon_slots: Slots
    defence_slots: Slots
    wing_slots: Slots
    offense: Adjustment = 0
    defense: Adjustment = 0
    mobility: Adjustment = 0


class BlockTrade(Input, frozen=True, tag="builder.block_trade"):
    """Stop a trade before it is carried out."""

    offered_by: SeatNumber
    to: SeatNumber
    reason: Text


class BanConcept(Input, frozen=True, tag="builder.ban_concept"):
    """No sheet may mention it. One that already does has those parts struck out."""

    concept: Name


class AddSite(Input, frozen=True, tag="builder.add_site"):
    """A colony site for the endgame: known to one `seat`, or to all."""

    name: Name
    value: Annotated[int, Meta(ge=1, le=1000)]
    seat: SeatNumber | None = None


class SetActive(Input, frozen=True, tag="builder.set_active"):
    """Freeze an absent player's nation, or bring it back."""

    seat: SeatNumber
    active: bool


Power: TypeAlias = (
    GrantBonus
    | SetProject
    | AdjustStock
    | Hazard
    | CreateNpc
    | DeclareBattle
    | SendPirates
    | DefineTitan
    | BlockTrade
    | BanConcept
    | AddSite
    | SetActive
)
