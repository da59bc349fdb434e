"""The rulebook's chapters, bound into one game."""

from collections.abc import Iterator
from typing import TypeAlias, get_args

from domain.campaign.dice.rolls import Dice
from domain.campaign.errors import CampaignError, Refusal, require
from domain.campaign.ruleset.guards import require_in_game
from domain.campaign.ruleset.play import Pass, Resign, Status
from domain.campaign.ruleset.rules import Rules
from domain.campaign.ruleset.sealed_orders import orders_must_wait, seal
from domain.campaign.types import REFEREE, Mover, Seat
from domain.games.builder import actions as act
from domain.games.builder import (
    battles,
    deals,
    defining,
    joining,
    powers,
    referee,
    refits,
    tables,
    trades,
    turns,
)
from domain.games.builder import events as ev
from domain.games.builder.errors import RuleError
from domain.games.builder.evolve import evolve, then
from domain.games.builder.orders import check_orders
from domain.games.builder.powers import Power
from domain.games.builder.settings import EARLIER, Settings, check_settings
from domain.games.builder.state import Exodus, Nation

Action: TypeAlias = act.NationAction | Power


def decide(state: Exodus, mover: Mover, action: Action, dice: Dice) -> Iterator[ev.Event]:
    if mover == REFEREE:
        events = _as_referee(state, action, dice)
    elif isinstance(action, Power):
        raise Refusal(
            CampaignError.WRONG_ROLE, "Only the referee can do that. Ask for a ruling in a message."
        )
    else:
        events = _as_nation(state, state.nations[mover], action, dice)
    state = yield from then(state, events)
    if state.outcome is None:
        yield from turns.carry_on(state, dice)


def time_out(state: Exodus, seat: Seat, dice: Dice) -> Iterator[ev.Event]:
    """Not once a battle is being fought, or running out of time would be a way to escape it."""
    nation, battle = state.nations[seat], state.battle_of(seat)
    has_company = any(each.active and each.seat != seat for each in state.survivors)
    is_fighting = battle is not None and battle.stage == "fighting"
    has_nothing_to_do = nation.sheet and nation.active and not (is_fighting or nation.reviewing)
    if state.settings.freeze_on_time_out and has_nothing_to_do and has_company:
        state = yield from then(state, [ev.ActivityChanged(seat, active=False)])
        yield from turns.carry_on(state, dice)
    else:
        yield from decide(state, seat, Pass(), dice)


def _fleets_waiting(state: Exodus) -> list[str]:
    parties = (party for each in state.battles.values() for party in battles.awaited(each))
    return [party for party in parties if isinstance(party, str)]


def _as_referee(state: Exodus, action: Action, dice: Dice) -> Iterator[ev.Event]:
    if isinstance(action, Power):
        return referee.rule(state, action, dice)
    if isinstance(action, act.AnswerDeal):
        return deals.answer(state, REFEREE, action)
    if not isinstance(action, act.Command | Pass):
        raise Refusal(
            CampaignError.WRONG_ROLE,
            "The referee makes rulings, and commands NPC fleets. Leave this to the player.",
        )
    waiting = _fleets_waiting(state)
    if isinstance(action, Pass) and not waiting and turns.awaits_ruling(state):
        return referee.no_ruling(state, dice)
    named = action.fleet if isinstance(action, act.Command) else None
    return battles.command(state, named or next(iter(waiting), ""), action, dice)


