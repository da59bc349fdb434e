"""The figures that no setting changes, and the purposes of the rolls."""

from typing import Final

DIE: Final = 6
EASIEST_ROLL: Final = 2
HARDEST_ROLL: Final = DIE

PRINTED_GENERATOR: Final = 6

BASE_ROUNDS: Final = 20
ROUNDS_PER_SEAT: Final = 5

FIRST_PLAYER: Final = "first player"
SHOOTING: Final = "shooting"
DEFLECTION: Final = "deflection"
