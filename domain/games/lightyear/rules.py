"""The rulebook's chapters, bound into one game."""

from collections.abc import Iterator
from typing import assert_never, get_args

from domain.campaign.dice.rolls import Dice
from domain.campaign.errors import CampaignError, Refusal, player, require
from domain.campaign.ruleset.guards import not_your_turn, require_in_game
from domain.campaign.ruleset.play import Pass, Resign, Status
from domain.campaign.ruleset.postings import Stocks
from domain.campaign.ruleset.rules import Rules
from domain.campaign.text import listed
from domain.campaign.types import REFEREE, Mover, Seat
from domain.games.lightyear import actions as act
from domain.games.lightyear import (
    board,
    cargo,
    combat,
    movement,
    planets,
    referee,
    sensors,
    setup,
    shipyard,
    stranding,
    turns,
)
from domain.games.lightyear import events as ev
from domain.games.lightyear.corrections import Correct
from domain.games.lightyear.errors import RuleError
from domain.games.lightyear.evolve import evolve, then
from domain.games.lightyear.settings import AMENDABLE, EARLIER, Settings
from domain.games.lightyear.state import Galaxy, Planet, Ship


def decide(state: Galaxy, mover: Mover, action: act.Action, dice: Dice) -> Iterator[ev.Event]:
    if isinstance(action, Correct):
        require(mover == REFEREE, CampaignError.WRONG_ROLE, "Only the referee makes corrections.")
        events = referee.correct(state, action)
    elif mover == REFEREE:
        raise Refusal(CampaignError.WRONG_ROLE, "The referee corrects, or acts for a seat.")
    else:
        require_in_game(out=state.factions[mover].out)
        events = _act(state, mover, action, dice)
    state = yield from then(state, events)
    # A referee's corrections come one at a time, and may pass through such a position.
    if mover != REFEREE:
        state = yield from then(state, stranding.put_out_the_stranded(state))
    yield from sensors.sweep(state)
    yield from turns.carry_on(state, passed=isinstance(action, Pass))


def _act(state: Galaxy, seat: Seat, action: act.SeatAction, dice: Dice) -> Iterator[ev.Event]:
    if isinstance(action, Resign):
        yield from combat.eliminate(state, seat, "resigned")
    elif state.to_move is None:
        yield from _set_up(state, seat, action)
    elif isinstance(action, act.ChooseHome):
        raise Refusal(
            RuleError.HOME_CHOSEN, "You have already chosen your home. Give an order, or pass."
        )
    elif seat != state.to_move:
        raise not_your_turn(state.to_move)
    elif isinstance(action, Pass):
        yield ev.Passed(seat)
    else:
        yield ev.ActionSpent(seat)
        yield from _take_action(state, seat, action, dice)


def _set_up(state: Galaxy, seat: Seat, action: act.Action) -> Iterator[ev.Event]:
    if seat not in state.choosing:
        waiting = listed([player(other) for other in state.choosing])
        raise Refusal(
            CampaignError.NOT_YOUR_TURN, f"You have chosen your home. Play waits for {waiting}."
        )
    if isinstance(action, Pass):
        action = setup.default_home(state, seat)
    if not isinstance(action, act.ChooseHome):
        raise Refusal(
            RuleError.HOME_FIRST, "Choose your home first, or pass to take the default one."
        )
    return setup.choose_home(state, seat, action)


def _take_action(
    state: Galaxy, seat: Seat, action: act.TurnAction, dice: Dice
) -> Iterator[ev.Event]:
    match action:
        case act.Move():
            return movement.move(state, seat, action, dice)
        case act.Mine():
            return cargo.mine(state, seat, action, dice)
        case act.Transfer():
            return cargo.transfer(state, seat, action)
        case act.BuildShip():
            return shipyard.build_ship(state, seat, action)
        case act.Repair():
            return shipyard.repair(state, seat, action)
        case act.Upgrade():
            return shipyard.upgrade(state, seat, action)
        case act.BuildFacility():
            return planets.build_facility(state, seat, action)
        case act.BuildMonument():
            return planets.build_monument(state, seat, action)
        case act.Research():
            return planets.research(state, seat, action)
        case act.Populate():
            return planets.populate(state, seat, action)
        case act.Colonize():
            return planets.colonize(state, seat, action)
        case act.RegenerateShields():
            return combat.regenerate_shields(state, seat, action)
        case act.Attack():
            return combat.attack(state, seat, action, dice)
        case act.Bombard():
            return combat.bombard(state, seat, action, dice)
        case _:
            assert_never(action)


def status(state: Galaxy) -> Status:
    if state.outcome:
        return Status(outcome=state.outcome)
    return Status((state.to_move,) if state.to_move else state.choosing)


def stocks(state: Galaxy) -> Stocks:
    held: Stocks = {}
    planets: dict[str, Planet | Ship] = {each.account: each for each in state.planets}
    for account, each in (planets | state.ships).items():
        held[account, "ore"], held[account, "crystal"] = each.goods.ore, each.goods.crystal
    return held


RULES: Rules[Settings, Galaxy, act.Action, ev.Event] = Rules(
    id="lightyear",
    name="Ledger and Lightyear",
    version=3,
    min_seats=board.MIN_SEATS,
    max_seats=board.MAX_SEATS,
    endings=("elimination", "industrial", "technological", "military", "draw", "round_limit"),
    errors=RuleError,
    settings=Settings,
    settings_field="settings",
    round_limit_setting="round_limit",
    earlier_settings=EARLIER,
    state=Galaxy,
    actions=get_args(act.Action),
    events=get_args(ev.Event),
    amendable=lambda state: AMENDABLE,
    lobby=lambda settings, refereed: Galaxy(settings),
    room=lambda state: board.room(state.settings),
    start=setup.start,
    decide=decide,
    evolve=evolve,
    status=status,
    out=lambda state: tuple([seat for seat, faction in state.factions.items() if faction.out]),
    is_reversible=sensors.shows_nothing,
    stocks=stocks,
)
