"""A route, declared once for both serving it and publishing it."""

import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, field
from inspect import isfunction
from typing import Any, Final, Generic, Literal, TypeAlias, TypeVar

import msgspec
from litestar import Request, Response, route
from litestar.exceptions import InternalServerException
from litestar.handlers import HTTPRouteHandler
from litestar.response import Stream
from msgspec import Struct

from api import limits, parsing
from api.problems import Bad, status_for
from api.server import Caller, Server
from domain.campaign.hearing import Request as Ask
from domain.campaign.refusal import Reason, Refusal, Why, require
from domain.campaign.words import Input, listed
from infra import metrics
from infra.seating import Bearer
from infra.table import Accepted
from projections.game import AnyGame

log = logging.getLogger(__name__)

CAMPAIGN: Final = "/v1/campaigns/{id}"
JSON: Final = "application/json"
_HEADERS: Final = {
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'",
}

Method: TypeAlias = Literal["GET", "POST", "PUT", "DELETE"]
Role: TypeAlias = Literal["seat", "organiser", "referee", "spectator"]
ANY_TOKEN: Final[tuple[Role, ...]] = ("seat", "organiser", "spectator")

QueryT = TypeVar("QueryT", bound=Struct)
BodyT = TypeVar("BodyT", bound=Struct)


class Nothing(Input, frozen=True):
    pass


@dataclass
class Call(Generic[QueryT, BodyT]):
    server: Server
    path: Mapping[str, str]
    query: QueryT
    body: BodyT
    token: str | None
    key: str | None
    _caller: Caller | None
    headers: dict[str, str] = field(default_factory=dict)
    """For the answer."""

    @property
    def caller(self) -> Caller:
        assert self._caller is not None, "this operation takes no token"
        return self._caller

    async def submit(self, request: Ask) -> Accepted:
        return self.mark(await self.caller.submit(request, self.key))

    def bearer(self) -> Bearer:
        require(
            not self.caller.in_parent,
            Why.FOR_THE_PARENT,
            "This is a linked battle, whose seats and tokens are its parent campaign's.",
        )
        holder = self.caller.holder
        return Bearer(
            self.caller.table,
            holder if isinstance(holder, int) else "organiser",
            self.token or "",
            self.key,
        )

    def mark(self, accepted: Accepted) -> Accepted:
        if accepted.repeated:
            self.headers["Starledger-Repeated"] = "true"
        if accepted.undone:
            self.headers["Starledger-Undone"] = "true"
        return accepted


Answer: TypeAlias = Struct | bytes | AsyncIterator[bytes]
_Responder: TypeAlias = Callable[[Request[Any, Any, Any]], Awaitable[Response[Any]]]
Handler: TypeAlias = Callable[[Call[QueryT, BodyT]], Awaitable[Answer]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Operation:
    method: Method
    path: str
    handler: Handler[Any, Any]
    answer: Any
    media_type: str
    roles: Collection[Role]
    """Empty if no token is needed."""
    query: type[Struct]
    body: Any
    """A type, or a function that makes one from the games on offer."""
    refusals: Collection[Reason]
    for_operator: bool
    ends_token: bool
    """Whether it can replace the caller's token, and so must take a repeat from the old one."""

    @property
    def name(self) -> str:
        return self.handler.__name__

    @property
    def has_body(self) -> bool:
        return self.method in ("POST", "PUT")

    @property
    def status(self) -> int:
        return 201 if self.method == "POST" else 200

    @property
    def takes_key(self) -> bool:
        return self.method == "POST" and self.path.startswith(CAMPAIGN)

    def body_type(self, games: Mapping[str, AnyGame]) -> Any:
        return self.body(games) if isfunction(self.body) else self.body


def operation(
    method: Method,
    path: str,
    *,
    answer: Any,
    media_type: str = JSON,
    roles: Collection[Role] = (),
    query: type[Struct] = Nothing,
    body: Any = Nothing,
    refusals: Collection[Reason] = (),
    for_operator: bool = False,
    ends_token: bool = False,
) -> Callable[[Handler[Any, Any]], Operation]:
    """The handler's name is the operation's id, and its docstring the description."""
    return lambda handler: Operation(
        method=method,
        path=path,
        handler=handler,
        answer=answer,
        media_type=media_type,
        roles=roles,
        query=query,
        body=body,
        refusals=refusals,
        for_operator=for_operator,
        ends_token=ends_token,
    )


def require_role(caller: Caller, roles: Collection[Role]) -> None:
    if caller.roles.isdisjoint(roles):
        needed = listed([f"{'a' if role == 'seat' else 'the'} {role}'s" for role in roles], "or")
        yours = "a seat" if isinstance(caller.holder, int) else f"the {caller.holder}"
        raise Refusal(Why.WRONG_ROLE, f"This needs {needed} token, and yours is {yours}'s.")


def routes(operations: Collection[Operation], server: Server) -> list[HTTPRouteHandler]:
    """One for each path, or Litestar would name only one of its methods in `Allow`."""
    paths: dict[str, dict[str, _Responder]] = {}
    for op in operations:
        paths.setdefault(op.path, {})[op.method] = _serve(op, server)
    return [_route(path, responders) for path, responders in paths.items()]


def _route(path: str, responders: Mapping[str, _Responder]) -> HTTPRouteHandler:
    async def handle(request: Request[Any, Any, Any]) -> Response[Any]:
        return await responders[request.method](request)

    methods: Any = list(responders)
    return route(
        path.replace("}", ":str}"), http_method=methods, status_code=200, request_max_body_size=None
    )(handle)


def _serve(op: Operation, server: Server) -> _Responder:
    body_type = op.body_type(server.host.games)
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
            caller = await server.admit(request.path_params["id"], token, address, key)
            require_role(caller, op.roles)
        elif op.method == "POST":
            await server.pace(address)
        if op.for_operator:
            server.require_operator(token)
        call = Call(
            server,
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


def is_optional(body: Any) -> bool:
    fields = getattr(body, "__struct_fields__", None)
    return fields is not None and len(fields) == len(body.__struct_defaults__)


def _bearer(request: Request[Any, Any, Any]) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _key(request: Request[Any, Any, Any]) -> str | None:
    key = request.headers.get("idempotency-key")
    if key is None:
        return None
    require(key, Bad.INVALID_REQUEST, "`Idempotency-Key` cannot be empty.")
    require(
        len(key) <= limits.KEY_LENGTH,
        Bad.TOO_LONG,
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
        raise Refusal(Bad.MALFORMED_JSON, "The body stopped short.") from None
    if not raw.strip() and is_optional(kind):
        return kind()
    return parsing.convert_tagged(parsing.read_json(bytes(raw)), kind)
