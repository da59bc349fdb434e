"""The notifications that wait for webhooks. Everything here blocks."""

from typing import Final, TypeAlias

from msgspec import Struct

from infra.auth.credentials import Holder, as_holder
from infra.store.base import Store
from infra.webhooks.registry import Format
from projections.narrative.notifications import Kind

Addressee: TypeAlias = tuple[str, Holder]
"""A campaign and a role. Its webhooks take turns, so it cannot crowd out the rest."""

_BATCH: Final = 100
_DUE: Final = (
    "FROM outbox AS o JOIN webhooks AS w ON o.campaign = w.campaign AND o.webhook = w.id "
    "WHERE due <= ? AND not_before <= ?"
)
_THE_WEBHOOK: Final = "campaign = ? AND id = ? AND secret = ?"
"""Not one that has been set in its place meanwhile."""
_TURNS: Final = "campaign = ? AND webhook = ? AND kind IN ('turn', 'your_turn', 'deadline_near')"
_DROP_OLD_TURNS: Final = (
    f"DELETE FROM outbox WHERE {_TURNS} AND due < "
    f"(SELECT due FROM outbox WHERE {_TURNS} ORDER BY due DESC LIMIT 1 OFFSET 20)"
)
"""They are long out of date, and would pile up behind a webhook that keeps failing."""


class Delivery(Struct, frozen=True):
    """A notification of record `seq` of `source`, which is the campaign or one of its battles."""

    campaign: str
    holder: Holder
    webhook: str
    source: str
    seq: int
    kind: Kind
    attempts: int
    url: str
    format: Format
    secret: str
    mention: str | None
    origin: str | None

    @property
    def key(self) -> tuple[object, ...]:
        return self.campaign, self.webhook, self.source, self.seq, self.kind


class Outbox:
    def __init__(self, store: Store) -> None:
        self._store = store

    def remind(self, campaign: str, webhook: str, seq: int, due: float) -> None:
        """For a webhook that is set while its seat's clock is running."""
        with self._store.writing() as transaction:
            which = campaign, webhook, campaign
            transaction.run(
                "DELETE FROM outbox "
                "WHERE campaign = ? AND webhook = ? AND source = ? AND kind = 'deadline_near'",
                *which,
            )
            transaction.run(
                "INSERT INTO outbox VALUES (?, ?, ?, ?, 'deadline_near', ?, 0) "
                "ON CONFLICT DO NOTHING",
                *(*which, seq, due),
            )

    def waiting(self, now: float) -> list[Addressee]:
        """Those who have a notification to be sent now."""
        rows = self._store.select(
            f"SELECT w.campaign, holder {_DUE} GROUP BY w.campaign, holder "
            "ORDER BY min(due) LIMIT ?",
            *(now, now, _BATCH),
        )
        return [(campaign, as_holder(holder)) for campaign, holder in rows]

    def claim(self, addressee: Addressee, now: float, until: float) -> Delivery | None:
        """The oldest notification. No other server takes one for that webhook before `until`."""
        campaign, holder = addressee
        oldest = (
            f"SELECT id, source, seq, kind, attempts {_DUE} AND w.campaign = ? AND holder = ? "
            "ORDER BY due, seq, kind, id LIMIT 1"
        )
        with self._store.writing() as transaction:
            # The write comes first, so that two servers cannot both read the same one as free.
            transaction.run(
                "UPDATE webhooks SET not_before = not_before WHERE campaign = ? AND holder = ?",
                *(campaign, str(holder)),
            )
            for found in transaction.run(oldest, now, now, campaign, str(holder)):
                (hook,) = transaction.run(
                    "UPDATE webhooks SET not_before = ? WHERE campaign = ? AND id = ? "
                    "RETURNING url, format, secret, mention, origin",
                    *(until, campaign, found[0]),
                )
                return Delivery(campaign, holder, *found, *hook)
        return None

    def disable(self, delivery: Delivery, trouble: str) -> None:
        hook = delivery.campaign, delivery.webhook
        with self._store.writing() as transaction:
            if transaction.run(
                "UPDATE webhooks SET disabled = 1, not_before = 0, trouble = ? "
                f"WHERE {_THE_WEBHOOK} RETURNING 1",
                *(trouble, *hook, delivery.secret),
            ):
                transaction.run("DELETE FROM outbox WHERE campaign = ? AND webhook = ?", *hook)

    def settle(
        self, delivery: Delivery, *, keep: bool, not_before: float, trouble: str | None, sent: bool
    ) -> None:
        """One that was not `sent` leaves no trace, since its cause may be a secret."""
        hook = delivery.campaign, delivery.webhook
        change = "UPDATE outbox SET attempts = attempts + 1" if keep else "DELETE FROM outbox"
        with self._store.writing() as transaction:
            transaction.run(
                "UPDATE webhooks SET not_before = ?, "
                f"trouble = CASE WHEN ? THEN ? ELSE trouble END WHERE {_THE_WEBHOOK}",
                *(not_before, sent, trouble, *hook, delivery.secret),
            )
            if trouble:
                transaction.run(_DROP_OLD_TURNS, *hook, *hook)
            transaction.run(
                f"{change} WHERE campaign = ? AND webhook = ? AND source = ? AND seq = ? "
                # A plan that has just ended raises `attempts`, to have it composed again.
                "AND kind = ? AND (? OR attempts = ?)",
                *(*delivery.key, sent, delivery.attempts),
            )
