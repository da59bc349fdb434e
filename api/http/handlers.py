"""Serving an operation: its caller, query and body, its answer, and its line in the log."""

import logging
import re
import time
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import AbstractContextManager, ExitStack
from typing import Any, Final, TypeAlias

import msgspec
from litestar import Request, route
from litestar.exceptions import InternalServerException
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp
from msgspec import Struct

from api import limits, parsing
from api.callers import Caller, outsider
from api.context import ApiContext
from api.http.conditional import for_cache
from api.http.operation import ROLE_PATTERN, Call, Nothing, Operation, is_optional
from api.http.sending import sending
from api.problems import RequestError, status_for
from domain.campaign.errors import Refusal, require
from infra import metrics
from infra.auth.credentials import TokenHolder
from infra.byte_cache import ByteCache

log = logging.getLogger(__name__)

_PARSED_SIZE: Final = 16
"""How many times its own size a body can take once it is parsed."""
_STREAM_BYTES: Final = 2 * 1024**2
"""What an export holds between chunks: a position, and a batch of records."""
_COMPRESSED_BYTES: Final = 8 * 1024**2

_Responder: TypeAlias = Callable[[Request[Any, Any, Any]], Awaitable[ASGIApp]]


def routes(operations: Collection[Operation], context: ApiContext) -> list[HTTPRouteHandler]:
    """One for each path, or Litestar would name only one of its methods in `Allow`."""
    paths: dict[str, dict[str, _Responder]] = {}
    compressed = ByteCache(_COMPRESSED_BYTES)
    for op in operations:
        paths.setdefault(op.path, {})[op.method] = _serve(op, context, compressed)
    for responders in paths.values():
        if "GET" in responders:
            responders["HEAD"] = responders["GET"]
    return [_route(path, responders) for path, responders in paths.items()]


def _route(path: str, responders: Mapping[str, _Responder]) -> HTTPRouteHandler:
    async def handle(request: Request[Any, Any, Any]) -> ASGIApp:
        return await responders[request.method](request)

    methods: Any = list(responders)
    return route(
        path.replace("}", ":str}"), http_method=methods, status_code=200, request_max_body_size=None
    )(handle)


def _serve(op: Operation, context: ApiContext, compressed: ByteCache) -> _Responder:
    body_type = op.body_type(context.runtime.games)
    texts = frozenset(
        each.encode_name
        for each in msgspec.inspect.type_info(op.query).fields  # type: ignore[attr-defined]
        if isinstance(getattr(each.type, "type", each.type), msgspec.inspect.StrType)
    )

    durations = metrics.REQUESTS.labels(op.name)

    async def handle(request: Request[Any, Any, Any]) -> ASGIApp:
        started, status = time.perf_counter(), op.status
        try:
            with ExitStack() as held:
                status, send = await respond(request, held)
                return send
        except Exception as error:
            status = status_for(error)
            raise
        finally:
            seconds = time.perf_counter() - started
            durations.observe(seconds)
            if log.isEnabledFor(logging.INFO):
                campaign = request.path_params.get("id") if status != 404 else None
                fields = {
                    "operation": op.name,
                    "campaign": campaign,
                    "status": status,
                    "seconds": round(seconds, 4),
                }
                log.info("request", extra={"fields": fields})

    async def respond(request: Request[Any, Any, Any], held: ExitStack) -> tuple[int, ASGIApp]:
        token, address = _bearer(request), request.client.host if request.client else ""
        caller = await _admit(op, context, request, token, address)
        reader = caller.reader if caller else outsider(address)
        query = parsing.read_query(request.query_params.multi_items(), op.query, texts)
        raw, body = b"", Nothing()
        if op.has_body:
            raw = await _body(request, lambda size: context.memory.holding(reader, size))
            if len(raw) > limits.SMALL_BODY_BYTES:
                held.enter_context(context.memory.holding(reader, len(raw) * _PARSED_SIZE))
            body = await context.parse(reader, len(raw), lambda: _parsed(raw, body_type))
        key = _key(request) if op.takes_key else None
        call = Call(context, request, query, body, token, key, caller, reader, op.name, len(raw))
        answer = await op.handler(call)
        content = msgspec.json.encode(answer) if isinstance(answer, Struct) else answer
        size = len(content) if isinstance(content, bytes) else _STREAM_BYTES
        # Without a caller, the only large answers are documents that all requests share.
        if caller and size > limits.CHUNK_BYTES and (request.method == "GET" or op.only_asks):
            held.enter_context(context.memory.holding(reader, size))
        status = op.status
        if op.method == "GET":
            status, content = await for_cache(call, content, op.media_type, compressed)
        return status, sending(
            content,
            status=status,
            media_type=op.media_type,
            headers=call.headers,
            until_sent=held.pop_all(),
        )

    return handle


async def _admit(
    op: Operation,
    context: ApiContext,
    request: Request[Any, Any, Any],
    token: str | None,
    address: str,
) -> Caller | None:
    if op.roles:
        key = request.headers.get("idempotency-key") if op.ends_token else None
        caller = await context.authenticate(
            request.path_params["id"], token, _role(request), address, key, plays=op.plays
        )
        caller.require(op.roles, op.scope)
        return caller
    if op.method == "POST" or op.for_operator or op.for_player_key:
        await context.limit_outsider(address)
    if op.for_player_key:
        await context.require_player_key(token)
    if op.for_operator:
        context.require_operator(token, even_without_a_key=op.is_for_operator_alone)
    return None


def _bearer(request: Request[Any, Any, Any]) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _role(request: Request[Any, Any, Any]) -> TokenHolder | None:
    role = request.headers.get("starledger-role")
    if role is None:
        return None
    require(
        re.fullmatch(ROLE_PATTERN, role),
        RequestError.INVALID_REQUEST,
        "`Starledger-Role` is a seat's number, `organiser` or `spectator`.",
    )
    return int(role) if role.isdigit() else "organiser" if role == "organiser" else "spectator"


def _key(request: Request[Any, Any, Any]) -> str | None:
    key = request.headers.get("idempotency-key")
    if key is None:
        return None
    require(key, RequestError.INVALID_REQUEST, "`Idempotency-Key` cannot be empty.")
    require(
        len(key) <= limits.KEY_LENGTH,
        RequestError.TOO_LONG,
        f"`Idempotency-Key` is over its limit of {limits.KEY_LENGTH} characters.",
    )
    return key


async def _body(
    request: Request[Any, Any, Any], holding: Callable[[int], AbstractContextManager[None]]
) -> bytes:
    parsing.require_size(request.content_length or 0)
    raw = bytearray()
    try:
        with ExitStack() as arriving:
            async for chunk in request.stream():
                raw += chunk
                parsing.require_size(len(raw))
                if chunk and len(raw) > limits.SMALL_BODY_BYTES >= len(raw) - len(chunk):
                    arriving.enter_context(holding(request.content_length or limits.BODY_BYTES))
    except InternalServerException:
        # Litestar's word for a client that hangs up.
        raise Refusal(RequestError.MALFORMED_JSON, "The body stopped short.") from None
    return bytes(raw)


def _parsed(raw: bytes, kind: Any) -> Any:
    if not raw.strip() and is_optional(kind):
        return kind()
    return parsing.convert_tagged(parsing.read_json(raw), kind)
