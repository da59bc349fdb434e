"""Player keys, and the roles that are attached to them. What uses the store blocks.

A key carries the host's mark, so nothing is stored until it is used, and anyone may ask for one.
"""

import base64
import hmac
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Final

from domain.campaign.errors import require
from infra.auth.changes import Owner
from infra.auth.credentials import KEY_PREFIX, Credential, as_holder, hashed
from infra.errors import HostError
from infra.store.base import Store
from infra.store.side_tables import forget_webhooks, note_access_change
from infra.store.transaction import Transaction

ROLES_A_KEY: Final = 200
KEYS_A_ROLE: Final = 8
KEYS_OF_SPECTATORS: Final = 200
_REVOKED_KEPT: Final = 100_000
"""A revoked key that has been forgotten could be attached afresh. It opens nothing by itself."""
_IS_REVOKED: Final = "SELECT 1 FROM revoked_keys WHERE hash = ?"


class PlayerKeys:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._secret = hmac.digest(store.signing_key(), b"player keys", "sha256")

    def _marked(self, random_part: str) -> str:
        mark = hmac.digest(self._secret, random_part.encode(), "sha256")[:9]
        return KEY_PREFIX + random_part + base64.urlsafe_b64encode(mark).decode()

    def new(self) -> str:
        return self._marked(secrets.token_urlsafe(24))

    def _is_genuine(self, key: str) -> bool:
        genuine = self._marked(key.removeprefix(KEY_PREFIX)[:32])
        return hmac.compare_digest(hashed(key), hashed(genuine))

    def is_current(self, key: str) -> bool:
        """Whether this server made it, and it has not been revoked."""
        return self._is_genuine(key) and not self._store.select(_IS_REVOKED, hashed(key))

    @contextmanager
    def _changing_keys(self) -> Iterator[Transaction]:
        """One at a time on all workers, so that no key is attached just as it is revoked."""
        with self._store.writing() as transaction:
            transaction.run("UPDATE host_secrets SET value = value")
            yield transaction

    def roles(self, key: str) -> list[tuple[str, Credential]]:
        """Each with its campaign."""
        return _roles(self._store.select, key)

    def attach(self, owner: Owner, key: str) -> None:
        most = KEYS_OF_SPECTATORS if owner.credential.holder == "spectator" else KEYS_A_ROLE
        with self._changing_keys() as transaction:
            require(
                self._is_genuine(key) and not transaction.run(_IS_REVOKED, hashed(key)),
                HostError.BAD_KEY,
                "That is not a player key of this server, or it has been revoked. "
                "`POST /v1/keys` makes one.",
            )
            owner.hold(transaction)
            transaction.run(
                "INSERT INTO attachments VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                *owner.role,
                hashed(key),
            )
            require(
                _count(transaction, "campaign = ? AND holder = ?", *owner.role) <= most,
                HostError.TOO_MANY_KEYS,
                f"This role is at its limit of {most} keys. Detach them, or change its token.",
            )
            require(
                _count(transaction, "hash = ?", hashed(key)) <= ROLES_A_KEY,
                HostError.TOO_MANY_KEYS,
                f"That key is at its limit of {ROLES_A_KEY} roles. Detach it from an old campaign.",
            )

    def detach(self, owner: Owner) -> None:
        """The key that asks, or all of the role's if its token asks."""
        with owner.changing() as transaction:
            if owner.credential.kind == "key":
                _detach(transaction, owner.campaign, owner.credential)
            else:
                query = "DELETE FROM attachments WHERE campaign = ? AND holder = ?"
                transaction.run(query, *owner.role)

    def revoke(self, key: str) -> list[str]:
        """Returns the campaigns that it was attached in."""
        with self._changing_keys() as transaction:
            ((last,),) = transaction.run("SELECT coalesce(max(number), 0) FROM revoked_keys")
            transaction.run("DELETE FROM revoked_keys WHERE number <= ?", last - _REVOKED_KEPT)
            query = "INSERT INTO revoked_keys VALUES (?, ?) ON CONFLICT DO NOTHING"
            transaction.run(query, hashed(key), last + 1)
            roles = _roles(transaction.run, key)
            for campaign, credential in roles:
                note_access_change(transaction, campaign)
                _detach(transaction, campaign, credential)
        return [campaign for campaign, _ in roles]


def _roles(select: Callable[..., list[Any]], key: str) -> list[tuple[str, Credential]]:
    query = "SELECT campaign, holder FROM attachments WHERE hash = ? ORDER BY campaign, holder"
    return [
        (campaign, Credential(hashed(key), as_holder(holder), "key"))
        for campaign, holder in select(query, hashed(key))
    ]


def _count(transaction: Transaction, which: str, *values: object) -> int:
    return int(transaction.run(f"SELECT count(*) FROM attachments WHERE {which}", *values)[0][0])


def _detach(transaction: Transaction, campaign: str, key: Credential) -> None:
    whose = str(key.holder), key.hash
    query = "DELETE FROM attachments WHERE campaign = ? AND holder = ? AND hash = ?"
    transaction.run(query, campaign, *whose)
    forget_webhooks(transaction, campaign, "holder = ? AND key_hash = ?", *whose)
