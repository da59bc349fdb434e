"""Adding hulls, weapons and technologies during play."""

from collections.abc import Iterator

from domain.campaign.errors import CampaignError, Refusal, player, require
from domain.campaign.text import listed
from domain.games.builder import events as ev
from domain.games.builder import powers, tables
from domain.games.builder.definitions import CustomHull
from domain.games.builder.errors import RuleError
from domain.games.builder.evolve import with_defined
from domain.games.builder.limits import nation_at
from domain.games.builder.parts import Bonus, Design
from domain.games.builder.settings import MOST_DEFINED, Settings, check_settings
from domain.games.builder.ships import hull_for
from domain.games.builder.state import Exodus


def define(state: Exodus, power: powers.Definition) -> Iterator[ev.Event]:
    match power:
        case powers.DefineHull():
            event = ev.Defined(hull=power.hull)
        case powers.DefineWeapon():
            event = ev.Defined(weapon=power.weapon)
        case powers.DefineTechnology():
            event = ev.Defined(technology=power.technology)
        case powers.UnlockHull():
            event = ev.Defined(hull=_unlocked(state, power))
    after = with_defined(state.settings, event)
    require(
        max(map(len, (after.hulls, after.weapons, after.technologies))) <= MOST_DEFINED,
        RuleError.BAD_RULING,
        f"There are {MOST_DEFINED} of those already, which is the limit. Replace one.",
    )
    try:
        check_settings(after, refereed=True)
        check_amendment(state, after)
    except Refusal as refusal:
        raise Refusal(RuleError.BAD_RULING, refusal.detail) from None
    yield event


def _unlocked(state: Exodus, power: powers.UnlockHull) -> CustomHull:
    hull = hull_for(state.catalogue, Design(power.hull), RuleError.BAD_RULING)
    require(
        not hull.buildable,
        RuleError.BAD_RULING,
        f"A {hull.name} can be built already. To change it, define a hull of that name.",
        at="hull",
    )
    same = {
        name: getattr(hull, name) for name in CustomHull.__struct_fields__ if hasattr(hull, name)
    }
    terms = {name: getattr(power, name) for name in ("metal", "exotics", "turns", "needs")}
    return CustomHull(**same | terms, like=hull.kind)


def check_amendment(state: Exodus, settings: Settings) -> None:
    """Builds, offers and sealed orders name them."""

    def names(each: Settings) -> set[str]:
        hulls = (
            f"the hull {hull.name!r}, like a {tables.HULL_NAMES[hull.like]}" for hull in each.hulls
        )
        weapons = (repr(weapon.name) for weapon in each.weapons)
        return {*hulls, *weapons, *(repr(project.name) for project in each.technologies)}

    gone = sorted(names(state.settings) - names(settings))
    require(
        not gone,
        CampaignError.CANNOT_AMEND,
        f"Hulls, weapons and technologies cannot be removed during play. Keep {listed(gone)}.",
    )


def grant_technology(state: Exodus, power: powers.GrantTechnology) -> Iterator[ev.Event]:
    nation = nation_at(state, power.seat)
    found = [each for each in state.settings.technologies if each.name == power.technology]
    require(
        found and power.technology not in nation.learned,
        RuleError.UNKNOWN_PROJECT,
        f"There is no technology {power.technology!r} that {player(nation.seat)} lacks. "
        "Define it first.",
        at="technology",
    )
    yield ev.TechnologyLearned(nation.seat, power.technology)
    if found[0].amount:
        yield ev.BonusGranted(
            nation.seat, Bonus(power.technology, found[0].effect, found[0].amount)
        )
