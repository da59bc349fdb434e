"""The host's Ed25519 key, and the receipts that it signs."""

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Struct

from domain.campaign.types import Seq


class Receipt(Struct, frozen=True):
    """The host's word that record `seq` of a campaign has this hash. Keep it for an audit."""

    campaign: str
    seq: Seq
    hash: str
    signing_key: str
    signature: str

    @property
    def is_genuine(self) -> bool:
        text = _receipt_text(self.campaign, self.seq, self.hash)
        return signed_by(self.signing_key, text, self.signature)


def _receipt_text(campaign: str, seq: int, head: str) -> str:
    return f"starledger receipt\n{campaign}\n{seq}\n{head}"


def signed_by(key: str, text: str, signature: str) -> bool:
    try:
        public = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key))
        public.verify(bytes.fromhex(signature), text.encode())
    except (InvalidSignature, ValueError):
        return False
    return True


class Signer:
    def __init__(self, private_key: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(private_key)
        self.public_key = self._key.public_key().public_bytes_raw().hex()

    def sign(self, text: str) -> str:
        return self._key.sign(text.encode()).hex()

    def receipt(self, campaign: str, seq: int, head: str) -> Receipt:
        signature = self.sign(_receipt_text(campaign, seq, head))
        return Receipt(campaign, seq, head, self.public_key, signature)
