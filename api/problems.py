"""Every error, as an RFC 9457 problem with a stable code."""

import logging
from collections.abc import Sequence
from typing import Any, Final

import msgspec
from litestar import Request, Response
from litestar.exceptions import HTTPException
from msgspec import Struct

from domain.campaign.dice.rolls import NextDice
from domain.campaign.errors import MOST_FAULTS, CampaignError, ErrorCode, Refusal
from infra import metrics
from infra.auth.credentials import Scope
from infra.errors import GameFailed, HostError
from infra.store.errors import Conflict, StoreDown
from projections.explanations.options import Fault, faults_of

log = logging.getLogger(__name__)

MEDIA_TYPE: Final = "application/problem+json"


class RequestError(ErrorCode):
    """What can be wrong with a request before any rule of play is asked."""

    MALFORMED_JSON = "A body or a frame is one JSON object, in UTF-8."
    INVALID_REQUEST = "A request must match its schema in the contract."
    UNKNOWN_FIELD = "A field or parameter that the contract lacks is refused, never ignored."
    UNKNOWN_TYPE = "A `type` or `ruleset` must be one that the contract lists."
    OUT_OF_BOUNDS = "A number outside its bounds is refused, never clamped."
    TOO_LONG = "A name has at most 80 characters, and free text 10,000."
    TOO_DEEP = "JSON is nested at most 32 deep."
    TOO_LARGE = "A body or a frame is at most 256 KiB."
    HEADERS_TOO_LARGE = "A request's address and headers are at most 64 KiB."
    MALFORMED_HTTP = "A request is HTTP/1.1 or HTTP/1.0."
    REQUEST_TIMEOUT = "A whole request must arrive within 20 seconds."
    TOO_FAST = "Each seat, organiser and other caller's address has a limited rate of requests."
    TOO_MANY_SOCKETS = "A seat has at most 16 sockets open, and a campaign 2,000 spectators."
    NO_HELLO = "A socket begins with a hello frame, within 10 seconds."
    NO_TOKEN = "Tokens go in the header `Authorization: Bearer TOKEN`."
    OPERATOR_KEY_NEEDED = (
        "Only the operator lists and deletes campaigns, or creates one on a public server."
    )
    NO_SUCH_ROUTE = "The routes are those in /openapi.json."
    WRONG_METHOD = "A route takes only the methods in its `Allow` header."
    INTERNAL_ERROR = "This is a fault in Starledger. The server's log has the details."
    GAME_FAILED = "This is a fault in a game that another package supplies, and the log has more."


_STATUSES: Final[dict[ErrorCode, int]] = {
    **dict.fromkeys(RequestError, 400),
    **dict.fromkeys(
        (RequestError.NO_TOKEN, RequestError.OPERATOR_KEY_NEEDED, HostError.BAD_TOKEN), 401
    ),
    HostError.ROLE_NEEDED: 400,
    **dict.fromkeys((CampaignError.WRONG_ROLE, HostError.WRONG_SCOPE, HostError.BAD_INVITE), 403),
    **dict.fromkeys((HostError.UNKNOWN_GRANT, HostError.UNKNOWN_WEBHOOK), 404),
    **dict.fromkeys(
        (RequestError.NO_SUCH_ROUTE, HostError.UNKNOWN_CAMPAIGN, HostError.UNKNOWN_RULESET), 404
    ),
    RequestError.WRONG_METHOD: 405,
    RequestError.REQUEST_TIMEOUT: 408,
    RequestError.TOO_LARGE: 413,
    HostError.TOO_MUCH_AT_ONCE: 429,
    HostError.SERVER_BUSY: 503,
    HostError.LOG_WENT_BACK: 503,
    **dict.fromkeys((RequestError.TOO_FAST, RequestError.TOO_MANY_SOCKETS), 429),
    RequestError.HEADERS_TOO_LARGE: 431,
    **dict.fromkeys((RequestError.INTERNAL_ERROR, RequestError.GAME_FAILED), 500),
    **dict.fromkeys(
        (HostError.STORE_DOWN, HostError.NEEDS_NEWER_RELEASE, HostError.LOG_DAMAGED), 503
    ),
    HostError.GAME_NOT_INSTALLED: 503,
}
# Not `http.HTTPStatus`, whose phrases differ between versions of Python.
TITLES: Final = {
    200: "OK",
    201: "Created",
    400: "Bad Request",
    401: "Unauthorized",
    403: "Forbidden",
    404: "Not Found",
    405: "Method Not Allowed",
    408: "Request Timeout",
    409: "Conflict",
    413: "Content Too Large",
    429: "Too Many Requests",
    431: "Request Header Fields Too Large",
    500: "Internal Server Error",
    503: "Service Unavailable",
}
HEADERS: Final = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}


def status_of(reason: ErrorCode) -> int:
    return _STATUSES.get(reason, 409)


class Problem(Struct, frozen=True, omit_defaults=True):
    """Why a request was refused, as RFC 9457 has it."""

    type: str
    """Always `about:blank`. Go by `code`."""
    title: str
    """The name of the HTTP status, such as `Conflict`."""
    status: int
    """The HTTP status, or on the stream the one that HTTP would have given."""
    code: str
    """For programs, and stable. Each response lists its own in `x-codes`, and more may be added."""
    detail: str
    """What is wrong and what to do, in a sentence to show the player."""
    rule: str
    """States the rule that refused, in general terms."""
    next_dice: NextDice | None = None
    """With `faces_needed`: what to roll at the table."""
    scope: Scope | None = None
    """With `wrong_scope`: the one that is needed. No grant has `full`."""
    errors: Sequence[Fault] = ()
    """If fields of the body are at fault: up to 20 faults, beginning with this one."""


def as_problem(error: Exception) -> Problem:
    refusal = _as_refusal(error)
    reason, status = refusal.reason, status_of(refusal.reason)
    extra: dict[str, Any] = refusal.extra
    if refusal.at or refusal.others:
        extra = extra | {"errors": faults_of(refusal)[:MOST_FAULTS]}
    title = TITLES[status]
    metrics.PROBLEMS.labels(status).inc()
    return Problem("about:blank", title, status, reason.code, refusal.detail, reason.rule, **extra)


def status_for(error: Exception) -> int:
    if isinstance(error, Refusal):
        return status_of(error.reason)
    return 503 if isinstance(error, StoreDown | Conflict) else 500


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case StoreDown() | Conflict():
            log.warning("The store failed: %s", error)
            return Refusal(
                HostError.STORE_DOWN,
                "The database is not answering. Try again shortly, with the same idempotency key.",
            )
        case HTTPException(status_code=404):
            return Refusal(RequestError.NO_SUCH_ROUTE, "There is nothing at this address.")
        case HTTPException(status_code=405):
            return Refusal(RequestError.WRONG_METHOD, "This address does not take that method.")
        case GameFailed():
            log.error("A request failed", exc_info=error)
            return Refusal(
                RequestError.GAME_FAILED,
                f"The game {error.game} has a fault, in its function {error.function!r}. "
                "Nothing is lost. "
                "Tell whoever runs this server.",
            )
        case _:
            log.error("A request failed", exc_info=error)
            return Refusal(RequestError.INTERNAL_ERROR, "Something went wrong on the server.")


def respond(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    problem = as_problem(error)
    headers = HEADERS.get(problem.status, {})
    if isinstance(error, HTTPException) and error.headers:
        headers = {**headers, **error.headers}
    body = msgspec.json.encode(problem)
    return Response(body, status_code=problem.status, media_type=MEDIA_TYPE, headers=headers)
