"""Which terms a campaign can be created with."""

from domain.campaign.errors import CampaignError, require
from domain.campaign.events import CampaignCreated
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.types import LONGEST_PERIOD


def check_terms(rules: AnyRules, terms: CampaignCreated) -> None:
    require(
        terms.dice != "seeded" or terms.seed is not None,
        CampaignError.BAD_SETTINGS,
        'With `dice: "seeded"`, give an integer `seed`.',
    )
    require(
        terms.dice == "seeded" or terms.seed is None,
        CampaignError.BAD_SETTINGS,
        'A `seed` is public and foretells every roll, so it needs `dice: "seeded"`.',
    )
    require(
        (terms.dice == "proved") == bool(terms.dice_key),
        CampaignError.BAD_SETTINGS,
        "Proved dice have a dice key, and no other dice do.",
    )
    require(
        terms.refereed or terms.vote_policy != "referee",
        CampaignError.BAD_SETTINGS,
        'With `vote_policy: "referee"`, the campaign must be `refereed`.',
    )
    require(
        0 < terms.voting_seconds <= LONGEST_PERIOD
        and 0 <= terms.grace_seconds <= LONGEST_PERIOD
        and (terms.turn_seconds is None or 0 < terms.turn_seconds <= LONGEST_PERIOD)
        and 0 <= (terms.battle_seconds or 0) <= LONGEST_PERIOD,
        CampaignError.BAD_SETTINGS,
        "A turn, or a voting or grace period, is at most a year.",
    )
    require(
        not (terms.schedule and terms.turn_seconds),
        CampaignError.BAD_SETTINGS,
        "A `schedule` takes the place of `turn_seconds`, so give only one of them.",
    )
    if rules.check_settings:
        rules.check_settings(rules.settings_in(terms.settings), terms.refereed)
