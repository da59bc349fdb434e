"""The rulebook's chapters, bound into one game."""

from collections.abc import Iterator
from typing import get_args

from domain.campaign.battles.types import BattleReturned
from domain.campaign.dice.rolls import Dice
from domain.campaign.errors import CampaignError, Refusal
from domain.campaign.ruleset.guards import require_in_game
from domain.campaign.ruleset.play import Pass, Resign, Status
from domain.campaign.ruleset.rules import BattleSource, Rules
from domain.campaign.ruleset.sealed_orders import orders_must_wait, seal
from domain.campaign.types import REFEREE, Mover
from domain.games.jump import actions as act
from domain.games.jump import (
    cards,
    economy,
    gifts,
    linked,
    referee,
    reports,
    setup,
    ships,
    tables,
    turns,
)
from domain.games.jump import events as ev
from domain.games.jump.errors import RuleError
from domain.games.jump.evolve import evolve, then
from domain.games.jump.notebook import survey
from domain.games.jump.orders import check_builds, check_orders
from domain.games.jump.settings import AMENDABLE, BETWEEN_BATTLES, EARLIER, Settings, check_settings
from domain.games.jump.state import Empire, Galaxy


def decide(state: Galaxy, mover: Mover, action: act.Action, dice: Dice) -> Iterator[ev.Event]:
    if mover == REFEREE:
        events = surveyed(state, _as_referee(state, action))
    else:
        events = _as_seat(state, state.empires[mover], action)
    state = yield from then(state, events)
    yield from turns.carry_on(state, dice)


def aftermath(state: Galaxy, result: BattleReturned, dice: Dice) -> Iterator[ev.Event]:
    state = yield from then(state, linked.take_losses(state, result))
    yield from turns.carry_on(state, dice)


def _as_referee(state: Galaxy, action: act.Action) -> Iterator[ev.Event]:
    match action:
        case act.AddNote():
            return referee.add_note(state, action)
        case act.Correct():
            return referee.correct(state, action)
        case act.ReportBattle():
            return reports.report(state, REFEREE, action)
        case act.ConfirmBattle():
            return reports.confirm(state, REFEREE, action)
        case Pass():
            return reports.referee_passes(state)
        case _:
            raise Refusal(
                CampaignError.WRONG_ROLE, "The referee can add notes, correct, and settle battles."
            )


def _as_seat(state: Galaxy, empire: Empire, action: act.Action) -> Iterator[ev.Event]:
    require_in_game(out=empire.out)
    if empire.race is None and not isinstance(action, Resign):
        return seal(empire.seat, surveyed(state, _found(state, empire, action)))
    if isinstance(action, Pass | act.Orders) and state.stage == "orders":
        return _seal(state, empire, action)
    if isinstance(action, Pass | act.LayDown) and empire.barred is not None:
        return seal(empire.seat, surveyed(state, _lay_down(state, empire, action)))
    return surveyed(state, _act(state, empire, action))


def surveyed(state: Galaxy, events: Iterator[ev.Event]) -> Iterator[ev.Event]:
    """The events, and then what they add to the notebooks."""
    state = yield from then(state, events)
    yield from survey(state)


def _seal(state: Galaxy, empire: Empire, action: Pass | act.Orders) -> Iterator[ev.Event]:
    if isinstance(action, Pass) and empire.reviewing and empire.orders:
        return seal(empire.seat, [ev.OrdersSealed(empire.seat, empire.orders)])
    orders = act.Orders() if isinstance(action, Pass) else action
    rivals = [seat for seat in state.empires if seat != empire.seat]
    check_orders(state.settings, empire, state.turn, rivals, orders)
    return seal(empire.seat, [ev.OrdersSealed(empire.seat, orders)])


def _lay_down(state: Galaxy, empire: Empire, action: Pass | act.LayDown) -> Iterator[ev.Event]:
    barred, sealed = empire.barred or (), empire.orders or act.Orders()
    if isinstance(action, act.LayDown):
        check_builds(state.settings, empire, action.builds, empire.treasury, barred)
    builds = (sealed if isinstance(action, Pass) else action).builds
    return economy.lay_down(state, empire, builds, empire.treasury, barred)


