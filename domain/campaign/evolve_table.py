"""Applying an event that is the campaign's own, and not its game's."""

from datetime import datetime
from typing import Final, assert_never

from msgspec import UNSET
from msgspec.structs import replace

from domain.campaign import events as ev
from domain.campaign import lobby, messages
from domain.campaign.commands import TakeBack
from domain.campaign.deadlines import absence
from domain.campaign.governance.amendments import PACE
from domain.campaign.governance.votes import with_vote
from domain.campaign.log.records import AnyRecord
from domain.campaign.log.timeline import Line
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.state import Absence, AnyCampaign, Failure, Player, Proposal, StateAt

_VERDICTS_KEPT: Final = 50


def campaign_event(
    rules: AnyRules,
    campaign: AnyCampaign,
    event: ev.CampaignEvent,
    record: AnyRecord,
    state_at: StateAt,
) -> AnyCampaign:
    position = campaign.position
    match event:
        case (
            ev.CampaignCreated()
            | ev.Invited()
            | ev.Ruled()
            | ev.TokenChanged()
            | ev.Decreed()
            | ev.TurnResolved()
            | ev.StandingsPublished()
        ):
            return campaign
        case ev.MessageSent():
            return messages.after_message(campaign, event)
        case ev.MessageWithdrawn():
            return replace(campaign, withdrawn=campaign.withdrawn | {event.message})
        case ev.Extended() | ev.TimeGivenBack() | ev.DeadlineSet():
            return campaign  # The clocks are wound once, for the whole record.
        case ev.TimedOut():
            return absence.after_time_out(campaign, event)
        case ev.SeatAway():
            away = {event.seat: Absence(event.until, event.stand_in)}
            return replace(campaign, away=campaign.away | away)
        case ev.SeatReturned():
            return absence.back(campaign, event.seat)
        case ev.SeatVacated():
            return replace(campaign, vacated=(*campaign.vacated, event.seat))
        case ev.SeatReplaced():
            return _replaced(rules, campaign, event)
        case ev.Amended():
            game = position.game
            if rules.settings_field:
                game = replace(game, **{rules.settings_field: rules.settings_in(event.settings)})
            pace = {name: value for name in PACE if (value := getattr(event, name)) is not UNSET}
            return replace(campaign, position=replace(position, game=game, **pace))
        case ev.TermsChanged():
            return lobby.with_terms(rules, campaign, event)
        case ev.SeatJoined():
            joiner = Player(event.seat, event.name, event.bot, level=event.level or None)
            return replace(
                campaign,
                players=(*campaign.players, joiner),
                acted_at={**campaign.acted_at, event.seat: record.seq},
                entropies=() if campaign.started_at else (*campaign.entropies, event.entropy),
            )
        case ev.SeatLeft():
            return lobby.after_leaving(campaign, event)
        case ev.CampaignStarted():
            seats = tuple(player.seat for player in campaign.players)
            position = replace(position, entered=seats)
            return replace(
                campaign,
                started_at=record.seq,
                entropy=event.entropy,
                entropies=(),
                position=position,
            )
        case ev.SeatAdmitted():
            position = replace(position, entered=(*position.entered, event.seat))
            return replace(campaign, position=position)
        case ev.Paused() | ev.Resumed():
            return replace(campaign, paused=isinstance(event, ev.Paused))
        case ev.RulesUpgraded():
            return replace(
                campaign, rules_version=event.version, campaign_rules_version=event.campaign_rules
            )
        case ev.KeyChanged():
            return replace(campaign, signing_key=event.signing_key)
        case ev.ProposalOpened():
            if event.disputed_turn is not None:
                campaign = replace(campaign, interrupted_at=record.seq)
            return replace(campaign, proposals=(*campaign.proposals, Proposal(event)))
        case ev.VoteCast():
            proposals = tuple(with_vote(each, event) for each in campaign.proposals)
            return replace(campaign, proposals=proposals)
        case ev.ProposalSettled():
            return _settled(campaign, event, record.at)
        case ev.TakenBack():
            return replace(campaign, took_back_at=campaign.took_back_at | {event.seat: record.seq})
        case ev.Rewound():
            return _rewound(campaign, state_at(event.to), record)
        case ev.DiceOpened():
            return replace(campaign, secret_index=event.secret.index + 1)
        case ev.CampaignClosed():
            return replace(campaign, closed=True)
        case _:
            assert_never(event)


def _replaced(rules: AnyRules, campaign: AnyCampaign, event: ev.SeatReplaced) -> AnyCampaign:
    position = campaign.position
    if event.reopened and (game := rules.reopen_orders(position.game, event.seat)):
        position = replace(position, game=game)
    return replace(
        absence.back(campaign, event.seat),
        position=position,
        players=tuple(
            replace(each, name=event.name, bot=event.bot, level=event.level or None)
            if each.seat == event.seat
            else each
            for each in campaign.players
        ),
        vacated=tuple(seat for seat in campaign.vacated if seat != event.seat),
    )


def _rewound(campaign: AnyCampaign, target: AnyCampaign, record: AnyRecord) -> AnyCampaign:
    campaign = replace(
        campaign,
        position=target.position,
        line=Line(target.spans, record.seq),
        stir=record.seq if campaign.terms.rewind_dice == "fresh" else 0,
        finished_on=record.at if target.position.outcome else None,
        moved_at=record.seq,
        played_at=target.played_at,
    )
    if isinstance(record.action, TakeBack):
        # Or a seat could put off its deadline for ever.
        return replace(campaign, clocks=target.clocks)
    return replace(campaign, failures=(), interrupted_at=record.seq)


def _settled(campaign: AnyCampaign, event: ev.ProposalSettled, now: datetime) -> AnyCampaign:
    (opened,) = (p.opened for p in campaign.proposals if p.opened.proposal == event.proposal)
    campaign = replace(
        campaign,
        proposals=tuple(p for p in campaign.proposals if p.opened is not opened),
        verdicts=(*campaign.verdicts, (event.proposal, event.status))[-_VERDICTS_KEPT:],
    )
    if event.status == "upheld":
        return campaign
    seat, held = opened.seat, 0
    if opened.disputed_turn is not None:
        unused = max(0, int((opened.lapses_at - now).total_seconds()))
        held = campaign.terms.voting_seconds - unused
        campaign = replace(
            campaign,
            failed_disputes=(*campaign.failed_disputes, (seat, opened.disputed_turn)),
            seconds_held={**campaign.seconds_held, seat: campaign.seconds_held.get(seat, 0) + held},
        )
    return replace(campaign, failures=(*campaign.failures, Failure(seat, held)))
