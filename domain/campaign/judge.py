"""From a request to the record that it earns, or a refusal."""

from collections.abc import Iterator
from datetime import datetime
from typing import get_args

import msgspec
from msgspec import Struct

from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign import linking, proposals, seats, timekeeping
from domain.campaign.hearing import Hearing, with_rolls
from domain.campaign.records import FORMAT, TABLE_RULES, AnyRecord, Record
from domain.campaign.refusal import Refusal, Why, require
from domain.campaign.rules import AnyRules
from domain.campaign.words import LONGEST_PERIOD, REFEREE, Mover

COMMANDS: frozenset[type] = frozenset(get_args(cmd.Command))


def found(rules: AnyRules, charter: ev.CampaignCreated, now: datetime) -> AnyRecord:
    require(
        charter.dice != "seeded" or charter.seed is not None,
        Why.BAD_SETTINGS,
        'With `dice: "seeded"`, give an integer `seed`.',
    )
    require(
        charter.dice == "seeded" or charter.seed is None,
        Why.BAD_SETTINGS,
        'A `seed` is public and foretells every roll, so it needs `dice: "seeded"`.',
    )
    require(
        charter.refereed or charter.vote_policy != "referee",
        Why.BAD_SETTINGS,
        'With `vote_policy: "referee"`, the campaign must be `refereed`.',
    )
    require(
        0 < charter.voting_seconds <= LONGEST_PERIOD
        and 0 <= charter.grace_seconds <= LONGEST_PERIOD
        and (charter.turn_seconds is None or 0 < charter.turn_seconds <= LONGEST_PERIOD),
        Why.BAD_SETTINGS,
        "A turn, or a voting or grace period, is at most a year.",
    )
    if rules.check_settings:
        rules.check_settings(msgspec.convert(charter.settings, rules.settings), charter.refereed)
    return Record(FORMAT, rules.version, TABLE_RULES, 1, now, "organiser", cmd.Create(), (charter,))


def judge(hearing: Hearing) -> AnyRecord:
    rules, campaign, request = hearing.rules, hearing.campaign, hearing.request
    require(not campaign.closed, Why.CLOSED, "This campaign is closed.")
    require(
        not (campaign.charter.link and campaign.position.outcome),
        Why.FROZEN,
        "This battle is over. To dispute it, propose a rewind in its parent campaign.",
    )
    events: list[Struct] = []
    if (campaign.rules_version, campaign.table_version) != (rules.version, TABLE_RULES):
        events.append(ev.RulesUpgraded(rules.version, TABLE_RULES))
    if type(request.action) in COMMANDS:
        events += _command(hearing, request.action)  # type: ignore[arg-type]
    else:
        events += _play(hearing)
    return Record(
        format=FORMAT,
        rules=rules.version,
        table=TABLE_RULES,
        seq=campaign.seq + 1,
        at=hearing.now,
        actor=request.actor,
        action=request.action,
        events=tuple(events),
        faces=request.faces,
    )


def _command(hearing: Hearing, command: cmd.Command) -> Iterator[Struct]:
    campaign, actor = hearing.campaign, hearing.request.actor
    who = f"seat {actor}" if isinstance(actor, int) else f"the {actor}"
    how = " Another's seat takes a referee, or a `replace` proposal." * isinstance(
        command, cmd.Replace
    )
    require(_may(hearing, command), Why.WRONG_ROLE, f"That is not for {who} to do.{how}")
    match command:
        case cmd.Create():
            raise Refusal(Why.ALREADY_STARTED, "This campaign already exists.")
        case cmd.Join():
            return seats.join(hearing, command)
        case cmd.Invite():
            return seats.invite(hearing)
        case cmd.Readmit():
            return seats.admit(hearing, command.seat)
        case cmd.Start():
            return seats.start(hearing)
        case cmd.Pause():
            return seats.pause(campaign)
        case cmd.Resume():
            return seats.resume(campaign)
        case cmd.Close():
            return proposals.close(hearing)
        case cmd.ChangeKey():
            return iter([ev.KeyChanged(command.signing_key)])
        case cmd.Say():
            return seats.say(campaign, actor, command)
        case cmd.Replace():
            return seats.hand_on(campaign, actor, command)
        case cmd.Rotate():
            return iter([ev.TokenChanged("organiser" if actor == "host" else actor, actor)])
        case cmd.Expire() | cmd.Extend() | cmd.GiveBack():
            return timekeeping.decide(hearing, command)
        case cmd.FollowDice():
            return iter([ev.DiceOpened(hearing.secret)])
        case cmd.Summon() | cmd.Begin() | cmd.Return():
            return linking.decide(hearing, command)
        case _:
            return proposals.decide(hearing, command)


