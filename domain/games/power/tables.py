"""The figures that no setting changes, and the purposes of the rolls."""

from typing import Final

EASIEST_ROLL: Final = 2

PRINTED_GENERATOR: Final = 6

MIN_SEATS: Final = 2
MAX_SEATS: Final = 12
MOST_SHIPS: Final = 30
LARGEST_GENERATOR: Final = 60
MOST_DICE: Final = 200

BASE_ROUNDS: Final = 20
ROUNDS_PER_SEAT: Final = 5

FIRST_PLAYER: Final = "first player"
SHOOTING: Final = "shooting"
DEFLECTION: Final = "deflection"
