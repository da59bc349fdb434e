"""A campaign's house rules for the game in which its battles are fought."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec

from domain.campaign.battles.types import HouseRules
from domain.campaign.errors import CampaignError, Refusal, require
from domain.campaign.ruleset.rules import AnyRules, SettingsT
from domain.campaign.text import listed


def battle_settings(
    kind: type[SettingsT], house_rules: HouseRules, from_the_fleets: Collection[str]
) -> SettingsT:
    taken = [f"`{name}`" for name in from_the_fleets if house_rules.get(name)]
    require(
        not taken,
        CampaignError.BAD_SETTINGS,
        f"The campaign's fleets decide {listed(taken)}, so leave that out.",
    )
    return msgspec.convert(house_rules, kind)


def check_battle_rules(rulesets: Mapping[str, AnyRules], rules: AnyRules, settings: Any) -> None:
    """It takes two games' rules, so it is asked before a request reaches either."""
    battle = rules.battle_source and rules.battle_source.largest_battle(settings)
    if not battle or not battle.house_rules:
        return
    other = rulesets[battle.ruleset]
    assert other.battle_resolver
    try:
        fought_by = other.battle_resolver.settings(battle.sides, battle.house_rules)
        if other.check_settings:
            other.check_settings(fought_by, False)
    except (msgspec.ValidationError, Refusal) as error:
        raise Refusal(
            CampaignError.BAD_SETTINGS,
            f"The house rules for battles do not suit {other.name}: {str(error).rstrip('.')}.",
            at="settings/battle_rules",
        ) from None
