"""Salvage: dive into a wreck for scrap, which you keep secret. The deeper, the riskier."""

from collections.abc import Iterator
from typing import Annotated, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.campaign.dice.rolls import Dice
from domain.campaign.errors import CampaignError, ErrorCode, Refusal, require
from domain.campaign.ruleset.play import GameEnded, Pass, Resign, Status, TurnStarted, next_in_order
from domain.campaign.ruleset.postings import Posted
from domain.campaign.ruleset.rules import Rules
from domain.campaign.ruleset.sequencing import sequencer
from domain.campaign.types import REFEREE, Input, Mover, Seat

DEEPEST = 5
DIE = 6


class RuleError(ErrorCode):
    TOO_DEEP_TO_DIVE = "The wreck has five decks."


class Settings(Input, frozen=True, tag_field="ruleset", tag="salvage"):
    """How long the salvage goes on."""

    round_limit: Annotated[int, Meta(ge=1, le=100)] = 12


class Dive(Input, frozen=True, tag="salvage.dive"):
    """Roll a d6 in secret. If it beats the depth, gain that much scrap."""

    depth: Annotated[int, Meta(ge=1, le=99)]


class Crewed(Struct, frozen=True, tag="salvage.crewed"):
    """These seats are in the game, in their order of play."""

    seats: tuple[Seat, ...]


Action = Dive | Pass | Resign
Event = Crewed | Posted | TurnStarted | GameEnded


class Wreck(Struct, frozen=True):
    settings: Settings
    seats: tuple[Seat, ...] = ()
    scrap: dict[str, int] = {}
    turn: TurnStarted = TurnStarted(0, 0)
    outcome: GameEnded | None = None


def hold(seat: Seat) -> str:
    return f"seat:{seat}"


def start(state: Wreck, seats: tuple[Seat, ...], dice: Dice) -> Iterator[Event]:
    yield Crewed(seats)
    yield TurnStarted(1, 1, seats[0])


def decide(state: Wreck, mover: Mover, action: Action, dice: Dice) -> Iterator[Event]:
    if mover == REFEREE or mover not in state.seats:
        raise Refusal(CampaignError.OUT_OF_THE_GAME, "You have no crew at the wreck.")
    order, own_turn = state.seats, mover == state.turn.seat
    require(
        own_turn or isinstance(action, Resign), CampaignError.NOT_YOUR_TURN, "It is not your turn."
    )
    match action:
        case Dive(depth):
            require(
                depth <= DEEPEST,
                RuleError.TOO_DEEP_TO_DIVE,
                f"There is no deck {depth}.",
                at="depth",
            )
            (face,) = dice.roll(DIE, "diving", seat=mover, seen_by=(mover,), turn=state.turn.turn)
            if face > depth:
                haul = Posted("source:wreck", hold(mover), "scrap", depth, "salvage")
                state = yield from then(state, [haul])
        case Resign():
            left = Crewed(tuple(seat for seat in order if seat != mover))
            state = yield from then(state, [left])
    seat, new_round = next_in_order(order, state.turn.seat, state.seats)
    last_turn = own_turn and new_round and state.turn.round == state.settings.round_limit
    if last_turn or len(state.seats) == 1:
        hauls = {each: state.scrap.get(hold(each), 0) for each in state.seats}
        yield GameEnded("richest", tuple(s for s in hauls if hauls[s] == max(hauls.values())))
    elif own_turn:
        yield TurnStarted(state.turn.turn + 1, state.turn.round + new_round, seat)


def evolve(state: Wreck, event: Event) -> Wreck:
    match event:
        case Crewed():
            return replace(state, seats=event.seats)
        case Posted():
            held = state.scrap.get(event.target, 0) + event.amount
            return replace(state, scrap={**state.scrap, event.target: held})
        case TurnStarted():
            return replace(state, turn=event)
        case GameEnded():
            return replace(state, outcome=event)


then = sequencer(evolve)


def status(state: Wreck) -> Status:
    seat = state.turn.seat
    return Status((seat,) if seat and not state.outcome else (), state.outcome)


RULES = Rules(
    id="salvage",
    name="Salvage",
    version=1,
    min_seats=2,
    max_seats=4,
    endings=("richest",),
    errors=RuleError,
    settings=Settings,
    state=Wreck,
    actions=get_args(Action),
    events=get_args(Event),
    lobby=lambda settings, refereed: Wreck(settings),
    room=lambda state: 4,
    start=start,
    decide=decide,
    evolve=evolve,
    status=status,
    stocks=lambda state: {(account, "scrap"): held for account, held in state.scrap.items()},
)
