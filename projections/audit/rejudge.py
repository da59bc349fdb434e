"""Judging a stored action again, and comparing."""

from dataclasses import replace
from datetime import datetime
from itertools import zip_longest
from typing import NamedTuple, get_args

import msgspec

from domain.campaign import commands as cmd
from domain.campaign import versions
from domain.campaign.context import DecisionContext, Request
from domain.campaign.dice.source import Secret, Vrf
from domain.campaign.errors import Refusal
from domain.campaign.events import Amended, TermsChanged
from domain.campaign.log.records import AnyRecord
from domain.campaign.ruleset.postings import Stocks, imbalance
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.state import AnyCampaign, StateAt
from domain.campaign.versions import CampaignRules
from projections.audit.format import UnsoundExport, require_sound
from projections.game import AnyGame
from projections.log.applied import AppliedRecord

_SAME_IN_EVERY_GAME = (
    *get_args(cmd.ProposalCommand),
    *(cmd.Pause, cmd.Resume, cmd.Close, cmd.ChangeKey, cmd.Say, cmd.Replace, cmd.Rotate),
)


class RecordRules(NamedTuple):
    game: AnyRules
    campaign: CampaignRules


def rules_that_made(game: AnyGame, record: AnyRecord) -> RecordRules | None:
    """The versions that the record names, or None if this release has not kept one of them."""
    rules = game.rules_at(record.rules)
    if rules is None and _owes_nothing_to_the_game(record):
        rules = replace(game.rules, version=record.rules)
    for campaign_rules in (versions.CURRENT, *versions.SUPERSEDED):
        if rules and campaign_rules.version == record.campaign_rules:
            return RecordRules(rules, campaign_rules)
    return None


def _owes_nothing_to_the_game(record: AnyRecord) -> bool:
    amends = any(
        isinstance(event, Amended) or isinstance(getattr(event, "motion", None), cmd.AmendMotion)
        for event in record.events
    )
    return isinstance(record.action, _SAME_IN_EVERY_GAME) and not amends


def rejudge(
    rules: RecordRules,
    before: AnyCampaign | None,
    record: AnyRecord,
    secret: Secret,
    state_at: StateAt,
    vrf: Vrf,
) -> None:
    request = Request(record.actor, record.action, record.faces, via=record.via)

    def calendar(*_: object) -> datetime:
        """The zone's rules may have changed since, so the record's own date is taken."""
        return record.next_date or record.at

    try:
        if before is None:
            again = rules.campaign.first_record(rules.game, record.events[0], record.at)
        else:
            context = DecisionContext(
                rules.game, before, request, record.at, secret, state_at, vrf, calendar
            )
            again = rules.campaign.next_record(context)
    except Refusal as refusal:
        raise UnsoundExport(f"the rules refuse its action: {refusal.detail.rstrip('.')}") from None
    for stored, judged in (
        () if record.events == again.events else zip_longest(record.events, again.events)
    ):
        if isinstance(stored, Amended | TermsChanged):
            # There may be more settings now than when it was stored.
            stored = msgspec.structs.replace(
                stored, settings=rules.game.settings_in(stored.settings)
            )
        if stored != judged and msgspec.json.encode(stored) != msgspec.json.encode(judged):
            raise UnsoundExport(f"it holds {_show(stored)}, where the rules give {_show(judged)}")
    require_sound(again.action == record.action, "its action does not belong there")
    require_sound(again.next_date == record.next_date, "it has a date, and there is no schedule")


def _show(event: object) -> str:
    return "no event" if event is None else msgspec.json.encode(event).decode()[:300]


def check_step(before: AnyCampaign | None, applied: AppliedRecord) -> None:
    """What must hold of a record under any version of the rules."""
    record, after = applied.record, applied.after
    require_sound(record.at.tzinfo, "its time has no zone")
    named = record.rules, record.campaign_rules
    announced = named == (after.rules_version, after.campaign_rules_version)
    require_sound(announced and min(named) >= 1, "it changes the rules version unannounced")
    if before is None:
        return
    forwards = (
        record.rules >= before.rules_version
        and record.campaign_rules >= before.campaign_rules_version
    )
    require_sound(forwards, "it goes back to older rules")
    require_sound(record.at >= before.at, "it is dated before the record that it follows")


def check_stocks(before: Stocks | None, applied: AppliedRecord) -> Stocks:
    """Returns the stocks after the record, which are the next one's `before`."""
    stocks = applied.game.rules.stocks(applied.after.position.game)
    if before is not None and applied.after.line.since != applied.seq:
        cause = imbalance(before, applied.record.events, stocks)
        require_sound(cause is None, str(cause))
    return stocks
