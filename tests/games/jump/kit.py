"""What the conformance suite needs to know about the jump-point campaign."""

from random import Random

from msgspec import UNSET
from msgspec.structs import replace

from domain.campaign.battles.linking import unopened
from domain.campaign.battles.types import Fate
from domain.campaign.commands import BeginLinkedBattle, OpenLinkedBattle, ReturnLinkedBattle
from domain.campaign.ruleset.play import GameEnded, Pass, Resign
from domain.campaign.types import SPECTATOR
from domain.games.jump import actions as act
from domain.games.jump import events as ev
from domain.games.jump.state import Ship
from projections.bots.choosing import hint
from projections.explanations.options import legal_actions
from projections.games.jump import GAME, legal, notices
from projections.simulation.sandbox import Sandbox
from starledger.testing import Twin
from tests.games.jump.charges import paid as paid
from tests.support.endings import by_bots

CUSTOM = {
    "ships": [
        {"kind": "Picket [1]", "category": "destroyer", "points": 15, "upkeep": 0},
        {"kind": "Lunar", "category": "cruiser", "points": 180, "upkeep": 1.5},
        {"kind": "Emperor", "category": "capital", "points": 365, "upkeep": 3.24},
        {"kind": "Ramilies", "category": "capital", "points": 90, "jumps": False},
    ],
    "neutral_chart": [
        {"total": 6, "kind": "Picket [1]", "number": 2},
        {"total": 11, "kind": "Picket [1]", "number": 3},
        {"total": 11, "kind": "Ramilies"},
    ],
    "races": ["Imperial", "Ork", "Eldar"],
    "battles": "reported",
    "colonize": "wherever",
    "round_limit": 16,
}

# A battle's sides are told how it went, and their views keep only what is left. A seat is
# told that it was shown a card, even one that it knew.
FLEETING = (
    ev.BattleEnded,
    ev.Disclosed,
    notices.BattleSeen,
    notices.LossesSeen,
    notices.NotebookUpdated,
)
SETUPS = [
    (2, {"round_limit": 24}),
    (4, {"battles": "reported", "neutrals_run_by": "seat", "round_limit": 20}),
    (12, {"round_limit": 12, "truce_turns": 2, "battles": "power"}),
    (3, CUSTOM),
]


