"""The host's Ed25519 key, and the receipts that it signs."""

from msgspec import Struct
from nacl.exceptions import BadSignatureError
from nacl.signing import SigningKey, VerifyKey

from domain.campaign.types import Seq


class Receipt(Struct, frozen=True):
    """The host's word that record `seq` of a campaign has this hash. Keep it for an audit."""

    campaign: str
    """The id of the campaign or linked battle whose log it vouches for."""
    seq: Seq
    """The record that was the newest when it was signed."""
    hash: str
    """That record's, in hex. It covers every record before it."""
    signing_key: str
    """The host's Ed25519 public key, in hex."""
    signature: str
    """In hex, of these four lines: `starledger receipt`, `campaign`, `seq` and `hash`."""

    @property
    def is_genuine(self) -> bool:
        text = _receipt_text(self.campaign, self.seq, self.hash)
        return signed_by(self.signing_key, text, self.signature)


def _receipt_text(campaign: str, seq: int, head: str) -> str:
    return f"starledger receipt\n{campaign}\n{seq}\n{head}"


def signed_by(key: str, text: str, signature: str) -> bool:
    try:
        VerifyKey(bytes.fromhex(key)).verify(text.encode(), bytes.fromhex(signature))
    except (BadSignatureError, ValueError):
        return False
    return True


class Signer:
    def __init__(self, private_key: bytes) -> None:
        self._key = SigningKey(private_key)
        self.public_key = bytes(self._key.verify_key).hex()

    def sign(self, text: str) -> str:
        return self._key.sign(text.encode()).signature.hex()

    def receipt(self, campaign: str, seq: int, head: str) -> Receipt:
        signature = self.sign(_receipt_text(campaign, seq, head))
        return Receipt(campaign, seq, head, self.public_key, signature)
