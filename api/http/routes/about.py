"""What this server is, and what it plays."""

import asyncio
from typing import Literal

from msgspec import Struct

from api.contract.schemas import Schema
from api.http.operation import Call, Nothing, operation
from domain.campaign.types import AnyDocument, AnySchema
from infra import metrics
from infra.errors import HostError
from projections.game import AnyGame


class Health(Struct, frozen=True):
    """The process is up."""

    status: str


class Readiness(Health, frozen=True):
    """Play goes on without Redis, so a server is ready even if that is `down`."""

    redis: Literal["up", "down", "unused"]


class Ruleset(Struct, frozen=True):
    """`settings_schema` is a JSON Schema for a new campaign's `settings`."""

    id: str
    name: str
    version: int
    min_seats: int
    max_seats: int
    endings: tuple[str, ...]
    settings_schema: AnySchema


class Rulesets(Struct, frozen=True):
    """The games that this server plays."""

    rulesets: list[Ruleset]


@operation("GET", "/healthz", answer=Health)
async def check_health(call: Call[Nothing, Nothing]) -> Health:
    """Say that the process is up."""
    return Health("ok")


@operation("GET", "/readyz", answer=Readiness, refusals=[HostError.STORE_DOWN])
async def check_readiness(call: Call[Nothing, Nothing]) -> Readiness:
    """Say that the database answers."""
    runtime = call.context.runtime
    await asyncio.to_thread(runtime.store.signing_key)
    return Readiness(
        "ok",
        "unused"
        if not runtime.coordinator
        else "up"
        if await runtime.coordinator.is_up()
        else "down",
    )


@operation("GET", "/metrics", answer=str, media_type="text/plain")
async def get_metrics(call: Call[Nothing, Nothing]) -> bytes:
    """Get counts and timings, for Prometheus."""
    return metrics.exposition()


@operation("GET", "/openapi.json", answer=AnyDocument)
async def get_contract(call: Call[Nothing, Nothing]) -> bytes:
    """Get this document."""
    return await asyncio.to_thread(call.context.contract.document, "openapi")


@operation("GET", "/asyncapi.json", answer=AnyDocument)
async def get_stream_contract(call: Call[Nothing, Nothing]) -> bytes:
    """Get the AsyncAPI document that describes the stream."""
    return await asyncio.to_thread(call.context.contract.document, "asyncapi")


@operation("GET", "/v1/rulesets", answer=Rulesets)
async def list_rulesets(call: Call[Nothing, Nothing]) -> Rulesets:
    """List the games on offer."""
    contract, games = call.context.contract, call.context.runtime.games.values()
    return Rulesets([_describe(game, contract.settings_schema(game)) for game in games])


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
    )
