"""What this server is, and what it plays."""

from typing import Literal

from msgspec import Struct
from msgspec.json import encode

from api.contract.schemas import Schema
from api.http.operation import Call, Nothing, operation
from api.http.static_files import script_address
from domain.campaign.types import AnyDocument, AnySchema
from infra import metrics
from infra.errors import HostError
from projections.game import AnyGame


class Health(Struct, frozen=True):
    """The process is up."""

    status: str
    """`ok`. In a `Readiness` it is `degraded` instead while any task is `failing`."""


class Readiness(Health, frozen=True, omit_defaults=True):
    """The server can take requests."""

    redis: Literal["up", "down", "unused"]
    """Play goes on without it, so a server is ready even if it is `down`."""
    failing: tuple[str, ...] = ()
    """The background tasks that have failed in the last 90 seconds."""


class Ruleset(Struct, frozen=True, omit_defaults=True):
    """A game that this server plays."""

    id: str
    """Send it as `ruleset` to create a campaign of this game."""
    name: str
    """Its title, for people."""
    version: int
    """Of its rules. It goes up whenever an action could be decided differently."""
    min_seats: int
    """How many must be taken before a campaign can start."""
    max_seats: int
    """The most that it takes. Some house rules leave room for fewer."""
    endings: tuple[str, ...]
    """The values that `ending` can have in its `game_ended` event."""
    settings_schema: AnySchema
    """A JSON Schema, with defaults, for a new campaign's `settings`."""
    blurb: str
    """What it is about, in a sentence or two."""
    emblem: str
    """One character to show beside its name."""
    round_name: str
    """What its players call a round."""
    script: str | None = None
    """The address, relative to the server's, of its own module for our page. Absent if none."""


class Rulesets(Struct, frozen=True, omit_defaults=True):
    """What this server offers."""

    rulesets: list[Ruleset]
    """One for each game that it plays."""
    public_url: str | None = None
    """Its address for links, with no final slash. Absent unless the operator has given one."""


@operation("GET", "/healthz", answer=Health)
async def check_health(call: Call[Nothing, Nothing]) -> Health:
    """Say that the process is up."""
    return Health("ok")


@operation("GET", "/readyz", answer=Readiness, refusals=[HostError.STORE_DOWN])
async def check_readiness(call: Call[Nothing, Nothing]) -> Readiness:
    """Say that the database answers, and whether background work is failing."""
    runtime = call.context.runtime
    await runtime.require_store()
    coordinator, failing = runtime.coordinator, tuple(runtime.supervisor.failing)
    return Readiness(
        "degraded" if failing else "ok",
        "unused" if not coordinator else "up" if await coordinator.is_up() else "down",
        failing,
    )


@operation("GET", "/metrics", answer=str, media_type="text/plain")
async def get_metrics(call: Call[Nothing, Nothing]) -> bytes:
    """Get counts and timings, for Prometheus."""
    return await call.context.runtime.readers.run(call.reader, metrics.exposition)


async def _document(call: Call[Nothing, Nothing], name: str) -> bytes:
    context = call.context
    return await context.runtime.readers.run(call.reader, lambda: context.contract.document(name))


@operation("GET", "/openapi.json", answer=AnyDocument)
async def get_contract(call: Call[Nothing, Nothing]) -> bytes:
    """Get this document."""
    return await _document(call, "openapi")


@operation("GET", "/asyncapi.json", answer=AnyDocument)
async def get_stream_contract(call: Call[Nothing, Nothing]) -> bytes:
    """Get the AsyncAPI document that describes the stream."""
    return await _document(call, "asyncapi")


@operation("GET", "/v1/rulesets", answer=Rulesets)
async def list_rulesets(call: Call[Nothing, Nothing]) -> bytes:
    """List the games on offer."""
    contract, runtime = call.context.contract, call.context.runtime

    def listed() -> bytes:
        games = [_describe(game, contract.settings_schema(game)) for game in runtime.games.values()]
        return encode(Rulesets(games, runtime.links.public_url))

    return await runtime.readers.run(call.reader, listed)


def _describe(game: AnyGame, settings_schema: Schema) -> Ruleset:
    rules = game.rules
    return Ruleset(
        id=rules.id,
        name=rules.name,
        version=rules.version,
        min_seats=rules.min_seats,
        max_seats=rules.max_seats,
        endings=rules.endings,
        settings_schema=settings_schema,
        blurb=game.blurb,
        emblem=game.emblem,
        round_name=game.round_name,
        script=script_address(game) if game.script else None,
    )
