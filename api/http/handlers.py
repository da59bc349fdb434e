"""Serving an operation: its caller, query and body, its answer, and its line in the log."""

import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping
from typing import Any, Final, TypeAlias

import msgspec
from litestar import Request, Response, route
from litestar.exceptions import InternalServerException
from litestar.handlers import HTTPRouteHandler
from litestar.response import Stream

from api import limits, parsing
from api.context import ApiContext
from api.http.operation import Call, Nothing, Operation, is_optional, require_role
from api.problems import RequestError, status_for
from domain.campaign.errors import Refusal, require
from infra import metrics

log = logging.getLogger(__name__)

_HEADERS: Final = {
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'",
}
_Responder: TypeAlias = Callable[[Request[Any, Any, Any]], Awaitable[Response[Any]]]


def routes(operations: Collection[Operation], context: ApiContext) -> list[HTTPRouteHandler]:
    """One for each path, or Litestar would name only one of its methods in `Allow`."""
    paths: dict[str, dict[str, _Responder]] = {}
    for op in operations:
        paths.setdefault(op.path, {})[op.method] = _serve(op, context)
    return [_route(path, responders) for path, responders in paths.items()]


def _route(path: str, responders: Mapping[str, _Responder]) -> HTTPRouteHandler:
    async def handle(request: Request[Any, Any, Any]) -> Response[Any]:
        return await responders[request.method](request)

    methods: Any = list(responders)
    return route(
        path.replace("}", ":str}"), http_method=methods, status_code=200, request_max_body_size=None
    )(handle)


def _serve(op: Operation, context: ApiContext) -> _Responder:
    body_type = op.body_type(context.runtime.games)
    texts = frozenset(
        each.name
        for each in msgspec.inspect.type_info(op.query).fields  # type: ignore[attr-defined]
        if isinstance(getattr(each.type, "type", each.type), msgspec.inspect.StrType)
    )

    durations = metrics.REQUESTS.labels(op.name)

    async def handle(request: Request[Any, Any, Any]) -> Response[Any]:
        started, status = time.perf_counter(), op.status
        try:
            return await respond(request)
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

    async def respond(request: Request[Any, Any, Any]) -> Response[Any]:
        token, caller = _bearer(request), None
        address = request.client.host if request.client else ""
        if op.roles:
            key = request.headers.get("idempotency-key") if op.ends_token else None
            caller = await context.authenticate(request.path_params["id"], token, address, key)
            require_role(caller, op.roles)
        elif op.method == "POST":
            await context.limit_rate(address)
        if op.for_operator:
            context.require_operator(token)
        call = Call(
            context,
            request.path_params,
            parsing.read_query(request.query_params.multi_items(), op.query, texts),
            await _body(request, body_type) if op.has_body else Nothing(),
            token,
            _key(request) if op.takes_key else None,
            caller,
        )
        answer = await op.handler(call)
        headers = _HEADERS | call.headers
        if isinstance(answer, AsyncIterator):
            return Stream(answer, status_code=op.status, media_type=op.media_type, headers=headers)
        content = answer if isinstance(answer, bytes) else msgspec.json.encode(answer)
        return Response(content, status_code=op.status, media_type=op.media_type, headers=headers)

    return handle


def _bearer(request: Request[Any, Any, Any]) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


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


async def _body(request: Request[Any, Any, Any], kind: Any) -> Any:
    parsing.require_size(request.content_length or 0)
    raw = bytearray()
    try:
        async for chunk in request.stream():
            raw += chunk
            parsing.require_size(len(raw))
    except InternalServerException:
        # Litestar's word for a client that hangs up.
        raise Refusal(RequestError.MALFORMED_JSON, "The body stopped short.") from None
    if not raw.strip() and is_optional(kind):
        return kind()
    return parsing.convert_tagged(parsing.read_json(bytes(raw)), kind)
