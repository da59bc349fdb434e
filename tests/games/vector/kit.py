"""What the conformance suite needs to know about vector combat."""

from math import inf

from msgspec import UNSET
from msgspec.structs import replace

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import SPECTATOR
from domain.games.vector import actions as act
from domain.games.vector import events as ev
from domain.geometry.hexes import Hex
from projections.games.vector import GAME, legal
from projections.simulation.sandbox import Sandbox
from starledger.testing import Twin
from starledger.testing.corpus import by_passing
from tests.support.endings import by_bots

BANDS = {"nearest": 1, "short": 3, "medium": 3, "long": 20}
CUSTOM = {
    "hulls": [
        {"name": "Sloop *", "points": 30, "engine_points": 4, "hull": 8, "shield": 1, "armor": 0,
         "primaries": 2, "point_defence": 1, "light": True},
        {"name": "Monitor", "points": 90, "engine_points": 3, "hull": 30, "shield": 5, "armor": 2,
         "primaries": 4, "point_defence": 0, "traits_a_weapon": 3},
    ],
    "weapons": [
        {"name": "Lance <i>", "kind": "plasma", **BANDS, "damage": 6, "heat": 3,
         "target_number": 4, "points": 9},
        {"name": "Sting", "kind": "plasma", **BANDS, "damage": 1, "target_number": 2, "points": 2},
        {"name": "Harpoon", "kind": "torpedo", **BANDS, "damage": 9, "heat": 1, "points": 20},
        {"name": "Flak", "kind": "point_defence", **BANDS, "damage": 3, "target_number": 5},
    ],
    "mixed_manoeuvres": False,
    "aft_damage": 3,
    "venting_penalty": 2,
    "width": 28,
    "round_limit": 14,
}  # fmt: skip

SETUPS = [
    (2, {}),
    (2, {"budget": 600, "width": 28, "height": 12, "cooling": 1, "shield_regeneration": 1}),
    (2, {"budget": 400, "asteroids": [{"q": q, "r": 15} for q in range(10, 15)]}),
    (2, {"fleets": [["light"] * 5, ["heavy", "medium"]]}),
    (2, CUSTOM),
]


def by_resigning():
    table = Sandbox(GAME, seats=2, seed=1, settings={})
    table.act(1, Pass())
    table.act(2, Resign())
    return table


RECORDINGS = {
    "destruction": lambda: by_bots(GAME, "destruction", 2),
    "draw": lambda: by_bots(GAME, "draw", 2, budget=40),
    "round_limit": lambda: by_passing(GAME, 2, round_limit=2),
    "resignation": by_resigning,
}


def fill(form, rng):
    match form:
        case legal.FleetForm():
            return act.BuildFleet(tuple(_ships(form, rng)))
        case legal.MoveForm():
            return act.Move(form.ship, rng.choice(form.courses).manoeuvres)
        case legal.FireForm():
            orders = (rng.choice(each) for choice in form.weapons if (each := _orders(choice)))
            return act.Fire(tuple(orders))


def _ships(form, rng):
    left, by_name = form.budget or inf, {hull.name: hull for hull in form.hulls}
    for name in form.given_hulls or rng.choices(list(by_name), k=form.most_ships):
        hull, offer = by_name[name], rng.choice(form.traits)
        suited = [each for each in form.weapons if each.kind in offer.fits]
        made = rng.choice(
            [w for w in suited if hull.point_defence or w.kind != "point_defence"] or [None]
        )
        if made and hull.points + offer.points + made.points <= left:
            left -= hull.points + offer.points + made.points
            row, column = (rng.randint(each.min, each.max) for each in (form.rows, form.columns))
            first = next(each for each in form.weapons if each.kind == made.kind)
            mount = act.Mount(made.kind, (offer.trait,), UNSET if made == first else made.name)
            yield act.Blueprint(hull.name, Hex(column - row // 2, row), rng.randrange(6), (mount,))


def _orders(choice):
    weapon = choice.ship, choice.weapon
    return [
        *(act.Shoot(*weapon, shot.target) for shot in choice.shots),
        *[act.Overwatch(*weapon)] * choice.can_overwatch,
        *[act.Charge(*weapon)] * choice.can_charge,
    ]


def paid(sandbox, applied):
    """Nothing is ever posted, so no order can be charged later either."""
    assert not any(isinstance(event, Posted) for event in applied.record.events)
    return {}


def vary_secret(state, rng):
    for seat, ships in state.fleets.items():
        twin = replace(state, fleets={seat: (replace(ships[0], weapons=()), *ships[1:])})
        return Twin(twin, (3 - seat, SPECTATOR), lambda e: isinstance(e, ev.FleetsRevealed))
    for seat, orders in state.fire_orders.items():
        if orders:
            twin = replace(state, fire_orders={seat: orders[1:]})
            return Twin(twin, (3 - seat, SPECTATOR), lambda e: e == ev.NextUp("end", None))
    return None
