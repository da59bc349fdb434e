"""Linked battles: how one game has a battle fought in another, with neither naming the other."""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta, Struct

from domain.campaign.types import Seat

MOST_SHIPS_A_SIDE: Final = 12

Weight: TypeAlias = Literal["light", "medium", "heavy"]
Commander: TypeAlias = Seat | Literal["referee", "bot"]


class Squadron(Struct, frozen=True):
    """One side. Its `commander` is named as in the parent campaign."""

    commander: Commander
    ships: Annotated[tuple[Weight, ...], Meta(max_length=MOST_SHIPS_A_SIDE)]
    neutral: bool = False


class PendingBattle(Struct, frozen=True):
    """A battle that the parent waits for. Its `place`, which stays secret, decides its dice."""

    battle: str
    ruleset: str
    place: str
    sides: tuple[Squadron, ...]


class Fate(Struct, frozen=True):
    """How a side came out of a battle. Its ships are numbered from 1, in the squadron's order."""

    lost: tuple[int, ...]
    standing: Literal["held", "beaten", "conceded"]


class BattleOpened(Struct, frozen=True, tag="battle_opened"):
    """A battle is to be fought as the campaign `{id}-{number}`, whose seats are the `sides`."""

    battle: str
    number: int
    ruleset: str
    sides: tuple[Squadron, ...]
    entropy: str

    @property
    def commanders(self) -> tuple[Commander, ...]:
        return tuple(side.commander for side in self.sides)


class BattleBegun(Struct, frozen=True, tag="battle_begun"):
    """Both fleets are on the linked battle's table, so it is fought out there."""

    battle: str
    number: int


class BattleReturned(Struct, frozen=True, tag="battle_returned"):
    """The linked battle ended with its record `head`, which has this `hash`."""

    battle: str
    number: int
    head: int
    hash: str
    fates: tuple[Fate, ...]


BattleNews: TypeAlias = BattleOpened | BattleBegun | BattleReturned


class Link(Struct, frozen=True):
    """What ties a battle to record `number` of its `parent`, whose dice secrets it shares."""

    parent: str
    number: int
    commanders: tuple[Commander, ...]
    entropy: str
    secret_index: int


class OpenBattle(Struct, frozen=True):
    opened: BattleOpened
    begun: bool = False


def battle_id(parent: str, number: int) -> str:
    return f"{parent}-{number}"


def parent_id(campaign: str) -> str:
    """A campaign that is not a battle is its own."""
    return campaign.partition("-")[0]
