"""The referee: from an action to its events, and from an event to the next position."""

from collections.abc import Iterable, Iterator
from typing import get_args

from msgspec.structs import replace

from contraband import model as m
from starledger import sdk


def evolve(state: m.Port, event: m.Event) -> m.Port:
    match event:
        case m.Docked(seats):
            gone = (*state.gone, *(seat for seat in state.seats if seat not in seats))
            return replace(state, seats=seats, gone=gone)
        case m.Loaded(seat):
            return replace(state, holds=state.holds | {seat: event}, claim=None)
        case m.Claimed():
            return replace(state, claim=event)
        case m.Inspected():
            return replace(state, inspection=event, claim=None)
        case sdk.Posted(source, target, _, amount):
            credits = state.credits | {target: state.credits.get(target, 0) + amount}
            if source in credits:
                credits[source] -= amount
            return replace(state, credits=credits)
        case sdk.TurnStarted():
            return replace(state, turn=event)
        case sdk.GameEnded():
            return replace(state, outcome=event)


def status(state: m.Port) -> sdk.Status:
    seat = state.turn.seat
    return sdk.Status((seat,) if seat and not state.outcome else (), state.outcome)


then = sdk.sequencer(evolve)


class RuleError(sdk.ErrorCode):
    CLAIM_TOO_LOW = "A claim is of more crates than the last, or as many of a higher grade."
    CLAIM_TOO_HIGH = "A claim is of no more crates than there are."
    NO_CLAIM = "Only a claim can be inspected."


def decide(state: m.Port, mover: sdk.Mover, action: m.Action, dice: sdk.Dice) -> Iterator[m.Event]:
    seat, claim = sdk.seat_of(mover), state.claim
    sdk.require(seat in state.seats, sdk.CampaignError.OUT_OF_THE_GAME, "You have left the port.")
    if isinstance(action, sdk.Resign):
        state = yield from then(state, [m.Docked(tuple(s for s in state.seats if s != seat))])
        yield from next_round(state, after(state, seat), dice)
        return
    if state.turn.seat and seat != state.turn.seat:
        whose = sdk.player(state.turn.seat)
        raise sdk.Refusal(sdk.CampaignError.NOT_YOUR_TURN, f"It is {whose}'s turn.")
    if isinstance(action, m.Claim):
        yield from make_claim(state, seat, action)
    elif claim:
        yield from inspect(state, seat, claim, dice)
    elif isinstance(action, sdk.Pass):
        yield from make_claim(state, seat, m.Claim(1, m.GRADES[0]))
    else:
        raise sdk.Refusal(RuleError.NO_CLAIM, "Nobody has made a claim in this round.")


def make_claim(state: m.Port, seat: sdk.Seat, claim: m.Claim) -> Iterator[m.Event]:
    most, last = len(state.seats) * state.settings.crates, state.claim
    too_high = f"There are only {most} crates in port."
    sdk.require(claim.count <= most, RuleError.CLAIM_TOO_HIGH, too_high, at="count")
    if last and (claim.count, claim.grade) <= (last.count, last.grade):
        too_low = f"You must beat {last.count} of grade {last.grade}, or inspect."
        raise sdk.Refusal(RuleError.CLAIM_TOO_LOW, too_low, at="count")
    yield m.Claimed(seat, claim.count, claim.grade)
    yield sdk.TurnStarted(state.turn.turn + 1, state.turn.round, after(state, seat))


def inspect(state: m.Port, seat: sdk.Seat, claim: m.Claimed, dice: sdk.Dice) -> Iterator[m.Event]:
    holds = tuple(state.holds[each] for each in state.seats)
    found = matching(holds, claim.grade)
    winner, loser = (claim.seat, seat) if found >= claim.count else (seat, claim.seat)
    fine = min(max(1, abs(found - claim.count)), state.credits[m.purse(loser)])
    paid = sdk.Posted(m.purse(loser), m.purse(winner), "credits", fine, "fine")
    state = yield from then(state, [m.Inspected(seat, claim, holds, found), paid])
    yield from next_round(state, loser, dice)


def matching(holds: Iterable[m.Loaded], grade: int) -> int:
    return sum(crate in (grade, m.WILD) for hold in holds for crate in hold.crates)


def after(state: m.Port, seat: sdk.Seat) -> sdk.Seat:
    return sdk.next_in_order(sorted({*state.seats, seat}), seat, state.seats)[0]


def start(state: m.Port, seats: tuple[sdk.Seat, ...], dice: sdk.Dice) -> Iterator[m.Event]:
    credits = state.settings.credits
    stakes = [sdk.Posted("source:bank", m.purse(s), "credits", credits, "stake") for s in seats]
    state = yield from then(state, [m.Docked(seats), *stakes])
    yield from next_round(state, seats[0], dice)


def next_round(state: m.Port, first: sdk.Seat, dice: sdk.Dice) -> Iterator[m.Event]:
    credits = {seat: state.credits[m.purse(seat)] for seat in state.seats}
    if len(credits) == 1 or 0 in credits.values() or state.turn.round >= state.settings.rounds:
        most = max(credits.values())
        yield sdk.GameEnded("richest", tuple(seat for seat in credits if credits[seat] == most))
        return
    new, number = state.turn.round + 1, state.settings.crates
    yield sdk.TurnStarted(state.turn.turn + 1, new, first)
    for seat in state.seats:
        crates = dice.roll(m.TOP, "cargo", number=number, seat=seat, seen_by=(seat,), turn=new)
        yield m.Loaded(seat, crates)


RULES: sdk.Rules[m.Settings, m.Port, m.Action, m.Event] = sdk.Rules(
    id="contraband",
    name="Contraband",
    version=1,
    min_seats=2,
    max_seats=5,
    endings=("richest",),
    errors=RuleError,
    settings=m.Settings,
    settings_field="settings",
    round_limit_setting="rounds",
    amendable=lambda state: ("rounds",),
    state=m.Port,
    actions=get_args(m.Action),
    events=get_args(m.Event),
    lobby=lambda settings, refereed: m.Port(settings),
    start=start,
    decide=decide,
    evolve=evolve,
    status=status,
    out=lambda state: state.gone,
    stocks=lambda state: {(account, "credits"): n for account, n in state.credits.items()},
)
