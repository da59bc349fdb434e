"""Turning the ship list into ships."""

from collections.abc import Iterable

from domain.campaign.errors import Faults, Refusal
from domain.campaign.text import listed
from domain.games.jump.actions import Build, Purchase
from domain.games.jump.errors import RuleError
from domain.games.jump.settings import Design, Settings
from domain.games.jump.state import Hull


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
        Hull(number, design.kind, design.category, design.points, design.jumps)
        for number, design in enumerate(designs, start=made + 1)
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
