"""Ships, energy and rolls in the words that the options, the checks and the story share."""

from collections.abc import Sequence
from typing import Final

from domain.campaign.text import counted, listed
from domain.games.power.actions import Component, Energy
from domain.games.power.activation import is_short, needed_at, needed_to_hit, unlimited_roll
from domain.games.power.designs import Figures
from domain.games.power.energy import components, performance
from domain.games.power.measures import length
from domain.games.power.settings import Settings, figures_of
from domain.games.power.state import Ship, StandingOrder
from domain.games.power.tables import EASIEST_ROLL
from domain.geometry.measured import INCH
from projections.narrative.phrases import Names

COMPONENTS: Final[tuple[Component, ...]] = Energy.__struct_fields__  # type: ignore[assignment]
"""In the order of a tracker's rows."""


def fitted(*ships: Figures) -> list[Component]:
    return [each for each in COMPONENTS if each in components(*ships)]


def ship_name(ship: Ship, who: Names) -> str:
    return f"{who.of(ship.seat)} Ship {ship.number}"


def ships_named(numbers: Sequence[int]) -> str:
    return f"{'Ship' if len(numbers) == 1 else 'Ships'} {listed([str(n) for n in numbers])}"


def points(energy: Energy) -> str:
    return listed([f"{energy[each]} in {each}" for each in COMPONENTS if energy[each]]) or "nothing"


def abilities(figures: Figures, energy: Energy) -> str:
    able = performance(figures, energy)
    return (
        f"moves up to {length(able.speed)}, fires {counted(able.shots, 'shot')} "
        f"and can try to deflect {counted(able.deflections, 'hit')}"
    )


def what_it_buys(settings: Settings, component: Component) -> str:
    base = performance(figures_of(settings), Energy())
    usually = {
        "engine": f"A ship moves up to {length(base.speed)}, "
        f"and each point adds {length(settings.move_per_point * INCH)}.",
        "weapons": f"A ship fires {counted(base.shots, 'shot')}, "
        f"and each point adds {settings.shots_per_point}.",
        "shields": f"A ship can try to deflect {counted(base.deflections, 'hit')} of each volley, "
        f"and each point adds {settings.deflections_per_point}.",
        "radar": f"Each point takes 1 off the roll that its shots need, down to {EASIEST_ROLL}.",
        "stealth": f"Each point adds 1 to the roll that shots at it need, up to {settings.die}.",
    }[component]
    return usually + " The ship list has the exceptions." * bool(settings.ships)


def at_least(settings: Settings, needed: int) -> str:
    return f"a {needed}" if needed == settings.die else f"{needed} or more"


def range_of(firer: Figures, distance: int) -> str:
    if distance > firer.long_range * INCH:
        return f"{length(distance)} (out of range)"
    return f"{length(distance)} ({'short' if is_short(firer, distance) else 'long'} range)"


def roll_to_hit(settings: Settings, ship: Ship, target: Ship) -> str:
    """For a target in range. It shows the sum if radar or stealth has a part in it."""
    needed = needed_to_hit(settings, ship, target) or settings.die
    radar, stealth = ship.energy.radar, target.energy.stealth
    if not radar and not stealth:
        return at_least(settings, needed)
    unlimited = unlimited_roll(settings, ship, target)
    steps = (
        f"{needed_at(settings, ship, target)} for the range",
        f"less {radar} for radar" if radar else "",
        f"plus {stealth} for stealth" if stealth else "",
        f"but never {'under' if unlimited < needed else 'over'} {needed}" * (unlimited != needed),
    )
    return f"{at_least(settings, needed)} ({', '.join(filter(None, steps))})"


def change(before: Energy, after: Energy) -> str:
    """As it follows "shifts"."""
    moved = sum(max(0, after[each] - before[each]) for each in COMPONENTS)
    sources = listed([each for each in COMPONENTS if after[each] < before[each]])
    targets = listed([each for each in COMPONENTS if after[each] > before[each]])
    return f"{'a point' if moved == 1 else f'{moved} points'} from {sources} to {targets}"


def tie_order(settings: Settings) -> str:
    return ", then ".join(components(*settings.kinds))


def order_of_loss(order: StandingOrder) -> str:
    first = dict.fromkeys(order.first)
    return f"from {', then '.join([*first, 'the fullest component'])}"
