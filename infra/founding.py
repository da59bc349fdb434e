"""Records made ready to be committed: salted, with their notices, or as a campaign's first."""

import os
from collections.abc import Iterable, Mapping
from datetime import datetime

import msgspec
from msgspec.structs import replace

from domain.campaign import linking
from domain.campaign.battles import BattleOpened
from domain.campaign.events import CampaignCreated
from domain.campaign.hearing import Hearing, Request
from domain.campaign.judge import found, judge
from domain.campaign.records import GENESIS, SALT_BYTES, AnyRecord, Sealed, seal
from domain.campaign.state import AnyCampaign
from infra import checkpoints
from infra.chores import next_due
from infra.store.rows import Append, Notice, Vault
from projections.alerts import alerts
from projections.game import AnyGame
from projections.moments import Moment


def salted(record: AnyRecord, previous: bytes) -> Sealed:
    return seal(msgspec.json.encode(record), os.urandom(SALT_BYTES), previous)


def notices(before: AnyCampaign, moment: Moment) -> list[Notice]:
    """A battle's go to the webhooks of its sides' seats in the parent."""
    link, found = moment.after.charter.link, []
    for seat, kind, due in alerts(before, moment):
        owner = link.commanders[seat - 1] if link else seat
        if isinstance(owner, int):
            found.append(Notice(owner, kind, due.timestamp()))
    return found


def first_records(
    game: AnyGame,
    charter: CampaignCreated,
    vault: Vault,
    now: datetime,
    requests: Iterable[Request] = (),
) -> list[Append]:
    moments: list[Moment] = []

    def take(record: AnyRecord) -> None:
        before, previous = (
            (moments[-1].after, moments[-1].sealed.hash) if moments else (None, GENESIS)
        )
        moments.append(Moment(game, before, salted(record, previous), recall))

    def recall(seq: int) -> AnyCampaign:
        return moments[seq - 1].after

    take(found(game.rules, charter, now))
    for request in requests:
        campaign = moments[-1].after
        secret = vault.dice.back_to(campaign.secret_index)
        take(judge(Hearing(game.rules, campaign, request, now, secret, recall)))
    first, *rest = (Append(charter.id, each.seq, each.sealed) for each in moments)
    alarm = next_due(game, moments[-1].after)
    if rest:
        rest[-1] = replace(rest[-1], notices=notices(moments[-2].after, moments[-1]))
    return [
        replace(first, checkpoint=checkpoints.all_present(game), vault=vault, alarm=alarm),
        *rest,
    ]


def battles_opened(games: Mapping[str, AnyGame], moment: Moment, vault: Vault) -> list[Append]:
    """These commit with the parent's record, so that neither exists without the other."""
    appends = []
    for event in moment.record.events:
        if isinstance(event, BattleOpened):
            game, parent = games[event.ruleset], moment.after
            charter = linking.charter_of(parent, event, game.rules)
            appends += first_records(game, charter, vault, parent.at, linking.muster(parent, event))
    return appends
