"""Every number that the rulebook prints. Money is kept in ship points."""

from typing import Literal, TypeAlias

Category: TypeAlias = Literal["destroyer", "cruiser", "capital"]

MIN_SEATS = 2
MAX_SEATS = 12
SYSTEMS = 100

EU = 50
STARTING_MONEY = 12 * EU
HOMEWORLD_VALUE = 12
HOMEWORLD_JUMP_POINTS = 3

JUMPS_A_TURN = 2

DIE = 6
CARD_DICE = 2
HOSTILE_FROM = 7
AVERAGE_DIE = (2, 3, 3, 4, 4, 5)

DAMAGE_DIVISOR = 10
"""A side deals its points times its roll, over this."""

COLONY_DIE = 4
CONQUEST_COST = 2 * EU
STARPORT_COST = 2 * EU
ECONOMY_EVERY = 4
UPKEEP: dict[Category, int] = {"capital": 2 * EU, "cruiser": EU, "destroyer": EU // 2}


def in_eu(points: int) -> str:
    return f"{points / EU:.2f}".rstrip("0").rstrip(".") + " EU"


def is_economic(turn: int) -> bool:
    return turn > 0 and turn % ECONOMY_EVERY == 0


def next_economic(turn: int) -> int:
    """This turn, if it is one."""
    return turn + -turn % ECONOMY_EVERY
