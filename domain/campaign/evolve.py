"""Applying a record to a campaign."""

from datetime import datetime
from typing import Any, assert_never, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.campaign import events as ev
from domain.campaign.battles.types import BattleBegun, BattleOpened, BattleReturned, OpenBattle
from domain.campaign.commands import COMMANDS
from domain.campaign.deadlines import clocks
from domain.campaign.dice.rolls import DiceRolled, count_roll
from domain.campaign.governance.votes import with_vote
from domain.campaign.log.records import AnyRecord
from domain.campaign.log.timeline import Line
from domain.campaign.ruleset.play import Committed, GameEnded, TurnStarted
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.state import (
    AnyCampaign,
    Campaign,
    Failure,
    Player,
    Position,
    Proposal,
    StateAt,
    Turn,
)

CAMPAIGN_EVENTS: frozenset[type] = frozenset(get_args(ev.CampaignEvent))

_VERDICTS_KEPT = 50


def initial_state(rules: AnyRules, record: AnyRecord) -> AnyCampaign:
    terms: ev.CampaignCreated = record.events[0]
    return Campaign(
        seq=record.seq,
        at=record.at,
        terms=terms,
        rules_version=record.rules,
        campaign_rules_version=record.campaign_rules,
        signing_key=terms.signing_key,
        secret_index=terms.link.secret_index if terms.link else 0,
        position=Position(
            rules.lobby(msgspec.convert(terms.settings, rules.settings), terms.refereed),
            turn_seconds=terms.turn_seconds,
        ),
    )


def apply(
    rules: AnyRules, campaign: AnyCampaign, record: AnyRecord, state_at: StateAt
) -> tuple[AnyCampaign, list[Struct]]:
    """Return the campaign after the record, and the game as it stood before each event."""
    games: list[Struct] = []
    before, position = campaign, campaign.position
    game, played, moved_at = position.game, False, None
    for event in record.events:
        games.append(game)
        kind = type(event)
        if kind in CAMPAIGN_EVENTS:
            campaign = replace(campaign, position=replace(position, game=game))
            campaign = _campaign_event(campaign, event, record, state_at)
            position = campaign.position
            game, played = position.game, played or kind is ev.Amended
            continue
        played = True
        if kind is DiceRolled:
            position = _rolled(position, event)
            continue
        game = rules.evolve(game, event)
        if kind is TurnStarted:
            position = replace(position, turn=Turn(event.turn, event.round, record.seq))
            if campaign.failures:
                campaign = replace(campaign, failures=())
        elif kind is GameEnded:
            position = replace(position, outcome=event)
            campaign = replace(campaign, finished_on=record.at, failures=())
        elif kind is BattleOpened or kind is BattleBegun:
            position = _linked(position, event)
        elif kind is BattleReturned:
            campaign = replace(campaign, returned=(*campaign.returned, event.number))
    if played:
        position = replace(position, game=game, reached_at=record.seq)
        if position.battles and rules.battle_source:
            pending = {each.battle for each in rules.battle_source.pending_battles(game)}
            battles = tuple(each for each in position.battles if each.opened.battle in pending)
            position = replace(position, battles=battles)
        if not isinstance(record.action, rules.side_actions):
            if type(last := record.events[-1]) is Committed:
                campaign = _sealed(campaign, last.seat, record.seq)
            else:
                moved_at = record.seq
    if record.actor in before.vacated:
        # Its player is back.
        campaign = replace(
            campaign, vacated=tuple(s for s in campaign.vacated if s != record.actor)
        )
    attended_at = record.seq if before.is_person(record.actor) else campaign.attended_at
    acted_at, unread = campaign.acted_at, campaign.unread
    if type(seat := record.actor) is int and type(record.action) not in COMMANDS:
        acted_at = {**acted_at, seat: record.seq}
        if seat in unread:
            unread = {other: number for other, number in unread.items() if other != seat}
    after = replace(
        campaign,
        acted_at=acted_at,
        unread=unread,
        seq=record.seq,
        at=record.at,
        position=position,
        attended_at=attended_at,
        moved_at=moved_at or campaign.moved_at,
    )
    if position.turn_seconds or before.position.turn_seconds:
        after = replace(after, clocks=clocks.after_record(rules, before, after, record))
    return after, games


