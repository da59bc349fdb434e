"""The first records of a new campaign, or of a linked battle."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from secrets import token_hex
from typing import Any

from msgspec.structs import replace

from domain.campaign.battles import linking
from domain.campaign.battles.types import BattleOpened
from domain.campaign.context import Request
from domain.campaign.dice.source import LAST_SECRET, Secret, private_dice_key, seeded_chain
from domain.campaign.events import CampaignCreated
from infra.auth.credentials import NewCampaignTokens, new_campaign_id
from infra.dice import vrf
from infra.history import snapshots
from infra.runtime.appends import new_salt, outbox_entries
from infra.scheduler.jobs import next_due
from infra.store.rows import Append, CampaignSecrets
from projections.game import AnyGame
from projections.log.applied import AppliedRecord
from projections.log.memory import MemoryLog


def first_records(
    game: AnyGame,
    terms: CampaignCreated,
    secrets: CampaignSecrets,
    now: datetime,
    requests: Iterable[Request] = (),
) -> list[Append]:
    log = MemoryLog(game, terms, now=now, dice=secrets.dice, new_salt=new_salt, vrf=vrf)
    outbox = []
    for request in requests:
        outbox.append(outbox_entries(log.campaign, log.append(request)))
    first, *rest = log.records
    return [
        Append(
            terms.id,
            first.seq,
            first.stored,
            snapshot=snapshots.complete_marker(game),
            secrets=secrets,
            next_job_at=next_due(game, log.campaign),
        ),
        *(
            Append(terms.id, each.seq, each.stored, outbox=entries)
            for each, entries in zip(rest, outbox, strict=True)
        ),
    ]


def new_campaign(
    game: AnyGame, chosen: Mapping[str, Any], signing_key: str, now: datetime
) -> tuple[NewCampaignTokens, Append]:
    """`chosen` has the terms that the organiser chooses."""
    tokens, seed = NewCampaignTokens.issue(new_campaign_id()), chosen.get("seed")
    dice = Secret(LAST_SECRET, token_hex(32)) if seed is None else seeded_chain(seed)
    terms = CampaignCreated(
        id=tokens.id, dice_commitment=dice.commitment, signing_key=signing_key, **chosen
    )
    if terms.dice == "proved":
        terms = replace(terms, dice_key=vrf.public_key(private_dice_key(dice)).hex())
    (first,) = first_records(game, terms, CampaignSecrets.new(dice), now)
    return tokens, replace(first, tokens=tokens.hashes())


def new_battles(
    games: Mapping[str, AnyGame], applied: AppliedRecord, secrets: CampaignSecrets
) -> list[Append]:
    """These commit with the parent's record, so that neither exists without the other."""
    appends = []
    for event in applied.record.events:
        if isinstance(event, BattleOpened):
            game, parent = games[event.ruleset], applied.after
            terms = linking.battle_terms(parent, event, game.rules)
            seating = linking.seating_requests(parent, event)
            appends += first_records(game, terms, secrets, parent.at, seating)
    return appends
