"""Before the start: giving up a seat, and changing the terms."""

from collections.abc import Iterator

from msgspec import UNSET, Struct
from msgspec.structs import replace

from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign.context import DecisionContext
from domain.campaign.errors import CampaignError, require
from domain.campaign.governance.amendments import changed_pace, changed_settings
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.seats import require_seat
from domain.campaign.state import AnyCampaign, Position
from domain.campaign.terms import check_terms
from domain.campaign.text import counted

_VOTING = ("vote_policy", "voting_seconds", "grace_seconds")


def leave(context: DecisionContext, command: cmd.Leave) -> Iterator[Struct]:
    campaign = context.campaign
    require(
        campaign.started_at is None,
        CampaignError.ALREADY_STARTED,
        "The campaign has started, so resign, or hand the seat on.",
    )
    require_seat(campaign, command.seat)
    # Everyone knows that there was one, from the record that they could not read.
    require(
        not campaign.has_private_messages,
        CampaignError.SEATS_FIXED,
        "A private message has been sent here, and whoever got this seat's number could read it. "
        "Hand the seat on, or create the campaign again.",
    )
    yield ev.SeatLeft(command.seat, context.request.actor)


def after_leaving(campaign: AnyCampaign, event: ev.SeatLeft) -> AnyCampaign:
    stayers = [each for each in campaign.players if each.seat != event.seat]
    numbers = {each.seat: number for number, each in enumerate(stayers, start=1)}
    return replace(
        campaign,
        players=tuple(replace(each, seat=numbers[each.seat]) for each in stayers),
        acted_at={new: campaign.acted_at[old] for old, new in numbers.items()},
        unread={numbers[old]: count for old, count in campaign.unread.items() if old in numbers},
        renumbered_at=campaign.seq + 1,
    )


def change_terms(context: DecisionContext, change: cmd.TermsChange) -> Iterator[Struct]:
    rules, campaign = context.rules, context.campaign
    require(
        campaign.started_at is None,
        CampaignError.ALREADY_STARTED,
        "The campaign has started, so its terms change by an `amend` proposal.",
    )
    pace = replace(campaign.position, **changed_pace(campaign.position, change))
    voting = {name: getattr(change, name) for name in _VOTING}
    changed = ev.TermsChanged(
        settings=changed_settings(rules, campaign, change.settings),
        turn_seconds=pace.turn_seconds,
        schedule=pace.schedule,
        battle_seconds=pace.battle_seconds,
        take_back=pace.take_back,
        **{k: getattr(campaign.terms, k) if v is UNSET else v for k, v in voting.items()},
    )
    after = with_terms(rules, campaign, changed)
    check_terms(rules, after.terms)
    room = rules.room_in(after.position.game)
    require(
        len(campaign.players) <= room,
        CampaignError.TABLE_FULL,
        f"Those house rules leave room for {counted(room, 'seat')}, "
        f"and {len(campaign.players)} are taken.",
    )
    yield changed


def with_terms(rules: AnyRules, campaign: AnyCampaign, event: ev.TermsChanged) -> AnyCampaign:
    terms = replace(
        campaign.terms,
        settings=event.settings,
        turn_seconds=event.turn_seconds,
        schedule=event.schedule or UNSET,
        battle_seconds=event.battle_seconds or UNSET,
        take_back=event.take_back or UNSET,
        **{name: getattr(event, name) for name in _VOTING},
    )
    return replace(campaign, terms=terms, position=Position.in_lobby(rules, terms))
