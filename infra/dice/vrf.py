"""RFC 9381's ECVRF-EDWARDS25519-SHA512-TAI, on libsodium's group operations.

A verifiable random function (VRF) turns a private key and an input into an output, with a proof
that anyone can check against the public key. The letters are those of the RFC's section 5.
"""

from contextlib import suppress
from functools import lru_cache
from hashlib import sha512
from typing import Final, NamedTuple

from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from domain.campaign.dice.source import BadProof

_SUITE: Final = b"\x03"
_PROOF_BYTES: Final = 80
_COFACTOR: Final = (8).to_bytes(32, "little")

_times = sodium.crypto_scalarmult_ed25519_noclamp
_base_times = sodium.crypto_scalarmult_ed25519_base_noclamp


class _Key(NamedTuple):
    x: bytes
    nonce_prefix: bytes
    public: bytes


def _reduced(number: bytes) -> bytes:
    return sodium.crypto_core_ed25519_scalar_reduce(number.ljust(64, b"\0"))


@lru_cache(maxsize=1024)
def _expanded(private_key: bytes) -> _Key:
    public, pair = sodium.crypto_sign_seed_keypair(private_key)
    clamped = sodium.crypto_sign_ed25519_sk_to_curve25519(pair)
    return _Key(_reduced(clamped), sha512(private_key).digest()[32:], public)


def _hash(step: int, *parts: bytes) -> bytes:
    return sha512(b"".join((_SUITE, bytes([step]), *parts, b"\0"))).digest()


def _cleared(point: bytes) -> bytes:
    """Times the cofactor, by doubling, since libsodium multiplies only within the subgroup."""
    for _ in range(3):
        point = sodium.crypto_core_ed25519_add(point, point)
    return point


def _to_curve(public: bytes, alpha: bytes) -> bytes:
    for counter in range(256):
        # About half of all strings are not points.
        with suppress(CryptoError):
            return _cleared(_hash(1, public, alpha, bytes([counter]))[:32])
    raise BadProof("its input has no point on the curve")


def public_key(private_key: bytes) -> bytes:
    return _expanded(private_key).public


def is_valid_key(public: bytes) -> bool:
    """Canonical, and of the subgroup's order. A small order would let one key prove anything."""
    return len(public) == 32 and sodium.crypto_core_ed25519_is_valid_point(public)


def output(private_key: bytes, alpha: bytes) -> bytes:
    """What `verify` returns for this input's proof, at half the cost of making one."""
    key = _expanded(private_key)
    cleared_x = sodium.crypto_core_ed25519_scalar_mul(key.x, _COFACTOR)
    return _hash(3, _times(cleared_x, _to_curve(key.public, alpha)))


# Everyone at a table asks for the same proofs at once.
@lru_cache(maxsize=4096)
def prove(private_key: bytes, alpha: bytes) -> bytes:
    key = _expanded(private_key)
    h = _to_curve(key.public, alpha)
    gamma, k = _times(key.x, h), _reduced(sha512(key.nonce_prefix + h).digest())
    c = _hash(2, key.public, h, gamma, _base_times(k), _times(k, h))[:16]
    c_x = sodium.crypto_core_ed25519_scalar_mul(_reduced(c), key.x)
    return gamma + c + sodium.crypto_core_ed25519_scalar_add(k, c_x)


def verify(public: bytes, alpha: bytes, proof: bytes) -> bytes:
    """Return the output, or raise `BadProof`."""
    gamma, c, s = proof[:32], proof[32:48], proof[48:]
    if not is_valid_key(public):
        raise BadProof("its key is not valid")
    if len(proof) != _PROOF_BYTES or not is_valid_key(gamma) or _reduced(s) != s:
        raise BadProof("it is not in its canonical form")
    h = _to_curve(public, alpha)
    # libsodium refuses to multiply by zero, which no true proof asks for.
    with suppress(CryptoError):
        u = sodium.crypto_core_ed25519_sub(_base_times(s), _times(_reduced(c), public))
        v = sodium.crypto_core_ed25519_sub(_times(s, h), _times(_reduced(c), gamma))
        if _hash(2, public, h, gamma, u, v)[:16] == c:
            return _hash(3, _cleared(gamma))
    raise BadProof("it is not the dice key's proof of this roll")
