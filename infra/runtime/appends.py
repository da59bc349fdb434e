"""Records made ready to be committed: salted, with their notices, or as a campaign's first."""

import os
from collections.abc import Iterable, Mapping
from datetime import datetime

import msgspec
from msgspec.structs import replace

from domain.campaign.battles import linking
from domain.campaign.battles.types import BattleOpened
from domain.campaign.context import DecisionContext, Request
from domain.campaign.decide import decide, first_record
from domain.campaign.events import CampaignCreated
from domain.campaign.log.chain import GENESIS, SALT_BYTES, StoredRecord, hash_record
from domain.campaign.log.records import AnyRecord
from domain.campaign.state import AnyCampaign
from infra.history import snapshots
from infra.scheduler.jobs import next_due
from infra.store.rows import Append, CampaignSecrets, OutboxEntry
from projections.game import AnyGame
from projections.log.applied import AppliedRecord
from projections.narrative.notifications import notifications


def salted(record: AnyRecord, previous: bytes) -> StoredRecord:
    return hash_record(msgspec.json.encode(record), os.urandom(SALT_BYTES), previous)


def notices(before: AnyCampaign, applied: AppliedRecord) -> list[OutboxEntry]:
    """A battle's go to the webhooks of its sides' seats in the parent."""
    link, found = applied.after.terms.link, []
    for seat, kind, due in notifications(before, applied):
        owner = link.commanders[seat - 1] if link else seat
        if isinstance(owner, int):
            found.append(OutboxEntry(owner, kind, due.timestamp()))
    return found


def first_records(
    game: AnyGame,
    terms: CampaignCreated,
    campaign_secrets: CampaignSecrets,
    now: datetime,
    requests: Iterable[Request] = (),
) -> list[Append]:
    applied_records: list[AppliedRecord] = []

    def take(record: AnyRecord) -> None:
        before, previous = (
            (applied_records[-1].after, applied_records[-1].stored.hash)
            if applied_records
            else (None, GENESIS)
        )
        applied_records.append(AppliedRecord(game, before, salted(record, previous), state_at))

    def state_at(seq: int) -> AnyCampaign:
        return applied_records[seq - 1].after

    take(first_record(game.rules, terms, now))
    for request in requests:
        campaign = applied_records[-1].after
        secret = campaign_secrets.dice.back_to(campaign.secret_index)
        take(decide(DecisionContext(game.rules, campaign, request, now, secret, state_at)))
    first, *rest = (Append(terms.id, each.seq, each.stored) for each in applied_records)
    next_job_at = next_due(game, applied_records[-1].after)
    if rest:
        rest[-1] = replace(
            rest[-1], notices=notices(applied_records[-2].after, applied_records[-1])
        )
    return [
        replace(
            first,
            snapshot=snapshots.complete_marker(game),
            campaign_secrets=campaign_secrets,
            next_job_at=next_job_at,
        ),
        *rest,
    ]


def battles_opened(
    games: Mapping[str, AnyGame], applied: AppliedRecord, campaign_secrets: CampaignSecrets
) -> list[Append]:
    """These commit with the parent's record, so that neither exists without the other."""
    appends = []
    for event in applied.record.events:
        if isinstance(event, BattleOpened):
            game, parent = games[event.ruleset], applied.after
            terms = linking.battle_terms(parent, event, game.rules)
            appends += first_records(
                game, terms, campaign_secrets, parent.at, linking.seating_requests(parent, event)
            )
    return appends