def _may(hearing: Hearing, command: cmd.Command) -> bool:
    """The routes check roles too; this is what holds an audited log to them."""
    campaign, actor = hearing.campaign, hearing.request.actor
    match command:
        case cmd.Create() | cmd.Invite() | cmd.Start() | cmd.Extend():
            return actor == "organiser"
        case cmd.Pause() | cmd.Resume():
            return actor == ("host" if campaign.charter.link else "organiser")
        case cmd.FollowDice():
            return actor == "host" and campaign.charter.link is not None
        case cmd.Rule():
            return actor == "organiser" and campaign.charter.refereed
        case cmd.Join():
            return actor == "guest"
        case cmd.Lapse() | cmd.Expire():
            return actor == "clock"
        case cmd.ChangeKey() | cmd.Summon() | cmd.Begin() | cmd.Return() | cmd.GiveBack():
            return actor == "host"
        case cmd.Readmit():
            return actor == "host" and command.seat == seats.awaiting_entry(hearing.rules, campaign)
        case cmd.Replace() if campaign.charter.link:
            return actor == "host"
        case cmd.Replace():
            allowed = campaign.charter.refereed or command.seat in campaign.vacated
            return actor == command.seat or (actor == "organiser" and allowed)
        case cmd.Rotate():
            return actor in ("organiser", "host") or campaign.is_seat(actor)
        case cmd.Close() | cmd.Say():
            return actor == "organiser" or campaign.is_seat(actor)
        case cmd.Propose() | cmd.Vote() | cmd.Withdraw():
            return campaign.is_seat(actor)


def _play(hearing: Hearing) -> Iterator[Struct]:
    campaign, request = hearing.campaign, hearing.request
    require(
        type(request.action) in hearing.rules.actions,
        Why.WRONG_GAME,
        f"{request.action.__struct_config__.tag} is not an action of {hearing.rules.name}.",
    )
    seats.require_play(campaign)
    mover = _mover(hearing)
    if request.expected_seq is not None:
        _require_fresh(hearing, mover, request.expected_seq)
    declared = campaign.charter.dice == "declared"
    require(
        declared or request.faces is None,
        Why.FACES_UNWANTED,
        f"This campaign's dice are {campaign.charter.dice}, so the engine rolls. Send no `faces`.",
    )
    dice = hearing.dice(declared=declared and campaign.is_person(request.actor))
    game = campaign.position.game
    return with_rolls(dice, hearing.rules.decide(game, mover, request.action, dice))


def _mover(hearing: Hearing) -> Mover:
    campaign, actor = hearing.campaign, hearing.request.actor
    if actor == "organiser" and campaign.charter.refereed:
        return REFEREE
    if not isinstance(actor, int):
        raise Refusal(Why.WRONG_ROLE, "Only a seat or the referee can act in the game.")
    require(
        actor in campaign.position.entered,
        Why.OUT_OF_THE_GAME,
        f"Seat {actor} has not entered the game as it now stands.",
    )
    return actor


def _require_fresh(hearing: Hearing, mover: Mover, expected: int) -> None:
    campaign = hearing.campaign
    require(
        expected <= campaign.seq,
        Why.NO_SUCH_RECORD,
        f"`expected_seq` is {expected}, but the newest record is {campaign.seq}.",
    )
    moved_at = max(campaign.moved_at, 0 if mover == REFEREE else campaign.player(mover).sealed_at)
    require(
        expected >= moved_at,
        Why.STALE_VIEW,
        f"The game moved on at record {moved_at}, and you acted on record {expected}. "
        "Look at the view again, then act.",
    )
