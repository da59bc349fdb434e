"""What every ruling asks of the position first."""

from typing import Final

from domain.campaign.errors import about, player, require
from domain.campaign.types import Seat
from domain.games.builder.errors import RuleError
from domain.games.builder.orders import founded
from domain.games.builder.parts import MOST_SHIPS
from domain.games.builder.state import Exodus, Nation

MOST_OF_A_KIND: Final = 50
"""Bonuses and projects a nation, and NPC fleets, sites, bans, deals and battles in all."""


def require_room(held: int, what: str, remedy: str, at: str = "") -> None:
    require(
        held < MOST_OF_A_KIND,
        RuleError.BAD_RULING,
        f"There are {MOST_OF_A_KIND} {what} already, which is the limit. {remedy}.",
        at=at,
    )


def require_berths(nation: Nation, more: int, at: str) -> None:
    require(
        len(nation.ships) + more <= MOST_SHIPS,
        RuleError.BAD_FLEET,
        f"{player(nation.seat)} would have over {MOST_SHIPS} ships. It must lose some first.",
        at=at,
    )


def nation_at(state: Exodus, seat: Seat, at: str = "seat") -> Nation:
    with about(at):
        return founded(state, seat)


def at_peace(state: Exodus, seat: Seat, at: str = "seat") -> Nation:
    nation = nation_at(state, seat, at)
    require(
        not state.battle_of(seat),
        RuleError.IN_BATTLE,
        f"{player(seat)} is in a battle. Wait until it is over.",
        at=at,
    )
    return nation