def _sealed(campaign: AnyCampaign, seat: int, seq: int) -> AnyCampaign:
    """Sealed orders that resolve nothing outdate only their own seat's view."""
    players = tuple(
        replace(player, sealed_at=seq) if player.seat == seat else player
        for player in campaign.players
    )
    return replace(campaign, players=players)


def _linked(position: Position[Any], news: BattleOpened | BattleBegun) -> Position[Any]:
    battles = {each.opened.battle: each for each in position.battles}
    if isinstance(news, BattleOpened):
        battles[news.battle] = OpenBattle(news)
    else:
        battles[news.battle] = replace(battles[news.battle], begun=True)
    return replace(position, battles=tuple(battles.values()))


def _rolled(position: Position[Any], roll: DiceRolled) -> Position[Any]:
    key = (roll.seat, roll.die, roll.seen_by)
    tally = list(position.luck.get(key) or (0,) * roll.die)
    for face in roll.faces:
        tally[face - 1] += 1
    luck = {**position.luck, key: tuple(tally)}
    return replace(position, counts=count_roll(position.counts, roll), luck=luck)


def _campaign_event(
    campaign: AnyCampaign, event: ev.CampaignEvent, record: AnyRecord, state_at: StateAt
) -> AnyCampaign:
    position = campaign.position
    match event:
        case ev.CampaignCreated() | ev.Invited() | ev.Ruled() | ev.TokenChanged():
            return campaign
        case ev.MessageSent():
            readers = set(event.to or campaign.acted_at) - {event.sender}
            more = {seat: campaign.unread.get(seat, 0) + 1 for seat in sorted(readers)}
            return replace(campaign, unread=campaign.unread | more)
        case ev.TimedOut() | ev.Extended() | ev.TimeGivenBack():
            return campaign  # The clocks are wound once, for the whole record.
        case ev.SeatVacated():
            return replace(campaign, vacated=(*campaign.vacated, event.seat))
        case ev.SeatReplaced():
            players = tuple(
                replace(each, name=event.name, bot=event.bot) if each.seat == event.seat else each
                for each in campaign.players
            )
            vacated = tuple(seat for seat in campaign.vacated if seat != event.seat)
            return replace(campaign, players=players, vacated=vacated)
        case ev.Amended():
            game = position.game
            game = replace(game, settings=msgspec.convert(event.settings, type(game.settings)))
            return replace(
                campaign, position=replace(position, game=game, turn_seconds=event.turn_seconds)
            )
        case ev.SeatJoined():
            player = Player(event.seat, event.name, event.bot, event.entropy)
            acted_at = {**campaign.acted_at, event.seat: record.seq}
            return replace(campaign, players=(*campaign.players, player), acted_at=acted_at)
        case ev.CampaignStarted():
            seats = tuple(player.seat for player in campaign.players)
            position = replace(position, entered=seats)
            return replace(
                campaign, started_at=record.seq, entropy=event.entropy, position=position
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
            return replace(campaign, proposals=(*campaign.proposals, Proposal(event)))
        case ev.VoteCast():
            proposals = tuple(with_vote(each, event) for each in campaign.proposals)
            return replace(campaign, proposals=proposals)
        case ev.ProposalSettled():
            return _settled(campaign, event, record.at)
        case ev.Rewound():
            target = state_at(event.to)
            return replace(
                campaign,
                position=target.position,
                line=Line(target.spans, record.seq),
                stir=record.seq if campaign.terms.rewind_dice == "fresh" else 0,
                finished_on=record.at if target.position.outcome else None,
                moved_at=record.seq,
                failures=(),
            )
        case ev.DiceOpened():
            return replace(campaign, secret_index=event.secret.index + 1)
        case ev.CampaignClosed():
            return replace(campaign, closed=True)
        case _:
            assert_never(event)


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
