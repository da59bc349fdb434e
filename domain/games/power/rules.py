"""Whose move it is, and how the game ends."""

from collections.abc import Iterator
from typing import get_args

from domain.campaign.dice.rolls import Dice
from domain.campaign.errors import Refusal, player
from domain.campaign.ruleset.guards import not_your_turn, require_in_game, seat_of
from domain.campaign.ruleset.play import GameEnded, Pass, Resign, Status, TurnStarted, next_in_order
from domain.campaign.ruleset.rules import BattleResolver, Rules
from domain.campaign.text import counted, listed
from domain.campaign.types import Mover, Seat
from domain.games.power import actions as act
from domain.games.power import deployment, energy, linked, tables, zones
from domain.games.power import events as ev
from domain.games.power.activation import activate
from domain.games.power.errors import RuleError
from domain.games.power.evolve import evolve, then
from domain.games.power.settings import AMENDABLE, EARLIER, Settings, check_settings
from domain.games.power.state import Loss, Skirmish, StandingOrder


def decide(state: Skirmish, mover: Mover, action: act.Action, dice: Dice) -> Iterator[ev.Event]:
    seat = seat_of(mover)
    require_in_game(out=state.commanders[seat].out)

    passed = isinstance(action, Pass) and state.loss is None
    state = yield from then(state, _act(state, seat, action, dice))
    if state.round:
        beaten = [each for each in state.survivors if not state.fleet(each)]
        state = yield from then(state, (ev.Eliminated(each, False) for each in beaten))
    yield from _carry_on(state, passed)


def _act(state: Skirmish, seat: Seat, action: act.Action, dice: Dice) -> Iterator[ev.Event]:
    if isinstance(action, Resign):
        yield ev.Eliminated(seat, resigned=True)
    elif isinstance(action, act.SetStandingOrder):
        yield ev.StandingOrderSet(seat, StandingOrder(action.first, action.always))
    elif state.round == 0:
        if isinstance(action, Pass):
            action = deployment.default_deployment(
                state.settings, seat, state.commanders[seat].zone
            )
        if not isinstance(action, act.Deploy):
            raise _deploy_first(state, seat)
        yield from deployment.deploy(state, seat, action)
    elif isinstance(action, act.Deploy):
        raise Refusal(
            RuleError.DEPLOY_FIRST,
            "The ships are already on the table. To move one or shift its energy, activate it.",
            at="type",
        )
    elif loss := state.loss:
        if seat != loss.seat or isinstance(action, act.Activate):
            raise _loss_first(loss, seat)
        yield from energy.choose_loss(
            state, loss, None if isinstance(action, Pass) else action.points
        )
    elif isinstance(action, act.LoseEnergy):
        raise Refusal(
            RuleError.BAD_LOSS,
            "None of your ships has a loss to take. To choose ahead of time, set a standing order.",
            at="type",
        )
    elif seat != state.to_move:
        raise not_your_turn(state.to_move)
    elif isinstance(action, Pass):
        yield ev.Passed(seat)
    else:
        yield from activate(state, seat, action, dice)


def _deploy_first(state: Skirmish, seat: Seat) -> Refusal:
    waiting = deployment.undeployed(state)
    remedy = (
        "Seal yours first" if seat in waiting else f"Wait for {listed([*map(player, waiting)])}"
    )
    detail = f"Play begins once every player has sealed a deployment. {remedy}."
    return Refusal(RuleError.DEPLOY_FIRST, detail, at="type")


def _loss_first(loss: Loss, seat: Seat) -> Refusal:
    owed = f"Ship {loss.ship} must lose {counted(loss.points, 'point')}"
    detail = (
        f"Your {owed}. Choose which before you do anything else."
        if seat == loss.seat
        else f"{player(loss.seat)} has been hit, and their {owed}. Wait until they have chosen."
    )
    return Refusal(RuleError.LOSS_FIRST, detail, at="type")


def _carry_on(state: Skirmish, passed: bool) -> Iterator[ev.Event]:
    if len(state.survivors) == 1:
        yield GameEnded("destruction", state.survivors)
    elif state.to_move is None:
        if not deployment.undeployed(state):
            yield deployment.reveal(state)
            yield _next_turn(state)
    elif state.loss is None:
        waiting = [
            ship for ship in state.fleet(state.to_move) if ship.number not in state.activated
        ]
        if passed or not waiting:
            yield _next_turn(state)


def _next_turn(state: Skirmish) -> TurnStarted | GameEnded:
    seat, new_round = next_in_order(state.order, state.to_move, state.survivors)
    last_round = state.settings.last_round(len(state.commanders))
    if new_round and last_round and state.round >= last_round:
        left = {s: sum(ship.energy.total for ship in state.fleet(s)) for s in state.survivors}
        return GameEnded("round_limit", tuple(s for s in left if left[s] == max(left.values())))
    return TurnStarted(state.turn + 1, state.round + new_round, seat)


def status(state: Skirmish) -> Status:
    if state.outcome:
        return Status(outcome=state.outcome)
    if state.loss:
        return Status((state.loss.seat,))
    return Status((state.to_move,) if state.to_move else deployment.undeployed(state))


RULES: Rules[Settings, Skirmish, act.Action, ev.Event] = Rules(
    id="power",
    name="Power allocation skirmish",
    version=2,
    min_seats=tables.MIN_SEATS,
    max_seats=tables.MAX_SEATS,
    endings=("destruction", "round_limit"),
    errors=RuleError,
    settings=Settings,
    settings_field="settings",
    round_limit_setting="round_limit",
    earlier_settings=EARLIER,
    state=Skirmish,
    actions=get_args(act.Action),
    events=get_args(ev.Event),
    side_actions=(act.SetStandingOrder,),
    check_settings=check_settings,
    amendable=lambda state: AMENDABLE,
    lobby=lambda settings, refereed: Skirmish(settings),
    room=lambda state: zones.room(state.settings),
    start=deployment.start,
    battle_resolver=BattleResolver(linked.settings_for, linked.fates),
    decide=decide,
    evolve=evolve,
    status=status,
    out=lambda state: tuple(seat for seat, each in state.commanders.items() if each.out),
    # Resigning can be what reveals the deployments.
    is_reversible=lambda state, seat, action: state.round > 0 or not isinstance(action, Resign),
    reopen_orders=deployment.reopen_orders,
)
