"""The one way that a record is made: by the server, an import, the operator or a simulation."""

from datetime import datetime
from typing import Final, NamedTuple

import msgspec

from domain.campaign import versions
from domain.campaign.commands import COMMANDS
from domain.campaign.context import DecisionContext, Request
from domain.campaign.deadlines.schedule import Calendar
from domain.campaign.dice.source import Secret, Vrf, secret_in_force
from domain.campaign.errors import Refusal
from domain.campaign.events import CampaignCreated
from domain.campaign.log.chain import GENESIS, hash_record
from domain.campaign.state import AnyCampaign, StateAt
from projections.game import AnyGame
from projections.log.applied import AppliedRecord
from projections.narrative.phrases import Names


class Head(NamedTuple):
    """The end of a log: the campaign after its last record, and that record's hash."""

    campaign: AnyCampaign | None
    hash: bytes

    @classmethod
    def after(cls, applied: AppliedRecord) -> "Head":
        return cls(applied.after, applied.stored.hash)

    @property
    def seq(self) -> int:
        return self.campaign.seq if self.campaign else 0


START: Final = Head(None, GENESIS)


def as_told(refusal: Refusal, campaign: AnyCampaign, request: Request) -> Refusal:
    """With players' names, and with its fields as they are in the request's body."""
    if type(request.action) not in COMMANDS and (refusal.at or refusal.others):
        refusal = refusal.within("action")
    return refusal.naming(Names.at(campaign))


def append_record(
    game: AnyGame,
    head: Head,
    request: Request | CampaignCreated,
    *,
    now: datetime,
    dice: Secret,
    salt: bytes,
    state_at: StateAt,
    vrf: Vrf | None = None,
    calendar: Calendar | None = None,
) -> AppliedRecord:
    """Decide a request, hash its record and apply it, or raise a `Refusal`. Nothing is stored.

    A log begins with its terms in place of a request. `dice` is the last secret of the chain.
    """
    before = head.campaign
    if isinstance(request, CampaignCreated):
        record = versions.CURRENT.first_record(game.rules, request, now)
    else:
        assert before is not None, "a log begins with its terms"
        # The clock can go back, and a log's times never do.
        now, secret = max(now, before.at), secret_in_force(dice, before.secret_index)
        context = DecisionContext(game.rules, before, request, now, secret, state_at, vrf, calendar)
        try:
            record = versions.CURRENT.next_record(context)
        except Refusal as refusal:
            raise as_told(refusal, before, request) from None
    stored = hash_record(msgspec.json.encode(record), salt, head.hash)
    try:
        return AppliedRecord(game, before, stored, state_at)
    except msgspec.ValidationError as error:
        raise TypeError(
            f"{game.rules.name} made a record that it cannot read back: {error}. List every type "
            "of event in `Rules.events`, and give each field a value of its declared type."
        ) from error
