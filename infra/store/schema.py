"""The tables beside the log. Each migration takes a database to the next schema version."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Final

from infra.store.errors import UnusableDatabase
from infra.store.transaction import Transaction

_FIRST: Final = (
    "CREATE TABLE host_secrets (name {text} PRIMARY KEY, value {blob} NOT NULL)",
    "CREATE TABLE campaigns (id {text} PRIMARY KEY, vault {blob} NOT NULL) {narrow}",
    """CREATE TABLE tokens (
           campaign {text}, hash {text}, holder {text} NOT NULL,
           PRIMARY KEY (campaign, hash)) {narrow}""",
    """CREATE TABLE idempotency_keys (
           campaign {text}, seq INTEGER, holder {text} NOT NULL, key {text} NOT NULL,
           request {text} NOT NULL,
           PRIMARY KEY (campaign, seq), UNIQUE (campaign, holder, key)) {narrow}""",
    """CREATE TABLE alarms (
           campaign {text} PRIMARY KEY, seq INTEGER NOT NULL, due {time} NOT NULL) {narrow}""",
    "CREATE INDEX alarms_by_due ON alarms (due)",
    "CREATE TABLE uptime (last_seen {time} NOT NULL)",
    "INSERT INTO uptime VALUES (0)",
    "CREATE TABLE outages (since {time} NOT NULL, until {time} PRIMARY KEY)",
    """CREATE TABLE webhooks (
           campaign {text}, seat INTEGER, url {text} NOT NULL, format {text} NOT NULL,
           secret {text} NOT NULL, not_before {time} NOT NULL, trouble {text},
           PRIMARY KEY (campaign, seat)) {narrow}""",
    """CREATE TABLE outbox (
           campaign {text}, seat INTEGER, source {text}, seq INTEGER, kind {text},
           due {time} NOT NULL, attempts INTEGER NOT NULL,
           PRIMARY KEY (campaign, seat, source, seq, kind)) {narrow}""",
    "CREATE INDEX outbox_by_due ON outbox (due)",
    """CREATE TABLE checkpoints (
           campaign {text}, seq INTEGER, version {text} NOT NULL, state {blob} NOT NULL,
           PRIMARY KEY (campaign, seq))""",
    """CREATE TABLE folios (
           campaign {text}, seq INTEGER, audience BIGINT, entries {blob} NOT NULL,
           PRIMARY KEY (campaign, seq, audience)) {narrow}""",
    """CREATE TABLE folio_accounts (
           campaign {text}, account {text}, seq INTEGER, audience BIGINT,
           PRIMARY KEY (campaign, account, seq, audience)) {narrow}""",
)

_SECOND: Final = (
    """CREATE TABLE deletions (
           campaign {text} PRIMARY KEY CHECK (campaign = replace(campaign, '-', '')))""",
    "CREATE TABLE operator_changes (count BIGINT NOT NULL)",
    "INSERT INTO operator_changes VALUES (0)",
    """CREATE TABLE clock_waits (
           campaign {text} PRIMARY KEY, moved_at INTEGER NOT NULL, due_in_log {time} NOT NULL,
           due {time} NOT NULL)""",
    "ALTER TABLE webhooks ADD COLUMN disabled INTEGER NOT NULL DEFAULT 0",
)

_THIRD: Final = (
    "ALTER TABLE campaigns ADD COLUMN access_changes BIGINT NOT NULL DEFAULT 0",
    """CREATE TABLE attachments (
           campaign {text}, holder {text}, hash {text},
           PRIMARY KEY (campaign, holder, hash)) {narrow}""",
    "CREATE INDEX attachments_by_key ON attachments (hash)",
    "CREATE TABLE revoked_keys (hash {text} PRIMARY KEY, number BIGINT NOT NULL) {narrow}",
    "CREATE INDEX revoked_keys_in_order ON revoked_keys (number)",
    """CREATE TABLE grants (
           campaign {text}, holder {text}, id {text}, hash {text} NOT NULL, salt {text} NOT NULL,
           scope {text} NOT NULL, label {text} NOT NULL, created {time} NOT NULL,
           PRIMARY KEY (campaign, holder, id)) {narrow}""",
    # A seat's one webhook becomes one of its several, with the seat's number as its id.
    """CREATE TABLE new_webhooks (
           campaign {text}, id {text}, holder {text} NOT NULL, key_hash {text} NOT NULL,
           url {text} NOT NULL, format {text} NOT NULL, kinds {text} NOT NULL, mention {text},
           origin {text}, secret {text} NOT NULL, created {time} NOT NULL,
           not_before {time} NOT NULL, trouble {text}, disabled INTEGER NOT NULL,
           PRIMARY KEY (campaign, id)) {narrow}""",
    """INSERT INTO new_webhooks SELECT campaign, CAST(seat AS TEXT), CAST(seat AS TEXT), '', url,
           format, ' your_turn deadline_near dispute proposal rewind game_ended ', NULL, NULL,
           secret, 0, not_before, trouble, disabled FROM webhooks""",
    """CREATE TABLE new_outbox (
           campaign {text}, webhook {text}, source {text}, seq INTEGER, kind {text},
           due {time} NOT NULL, attempts INTEGER NOT NULL,
           PRIMARY KEY (campaign, webhook, source, seq, kind)) {narrow}""",
    """INSERT INTO new_outbox
           SELECT campaign, CAST(seat AS TEXT), source, seq, kind, due, attempts FROM outbox""",
    "DROP TABLE webhooks",
    "DROP TABLE outbox",
    "ALTER TABLE new_webhooks RENAME TO webhooks",
    "ALTER TABLE new_outbox RENAME TO outbox",
    "CREATE INDEX outbox_by_due ON outbox (due)",
)

_FOURTH: Final = (
    """CREATE TABLE plans (
           campaign {text}, seat INTEGER, revision {text} NOT NULL, running INTEGER NOT NULL,
           due INTEGER NOT NULL, body {blob} NOT NULL,
           PRIMARY KEY (campaign, seat))""",
    "CREATE INDEX plans_that_are_due ON plans (campaign) WHERE due > 0",
    """CREATE TABLE notes (
           campaign {text}, holder {text}, revision INTEGER NOT NULL, body {blob} NOT NULL,
           PRIMARY KEY (campaign, holder))""",
)

_FIFTH: Final = (
    """CREATE TABLE campaign_outages (
           campaign {text}, since {time}, until {time} NOT NULL,
           PRIMARY KEY (campaign, since)) {narrow}""",
)

MIGRATIONS: Final = (_FIRST, _SECOND, _THIRD, _FOURTH, _FIFTH)

TABLES: Final = (
    "records",
    "host_secrets",
    "campaigns",
    "tokens",
    "attachments",
    "revoked_keys",
    "grants",
    "plans",
    "notes",
    "idempotency_keys",
    "alarms",
    "uptime",
    "outages",
    "campaign_outages",
    "webhooks",
    "outbox",
    "checkpoints",
    "folios",
    "folio_accounts",
    "clock_waits",
    "operator_changes",
    "deletions",
)
"""In the order that a backup copies them."""

SERVER_TABLES: Final = ("host_secrets", "uptime", "outages", "operator_changes", "revoked_keys")
"""Every other table has a campaign's id in each row."""


def migrate(
    transaction: Transaction,
    version: int,
    types: Mapping[str, str],
    triggers: Mapping[int, Sequence[str]],
) -> None:
    """The caller holds a lock that keeps out other migrations, and records the new version.

    `triggers` has the store's own statements for each version.
    """
    if version > len(MIGRATIONS):
        raise UnusableDatabase(
            f"it has schema {version}, and this release knows only up to {len(MIGRATIONS)}"
        )
    for number, migration in enumerate(MIGRATIONS[version:], start=version + 1):
        for statement in (*migration, *triggers.get(number, ())):
            transaction.run(statement.format_map(types))
    transaction.run(
        "INSERT INTO host_secrets VALUES ('signing_key', ?) ON CONFLICT DO NOTHING",
        secrets.token_bytes(32),
    )
