"""Undoing one's own last actions without a vote."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign.context import DecisionContext
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.errors import CampaignError, require
from domain.campaign.governance.rewinds import rewound
from domain.campaign.log.records import AnyRecord
from domain.campaign.ruleset.play import Committed, GameEnded
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.seats import require_play
from domain.campaign.state import AnyCampaign, LastActions
from domain.campaign.types import Actor

MOST_IN_A_ROW: Final = 50


def last_actions(rules: AnyRules, before: AnyCampaign, record: AnyRecord) -> LastActions | None:
    """What can be taken back after a record. It depends on nothing that their seat cannot see."""
    last, action, seat = before.last_actions, record.action, record.actor
    if isinstance(action, cmd.Say):
        # Others' private message must count as an action, since it looks like a secret one.
        is_heard = last and (action.to is None or last.seat in (seat, *action.to))
        return last if is_heard else None
    if last and isinstance(action, cmd.TakeBack):
        return LastActions(last.seat, last.targets[:-1])
    if type(action) in cmd.COMMANDS or not isinstance(seat, int) or record.via == "stand_in":
        return None
    kinds = [type(event) for event in record.events]
    opens_orders = Committed in kinds[:-1]
    if opens_orders or DiceRolled in kinds or GameEnded in kinds:
        return LastActions(seat, ())
    if not rules.is_reversible(before.position.game, seat, action):
        return LastActions(seat, ())
    earlier = last.targets if last and last.seat == seat else ()
    return LastActions(seat, (*earlier, before.seq)[-MOST_IN_A_ROW:])


def can_take_back(campaign: AnyCampaign, seat: object) -> bool:
    last = campaign.last_actions
    return bool(last and last.seat == seat and last.targets) and campaign.phase == "playing"


def take_back(context: DecisionContext, seat: Actor) -> Iterator[Struct]:
    campaign, last = context.campaign, context.campaign.last_actions
    require(
        campaign.position.take_back,
        CampaignError.NO_TAKE_BACK,
        "This campaign is played without take-backs. Propose a rewind, or an amendment.",
    )
    require_play(campaign)
    require(
        last and last.seat == seat,
        CampaignError.NO_TAKE_BACK,
        "The last thing that happened was not your action. Propose a rewind instead.",
    )
    assert last
    require(
        last.targets,
        CampaignError.NO_TAKE_BACK,
        "Nothing more can be taken back: an action stands once it has rolled dice, could have "
        "shown you something, or has been answered. Propose a rewind instead.",
    )
    target = context.state_at(last.targets[-1])
    require(
        all(each.ends > context.now for each in target.clocks.deadlines if each.seat == seat),
        CampaignError.NO_TAKE_BACK,
        "The deadline for that action has passed. Propose a rewind instead.",
    )
    yield ev.TakenBack(last.seat)
    yield rewound(campaign, target)
