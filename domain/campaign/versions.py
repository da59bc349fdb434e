"""The rules that all campaigns share, such as seats and votes, in each version that was released.

When one of them would decide a request differently, raise the version of `CURRENT`, move the old
code to superseded.py, and list it in `SUPERSEDED`. The audit then still judges old records.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime

from msgspec import Struct

from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign.context import DecisionContext
from domain.campaign.deadlines.expiry import next_date
from domain.campaign.decide import decide
from domain.campaign.log.records import FORMAT, AnyRecord, Record
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.superseded import decide_as_version_1
from domain.campaign.terms import check_terms


@dataclass(frozen=True)
class CampaignRules:
    version: int
    check_terms: Callable[[AnyRules, ev.CampaignCreated], None]
    decide: Callable[[DecisionContext], Iterable[Struct]]

    def first_record(self, rules: AnyRules, terms: ev.CampaignCreated, now: datetime) -> AnyRecord:
        self.check_terms(rules, terms)
        create = cmd.Create()
        return Record(FORMAT, rules.version, self.version, 1, now, "organiser", create, (terms,))

    def next_record(self, context: DecisionContext) -> AnyRecord:
        campaign, request = context.campaign, context.request
        events, in_force = tuple(self.decide(context)), (context.rules.version, self.version)
        if (campaign.rules_version, campaign.campaign_rules_version) != in_force:
            events = (ev.RulesUpgraded(*in_force), *events)
        return Record(
            format=FORMAT,
            rules=context.rules.version,
            campaign_rules=self.version,
            seq=campaign.seq + 1,
            at=context.now,
            actor=request.actor,
            action=request.action,
            events=events,
            faces=request.faces,
            via=request.via,
            next_date=next_date(context, events),
        )


CURRENT = CampaignRules(2, check_terms, decide)
SUPERSEDED: tuple[CampaignRules, ...] = (CampaignRules(1, check_terms, decide_as_version_1),)
