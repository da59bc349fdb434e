"""Where die faces come from. docs/audit.md specifies every byte of this for other verifiers."""

import hmac
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from itertools import count as forever
from struct import unpack
from typing import Final, Protocol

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


def private_dice_key(dice: Secret) -> bytes:
    """With proved dice, secret 0 is the VRF's private key. Only closing opens it."""
    return bytes.fromhex(secret_in_force(dice, 0).value)


class BadProof(Exception):
    """The message is the cause, with no full stop."""


class Vrf(Protocol):
    """The verifiable random function of proved dice. It needs libsodium, so it is handed in."""

    def public_key(self, private_key: bytes) -> bytes: ...

    def is_valid_key(self, public: bytes) -> bool: ...

    def output(self, private_key: bytes, alpha: bytes) -> bytes: ...

    def verify(self, public: bytes, alpha: bytes, proof: bytes) -> bytes: ...


def roll_input(entropy: str, stir: int, subject: str, purpose: str, turn: int, count: int) -> bytes:
    return f"{entropy}\n{stir}\n{subject}\n{purpose}\n{turn}\n{count}".encode()


def faces_from(key: bytes, text: bytes, die: int, number: int) -> tuple[int, ...]:
    fair_below = _WORD - _WORD % die
    faces: list[int] = []
    blocks = forever()
    while len(faces) < number:
        words = unpack(">8I", hmac.digest(key, b"%s\n%d" % (text, next(blocks)), "sha256"))
        faces += [word % die + 1 for word in words if word < fair_below]
    return tuple(faces[:number])


class DiceSource(Struct, frozen=True):
    """Everything but the roll itself that decides its faces. Only proved dice have a `vrf`."""

    secret: str
    entropy: str
    stir: int
    vrf: Vrf | None = None

    def draw(
        self, die: int, number: int, subject: str, purpose: str, turn: int, count: int
    ) -> tuple[int, ...]:
        key = bytes.fromhex(self.secret)
        text = roll_input(self.entropy, self.stir, subject, purpose, turn, count)
        return faces_from(self.vrf.output(key, text) if self.vrf else key, text, die, number)


def proved_battle_entropy(entropy: str, stir: int, turn: int, battle: str) -> str:
    """It holds no secret, so a side can check at once that the host did not pick it."""
    return sha256(f"battle\n{entropy}\n{stir}\n{turn}\n{battle}".encode()).hexdigest()
