"""What a player might want to do now. The forms hold every move, and a few good ones are ready."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from domain.campaign.text import counted
from domain.games.power import actions as act
from domain.games.power.activation import needed_to_hit
from domain.games.power.deployment import default_deployment
from domain.games.power.energy import ability, by_standing_order
from domain.games.power.state import Ship, StandingOrder
from projections.explanations.types import Offer
from projections.games.power import fields, phrases
from projections.games.power.activations import IN_GENERAL, enemies_by_distance
from projections.games.power.descriptions import SEALED, hit_ship
from projections.games.power.legal import NEAREST, approach
from projections.games.power.picture import ship_key, zone_key
from projections.games.power.view import CommanderView, View
from projections.narrative.phrases import Names, capital

PAIRINGS: Final = 9
"""About how many pairs of a ship and a near enemy get ready orders, whatever the fleet's size."""


def offers(seen: View, who: Names) -> Iterator[Offer]:
    own = seen.own
    if own is None or own.out:
        return
    if seen.round == 0:
        yield from _set_up(seen, own)
    if seen.loss and (hit := hit_ship(seen)):
        yield from _losses(seen, hit, seen.loss.points)
    trackers = [each for each in seen.trackers if each.ship.seat == own.seat]
    for each in trackers:
        nearest = min(NEAREST, max(1, PAIRINGS // len(trackers)))
        if each.activated:
            yield _activation(seen, each.ship, act.Activate(each.ship.number))
        else:
            yield from _orders(seen, each.ship, nearest, who)
    order = own.standing_order or StandingOrder()
    # The form takes only what is fitted, once each, and the rest of an order has no effect.
    first = tuple(
        each for each in dict.fromkeys(order.first) if each in phrases.fitted(*seen.settings.kinds)
    )
    yield Offer(
        "standing-order",
        "Your fleet",
        act.SetStandingOrder(first, order.always),
        fields=fields.standing_order(seen.settings),
        effect="Say ahead of time which points your ships lose to hits. At present they go "
        f"{phrases.order_of_loss(StandingOrder(first))}, "
        f"{'and you are never asked' if order.always else 'if you pass when you are asked'}.",
    )


def _set_up(seen: View, own: CommanderView) -> Iterator[Offer]:
    settings = seen.settings
    buys = (
        f"{capital(each)}: {phrases.what_it_buys(settings, each)}"
        for each in phrases.fitted(*settings.kinds)
    )
    shares = fields.shares(settings, own.seat)
    yield Offer(
        "deploy",
        "Your fleet",
        act.Deploy(own.sealed) if own.sealed else default_deployment(settings, own.seat, own.zone),
        thing=zone_key(own.seat),
        fields=fields.deployment(settings, own),
        effect=" ".join(["Place your ships in your zone.", shares, *buys, SEALED]),
    )
    yield Offer("activate", "Your fleet", act.Activate(1), label="Activate a ship")


def _losses(seen: View, ship: Ship, points: int) -> Iterator[Offer]:
    name, key = f"Ship {ship.number}", ship_key(ship.seat, ship.number)
    ways: dict[act.Energy, act.Component] = {}
    for each in (each for each in phrases.COMPONENTS if ship.energy[each]):
        ways.setdefault(by_standing_order(ship.energy, StandingOrder((each,)), points), each)
    for lost, first in ways.items():
        yield Offer(f"lose:{first}", name, act.LoseEnergy(lost), key)
    if points > 1:
        yield Offer(
            "lose",
            name,
            act.LoseEnergy(by_standing_order(ship.energy, StandingOrder(), points)),
            key,
            fields.loss(seen.settings, ship, points),
            "Choose the points to lose",
            f"{name} must lose {counted(points, 'point')}. It has {phrases.points(ship.energy)}.",
        )


def _activation(seen: View, ship: Ship, example: act.Activate) -> Offer:
    name = f"Ship {ship.number}"
    return Offer(
        f"activate:{ship.number}",
        name,
        example,
        ship_key(ship.seat, ship.number),
        label=f"Activate {name}",
        effect=f"With {phrases.points(ship.energy)}, {name} "
        f"{phrases.abilities(ship.figures(seen.settings), ship.energy)}. {IN_GENERAL}",
    )


def _orders(seen: View, ship: Ship, nearest: int, who: Names) -> Iterator[Offer]:
    settings, name, key = seen.settings, f"Ship {ship.number}", ship_key(ship.seat, ship.number)
    able, enemies = ability(settings, ship), enemies_by_distance(seen, ship)
    ready, examples = [], []
    for enemy in enemies[:nearest]:
        pair = f"{ship.number}:{enemy.seat}:{enemy.number}"
        target = act.Target(enemy.seat, enemy.number)
        shot = act.Activate(ship.number, facing=enemy.at - ship.at, target=target)
        if able.shots and needed_to_hit(settings, ship, enemy):
            examples.append(shot)
        # A shot at the nearest is listed even if it cannot be taken, to say why not.
        if shot in examples or enemy is enemies[0]:
            ready.append(Offer(f"fire:{pair}", name, shot, key))
        if (to := approach(seen, ship, enemy, able.speed)) != ship.at:
            fires = able.shots and needed_to_hit(settings, replace(ship, at=to), enemy)
            move = act.Activate(ship.number, None, to, enemy.at - to, target if fires else None)
            label = "" if fires else f"Move {name} towards {phrases.ship_name(enemy, who)}"
            examples.append(move)
            ready.append(Offer(f"close:{pair}", name, move, key, label=label))
    form = _activation(seen, ship, examples[0] if examples else act.Activate(ship.number))
    yield form._replace(fields=fields.activation(seen, ship, enemies, who))
    yield from ready
