"""The games that the conformance suite plays, and then examines."""

from contextlib import suppress
from functools import cache
from random import Random
from typing import Any, Final

import msgspec
from msgspec import Struct

from domain.campaign.commands import Join
from domain.campaign.context import Request
from domain.campaign.errors import Refusal
from domain.campaign.log.chain import GENESIS
from domain.campaign.log.codec import union
from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.state import AnyCampaign
from domain.campaign.types import REFEREE, SPECTATOR, Actor, Mover, Viewer
from projections.bots.choosing import hint
from projections.explanations.options import check, legal_actions, options
from projections.game import AnyGame
from projections.log.append import Head
from projections.log.applied import AppliedRecord
from projections.simulation.bot_games import Result, bot_sandbox, play_out, require_progress
from projections.simulation.sandbox import Sandbox
from starledger.testing.filling import filled
from starledger.testing.kit import Kit

_RANDOM_RECORDS: Final = 900
_NEXT_SEED: Final = 1000


@cache
def bot_game(kit: Kit, setup: int, number: int) -> tuple[Sandbox, Result]:
    seats, settings = kit.setups[setup]
    sandbox = bot_sandbox(kit.game, seats, 1 + setup + number * _NEXT_SEED, settings)
    return sandbox, play_out(sandbox)


@cache
def random_game(kit: Kit, setup: int, number: int) -> Sandbox:
    """Hints keep it moving. Random choices, a referee and a late joiner do what no bot would."""
    (seats, settings), game, seed = kit.setups[setup], kit.game, setup + number * _NEXT_SEED
    sandbox = Sandbox(
        game, seats=seats, seed=seed + 100, settings=settings, refereed=True, take_back=True
    )
    rng = Random(seed)
    for _ in range(10 * _RANDOM_RECORDS):
        if sandbox.campaign.phase != "playing" or len(sandbox.records) >= _RANDOM_RECORDS:
            break
        _interrupt(kit, sandbox, rng)
        luck = rng.random()
        if sandbox.awaiting and luck < 0.75:
            seat = rng.choice(sandbox.awaiting)
            sandbox.act(seat, hint(game, sandbox.campaign, seat))
            continue
        mover: Mover = rng.choice(sandbox.awaiting) if sandbox.awaiting and luck < 0.95 else REFEREE
        by_type: dict[type, list[Struct]] = {}
        for action in legal(kit, sandbox.campaign, mover, rng):
            by_type.setdefault(type(action), []).append(action)
        by_type.pop(Resign, None)
        if by_type:
            sandbox.act(actor_for(mover), rng.choice(rng.choice(list(by_type.values()))))
    return sandbox


def _interrupt(kit: Kit, sandbox: Sandbox, rng: Random) -> None:
    rules, campaign = kit.game.rules, sandbox.campaign
    has_room = len(campaign.players) < rules.room_in(campaign.position.game)
    if len(sandbox.records) == 40 and rules.admit and has_room:
        sandbox.act("guest", Join("Latecomer", entropy="", bot=False))
    if len(sandbox.records) == 20 and kit.correction:
        sandbox.act(actor_for(REFEREE), kit.correction)
    if len(sandbox.records) % 17 == 0:
        for actor, action in list(kit.unasked(sandbox, rng)):
            with suppress(Refusal):
                sandbox.act(actor, action)


def games_of(kit: Kit, setup: int) -> list[Sandbox]:
    pairs = ((bot_game(kit, setup, n)[0], random_game(kit, setup, n)) for n in range(kit.games))
    return [each for pair in pairs for each in pair]


def all_games(kit: Kit) -> list[Sandbox]:
    return [each for setup in range(len(kit.setups)) for each in games_of(kit, setup)]


def by_passing(game: AnyGame, seats: int, **settings: Any) -> Sandbox:
    sandbox = Sandbox(game, seats=seats, seed=1, settings=settings)
    while not sandbox.campaign.position.outcome:
        require_progress(sandbox)
        sandbox.act(sandbox.awaiting[0], Pass())
    return sandbox


def step(sandbox: Sandbox, campaign: AnyCampaign, request: Request) -> AppliedRecord:
    """The record that a request would make from any position."""
    return sandbox.following(Head(campaign, GENESIS), request)


def positions(sandbox: Sandbox, how_many: int = 40) -> list[AnyCampaign]:
    playing = [each.after for each in sandbox.records if each.after.phase == "playing"]
    return playing[:3] + playing[3 :: max(1, len(playing) // how_many)]


def viewers(campaign: AnyCampaign) -> list[Viewer]:
    return [*campaign.position.entered, SPECTATOR, REFEREE]


def referee_of(campaign: AnyCampaign) -> list[Mover]:
    return [REFEREE] if campaign.terms.refereed else []


def actor_for(mover: Mover) -> Actor:
    return "organiser" if mover == REFEREE else mover


def as_json(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


@cache
def _actions(game: AnyGame) -> Any:
    return union(game.rules.actions)


def as_action(game: AnyGame, value: object) -> Struct:
    action: Struct = msgspec.convert(value, _actions(game))
    return action


def legal(kit: Kit, campaign: AnyCampaign, mover: Mover, rng: Random) -> list[Struct]:
    """Those that are ready, and a way to fill in each form."""
    game = kit.game
    found = legal_actions(game, campaign, mover)
    if kit.fill:
        return [*found.actions, *(kit.fill(form, rng) for form in found.forms)]
    schemas = (as_json(each.schema) for each in options(game, campaign, mover) if each.schema)
    blind = (as_action(game, filled(each, rng)) for each in schemas)
    return [*found.actions, *(each for each in blind if check(game, campaign, mover, each).ok)]
