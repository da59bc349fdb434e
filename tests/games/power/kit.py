"""What the conformance suite needs to know about the power allocation skirmish."""

from msgspec.structs import replace

from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import SPECTATOR
from domain.games.power import actions as act
from domain.games.power import events as ev
from domain.games.power.deployment import places_in
from domain.games.power.energy import plus
from domain.games.power.state import StandingOrder
from domain.geometry.measured import Point
from projections.games.power import GAME, legal
from starledger.testing import Twin
from tests.support.endings import by_bots

CUSTOM = {
    "ships": [
        {"name": "Dart <b>", "generator": 4, "count": 2, "base_move": 12, "stealth": True},
        {"name": "Ark", "generator": 14, "seat": 1, "component_cap": 6, "arc": 270, "radar": True},
        {"name": "Lance", "seat": 2, "short_range": 20, "long_range": 40, "shift_size": 0},
    ],
    "die": 10,
    "hit_at_short": 5,
    "hit_at_long": 8,
    "deflect_on": 6,
    "damage": 2,
    "shift_size": 2,
    "arc": 75,
}

SETUPS = [
    (2, {}),
    (3, {"generators": [10, 4], "radar": True, "stealth": True, "arc": 90, "table_size": 36}),
    (8, {}),
    (2, {"fleets": [[4] * 12, [10, 6]]}),
    (3, CUSTOM),
]

RECORDINGS = {
    "destruction": lambda: by_bots(GAME, "destruction", 2),
    "round_limit": lambda: by_bots(GAME, "round_limit", 3, round_limit=3),
}


def spread(total, limits, rng):
    energy = act.Energy()
    for _ in range(total):
        energy = plus(energy, rng.choice([c for c in limits if energy[c] < limits[c]]), 1)
    return energy


def fill(form, rng):
    match form:
        case legal.DeployForm():
            places = places_in(form.zone, len(form.generators), form.spacing)
            ships = zip(places, form.generators, form.fitted, form.caps, strict=True)
            return act.Deploy(
                tuple(
                    act.Placing(
                        at, Point(1, rng.randint(-3, 3)), spread(size, dict.fromkeys(has, cap), rng)
                    )
                    for at, size, has, cap in ships
                )
            )
        case legal.ActivateForm():
            return act.Activate(form.ship, rng.choice(form.shifts).shift, facing=Point(0, 1))
        case legal.LossForm():
            held = {name: form.energy[name] for name in form.energy.__struct_fields__}
            return act.LoseEnergy(spread(form.total, held, rng))
        case legal.StandingOrderForm():
            return act.SetStandingOrder(tuple(rng.sample(form.components, 2)), rng.random() < 0.5)


def paid(sandbox, applied):
    """The game posts nothing."""
    assert not any(isinstance(each, Posted) for each in applied.record.events)
    return {}


def vary_secret(state, rng):
    own = state.commanders[rng.choice(state.survivors)]
    outsiders = (*(seat for seat in state.commanders if seat != own.seat), SPECTATOR)
    if state.round == 0 and own.sealed:
        first, *rest = own.sealed
        twin = replace(own, sealed=(replace(first, facing=Point(7, 9)), *rest))
    else:
        twin = replace(
            own, standing_order=StandingOrder(("weapons",), not own.standing_order.always)
        )

    def reveals(event):
        return isinstance(event, ev.Deployed) or (
            isinstance(event, ev.EnergyLost) and event.seat == own.seat
        )

    return Twin(replace(state, commanders={**state.commanders, own.seat: twin}), outsiders, reveals)
