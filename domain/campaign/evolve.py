"""Applying a record to a campaign."""

from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign import events as ev
from domain.campaign.battles.types import BattleBegun, BattleOpened, BattleReturned, OpenBattle
from domain.campaign.commands import COMMANDS, Say, WithdrawMessage
from domain.campaign.deadlines import clocks
from domain.campaign.deadlines.absence import back, has_leave
from domain.campaign.dice.rolls import DiceRolled, count_roll
from domain.campaign.evolve_table import campaign_event
from domain.campaign.log.records import AnyRecord
from domain.campaign.ruleset.play import Committed, GameEnded, TurnStarted
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.state import (
    AnyCampaign,
    Campaign,
    Position,
    StateAt,
    Turn,
)
from domain.campaign.take_backs import last_actions

CAMPAIGN_EVENTS: frozenset[type] = frozenset(get_args(ev.CampaignEvent))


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
        position=Position.in_lobby(rules, terms),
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
            campaign = campaign_event(rules, campaign, event, record, state_at)
            position = campaign.position
            game = position.game
            played |= kind is ev.Amended or (kind is ev.SeatReplaced and event.reopened)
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
        position = replace(position, game=game, out=rules.out(game), reached_at=record.seq)
        if position.battles and rules.battle_source:
            pending = {each.battle for each in rules.battle_source.pending_battles(game)}
            battles = tuple(each for each in position.battles if each.opened.battle in pending)
            position = replace(position, battles=battles)
        if not isinstance(record.action, rules.side_actions):
            if type(last := record.events[-1]) is Committed:
                campaign = _sealed(campaign, last.seat, record.seq)
            else:
                moved_at = record.seq
    in_person, seat = before.is_in_person(record), record.actor
    acted_at, played_at, unread = campaign.acted_at, campaign.played_at, campaign.unread
    if type(seat) is int:
        if seat in before.vacated and in_person:
            # Its player is back.
            vacated = tuple(each for each in campaign.vacated if each != seat)
            campaign = replace(campaign, vacated=vacated)
        if campaign.misses and in_person:
            campaign = _heard_from(rules, campaign, seat, record)
        if type(record.action) not in COMMANDS:
            played_at = {**played_at, seat: record.seq}
            if in_person:
                acted_at = {**acted_at, seat: record.seq}
                if seat in unread:
                    unread = {other: number for other, number in unread.items() if other != seat}
    after = replace(
        campaign,
        acted_at=acted_at,
        played_at=played_at,
        unread=unread,
        seq=record.seq,
        at=record.at,
        position=position,
        attended_at=record.seq if in_person else campaign.attended_at,
        moved_at=moved_at or campaign.moved_at,
        last_actions=last_actions(rules, before, record) if position.take_back else None,
    )
    if clocks.may_change(before, after, record):
        after = replace(after, clocks=clocks.after_record(rules, before, after, record))
    return after, games


def _heard_from(
    rules: AnyRules, campaign: AnyCampaign, seat: int, record: AnyRecord
) -> AnyCampaign:
    """Its player is back. Being away is public, so what may be a secret does not end it."""
    action = record.action
    if type(action) in COMMANDS:
        is_open = not isinstance(action, WithdrawMessage) and not (
            type(action) is Say and action.to
        )
    else:
        is_open = seat not in campaign.clocks.absent and not isinstance(action, rules.side_actions)
    return back(campaign, seat) if is_open and not has_leave(campaign, seat) else campaign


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
