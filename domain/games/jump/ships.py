"""Turning the ship list into ships."""

from collections.abc import Iterable

from msgspec import UNSET, UnsetType

from domain.campaign.errors import CampaignError, Faults, Refusal, require
from domain.campaign.text import listed
from domain.games.jump.actions import Build, Purchase
from domain.games.jump.errors import RuleError
from domain.games.jump.settings import Design, Settings
from domain.games.jump.state import Galaxy, Hull


def design_of(settings: Settings, kind: str) -> Design:
    if design := settings.design(kind):
        return design
    kinds = listed([repr(each.kind) for each in settings.ships], "or")
    raise Refusal(RuleError.UNKNOWN_DESIGN, f"The ship list has no {kind!r}. Choose {kinds}.")


def price(settings: Settings, purchases: Iterable[Purchase | Build]) -> int:
    return sum(design_of(settings, each.kind).points * each.number for each in purchases)


def hulls(settings: Settings, purchases: Iterable[Purchase | Build], made: int) -> tuple[Hull, ...]:
    """Numbered on from the `made` that came before."""
    designs = [design_of(settings, each.kind) for each in purchases for _ in range(each.number)]
    return tuple(
        Hull(number, design.kind, design.category, design.points, design.jumps, _upkeep(design))
        for number, design in enumerate(designs, start=made + 1)
    )


def _upkeep(design: Design) -> int | UnsetType:
    return UNSET if design.upkeep is None else design.upkeep_points


def check_amendment(state: Galaxy, settings: Settings) -> None:
    """Sealed orders and empires name them."""
    gone = [each.kind for each in state.settings.ships if not settings.design(each.kind)]
    gone += [race for race in state.settings.races if race not in settings.races]
    require(
        not gone,
        CampaignError.CANNOT_AMEND,
        f"Ships and races cannot be removed during play. Keep {listed([*map(repr, gone)])}.",
    )


def require_race(settings: Settings, race: str) -> None:
    if race not in settings.races:
        races = listed(list(settings.races), "or")
        raise Refusal(RuleError.UNKNOWN_RACE, f"There is no race {race!r}. Choose {races}.")


def require_designs(settings: Settings, purchases: Iterable[Purchase]) -> None:
    with Faults() as faults:
        for n, each in enumerate(purchases):
            with faults.about(n, "kind"):
                design_of(settings, each.kind)