def _found(state: Galaxy, empire: Empire, action: act.Action) -> Iterator[ev.Event]:
    if isinstance(action, Pass):
        action = setup.default_founding(state.settings, empire.treasury)
    if not isinstance(action, act.Found):
        raise Refusal(
            RuleError.FOUND_FIRST, "Found your empire first, or pass to take the standard fleet."
        )
    return setup.found(state, empire, action)


def _act(state: Galaxy, empire: Empire, action: act.Action) -> Iterator[ev.Event]:
    seat = empire.seat
    match action:
        case Resign():
            return turns.resign(state, empire)
        case act.NameSystem():
            return cards.name_system(empire, action)
        case act.Disclose():
            return cards.disclose(state, empire, action)
        case act.ReportBattle():
            return reports.report(state, seat, action)
        case act.ConfirmBattle():
            return reports.confirm(state, seat, action)
        case act.LeaveToDice():
            return reports.leave_one_to_dice(state, seat, action)
        case act.OfferGift():
            return gifts.offer(state, empire, action)
        case act.AnswerGift():
            return gifts.answer(state, empire, action)
        case Pass() if any(seat in battle.audience for battle in state.battles):
            return reports.passing(state, seat, is_awaited=seat in turns.awaiting(state))
        case act.LayDown():
            raise Refusal(
                RuleError.BUILDS_NOT_HELD,
                "The turn is not waiting for your builds. Send them with an economic turn's "
                "orders, or hold them back there.",
            )
        case Pass() | act.Orders() if state.stage == "building":
            raise Refusal(
                CampaignError.NOT_YOUR_TURN, "Orders can be given once this turn's builds are in."
            )
        case Pass() | act.Orders():
            raise orders_must_wait(in_setup=state.stage == "setup")
        case act.Found():
            raise Refusal(
                RuleError.ALREADY_FOUNDED,
                "You have founded your empire already. Build more ships on an economic turn.",
            )
        case act.AddNote() | act.Correct():
            raise Refusal(
                CampaignError.WRONG_ROLE, "Only the referee can add notes and make corrections."
            )


RULES: Rules[Settings, Galaxy, act.Action, ev.Event] = Rules(
    id="jump",
    name="Jump-point campaign",
    version=2,
    min_seats=tables.MIN_SEATS,
    max_seats=tables.MAX_SEATS,
    endings=("elimination", "round_limit"),
    errors=RuleError,
    settings=Settings,
    settings_field="settings",
    round_limit_setting="round_limit",
    earlier_settings=EARLIER,
    state=Galaxy,
    actions=get_args(act.Action),
    events=get_args(ev.Event),
    side_actions=(act.NameSystem, act.Disclose, act.AddNote, act.OfferGift),
    check_settings=check_settings,
    amendable=lambda state: AMENDABLE + (() if state.stage == "resolving" else BETWEEN_BATTLES),
    check_amendment=ships.check_amendment,
    lobby=lambda settings, refereed: Galaxy(settings, refereed=refereed),
    room=setup.room,
    start=setup.start,
    admit=setup.admit,
    battle_source=BattleSource(linked.pending_battles, aftermath, linked.largest_battle),
    decide=decide,
    evolve=evolve,
    out=lambda state: tuple(seat for seat, empire in state.empires.items() if empire.out),
    in_battle=lambda state: [s for each in state.battles for s in reports.awaited(state, each)],
    is_reversible=lambda state, seat, action: (
        state.stage == "orders"
        and state.empires[seat].race is not None
        and isinstance(action, act.Orders | Pass | act.NameSystem)
    ),
    reopen_orders=turns.reopen_orders,
    awaits_referee=lambda state: any(reports.awaits_referee(state, b) for b in state.battles),
    status=lambda state: Status(turns.awaiting(state), state.outcome),
    stocks=lambda state: {(e.account, "points"): e.treasury for e in state.empires.values()},
)
