"""Where die faces come from. docs/audit.md specifies every byte of this for other verifiers."""

import hmac
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from itertools import count as forever
from struct import unpack
from typing import Final

from msgspec import Struct

CHAIN_LENGTH: Final = 1000
LAST_SECRET: Final = CHAIN_LENGTH - 1
_WORD: Final = 2**32


class Secret(Struct, frozen=True):
    """One link of a campaign's chain. It gives away every earlier link, and no later one."""

    index: int
    """Its place in the chain, from 0. Secrets are used in that order."""
    value: str
    """32 bytes, in hex. Their SHA-256 is the secret before, or for 0 the `dice_commitment`."""

    def back_to(self, index: int) -> "Secret":
        value = bytes.fromhex(self.value)
        for _ in range(self.index - index):
            value = sha256(value).digest()
        return Secret(index, value.hex())

    @property
    def commitment(self) -> str:
        """The hash of the first secret."""
        return self.back_to(-1).value


@lru_cache(maxsize=1024)
def secret_in_force(latest: Secret, index: int) -> Secret:
    """Remembered, since it takes up to a thousand hashes and every record needs it."""
    return latest.back_to(index)


def seeded_chain(seed: int) -> Secret:
    return Secret(LAST_SECRET, sha256(f"starledger seed {seed}".encode()).hexdigest())


def pooled(entropies: Iterable[str]) -> str:
    """Each seat's entropy is hashed apart, so that no two lists run together into one."""
    return sha256(b"".join(sha256(each.encode()).digest() for each in entropies)).hexdigest()


class DiceSource(Struct, frozen=True):
    """Everything but the roll itself that decides its faces."""

    secret: str
    entropy: str
    stir: int

    def draw(
        self, die: int, number: int, subject: str, purpose: str, turn: int, count: int
    ) -> tuple[int, ...]:
        key = bytes.fromhex(self.secret)
        roll = f"{self.entropy}\n{self.stir}\n{subject}\n{purpose}\n{turn}\n{count}"
        fair_below = _WORD - _WORD % die
        faces: list[int] = []
        blocks = forever()
        while len(faces) < number:
            words = unpack(
                ">8I", hmac.new(key, f"{roll}\n{next(blocks)}".encode(), sha256).digest()
            )
            faces += [word % die + 1 for word in words if word < fair_below]
        return tuple(faces[:number])
