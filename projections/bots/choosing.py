"""Asking a game's bot for a seat's action."""

from hashlib import sha256
from random import Random

from msgspec import Struct

from domain.campaign.dice.source import Secret
from domain.campaign.errors import CampaignError, require, with_names
from domain.campaign.seats import require_play
from domain.campaign.state import AnyCampaign
from domain.campaign.types import BotLevel, Seat
from projections.bots.advice import Advice
from projections.game import AnyGame
from projections.narrative.phrases import Names
from projections.views import game_view


def luck(campaign: AnyCampaign, seat: Seat, dice: Secret | None) -> Random:
    """It is the same all through a turn, and under any house rules.

    A bot that holds a seat adds the `dice`, or a rival could work out its sealed orders. They are
    hashed, so that nothing a bot does can say anything of the rolls.
    """
    turn = campaign.position.turn.number if campaign.position.turn else 0
    return Random(sha256(f"bots\n{dice.value if dice else ''}\n{seat}\n{turn}".encode()).digest())


def advice(
    game: AnyGame,
    campaign: AnyCampaign,
    seat: Seat,
    level: BotLevel = "normal",
    dice: Secret | None = None,
) -> Advice[Struct]:
    require_play(campaign)
    seen = game_view(game, campaign, seat)
    require(
        seat in game.awaiting(seen), CampaignError.NOT_YOUR_TURN, "The game is not waiting for you."
    )
    chosen = game.bot(seen, level, luck(campaign, seat, dice))
    return Advice(chosen.action, with_names(chosen.why, Names.at(campaign)))


def hint(game: AnyGame, campaign: AnyCampaign, seat: Seat, dice: Secret | None = None) -> Struct:
    return advice(game, campaign, seat, dice=dice).action
