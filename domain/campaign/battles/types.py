"""Linked battles: how one game has a battle fought in another, with neither naming the other."""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from domain.campaign.types import AnyJson, Seat

MOST_SHIPS_A_SIDE: Final = 12

Weight: TypeAlias = Literal["light", "medium", "heavy"]
Commander: TypeAlias = Seat | Literal["referee", "bot"]
HouseRules: TypeAlias = dict[str, AnyJson]
"""Settings of the game in which a battle is fought."""


class Squadron(Struct, frozen=True):
    """One side of a linked battle."""

    commander: Commander
    """A seat of the parent campaign. Only neutrals can have the `referee` or a `bot`."""
    ships: Annotated[tuple[Weight, ...], Meta(max_length=MOST_SHIPS_A_SIDE)]
    """Each ship's weight class. The battle numbers them from 1, in this order."""
    neutral: bool = False
    """The ships belong to no seat, so a seat that commands them is only a stand-in."""
    points: tuple[int, ...] | UnsetType = UNSET
    """What each of the `ships` is worth, which is how strong the battle makes it. If it is absent,
    the weight class decides that."""
    kinds: tuple[str, ...] | UnsetType = UNSET
    """What the parent campaign calls each of the `ships`. It comes with `points`."""


class PendingBattle(Struct, frozen=True):
    """A battle that the parent waits for. No other in the same turn has its name, `battle`.

    That name and the turn decide its dice if they are proved, and otherwise its secret `place`.
    """

    battle: str
    ruleset: str
    place: str
    sides: tuple[Squadron, ...]
    house_rules: HouseRules | None = None


class Fate(Struct, frozen=True):
    """How a side came out of a linked battle."""

    lost: tuple[int, ...]
    """The ships that it lost in the battle, numbered from 1 in its squadron's order."""
    standing: Literal["held", "beaten", "conceded"]
    """`held`: it won, or tied at the round limit. `beaten`: it lost at the round limit. `conceded`:
    it resigned, or has no ships left.
    """


class BattleOpened(Struct, frozen=True, tag="battle_opened"):
    """A battle is to be fought as a campaign of its own. Seats with no part in it are not told."""

    battle: str
    """The id that the parent game's own view and events give the battle."""
    number: int
    """This record's `seq`. The battle's campaign has the id `{parent's id}-{number}`."""
    ruleset: str
    """The id of the game in which it is fought."""
    sides: tuple[Squadron, ...]
    """In the order of the battle's own seats, from seat 1."""
    entropy: str
    """Mixed into the battle's rolls in place of its seats' entropy. In hex."""
    house_rules: HouseRules | UnsetType = UNSET
    """Settings of that game, over its defaults. If it is absent, the defaults are 0.1.0's."""

    @property
    def commanders(self) -> tuple[Commander, ...]:
        return tuple(side.commander for side in self.sides)


class BattleBegun(Struct, frozen=True, tag="battle_begun"):
    """Both fleets are on the linked battle's table, so it is fought out there."""

    battle: str
    """The parent game's id for it, as in `battle_opened`."""
    number: int
    """The `seq` of the record that opened the battle."""


class BattleReturned(Struct, frozen=True, tag="battle_returned"):
    """A linked battle has ended, and its result is brought into the parent campaign."""

    battle: str
    """The parent game's id for it, as in `battle_opened`."""
    number: int
    """The `seq` of the record that opened the battle."""
    head: int
    """The `seq` of the last record in the battle's own log."""
    hash: str
    """The `hash` of record `head` in the battle's own log, in hex."""
    fates: tuple[Fate, ...]
    """One for each of the `sides` in `battle_opened`, in the same order."""


BattleNews: TypeAlias = BattleOpened | BattleBegun | BattleReturned


class Link(Struct, frozen=True):
    """What ties a linked battle to its parent campaign, whose dice secrets it shares."""

    parent: str
    """The id of the campaign that waits for this battle's result."""
    number: int
    """The `seq` of the parent's record that opened the battle."""
    commanders: tuple[Commander, ...]
    """Who plays each of the battle's seats, from seat 1. A number is a seat of the parent."""
    entropy: str
    """As in the parent's `battle_opened`. It is mixed into every roll of the battle."""
    secret_index: int
    """The `index` of the parent's dice secret in force when the battle opened."""


class OpenBattle(Struct, frozen=True):
    opened: BattleOpened
    begun: bool = False


def battle_id(parent: str, number: int) -> str:
    return f"{parent}-{number}"


def parent_id(campaign: str) -> str:
    """A campaign that is not a battle is its own."""
    return campaign.partition("-")[0]
