"""Writing to the table, and withdrawing what was written."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign.context import DecisionContext
from domain.campaign.errors import CampaignError, require
from domain.campaign.seats import require_seat
from domain.campaign.state import AnyCampaign, Envelope
from domain.campaign.types import Actor


def say(campaign: AnyCampaign, actor: Actor, command: cmd.Say) -> Iterator[Struct]:
    for seat in command.to or ():
        require_seat(campaign, seat)
    require(
        command.to is None or actor != "organiser" or campaign.terms.refereed,
        CampaignError.WRONG_ROLE,
        "An organiser who is not the referee writes only to the whole table.",
    )
    yield ev.MessageSent(actor, command.to and tuple(sorted(set(command.to))), command.text)


def after_message(campaign: AnyCampaign, event: ev.MessageSent) -> AnyCampaign:
    readers = set(event.to or campaign.acted_at) - {event.sender}
    more = {seat: campaign.unread.get(seat, 0) + 1 for seat in sorted(readers)}
    return replace(
        campaign,
        unread=campaign.unread | more,
        last_message=Envelope(campaign.seq + 1, event.sender, event.to),
        has_private_messages=campaign.has_private_messages or event.to is not None,
    )


def withdraw(context: DecisionContext, command: cmd.WithdrawMessage) -> Iterator[Struct]:
    campaign, actor, number = context.campaign, context.request.actor, command.message
    sent = context.state_at(number).last_message if 0 < number <= campaign.seq else None
    is_referee = actor == "organiser" and campaign.terms.refereed
    # A seat's number may since have passed to someone else.
    is_own = (
        sent and sent.sender == actor and (actor == "organiser" or number > campaign.renumbered_at)
    )
    # One refusal for all, or it would tell another's private message from a secret action.
    require(
        sent and sent.seq == number and (is_own or (is_referee and sent.sender != "host")),
        CampaignError.NO_SUCH_MESSAGE,
        f"Record {number} is not a message that you can withdraw.",
    )
    assert sent
    require(
        number not in campaign.withdrawn,
        CampaignError.NO_SUCH_MESSAGE,
        "That message has been withdrawn already.",
    )
    yield ev.MessageWithdrawn(number, sent.sender, sent.to, actor)
