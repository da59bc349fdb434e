"""Tokens and invites. The store keeps only their hashes."""

import base64
import hmac
import secrets
from hashlib import sha256
from typing import Final, Literal, TypeAlias

from msgspec import Struct

from domain.campaign.types import SeatNumber

Holder: TypeAlias = (
    SeatNumber | Literal["organiser", "spectator", "invite", "late_invite", "used_invite"]
)
INVITES: Final = ("invite", "late_invite", "used_invite")

# Crockford's alphabet, which can be read aloud and typed back in either case.
_ALPHABET: Final = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES: Final = str.maketrans("OIL", "011")


def hashed(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def new_campaign_id() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(16)).lower()


def new_token(random_bytes: bytes | None = None) -> str:
    return "sl_" + base64.urlsafe_b64encode((random_bytes or secrets.token_bytes(24))[:24]).decode()


def new_invite(random_bytes: bytes | None = None) -> str:
    code = "".join(_ALPHABET[byte % 32] for byte in random_bytes or secrets.token_bytes(16))
    return "-".join(code[start : start + 4] for start in range(0, 16, 4))


def repeatable(campaign_secret: str, credential: str, key: str | None) -> bytes | None:
    """Random bytes that a retry with the same key gets again, so it can be given the same answer.

    They need the caller's credential and key, which the store holds only as hashes.
    """
    if key is None:
        return None
    return hmac.digest(campaign_secret.encode(), f"{credential}\n{key}".encode(), "sha256")


def as_issued(invite: str) -> str:
    """Undo what typing or pasting does to an invite."""
    return "".join(char for char in invite if char.isalnum()).upper().translate(_LOOKALIKES)


class NewCampaignTokens(Struct, frozen=True, omit_defaults=True):
    """Keep these: the host stores only their hashes.

    `invite_url` opens the invite in the page, if the server has been told its public address.
    """

    id: str
    organiser_token: str
    spectator_token: str
    invite: str
    invite_url: str | None = None

    @classmethod
    def issue(cls, campaign: str) -> "NewCampaignTokens":
        return cls(campaign, new_token(), new_token(), new_invite())

    def hashes(self) -> dict[str, Holder]:
        return {
            hashed(self.organiser_token): "organiser",
            hashed(self.spectator_token): "spectator",
            hashed(as_issued(self.invite)): "invite",
        }
