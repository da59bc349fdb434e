"""The engine saying why: its rules, a seat's options, a check of an action, and the standings."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.json import encode

from api.http.operation import ANY_TOKEN, CAMPAIGN, Call, Nothing, operation
from api.http.routes.house_rules import game_named
from api.http.routes.play import MOVERS, READING
from api.http.routes.queries import At, read_at
from api.problems import RequestError
from domain.campaign.errors import MOST_FAULTS, CampaignError, Refusal
from domain.campaign.state import AnyCampaign
from domain.campaign.types import MAX_TEXT, REFEREE, AnyAction, Input, Mover, SeatNumber, Viewer
from infra.errors import HostError
from infra.history.log_view import LogView
from projections.explanations.options import Check, Option, Options, check, options
from projections.explanations.rulebook import Rulebook
from projections.explanations.standings import Standings, standings
from projections.game import AnyGame


class Trial(Input, frozen=True):
    """An action to check."""

    action: AnyAction
    """Exactly as you would send it to be taken."""
    for_seat: SeatNumber | None = None
    """As the referee: the seat whose orders these are."""
    why: Annotated[str, Meta(max_length=MAX_TEXT)] | UnsetType = UNSET
    """Ignored, and never stored. It is taken so that a hint can be sent as it is."""


@cache
def _default_rules(game: AnyGame) -> bytes:
    return encode(game.rulebook.written_for(game.rules.settings()))


@operation(
    "GET",
    "/v1/rulesets/{ruleset}",
    answer=Rulebook,
    refusals=[HostError.UNKNOWN_RULESET, RequestError.NO_SUCH_ROUTE],
)
async def get_ruleset(call: Call[Nothing, Nothing]) -> bytes:
    """Read a game's rules, with its default house rules."""
    game = game_named(call)
    return await call.context.runtime.readers.run(call.reader, lambda: _default_rules(game))


@operation("GET", f"{CAMPAIGN}/rules", roles=ANY_TOKEN, query=At, answer=Rulebook, refusals=READING)
async def get_rules(call: Call[At, Nothing]) -> bytes:
    """Read the game's rules, with this campaign's house rules and numbers."""

    def written(game: AnyGame, campaign: AnyCampaign, viewer: Viewer) -> Rulebook:
        return game.rulebook.written_for(campaign.settings(game.rules))

    return await read_at(call, written)


@operation("GET", f"{CAMPAIGN}/options", roles=ANY_TOKEN, answer=Options)
async def get_options(call: Call[Nothing, Nothing]) -> bytes:
    """List all that you might want to do, with its cost and effect, and why you cannot yet."""
    viewer = call.caller.viewer

    def read(log: LogView) -> Iterator[bytes]:
        found: list[Option] = []
        for each in options(log.game, log.campaign, viewer):
            found.append(each)
            yield b""
        yield encode(Options(log.campaign.seq, found))

    return await call.read(read)


@operation(
    "POST",
    f"{CAMPAIGN}/actions/check",
    roles=MOVERS,
    body=Trial,
    answer=Check,
    refusals=[CampaignError.NO_SUCH_SEAT],
    only_asks=True,
)
async def check_action(call: Call[Nothing, Trial]) -> bytes:
    """Try an action without taking it. Nothing is stored or rolled, and nobody else is told.

    An action that breaks a rule gets an answer with `problems`. One that does not fit the contract
    gets 400, as it does anywhere.
    """
    seat = call.body.for_seat
    viewer = (call.caller.for_seat(seat) if seat else call.caller).viewer
    mover: Mover = viewer if isinstance(viewer, int) else REFEREE

    def read(log: LogView) -> Iterator[bytes]:
        try:
            action = call.context.read_action(call.body.action, log.game)
        except Refusal as refusal:
            if refusal.reason is not CampaignError.BAD_NAME:
                raise
            yield encode(Check.refused(log.campaign.seq, refusal))
        else:
            checked = check(log.game, log.campaign, mover, action)
            del checked.problems[MOST_FAULTS:]
            yield encode(checked)

    return await call.read(read)


@operation(
    "GET", f"{CAMPAIGN}/standings", roles=ANY_TOKEN, query=At, answer=Standings, refusals=READING
)
async def get_standings(call: Call[At, Nothing]) -> bytes:
    """See how near each seat is to winning, as far as you know, and how the game ended."""
    return await read_at(call, standings)
