"""How the bot shares out its points, and which it gives up."""

from random import Random
from typing import Final

from domain.campaign.text import listed
from domain.campaign.types import BotLevel
from domain.games.power import actions as act
from domain.games.power import energy
from domain.games.power.deployment import default_deployment, places_in
from domain.games.power.designs import Figures
from domain.games.power.settings import Settings
from domain.games.power.state import Loss, Skirmish, StandingOrder
from domain.geometry.measured import INCH
from projections.bots.advice import Advice
from projections.games.power.view import CommanderView

Shares = tuple[act.Component, ...]

_GUNS: Final[Shares] = ("weapons",) * 4
SHARES: Final[dict[BotLevel, tuple[Shares, ...]]] = {
    "easy": (("weapons", "shields", "engine", "weapons", "shields", "weapons"),),
    "normal": (
        (*_GUNS, "shields", "weapons"),
        (*_GUNS, "shields", "engine"),
        (*_GUNS, "shields", "shields"),
    ),
    "hard": ((*_GUNS, "engine", "weapons"), (*_GUNS, "engine", "shields")),
}
"""Each ship deals its points out along one of these."""
FIRST_LOST: Final = StandingOrder(("engine", "shields", "stealth", "radar", "weapons"))
ELBOW_ROOM: Final = 3
"""In spacings, so that ships which close on one target do not crowd each other."""


def deployment(
    settings: Settings, own: CommanderView, level: BotLevel, rng: Random
) -> Advice[act.Deploy]:
    line = default_deployment(settings, own.seat, own.zone).ships
    places = list(places_in(own.zone, len(line), ELBOW_ROOM * settings.spacing * INCH))
    if not all(place in own.zone for place in places):
        places = [each.at for each in line]
    # Ships that are alike come into range together.
    ships, alike = [], rng.choice(SHARES[level])
    for number, (usual, place) in enumerate(zip(line, places, strict=True), start=1):
        figures = settings.figures(own.seat, number)
        shares = alike if level == "easy" else _with_sensors(figures, alike, rng)
        ships.append(act.Placing(place, usual.facing, _dealt(figures, usual.energy.total, shares)))
    why = "Shields can try to deflect only so many hits, so large volleys are what get through."
    return Advice(act.Deploy(tuple(ships)), why)


def _with_sensors(figures: Figures, shares: Shares, rng: Random) -> Shares:
    """A point of radar adds to every shot, and a point of stealth takes from every enemy's."""
    fitted = [each for each in ("radar", "stealth") if getattr(figures, each)]
    extra: list[act.Component] = [each for each in energy.components(figures) if each in fitted]
    rng.shuffle(extra)
    return (*shares[:3], *extra, *shares[3 + len(extra) :])


def _dealt(figures: Figures, generator: int, shares: Shares) -> act.Energy:
    dealt, cap = act.Energy(), figures.cap(generator)
    for n in range(generator):
        choices = (shares[n % len(shares)], *energy.components(figures)[::-1])
        dealt = energy.plus(dealt, next(each for each in choices if dealt[each] < cap), 1)
    return dealt


def loss(state: Skirmish, owed: Loss, order: StandingOrder = FIRST_LOST) -> Advice[act.LoseEnergy]:
    held = state.ships[owed.seat, owed.ship].energy
    lost = energy.by_standing_order(held, order, owed.points)
    names = listed([str(each) for each in FIRST_LOST.first if lost[each]])
    why = f"Losing from {names} leaves Ship {owed.ship} best able to fight on."
    return Advice(act.LoseEnergy(lost), why)
