"""Refusals that several games have in common."""

from domain.campaign.errors import CampaignError, Refusal, player, require
from domain.campaign.types import REFEREE, Mover, Seat


def seat_of(mover: Mover) -> Seat:
    """The mover's seat. It refuses the referee, for a game in which the referee has no moves."""
    if mover == REFEREE:
        raise Refusal(CampaignError.WRONG_ROLE, "The referee has no moves in this game.")
    return mover


def require_in_game(*, out: bool) -> None:
    require(not out, CampaignError.OUT_OF_THE_GAME, "You are out of the game.")


def not_your_turn(to_move: Seat | None) -> Refusal:
    return Refusal(CampaignError.NOT_YOUR_TURN, f"It is {player(to_move or 0)}'s turn, not yours.")
