"""Judging a stored action again, and comparing."""

from itertools import zip_longest

import msgspec

from domain.campaign.draws import Secret
from domain.campaign.hearing import Hearing, Request
from domain.campaign.judge import found, judge
from domain.campaign.postings import imbalance
from domain.campaign.records import AnyRecord
from domain.campaign.refusal import Refusal
from domain.campaign.rules import AnyRules
from domain.campaign.state import AnyCampaign, Recall
from projections.audit.lines import Unsound, demand
from projections.moments import Moment


def rejudge(
    rules: AnyRules, before: AnyCampaign | None, record: AnyRecord, secret: Secret, recall: Recall
) -> None:
    request = Request(record.actor, record.action, record.faces)
    try:
        if before is None:
            again = found(rules, record.events[0], record.at)
        else:
            again = judge(Hearing(rules, before, request, record.at, secret, recall))
    except Refusal as refusal:
        raise Unsound(f"the rules refuse its action: {refusal.detail.rstrip('.')}") from None
    for stored, judged in zip_longest(record.events, again.events):
        if stored != judged:
            raise Unsound(f"it holds {_show(stored)}, where the rules give {_show(judged)}")
    demand(again.action == record.action, "its action does not belong there")


def _show(event: object) -> str:
    return "no event" if event is None else msgspec.json.encode(event).decode()[:300]


def check_step(before: AnyCampaign | None, moment: Moment) -> None:
    """What must hold of a record under any version of the rules."""
    record, after, rules = moment.record, moment.after, moment.game.rules
    demand(record.at.tzinfo, "its time has no zone")
    demand(record.rules == after.rules_version >= 1, "it changes the rules version unannounced")
    if before is None:
        return
    demand(record.rules >= before.rules_version, "it goes back to older rules")
    demand(record.at >= before.at, "it is dated before the record that it follows")
    if after.line.since != record.seq:
        stocks = rules.stocks(before.position.game), rules.stocks(after.position.game)
        cause = imbalance(stocks[0], record.events, stocks[1])
        demand(cause is None, str(cause))
