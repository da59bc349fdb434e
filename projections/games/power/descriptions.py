"""What any action would do, however wrong it is."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final, assert_never

from domain.campaign.ruleset.play import Pass, Resign
from domain.games.power import actions as act
from domain.games.power.deployment import default_deployment
from domain.games.power.designs import Figures
from domain.games.power.energy import by_standing_order, components, less, performance
from domain.games.power.state import Ship, StandingOrder
from projections.explanations.types import Caution, Description
from projections.games.power import phrases
from projections.games.power.activations import describe_activation, nearest_in_range
from projections.games.power.legal import ready_ships
from projections.games.power.phrases import ships_named
from projections.games.power.view import View
from projections.narrative.phrases import Names

ENERGY: Final = "energy"
SEALED: Final = "Rivals see none of it until all have sealed, and until then you can replace it."


def describe(seen: View, action: act.Action, who: Names) -> Description:
    match action:
        case act.Deploy():
            return _deployment(seen, action)
        case act.Activate():
            return describe_activation(seen, action, who)
        case act.LoseEnergy():
            return _loss(seen, action.points)
        case act.SetStandingOrder():
            return _standing_order(seen, action)
        case Pass():
            return _pass(seen)
        case Resign():
            effect = "Your ships leave the table, and you are out of the game for good."
            return Description("Resign", effect, "winning")
        case _:
            assert_never(action)


def hit_ship(seen: View) -> Ship | None:
    """The viewer's ship that has points to lose."""
    loss = seen.loss
    return seen.ship(loss.seat, loss.ship) if loss and loss.seat == seen.you else None


def _allocations(ships: Sequence[tuple[Figures, act.Energy]]) -> Iterator[str]:
    for (figures, energy), alike in groupby(enumerate(ships, start=1), key=lambda each: each[1]):
        numbers = [number for number, _ in alike]
        has, it = ("has", "it") if len(numbers) == 1 else ("have", "each")
        yield (
            f"{ships_named(numbers)} {has} {phrases.points(energy)}: "
            f"{it} {phrases.abilities(figures, energy)}."
        )


def _deployment(seen: View, action: act.Deploy) -> Description:
    settings, is_sealed = seen.settings, seen.own and seen.own.sealed
    ships = [
        (settings.figures(seen.you or 0, number), each.energy)
        for number, each in enumerate(action.ships, start=1)
    ]
    return Description(
        "Replace your deployment" if is_sealed else "Seal your deployment",
        " ".join([*_allocations(ships), SEALED]),
        "set-up",
        uses={ENERGY: sum(each.energy.total for each in action.ships)},
        warnings=[
            Caution(
                "unarmed",
                f"Ship {n + 1} has no shots until you shift a point into its weapons.",
                f"ships/{n}/energy",
            )
            for n, (figures, energy) in enumerate(ships)
            if figures.shots_per_point and not performance(figures, energy).shots
        ],
    )


def _loss(seen: View, lost: act.Energy) -> Description:
    settings, ship, uses = seen.settings, hit_ship(seen), {ENERGY: lost.total}
    label = f"Lose {phrases.points(lost)}"
    if ship is None or any(lost[each] > ship.energy[each] for each in phrases.COMPONENTS):
        effect = "A ship loses some of its points for each hit that got through."
        return Description(label, effect, "losing-points", uses=uses)
    left, name, figures = less(ship.energy, lost), f"Ship {ship.number}", ship.figures(settings)
    effect = f"{name} keeps {phrases.points(left)}: it {phrases.abilities(figures, left)}."
    warnings = []
    if performance(figures, ship.energy).shots and not performance(figures, left).shots:
        warnings.append(Caution("unarmed", f"{name} is left with no shots."))
    return Description(label, effect, "losing-points", uses=uses, warnings=warnings)


def _standing_order(seen: View, action: act.SetStandingOrder) -> Description:
    order = phrases.order_of_loss(StandingOrder(action.first))
    when = "without your being asked" if action.always else "whenever you pass on a loss"
    return Description(
        "Set a standing order for losses",
        f"Points will be taken {order}, {when}. Rivals are not told.",
        "losing-points",
        warnings=list(_order_cautions(seen, action)),
    )


def _order_cautions(seen: View, action: act.SetStandingOrder) -> Iterator[Caution]:
    for n, component in enumerate(action.first):
        if component not in components(*seen.settings.kinds):
            detail = f"Ships have no {component} in this campaign, so naming it changes nothing."
            yield Caution("not_fitted", detail, f"first/{n}")
        elif component in action.first[:n]:
            detail = f"You have already named {component}, and only its first place counts."
            yield Caution("repeated", detail, f"first/{n}")
    if action.always and (ship := hit_ship(seen)):
        detail = f"The loss of Ship {ship.number} still needs your answer, or a pass."
        yield Caution("loss_waiting", detail, "always")


def _pass(seen: View) -> Description:
    own = seen.own
    if own and seen.round == 0:
        line = default_deployment(seen.settings, own.seat, own.zone)
        described, warnings = _deployment(seen, line), list[Caution]()
        if own.sealed not in (None, line.ships):
            detail = "This replaces the deployment that you sealed. To keep that, just wait."
            warnings.append(Caution("replaces_deployment", detail))
        effect = f"Your ships form a line in the middle of your zone. {described.effect}"
        return Description(
            "Take the standard deployment", effect, "set-up", uses=described.uses, warnings=warnings
        )
    if own and seen.loss and (ship := hit_ship(seen)):
        lost = by_standing_order(
            ship.energy, own.standing_order or StandingOrder(), seen.loss.points
        )
        described = _loss(seen, lost)
        return Description(
            "Follow your standing order",
            f"It takes {phrases.points(lost)}. {described.effect}",
            "losing-points",
            uses=described.uses,
            warnings=described.warnings,
        )
    return Description(
        "End your turn",
        "Any ship that you have not activated stays as it is.",
        "a-turn",
        warnings=list(_unused(seen)),
    )


def _unused(seen: View) -> Iterator[Caution]:
    if seen.to_move == seen.you and (ready := ready_ships(seen)):
        detail = f"You have not activated {ships_named([each.number for each in ready])}."
        if armed := [each.number for each in ready if nearest_in_range(seen, each)]:
            detail += f" {ships_named(armed)} could fire without moving."
        yield Caution("ships_unused", detail)