def unasked(sandbox, rng):
    """What no form of `legal-actions` offers."""
    state = sandbox.campaign.position.game
    giver, receiver = rng.sample(state.survivors, 2)
    yield giver.seat, act.OfferGift(receiver.seat, giver.treasury // 4, some(giver.ships, rng)[:1])
    for gift in state.gifts.values():
        yield gift.to, act.AnswerGift(gift.seat, gift.to, gift.number, rng.random() < 0.7)
    one, other = rng.sample(sorted(state.cards), 2)
    yield "organiser", act.Correct(act.SetLink(one, 1, rng.choice([other, None])), "Misread.")


def with_builds_held():
    table = Sandbox(GAME, seats=2, seed=1, settings={})
    while table.campaign.position.game.stage != "building":
        seat = table.awaiting[0]
        forms = legal_actions(GAME, table.campaign, seat).forms
        can_build = any(getattr(form, "yards", None) for form in forms)
        table.act(seat, act.Orders(hold_builds=True) if can_build else Pass())
    for seat in table.awaiting:
        (form,) = (
            f
            for f in legal_actions(GAME, table.campaign, seat).forms
            if type(f) is legal.LayDownForm
        )
        table.act(seat, act.LayDown((act.Build("escort", form.yards[0]),)))
    return table


def with_a_linked_battle():
    table = Sandbox(GAME, seats=2, seed=1, settings={"battles": "vector"})
    while not (pending := unopened(GAME.rules, table.campaign)):
        table.act(table.awaiting[0], hint(GAME, table.campaign, table.awaiting[0]))
    number = table.act("host", OpenLinkedBattle(pending[0].battle)).seq
    table.act("host", BeginLinkedBattle(number))
    table.act(
        "host", ReturnLinkedBattle(number, 40, "0" * 64, (Fate((1,), "conceded"), Fate((), "held")))
    )
    table.act(1, Resign())
    return table


def with_a_reported_battle():
    settings = {"battles": "reported", "neutrals_run_by": "seat"}
    table = Sandbox(GAME, seats=2, seed=1, settings=settings)
    while table.campaign.position.game.stage != "resolving":
        table.act(table.awaiting[0], hint(GAME, table.campaign, table.awaiting[0]))
    forms = legal_actions(GAME, table.campaign, 1).forms
    table.act(1, fill(next(f for f in forms if type(f) is legal.ReportForm), Random(1)))
    table.act(2, hint(GAME, table.campaign, 2))
    return table


RECORDINGS = {
    "reported_battle": with_a_reported_battle,
    "held_builds": with_builds_held,
    "linked_battle": with_a_linked_battle,
    "elimination": lambda: by_bots(GAME, "elimination", 2),
    "round_limit": lambda: by_bots(GAME, "round_limit", 4, round_limit=12),
}


def some(things, rng):
    return tuple(thing for thing in things if rng.random() < 0.5)


def purchases(designs, money, rng):
    for design in some(designs, rng):
        if design.points <= money:
            money -= design.points
            yield design.kind


def fill(form, rng):
    match form:
        case legal.FoundForm():
            ships = tuple(map(act.Purchase, purchases(form.designs, form.budget, rng)))
            return act.Found(rng.choice(form.races), ships)
        case legal.OrdersForm():
            return _orders(form, rng)
        case legal.LayDownForm():
            kinds = purchases(form.designs, form.treasury, rng) if form.yards else ()
            return act.LayDown(tuple(act.Build(kind, rng.choice(form.yards)) for kind in kinds))
        case legal.NameForm():
            return act.NameSystem(rng.choice(form.systems), "Far Rest")
        case legal.DiscloseForm():
            return act.Disclose(rng.choice(form.systems), rng.choice(form.seats))
        case legal.ReportForm():
            return act.ReportBattle(form.battle, tuple(_results(form.sides, rng)))
        case legal.NoteForm():
            return act.AddNote(rng.choice(form.systems), "Three moons.")
        case legal.CorrectionForm():
            return act.Correct(_correction(form, rng), "A slip of the pen.")


def _orders(form, rng):
    money, fleets, starports = form.treasury, [], []
    for place in some(form.anchorages, rng):
        way = rng.choice(place.exits)
        onward = act.ByExit(rng.choice(way.onward)) if way.to else act.IntoTheUnknown(2)
        first = act.ByExit(way.exit)
        if movers := some(place.ships, rng):
            fleets.append(act.FleetOrder(movers, (first, onward)[: rng.randint(1, 2)], True))
        elif place.colony_cost is not None and place.colony_cost <= money:
            money -= place.colony_cost
            fleets.append(act.FleetOrder((*place.ships, *place.fixed), colonize=True))
    if form.starport_sites and form.starport_cost <= money:
        money -= form.starport_cost
        starports.append(rng.choice(form.starport_sites))
    kinds = purchases(form.designs, money + form.income - form.upkeep, rng) if form.yards else ()
    return act.Orders(
        tuple(fleets),
        tuple(starports),
        tuple(act.Build(kind, rng.choice(form.yards)) for kind in kinds),
        peace_with=some(form.rivals, rng),
        retreat=rng.choice(["never", "outgunned", "always"]),
        hold_builds=bool(form.yards and rng.random() < 0.7) or UNSET,
    )


def _results(sides, rng):
    winner = rng.choice(sides)
    for side in sides:
        ships = [hull.id for hull in side.ships]
        lost = {*some(ships, rng), *(() if side is winner else side.cornered)}
        retreated = side is not winner and len(side.cornered) < len(ships)
        yield act.SideResult(side.seat, tuple(sorted(lost)), retreated)


def _correction(form, rng):
    seat, kind = rng.choice(form.seats), rng.choice(form.designs).kind
    system = rng.choice([each for each in form.systems if each not in form.in_battle])
    return rng.choice(
        [
            act.SetValue(system, rng.randint(0, 15)),
            act.SetColony(system, seat, starport=True),
            act.SetColony(system, None),
            act.SetNeutrals(system, form.races[-1], (act.Purchase(kind, 2),)),
            act.AdjustTreasury(seat, 75),
            act.GrantShip(seat, kind, system),
        ]
    )


def vary_secret(state, rng):
    empire = rng.choice(state.survivors)
    outsiders = (*(seat for seat in state.empires if seat != empire.seat), SPECTATOR)
    return rng.choice([_treasury, _orders_given, _card, _fleet])(state, empire, outsiders, rng)


def _with(state, empire, **changes):
    return replace(state, empires={**state.empires, empire.seat: replace(empire, **changes)})


def _seen_by_another(event, seat, system):
    if isinstance(event, ev.Surveyed):
        return any(e.seat != seat and e.page.system == system for e in event.entries)
    return isinstance(event, GameEnded) or getattr(event, "system", None) == system


def _treasury(state, empire, outsiders, rng):
    def reveals(event):
        return isinstance(event, ev.Decommissioned) or getattr(event, "cause", "") == "cannot_pay"

    return Twin(_with(state, empire, treasury=empire.treasury + 50), outsiders, reveals)


def _orders_given(state, empire, outsiders, rng):
    if state.stage != "orders" or not (empire.orders and empire.orders.fleets):
        return None
    twin = _with(state, empire, orders=act.Orders())
    return Twin(twin, outsiders, lambda event: isinstance(event, ev.OrdersOpened))


def _card(state, empire, outsiders, rng):
    """The value and starport of a colony, which not even a visitor may learn."""
    if not empire.colonies:
        return None
    page = rng.choice(empire.colonies)
    changes = {"eu": page.eu + 3, "starport": True, "name": "Hidden Jewel"}
    card = replace(state.cards[page.system], **changes)
    twin = _with(
        state,
        empire,
        notebook={**empire.notebook, page.system: replace(page, yard=True, **changes)},
    )

    def reveals(event):
        told = isinstance(event, ev.ColonyChanged | ev.Disclosed) and event.system == page.system
        return told or isinstance(event, GameEnded) or getattr(event, "cause", "") == "cannot_pay"

    return Twin(replace(twin, cards={**state.cards, page.system: card}), outsiders, reveals)


def _fleet(state, empire, outsiders, rng):
    """An extra ship, in a system where no other seat has eyes."""
    watched = {
        system
        for other in state.empires.values()
        for system, page in other.notebook.items()
        if other is not empire and page.seen_turn is None
    }
    hidden = [ship for ship in empire.ships.values() if ship.system not in watched]
    if not hidden or state.battles:
        return None
    ship = rng.choice(hidden)
    extra = Ship(replace(ship.hull, id=9999), ship.system)

    def reveals(event):
        return (
            _seen_by_another(event, empire.seat, ship.system)
            or getattr(event, "cause", "") == "cannot_pay"
        )

    return Twin(_with(state, empire, ships={**empire.ships, 9999: extra}), outsiders, reveals)
