"""Storing what a role sets up outside the log: its keys, grants and webhooks."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from infra.auth.credentials import Credential
from infra.auth.tokens import ended
from infra.store.base import Store
from infra.store.side_tables import note_access_change
from infra.store.transaction import Transaction


class Owner(NamedTuple):
    """Who asks, in a campaign that is not a linked battle."""

    store: Store
    campaign: str
    credential: Credential

    @property
    def role(self) -> tuple[str, str]:
        """The values for `campaign = ? AND holder = ?`."""
        return self.campaign, str(self.credential.holder)

    @contextmanager
    def changing(self) -> Iterator[Transaction]:
        with self.store.writing() as transaction:
            self.hold(transaction)
            yield transaction

    def hold(self, transaction: Transaction) -> None:
        """Nothing can then outlive the credential by being stored just as that ends."""
        note_access_change(transaction, self.campaign)
        table = "attachments" if self.credential.kind == "key" else "tokens"
        query = f"SELECT 1 FROM {table} WHERE campaign = ? AND holder = ? AND hash = ?"
        if not transaction.run(query, *self.role, self.credential.hash):
            raise ended(self.credential)
