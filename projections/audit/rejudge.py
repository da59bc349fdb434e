"""Judging a stored action again, and comparing."""

from dataclasses import replace
from itertools import zip_longest
from typing import get_args

import msgspec

from domain.campaign import commands as cmd
from domain.campaign.context import DecisionContext, Request
from domain.campaign.decide import decide, first_record
from domain.campaign.dice.source import Secret
from domain.campaign.errors import Refusal
from domain.campaign.events import Amended
from domain.campaign.log.records import CAMPAIGN_RULES, AnyRecord
from domain.campaign.ruleset.postings import imbalance
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.state import AnyCampaign, StateAt
from projections.audit.format import UnsoundExport, require_sound
from projections.log.applied import AppliedRecord

_TABLE_ONLY = (
    *get_args(cmd.ProposalCommand),
    *(cmd.Pause, cmd.Resume, cmd.Close, cmd.ChangeKey, cmd.Say, cmd.Replace, cmd.Rotate),
)


def can_rejudge(rules: AnyRules, record: AnyRecord) -> bool:
    """Votes, amendments apart, owe nothing to the game, so they are judged under any version."""
    amends = any(
        isinstance(event, Amended) or isinstance(getattr(event, "motion", None), cmd.AmendMotion)
        for event in record.events
    )
    game_is_current = record.rules == rules.version or (
        isinstance(record.action, _TABLE_ONLY) and not amends
    )
    return record.campaign_rules == CAMPAIGN_RULES and game_is_current


def rejudge(
    rules: AnyRules,
    before: AnyCampaign | None,
    record: AnyRecord,
    secret: Secret,
    state_at: StateAt,
) -> None:
    if record.rules != rules.version:
        rules = replace(rules, version=record.rules)
    request = Request(record.actor, record.action, record.faces)
    try:
        if before is None:
            again = first_record(rules, record.events[0], record.at)
        else:
            again = decide(DecisionContext(rules, before, request, record.at, secret, state_at))
    except Refusal as refusal:
        raise UnsoundExport(f"the rules refuse its action: {refusal.detail.rstrip('.')}") from None
    for stored, judged in zip_longest(record.events, again.events):
        if stored != judged and msgspec.json.encode(stored) != msgspec.json.encode(judged):
            raise UnsoundExport(f"it holds {_show(stored)}, where the rules give {_show(judged)}")
    require_sound(again.action == record.action, "its action does not belong there")


def _show(event: object) -> str:
    return "no event" if event is None else msgspec.json.encode(event).decode()[:300]


def check_step(before: AnyCampaign | None, applied: AppliedRecord) -> None:
    """What must hold of a record under any version of the rules."""
    record, after, rules = applied.record, applied.after, applied.game.rules
    require_sound(record.at.tzinfo, "its time has no zone")
    versions = record.rules, record.campaign_rules
    announced = versions == (after.rules_version, after.campaign_rules_version)
    require_sound(announced and min(versions) >= 1, "it changes the rules version unannounced")
    if before is None:
        return
    forwards = (
        record.rules >= before.rules_version
        and record.campaign_rules >= before.campaign_rules_version
    )
    require_sound(forwards, "it goes back to older rules")
    require_sound(record.at >= before.at, "it is dated before the record that it follows")
    if after.line.since != record.seq:
        stocks = rules.stocks(before.position.game), rules.stocks(after.position.game)
        cause = imbalance(stocks[0], record.events, stocks[1])
        require_sound(cause is None, str(cause))
