"""The hash chain, which binds each stored record to those before it."""

from hashlib import sha256
from typing import Final

from msgspec import Struct

SALT_BYTES: Final = 16
GENESIS: Final = bytes(32)


class StoredRecord(Struct, frozen=True):
    """A record as it is stored. The salt keeps a hidden roll from being guessed by its digest."""

    body: bytes
    salt: bytes
    digest: bytes
    hash: bytes


def link(previous: bytes, digest: bytes) -> bytes:
    return sha256(previous + digest).digest()


def hash_record(body: bytes, salt: bytes, previous: bytes) -> StoredRecord:
    digest = sha256(salt + body).digest()
    return StoredRecord(body, salt, digest, link(previous, digest))


def follows(stored: StoredRecord, previous: bytes) -> bool:
    digest = sha256(stored.salt + stored.body).digest()
    return digest == stored.digest and sha256(previous + digest).digest() == stored.hash
