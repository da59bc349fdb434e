"""Tokens and invites. The store keeps only their hashes."""

import base64
import hmac
import secrets
from hashlib import sha256
from typing import Final, Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Struct

from domain.campaign.state import AnyCampaign
from domain.campaign.types import REFEREE, SPECTATOR, SeatNumber, Viewer

TokenHolder: TypeAlias = SeatNumber | Literal["organiser", "spectator"]
Holder: TypeAlias = TokenHolder | Literal["invite", "late_invite", "used_invite"]
INVITES: Final = ("invite", "late_invite", "used_invite")

KEY_PREFIX: Final = "slk_"

GrantScope: TypeAlias = Literal["read", "act"]
Scope: TypeAlias = Literal[GrantScope, "full"]
SCOPES: Final[tuple[Scope, ...]] = ("read", "act", "full")
"""Each includes those before it."""

# Crockford's alphabet, which can be read aloud and typed back in either case.
_ALPHABET: Final = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES: Final = str.maketrans("OIL", "011")


class Credential(NamedTuple):
    """A role's own token, a player key that is attached to the role, or a seat's grant."""

    hash: str
    holder: Holder
    kind: Literal["token", "key", GrantScope] = "token"

    @property
    def scope(self) -> Scope:
        return "full" if self.kind == "token" or self.kind == "key" else self.kind


def viewer_of(holder: Holder, campaign: AnyCampaign) -> Viewer:
    if isinstance(holder, int):
        return holder
    return REFEREE if holder == "organiser" and campaign.terms.refereed else SPECTATOR


def as_holder(stored: str) -> Holder:
    holder: Holder = int(stored) if stored.isdigit() else msgspec.convert(stored, Holder)
    return holder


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


def new_id(random_bytes: bytes | None = None) -> str:
    """For a grant or a webhook."""
    return (random_bytes or secrets.token_bytes(8))[:8].hex()


def as_issued(invite: str) -> str:
    """Undo what typing or pasting does to an invite."""
    return "".join(char for char in invite if char.isalnum()).upper().translate(_LOOKALIKES)


class NewCampaignTokens(Struct, frozen=True, omit_defaults=True):
    """A new campaign's secrets. Keep them: the host stores only their hashes."""

    id: str
    """What stands for `{id}` in the campaign's routes."""
    organiser_token: str
    """Starts and pauses the campaign. In a `refereed` one it is the referee's too."""
    spectator_token: str
    """Reads what is public, and can be shared with anyone."""
    invite: str
    """Lets its holder take a seat, until the campaign starts."""
    invite_url: str | None = None
    """Opens the invite in the page. Given only if the server has been told its public address."""

    @classmethod
    def issue(cls, campaign: str) -> "NewCampaignTokens":
        return cls(campaign, new_token(), new_token(), new_invite())

    def hashes(self) -> dict[str, Holder]:
        return {
            hashed(self.organiser_token): "organiser",
            hashed(self.spectator_token): "spectator",
            hashed(as_issued(self.invite)): "invite",
        }
