"""Plans in the store. Everything here blocks.

A record marks its campaign's running plans as due, in its own transaction. A step's record also
rewrites its plan there, so a step is sent once whatever crashes and however many workers run.
"""

from secrets import token_hex

import msgspec

from domain.campaign.types import Seat
from infra.auth.changes import Owner
from infra.store.base import Store
from infra.store.rows import OutboxEntry, PlanRow
from infra.store.side_tables import update_plan, write_outbox
from projections.plans.types import Plan


def as_row(seat: Seat, revision: str, plan: Plan) -> PlanRow:
    return PlanRow(seat, revision, msgspec.json.encode(plan), plan.status == "running")


def plan_in(row: PlanRow) -> Plan:
    return msgspec.json.decode(row.body, type=Plan)


def read(store: Store, campaign: str, seat: Seat) -> Plan | None:
    rows = store.select("SELECT body FROM plans WHERE campaign = ? AND seat = ?", campaign, seat)
    return msgspec.json.decode(rows[0][0], type=Plan) if rows else None


def due(store: Store, campaign: str) -> list[tuple[int, PlanRow]]:
    """Each with the latest record that it has yet to look at."""
    query = "SELECT due, seat, revision, body FROM plans WHERE campaign = ? AND due > 0"
    rows = store.select(f"{query} ORDER BY seat", campaign)
    return [(seq, PlanRow(seat, revision, bytes(body))) for seq, seat, revision, body in rows]


def put(owner: Owner, plan: Plan) -> None:
    with owner.changing() as transaction:
        whose = owner.campaign, owner.credential.holder
        transaction.run("DELETE FROM plans WHERE campaign = ? AND seat = ?", *whose)
        values = token_hex(8), plan.set_at, msgspec.json.encode(plan)
        transaction.run("INSERT INTO plans VALUES (?, ?, ?, 1, ?, ?)", *whose, *values)


def delete(owner: Owner) -> None:
    with owner.changing() as transaction:
        query = "DELETE FROM plans WHERE campaign = ? AND seat = ?"
        transaction.run(query, owner.campaign, owner.credential.holder)


def settle(store: Store, campaign: str, seq: int, row: PlanRow, notices: list[OutboxEntry]) -> None:
    """For a plan that has looked at record `seq` and sends nothing. A newer one leaves it due."""
    with store.writing() as transaction:
        if update_plan(transaction, campaign, row):
            transaction.run(
                "UPDATE plans SET due = 0 WHERE campaign = ? AND seat = ? AND due <= ?",
                *(campaign, row.seat, seq),
            )
            if notices:
                # One may be about to be dropped because this plan was running. This keeps it.
                transaction.run(
                    "UPDATE outbox SET attempts = attempts + 1 "
                    "WHERE campaign = ? AND source = ? AND seq = ? AND kind = 'your_turn'",
                    *(campaign, campaign, seq),
                )
            write_outbox(transaction, [(campaign, seq, each) for each in notices])
