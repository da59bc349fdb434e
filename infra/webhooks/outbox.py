"""Seats' webhooks, and the notifications that wait for them. Everything here blocks."""

from typing import Final, Literal, TypeAlias

from msgspec import Struct

from domain.campaign.types import Seat
from infra.store.base import Store
from infra.store.side_tables import forget_webhook
from projections.narrative.notifications import Kind

Format: TypeAlias = Literal["standard", "discord"]

_BATCH: Final = 100
_ONE: Final = "campaign = ? AND seat = ? AND source = ? AND seq = ? AND kind = ?"


class WebhookStatus(Struct, frozen=True):
    """`url` is null if none is set. `trouble` is why the last delivery failed, if it did.

    A webhook is `disabled` once its address has said that it is gone, until it is set again.
    """

    url: str | None = None
    format: Format | None = None
    trouble: str | None = None
    disabled: bool = False


class Delivery(Struct, frozen=True):
    """A notification of record `seq` of `source`, which is the campaign or one of its battles."""

    campaign: str
    seat: Seat
    source: str
    seq: int
    kind: Kind
    attempts: int
    url: str
    format: Format
    secret: str

    @property
    def key(self) -> tuple[object, ...]:
        return self.campaign, self.seat, self.source, self.seq, self.kind


class Outbox:
    def __init__(self, store: Store) -> None:
        self._store = store

    def set_webhook(
        self, campaign: str, seat: Seat, token_hash: str, hook: tuple[str, Format, str]
    ) -> bool:
        """False if the token has just been replaced."""
        with self._store.writing() as transaction:
            # An update, to hold the token's row against a replacement until this commits.
            held = transaction.run(
                "UPDATE tokens SET holder = holder WHERE campaign = ? AND hash = ? RETURNING 1",
                campaign,
                token_hash,
            )
            if held:
                transaction.run(
                    "INSERT INTO webhooks VALUES (?, ?, ?, ?, ?, 0, NULL, 0) "
                    "ON CONFLICT (campaign, seat) "
                    "DO UPDATE SET url = excluded.url, format = excluded.format, "
                    "secret = excluded.secret, not_before = 0, trouble = NULL, "
                    "disabled = 0",
                    campaign,
                    seat,
                    *hook,
                )
        return bool(held)

    def remind(self, campaign: str, seat: Seat, seq: int, due: float) -> None:
        """For a webhook that is set while its seat's clock is running."""
        with self._store.writing() as transaction:
            transaction.run(
                "DELETE FROM outbox WHERE campaign = ? AND seat = ? AND source = ? AND kind = "
                "'deadline_near'",
                campaign,
                seat,
                campaign,
            )
            transaction.run(
                "INSERT INTO outbox VALUES (?, ?, ?, ?, 'deadline_near', ?, 0) ON CONFLICT DO "
                "NOTHING",
                campaign,
                seat,
                campaign,
                seq,
                due,
            )

    def remove_webhook(self, campaign: str, seat: Seat) -> None:
        with self._store.writing() as transaction:
            forget_webhook(transaction, campaign, seat)

    def status(self, campaign: str, seat: Seat) -> WebhookStatus:
        query = (
            "SELECT url, format, trouble, disabled FROM webhooks WHERE campaign = ? AND seat = ?"
        )
        for url, body_format, trouble, disabled in self._store.select(query, campaign, seat):
            return WebhookStatus(url, body_format, trouble, bool(disabled))
        return WebhookStatus()

    def waiting(self, now: float) -> list[tuple[str, Seat]]:
        """The seats that have a notification to be sent now."""
        rows = self._store.select(
            "SELECT campaign, seat FROM outbox JOIN webhooks USING (campaign, seat) "
            "WHERE due <= ? AND not_before <= ? GROUP BY campaign, seat ORDER BY min(due) LIMIT ?",
            now,
            now,
            _BATCH,
        )
        return [(row[0], row[1]) for row in rows]

    def claim(self, campaign: str, seat: Seat, now: float, until: float) -> Delivery | None:
        """A seat's oldest notification. No other server takes one of that seat's before `until`."""
        with self._store.writing() as transaction:
            hooks = transaction.run(
                "UPDATE webhooks SET not_before = ? WHERE campaign = ? AND seat = ? AND "
                "not_before <= ? "
                "RETURNING url, format, secret",
                until,
                campaign,
                seat,
                now,
            )
            notifications = transaction.run(
                "SELECT source, seq, kind, attempts FROM outbox WHERE campaign = ? AND seat = ? "
                "AND due <= ? "
                "ORDER BY due, seq, kind LIMIT 1",
                campaign,
                seat,
                now,
            )
            if hooks and not notifications:
                transaction.run(
                    "UPDATE webhooks SET not_before = 0 WHERE campaign = ? AND seat = ?",
                    campaign,
                    seat,
                )
        return (
            Delivery(campaign, seat, *notifications[0], *hooks[0])
            if hooks and notifications
            else None
        )

    def disable(self, delivery: Delivery, trouble: str) -> None:
        """Unless the seat has set another meanwhile."""
        owner = delivery.campaign, delivery.seat
        with self._store.writing() as transaction:
            if transaction.run(
                "UPDATE webhooks SET disabled = 1, not_before = 0, trouble = ? "
                "WHERE campaign = ? AND seat = ? AND secret = ? RETURNING 1",
                trouble,
                *owner,
                delivery.secret,
            ):
                transaction.run("DELETE FROM outbox WHERE campaign = ? AND seat = ?", *owner)

    def settle(
        self, delivery: Delivery, *, keep: bool, not_before: float = 0, trouble: str | None = None
    ) -> None:
        with self._store.writing() as transaction:
            transaction.run(
                "UPDATE webhooks SET not_before = ?, trouble = ? WHERE campaign = ? AND seat = ? "
                "AND secret = ?",
                not_before,
                trouble,
                delivery.campaign,
                delivery.seat,
                delivery.secret,
            )
            change = "UPDATE outbox SET attempts = attempts + 1" if keep else "DELETE FROM outbox"
            transaction.run(f"{change} WHERE {_ONE}", *delivery.key)