def _as_nation(
    state: Exodus, nation: Nation, action: act.NationAction, dice: Dice
) -> Iterator[ev.Event]:
    seat = nation.seat
    require_in_game(out=nation.out)
    if isinstance(action, Resign):
        yield ev.FleetChanged(seat, "resigned", lost=tuple(nation.ships))
        yield ev.Eliminated(seat, resigned=True)
        return
    if nation.sheet is None:
        yield from seal(seat, _found(state, nation, action))
        return
    battle = state.battle_of(seat)
    in_battle = battle is not None and seat in battles.awaited(battle)
    match action:
        case Pass() if in_battle and battle and battle.stage == "declaring":
            yield from battles.declare(state, nation, action)
        case act.DeclareForces():
            yield from battles.declare(state, nation, action)
        case Pass() if in_battle:
            yield from battles.command(state, seat, action, dice)
        case act.Command():
            require(
                action.fleet is None,
                CampaignError.WRONG_ROLE,
                "Only the referee commands an NPC fleet. Name no fleet, to command your own.",
                at="fleet",
            )
            yield from battles.command(state, seat, action, dice)
        case Pass() if nation.reviewing and nation.orders:
            yield from seal(seat, [ev.OrdersSealed(seat, nation.orders)])
        case Pass() if battle and nation.orders:
            raise Refusal(
                CampaignError.NOT_YOUR_TURN,
                "Your orders are in, and your enemy is to act. Wait for your turn in the battle.",
            )
        case Pass() | act.Orders():
            yield from _seal(state, nation, act.Orders() if isinstance(action, Pass) else action)
        case act.Revise():
            joining.require_allowed(state, action.sheet)
            yield ev.SheetWritten(seat, action.sheet)
        case act.NameShip():
            yield refits.name_ship(state, nation, action)
        case act.AnswerDeal():
            yield from deals.answer(state, seat, action)
        case act.Found():
            raise Refusal(
                RuleError.ALREADY_FOUNDED,
                "Your nation is founded already. You can still rewrite its sheet.",
            )
        case _:
            yield from trades.decide(state, seat, action)


def _found(state: Exodus, nation: Nation, action: act.NationAction) -> Iterator[ev.Event]:
    if isinstance(action, act.Found):
        yield from joining.found(state, nation, action)
    elif isinstance(action, Pass):
        standard = joining.default_founding(state.settings, nation.seat)
        yield from joining.found(state, nation, standard, checked=False)
    else:
        raise Refusal(
            RuleError.FOUND_FIRST, "Found your nation first, or pass for a standard fleet."
        )
    if not nation.active:
        yield ev.ActivityChanged(nation.seat, active=True)


def _seal(state: Exodus, nation: Nation, orders: act.Orders) -> Iterator[ev.Event]:
    if state.stage != "orders":
        if turns.awaits_ruling(state):
            raise Refusal(
                CampaignError.NOT_YOUR_TURN, "Orders can be given once the referee has ruled."
            )
        raise orders_must_wait(in_setup=state.stage == "setup")
    check_orders(state, nation, orders)
    if not nation.active:
        yield ev.ActivityChanged(nation.seat, active=True)
    yield from seal(nation.seat, [ev.OrdersSealed(nation.seat, orders)])


RULES: Rules[Settings, Exodus, Action, ev.Event] = Rules(
    id="builder",
    name="Space Fleet Builder",
    version=3,
    min_seats=tables.MIN_SEATS,
    max_seats=tables.MAX_SEATS,
    endings=("round_limit", "extinction", "last_nation"),
    errors=RuleError,
    settings=Settings,
    settings_field="settings",
    round_limit_setting="round_limit",
    earlier_settings=EARLIER,
    state=Exodus,
    actions=get_args(Action),
    events=get_args(ev.Event),
    side_actions=(
        act.Revise,
        act.NameShip,
        act.DeclareForces,
        *get_args(act.TradeAction),
        powers.Narrate,
        powers.RollDice,
        powers.OfferDeal,
    ),
    check_settings=check_settings,
    check_amendment=defining.check_amendment,
    amendable=lambda state: Settings.__struct_fields__,
    lobby=Exodus,
    room=lambda state: (
        len(state.nations) if state.endgame == "awaits_ranking" else tables.MAX_SEATS
    ),
    start=joining.start,
    admit=joining.admit,
    decide=decide,
    time_out=time_out,
    evolve=evolve,
    out=lambda state: tuple(seat for seat, nation in state.nations.items() if nation.out),
    in_battle=lambda state: [
        p for each in state.battles.values() for p in battles.awaited(each) if isinstance(p, int)
    ],
    is_reversible=lambda state, seat, action: (
        state.stage == "orders"
        and state.nations[seat].sheet is not None
        and state.battle_of(seat) is None
        and isinstance(action, act.Orders | Pass | act.Revise)
    ),
    reopen_orders=turns.reopen_orders,
    awaits_referee=lambda state: bool(_fleets_waiting(state)) or turns.awaits_ruling(state),
    status=lambda state: Status(turns.awaiting(state), state.outcome),
    stocks=lambda state: {
        (nation.account, resource): nation.hold[resource]
        for nation in state.nations.values()
        for resource in tables.RESOURCES
    },
)
