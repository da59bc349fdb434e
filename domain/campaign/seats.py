"""Taking a seat and handing it on, talking, and starting, pausing and resuming play."""

from collections.abc import Iterator

from msgspec import Struct

from domain.campaign import events as ev
from domain.campaign.characters import as_read
from domain.campaign.commands import Join, Replace, Rotate
from domain.campaign.context import DecisionContext, with_rolls
from domain.campaign.dice.source import pooled
from domain.campaign.errors import CampaignError, Refusal, player, require
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.state import AnyCampaign
from domain.campaign.text import counted
from domain.campaign.types import Seat


def join(context: DecisionContext, joiner: Join) -> Iterator[Struct]:
    campaign = context.campaign
    seat = len(campaign.players) + 1
    late = campaign.started_at is not None
    _require_bot_if_levelled(joiner)
    _require_room(context)
    _require_free(campaign, seat, joiner.name)
    yield ev.SeatJoined(seat, joiner.name, joiner.entropy, joiner.bot, joiner.level)
    if late:
        yield from admit(context, seat)


def _require_bot_if_levelled(command: Join | Replace) -> None:
    require(
        command.bot or not command.level,
        CampaignError.NOT_A_BOT,
        "A `level` is for a bot. Send `bot: true` with it, or leave it out.",
        at="level",
    )


def _require_free(campaign: AnyCampaign, seat: Seat, name: str) -> None:
    others = () if campaign.terms.link else (p for p in campaign.players if p.seat != seat)
    require(as_read(name), CampaignError.NAME_TAKEN, "A name needs something that can be seen.")
    require(
        all(as_read(player.name) != as_read(name) for player in others),
        CampaignError.NAME_TAKEN,
        f"Someone at this table is already called {name}. Pick another name.",
    )


def require_seat(campaign: AnyCampaign, seat: Seat) -> None:
    require(
        campaign.is_seat(seat),
        CampaignError.NO_SUCH_SEAT,
        f"There is no seat {seat} at this table.",
    )


def hand_on(context: DecisionContext, command: Replace) -> Iterator[Struct]:
    campaign, actor, seat = context.campaign, context.request.actor, command.seat
    _require_bot_if_levelled(command)
    require_seat(campaign, seat)
    name = command.name or campaign.player(seat).name
    _require_free(campaign, seat, name)
    for each in campaign.proposals if command.bot and actor != "host" else ():
        require(
            seat not in each.opened.voters or seat in each.ayes + each.noes,
            CampaignError.VOTE_FIRST,
            f"{player(seat)} has yet to vote on proposal {each.opened.proposal}. "
            "Settle that first.",
        )
    is_playing = seat in campaign.position.entered and not campaign.position.outcome
    sealed = is_playing and context.rules.reopen_orders(campaign.position.game, seat)
    reopened = bool(sealed) and not command.bot
    yield ev.SeatReplaced(seat, name, command.bot, actor, reopened, command.level)


def change_token(context: DecisionContext, command: Rotate) -> Iterator[Struct]:
    campaign, actor = context.campaign, context.request.actor
    match command.of:
        case None:
            yield ev.TokenChanged("organiser" if actor == "host" else actor, actor)
        case int(seat):
            require_person(campaign, seat)
            yield ev.TokenChanged(seat, actor)
        case shared:
            if shared == "invite" and campaign.started_at:
                _require_late_joiners(context)
            yield ev.TokenChanged("guest", actor, shared)


def require_person(campaign: AnyCampaign, seat: Seat) -> None:
    require_seat(campaign, seat)
    require(
        campaign.is_person(seat),
        CampaignError.NO_SUCH_SEAT,
        f"{player(seat)} is a bot, with no token.",
    )


def _require_room(context: DecisionContext) -> None:
    room = context.rules.room_in(context.campaign.position.game)
    cramped = " Its map has no room for more." if room < context.rules.max_seats else ""
    require(
        len(context.campaign.players) < room,
        CampaignError.TABLE_FULL,
        f"All {room} seats of this campaign are taken.{cramped}",
    )


