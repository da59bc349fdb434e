"""The rulebook's chapters, bound into one game."""

from collections.abc import Iterator
from typing import get_args

from domain.campaign.dice.rolls import Dice
from domain.campaign.errors import CampaignError, Refusal, player
from domain.campaign.ruleset.guards import seat_of
from domain.campaign.ruleset.play import GameEnded, Pass, Resign, Status, TurnStarted
from domain.campaign.ruleset.rules import BattleResolver, Rules
from domain.campaign.ruleset.sealed_orders import seal
from domain.campaign.types import Mover, Seat
from domain.games.vector import actions as act
from domain.games.vector import events as ev
from domain.games.vector import fleets, linked, movement, rounds
from domain.games.vector.aiming import check_orders
from domain.games.vector.errors import RuleError
from domain.games.vector.evolve import evolve, then
from domain.games.vector.settings import AMENDABLE, EARLIER, Settings, check_settings
from domain.games.vector.state import SIDES, Engagement, other

_EXPECTED = {
    "setup": "The battle has not begun. Build and seal your fleet first.",
    "initiative": "This is the Initiative Phase. Choose whether to move first or second.",
    "movement": "This is the Movement Phase. Move a ship: firing comes once all have moved.",
    "combat": "This is the Combat Phase. Seal your fire orders: ships move again next round.",
}


def start(state: Engagement, seats: tuple[Seat, ...], dice: Dice) -> Iterator[ev.Event]:
    yield TurnStarted(turn=0, round=0)
    yield ev.NextUp("setup", None)


def decide(state: Engagement, mover: Mover, action: act.Action, dice: Dice) -> Iterator[ev.Event]:
    seat = seat_of(mover)
    if isinstance(action, Resign):
        yield ev.Resigned(seat)
        yield GameEnded("destruction", (other(seat),))
        return
    if state.to_act and state.to_act != seat:
        task = "choose who moves first" if state.phase == "initiative" else "move a ship"
        detail = f"It is not your turn. Wait for {player(state.to_act)} to {task}."
        raise Refusal(CampaignError.NOT_YOUR_TURN, detail)

    match default_action(state, seat) if isinstance(action, Pass) else action:
        case act.BuildFleet() as fleet if state.phase == "setup":
            state = yield from then(
                state, seal(seat, fleets.build_fleet(state.settings, seat, fleet))
            )
            yield from rounds.after_sealing(state, dice)
        case act.ChooseOrder() as choice if state.phase == "initiative":
            yield rounds.next_to_move(state, seat if choice.move_first else other(seat))
        case act.Move() as move if state.phase == "movement":
            state = yield from then(state, movement.move(state, seat, move))
            yield rounds.next_to_move(state, other(seat))
        case act.Fire() as fire if state.phase == "combat":
            check_orders(state, seat, fire.orders)
            state = yield from then(state, seal(seat, [ev.FireSealed(seat, fire.orders)]))
            yield from rounds.after_sealing(state, dice)
        case _:
            raise Refusal(RuleError.WRONG_PHASE, _EXPECTED[state.phase], at="type")


def default_action(state: Engagement, seat: Seat) -> act.Action:
    """What a pass does. In the Movement Phase, the seat must have a ship still to move."""
    if state.phase == "setup":
        return fleets.default_fleet(state.settings, seat)
    if state.phase == "initiative":
        return act.ChooseOrder(move_first=False)
    if state.phase == "movement":
        return act.Move(next(ship.number for ship in state.fleet(seat) if not ship.moved))
    return act.Fire()


RULES: Rules[Settings, Engagement, act.Action, ev.Event] = Rules(
    id="vector",
    name="Vector combat",
    version=2,
    min_seats=len(SIDES),
    max_seats=len(SIDES),
    endings=("destruction", "draw", "round_limit"),
    errors=RuleError,
    settings=Settings,
    settings_field="settings",
    round_limit_setting="round_limit",
    earlier_settings=EARLIER,
    state=Engagement,
    actions=get_args(act.Action),
    events=get_args(ev.Event),
    check_settings=check_settings,
    amendable=lambda state: AMENDABLE,
    lobby=lambda settings, refereed: Engagement(settings),
    room=lambda state: len(SIDES),
    start=start,
    battle_resolver=BattleResolver(linked.settings_for, linked.fates),
    decide=decide,
    evolve=evolve,
    status=lambda state: Status(rounds.awaiting(state), state.outcome),
    is_reversible=lambda state, seat, action: True,
    reopen_orders=rounds.reopen_orders,
)
