"""Changing the house rules in the middle of a campaign."""

from typing import Any, Final

import msgspec
from msgspec import UNSET, Struct

from domain.campaign.commands import AmendMotion, Changes
from domain.campaign.errors import CampaignError, Refusal, require
from domain.campaign.events import Amended
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.state import AnyCampaign, Position
from domain.campaign.text import listed

PACE: Final = ("turn_seconds", "schedule", "battle_seconds", "take_back")
"""The terms that can be amended in any game."""


def changed_settings(rules: AnyRules, campaign: AnyCampaign, asked: Any) -> Struct:
    old = msgspec.to_builtins(campaign.settings(rules))
    try:
        settings: Struct = msgspec.convert(old | (asked or {}), rules.settings)
    except (msgspec.ValidationError, TypeError) as error:
        raise Refusal(
            CampaignError.BAD_SETTINGS, f"Those are not settings of {rules.name}: {error}."
        ) from None
    return settings


def changed_pace(position: Position[Any], changes: Changes) -> dict[str, Any]:
    """Only what changes. A schedule and a time for a turn each put an end to the other."""
    asked = {name: value for name in PACE if (value := getattr(changes, name)) is not UNSET}
    require(
        not (changes.schedule and changes.turn_seconds),
        CampaignError.BAD_SETTINGS,
        "A `schedule` takes the place of `turn_seconds`, so give only one of them.",
    )
    if changes.schedule or changes.turn_seconds:
        asked["turn_seconds" if changes.schedule else "schedule"] = None
    return {name: value for name, value in asked.items() if value != getattr(position, name)}


def amended(rules: AnyRules, campaign: AnyCampaign, motion: AmendMotion) -> Amended:
    position = campaign.position
    require(not position.outcome, CampaignError.GAME_OVER, "The game is over.")
    old, new = campaign.settings(rules), changed_settings(rules, campaign, motion.settings)
    changed = [name for name in new.__struct_fields__ if getattr(new, name) != getattr(old, name)]
    if fixed := [f"`{name}`" for name in changed if name not in rules.amendable(position.game)]:
        raise Refusal(
            CampaignError.CANNOT_AMEND,
            f"{listed(fixed)} cannot be changed at this point in the game.",
        )
    if rules.check_settings:
        rules.check_settings(new, campaign.terms.refereed)
    rules.check_amendment(position.game, new)
    pace = changed_pace(position, motion)
    require(changed or pace, CampaignError.CANNOT_AMEND, "That changes nothing.")
    return Amended(new, pace.pop("turn_seconds", position.turn_seconds), **pace)
