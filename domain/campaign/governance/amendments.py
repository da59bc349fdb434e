"""Changing the house rules in the middle of a campaign."""

import msgspec
from msgspec import UNSET

from domain.campaign.commands import AmendMotion
from domain.campaign.errors import CampaignError, Refusal, require
from domain.campaign.events import Amended
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.state import AnyCampaign
from domain.campaign.text import listed


def amended(rules: AnyRules, campaign: AnyCampaign, motion: AmendMotion) -> Amended:
    position = campaign.position
    require(not position.outcome, CampaignError.GAME_OVER, "The game is over.")
    old = position.game.settings
    try:
        new = msgspec.convert(msgspec.to_builtins(old) | (motion.settings or {}), rules.settings)
    except (msgspec.ValidationError, TypeError) as error:
        raise Refusal(
            CampaignError.BAD_SETTINGS, f"Those are not settings of {rules.name}: {error}."
        ) from None
    changed = [name for name in new.__struct_fields__ if getattr(new, name) != getattr(old, name)]
    if fixed := [f"`{name}`" for name in changed if name not in rules.amendable(position.game)]:
        raise Refusal(
            CampaignError.CANNOT_AMEND,
            f"{listed(fixed)} cannot be changed at this point in the game.",
        )
    if rules.check_settings:
        rules.check_settings(new, campaign.terms.refereed)
    seconds = position.turn_seconds if motion.turn_seconds is UNSET else motion.turn_seconds
    require(
        changed or seconds != position.turn_seconds,
        CampaignError.CANNOT_AMEND,
        "That changes nothing.",
    )
    return Amended(new, seconds)
