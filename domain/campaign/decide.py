"""From a request to its events, or a refusal."""

from collections.abc import Iterator

from msgspec import Struct

from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign import lobby, messages, seats
from domain.campaign.battles import linking
from domain.campaign.commands import COMMANDS
from domain.campaign.context import DecisionContext, Request, with_rolls
from domain.campaign.deadlines import absence, expiry
from domain.campaign.errors import CampaignError, Refusal, player, require
from domain.campaign.governance import proposals, referee
from domain.campaign.governance.closing import close_after_grace
from domain.campaign.permissions import may
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.state import AnyCampaign
from domain.campaign.take_backs import take_back
from domain.campaign.types import REFEREE, Actor, Mover, Via


def decide(context: DecisionContext) -> Iterator[Struct]:
    request = context.request
    if type(request.action) in COMMANDS:
        _require_open(context.campaign)
        require(
            not request.via, CampaignError.WRONG_ROLE, "Only a game's action is sent for a seat."
        )
        return _command(context, request.action)  # type: ignore[arg-type]
    return _play(context)


def _require_open(campaign: AnyCampaign) -> None:
    require(not campaign.closed, CampaignError.CLOSED, "This campaign is closed.")
    require(
        not (campaign.terms.link and campaign.position.outcome),
        CampaignError.FROZEN,
        "This battle is over. To dispute it, propose a rewind in its parent campaign.",
    )


def _command(context: DecisionContext, command: cmd.Command) -> Iterator[Struct]:
    campaign, actor = context.campaign, context.request.actor
    who = player(actor) if isinstance(actor, int) else f"the {actor}"
    how = " Another's seat takes a referee, or a `replace` proposal." * isinstance(
        command, cmd.Replace
    )
    require(may(context, command), CampaignError.WRONG_ROLE, f"That is not for {who} to do.{how}")
    match command:
        case cmd.Create():
            raise Refusal(CampaignError.ALREADY_STARTED, "This campaign already exists.")
        case cmd.Join():
            return seats.join(context, command)
        case cmd.Leave():
            return lobby.leave(context, command)
        case cmd.ChangeTerms():
            return lobby.change_terms(context, command.change)
        case cmd.Invite():
            return seats.invite(context)
        case cmd.Readmit():
            return seats.admit(context, command.seat)
        case cmd.Start():
            return seats.start(context)
        case cmd.Pause():
            return seats.pause(campaign)
        case cmd.Resume():
            return seats.resume(campaign)
        case cmd.Close():
            return close_after_grace(context)
        case cmd.ChangeKey():
            return iter([ev.KeyChanged(command.signing_key)])
        case cmd.Say():
            return messages.say(campaign, actor, command)
        case cmd.WithdrawMessage():
            return messages.withdraw(context, command)
        case cmd.GoAway() | cmd.ComeBack():
            return absence.decide(context, command)
        case cmd.TakeBack():
            return take_back(context, actor)
        case cmd.Decree() | cmd.ResolveTurn() | cmd.PublishStandings():
            return referee.decide(context, command)
        case cmd.Replace():
            return seats.hand_on(context, command)
        case cmd.Rotate():
            return seats.change_token(context, command)
        case cmd.Expire() | cmd.Extend() | cmd.SetDeadline() | cmd.GiveBack():
            return expiry.decide(context, command)
        case cmd.FollowDice():
            return iter([ev.DiceOpened(context.secret)])
        case cmd.OpenLinkedBattle() | cmd.BeginLinkedBattle() | cmd.ReturnLinkedBattle():
            return linking.decide(context, command)
        case _:
            return proposals.decide(context, command)


def require_may_play(rules: AnyRules, campaign: AnyCampaign, request: Request) -> Mover:
    """What is asked of an action before the game's own rules are."""
    _require_open(campaign)
    if type(request.action) not in rules.actions:
        tag = request.action.__struct_config__.tag
        raise Refusal(CampaignError.WRONG_GAME, f"{tag} is not an action of {rules.name}.")
    seats.require_play(campaign)
    return _mover(campaign, request.actor)


def _play(context: DecisionContext) -> Iterator[Struct]:
    campaign, request = context.campaign, context.request
    mover = require_may_play(context.rules, campaign, request)
    if request.via:
        _require_may_be_sent(campaign, mover, request.via)
    if request.expected_seq is not None:
        _require_fresh(context, mover, request.expected_seq)
    declared = campaign.terms.dice == "declared"
    if request.faces is not None and not declared:
        raise Refusal(
            CampaignError.FACES_UNWANTED,
            f"This campaign's dice are {campaign.terms.dice}, so the engine rolls. "
            "Send no `faces`.",
        )
    is_at_a_table = request.via in (None, "referee") and campaign.is_person(request.actor)
    dice = context.dice(declared=declared and is_at_a_table)
    game = campaign.position.game
    return with_rolls(dice, context.rules.decide(game, mover, request.action, dice))


def _require_may_be_sent(campaign: AnyCampaign, mover: Mover, via: Via) -> None:
    require(mover != REFEREE, CampaignError.WRONG_ROLE, "The referee's own actions come in person.")
    require(
        via != "referee" or campaign.terms.refereed,
        CampaignError.WRONG_ROLE,
        "Only a referee enters a seat's orders.",
    )
    is_away = isinstance(mover, int) and absence.stand_in_for(campaign, mover)
    require(via != "stand_in" or is_away, CampaignError.NOT_AWAY, "That seat has no stand-in.")


def _mover(campaign: AnyCampaign, actor: Actor) -> Mover:
    if actor == "organiser" and campaign.terms.refereed:
        return REFEREE
    if not isinstance(actor, int):
        raise Refusal(CampaignError.WRONG_ROLE, "Only a seat or the referee can act in the game.")
    if actor not in campaign.position.entered:
        raise Refusal(
            CampaignError.OUT_OF_THE_GAME,
            f"{player(actor)} has not entered the game as it now stands.",
        )
    return actor


def _require_fresh(context: DecisionContext, mover: Mover, expected: int) -> None:
    campaign = context.campaign
    require(
        expected <= campaign.seq,
        CampaignError.NO_SUCH_RECORD,
        f"`expected_seq` is {expected}, but the newest record is {campaign.seq}.",
    )
    moved_at = max(campaign.moved_at, 0 if mover == REFEREE else campaign.player(mover).sealed_at)
    require(
        expected >= moved_at,
        CampaignError.STALE_VIEW,
        f"The game moved on at record {moved_at}, and you acted on record {expected}. "
        "Look at the view again, then act.",
    )
