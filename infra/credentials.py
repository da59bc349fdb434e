"""Tokens and invites. The store keeps only their hashes."""

import base64
import hmac
import secrets
from hashlib import sha256
from typing import Final, Literal, TypeAlias

from domain.campaign.words import Seat

Holder: TypeAlias = Seat | Literal["organiser", "spectator", "invite"]

# Crockford's alphabet, which can be read aloud and typed back in either case.
_ALPHABET: Final = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES: Final = str.maketrans("OIL", "011")


def hashed(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def new_campaign_id() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(16)).lower()


def _as_token(random_bytes: bytes) -> str:
    return "sl_" + base64.urlsafe_b64encode(random_bytes[:24]).decode()


def new_token() -> str:
    return _as_token(secrets.token_bytes(24))


def repeatable_token(campaign_secret: str, invite: str, key: str) -> str:
    """The token for a keyed request, so that a repeat can be given it again.

    It needs the invite and the key, which the store holds only as hashes.
    """
    text = f"token\n{invite}\n{key}"
    return _as_token(hmac.digest(campaign_secret.encode(), text.encode(), "sha256"))


def new_invite() -> str:
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(4))


def as_issued(invite: str) -> str:
    """Undo what typing or pasting does to an invite."""
    return "".join(char for char in invite if char.isalnum()).upper().translate(_LOOKALIKES)
