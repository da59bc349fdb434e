"""What `simulate` counts, and what it cannot play."""

from collections.abc import Iterator

from domain.games.jump import actions as act
from domain.games.jump.names import kind_name
from domain.games.jump.settings import Settings
from projections.games.jump.view import View
from projections.simulation.balance import Balance, Choice


def _choices(settings: Settings) -> Iterator[Choice]:
    yield from (("Ships", kind_name(each.kind)) for each in settings.ships)
    yield from (("Orders", each) for each in ("colonies", "starports", "peace"))


def _chosen(settings: Settings, action: act.Action) -> Iterator[Choice]:
    if isinstance(action, act.Found):
        yield from (("Ships", kind_name(each.kind)) for each in action.ships)
    if isinstance(action, act.Orders | act.LayDown):
        yield from (("Ships", kind_name(each.kind)) for each in action.builds)
    if isinstance(action, act.Orders):
        colonizes = any(each.colonize for each in action.fleets)
        given = {"colonies": colonizes, "starports": action.starports, "peace": action.peace_with}
        yield from (("Orders", name) for name, is_given in given.items() if is_given)


def _obstacle(settings: Settings) -> str | None:
    if settings.battles == "auto":
        return None
    if settings.battles == "reported":
        cause, remedy = "fought on a real table, where no bot can play", ""
    else:
        cause = f"campaigns of `{settings.battles}`, which only a server runs"
        remedy = f", or simulate `{settings.battles}` by itself"
    return f"With that `battles`, battles are {cause}. Set it to `auto`{remedy}."


BALANCE: Balance[View, act.Action] = Balance(choices=_choices, chosen=_chosen, obstacle=_obstacle)
