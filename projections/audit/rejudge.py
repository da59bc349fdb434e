"""Judging a stored action again, and comparing."""

from dataclasses import replace
from itertools import zip_longest
from typing import get_args

import msgspec

from domain.campaign import commands as cmd
from domain.campaign.draws import Secret
from domain.campaign.events import Amended
from domain.campaign.hearing import Hearing, Request
from domain.campaign.judge import found, judge
from domain.campaign.postings import imbalance
from domain.campaign.records import TABLE_RULES, AnyRecord
from domain.campaign.refusal import Refusal
from domain.campaign.rules import AnyRules
from domain.campaign.state import AnyCampaign, Recall
from projections.audit.lines import Unsound, demand
from projections.moments import Moment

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
    return record.table == TABLE_RULES and game_is_current


def rejudge(
    rules: AnyRules, before: AnyCampaign | None, record: AnyRecord, secret: Secret, recall: Recall
) -> None:
    if record.rules != rules.version:
        rules = replace(rules, version=record.rules)
    request = Request(record.actor, record.action, record.faces)
    try:
        if before is None:
            again = found(rules, record.events[0], record.at)
        else:
            again = judge(Hearing(rules, before, request, record.at, secret, recall))
    except Refusal as refusal:
        raise Unsound(f"the rules refuse its action: {refusal.detail.rstrip('.')}") from None
    for stored, judged in zip_longest(record.events, again.events):
        if stored != judged and msgspec.json.encode(stored) != msgspec.json.encode(judged):
            raise Unsound(f"it holds {_show(stored)}, where the rules give {_show(judged)}")
    demand(again.action == record.action, "its action does not belong there")


def _show(event: object) -> str:
    return "no event" if event is None else msgspec.json.encode(event).decode()[:300]


def check_step(before: AnyCampaign | None, moment: Moment) -> None:
    """What must hold of a record under any version of the rules."""
    record, after, rules = moment.record, moment.after, moment.game.rules
    demand(record.at.tzinfo, "its time has no zone")
    versions = record.rules, record.table
    announced = versions == (after.rules_version, after.table_version)
    demand(announced and min(versions) >= 1, "it changes the rules version unannounced")
    if before is None:
        return
    forwards = record.rules >= before.rules_version and record.table >= before.table_version
    demand(forwards, "it goes back to older rules")
    demand(record.at >= before.at, "it is dated before the record that it follows")
    if after.line.since != record.seq:
        stocks = rules.stocks(before.position.game), rules.stocks(after.position.game)
        cause = imbalance(stocks[0], record.events, stocks[1])
        demand(cause is None, str(cause))