def seats_left(rules: AnyRules, campaign: AnyCampaign) -> int:
    takes_more = campaign.phase == "lobby" or (rules.admit and not campaign.position.outcome)
    if campaign.closed or not takes_more:
        return 0
    return max(0, rules.room_in(campaign.position.game) - len(campaign.players))


def _no_late_joiners(rules: AnyRules) -> Refusal:
    return Refusal(
        CampaignError.ALREADY_STARTED, f"{rules.name} takes no new seats once it has started."
    )


def _require_late_joiners(context: DecisionContext) -> None:
    require_play(context.campaign)
    if context.rules.admit is None:
        raise _no_late_joiners(context.rules)
    _require_room(context)


def invite(context: DecisionContext) -> Iterator[Struct]:
    _require_late_joiners(context)
    yield ev.Invited()


def awaiting_entry(rules: AnyRules, campaign: AnyCampaign) -> Seat | None:
    """A seat that a rewind has left out of the game, and that the game has room for."""
    if campaign.left_out and len(campaign.position.entered) < rules.room_in(campaign.position.game):
        return campaign.left_out[0]
    return None


def admit(context: DecisionContext, seat: Seat) -> Iterator[Struct]:
    rules = context.rules
    if rules.admit is None:
        raise _no_late_joiners(rules)
    require_play(context.campaign)
    yield ev.SeatAdmitted(seat)
    dice = context.dice()
    yield from with_rolls(dice, rules.admit(context.campaign.position.game, seat, dice))


def start(context: DecisionContext) -> Iterator[Struct]:
    rules, campaign = context.rules, context.campaign
    require(
        campaign.started_at is None,
        CampaignError.ALREADY_STARTED,
        "This campaign has already started.",
    )
    require(
        len(campaign.players) >= rules.min_seats,
        CampaignError.TOO_FEW_SEATS,
        f"{rules.name} needs {counted(rules.min_seats, 'seat')}, and this table has "
        f"{len(campaign.players)}. Share the invite or add a bot.",
    )
    seeded = campaign.terms.dice == "seeded"
    entropy = pooled(() if seeded else campaign.entropies)
    if link := campaign.terms.link:
        entropy = link.entropy
    yield ev.CampaignStarted(entropy)
    dice = context.dice(entropy=entropy)
    seats = tuple(player.seat for player in campaign.players)
    yield from with_rolls(dice, rules.start(campaign.position.game, seats, dice))


def pause(campaign: AnyCampaign) -> Iterator[Struct]:
    require_started(campaign)
    require(not campaign.position.outcome, CampaignError.GAME_OVER, "The game is over.")
    require(not campaign.paused, CampaignError.PAUSED, "The campaign is already paused.")
    yield ev.Paused()


def resume(campaign: AnyCampaign) -> Iterator[Struct]:
    require(
        campaign.paused, CampaignError.NOT_PAUSED, "The organiser has not paused this campaign."
    )
    yield ev.Resumed()


def require_started(campaign: AnyCampaign) -> None:
    require(
        campaign.started_at,
        CampaignError.NOT_STARTED,
        "The organiser has not started the campaign yet.",
    )


def require_no_dispute(campaign: AnyCampaign) -> None:
    if dispute := campaign.dispute:
        raise Refusal(
            CampaignError.DISPUTE_OPEN,
            f"{player(dispute.opened.seat)} has disputed a turn. "
            "The vote on that rewind must be settled first.",
        )


def require_play(campaign: AnyCampaign) -> None:
    require_started(campaign)
    require(not campaign.position.outcome, CampaignError.GAME_OVER, "The game is over.")
    require(
        not (campaign.paused and campaign.terms.link),
        CampaignError.SUSPENDED,
        "This battle is suspended: its parent campaign is held, or is not waiting for it.",
    )
    require(not campaign.paused, CampaignError.PAUSED, "The organiser has paused the campaign.")
    require_no_dispute(campaign)
