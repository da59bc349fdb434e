"""The ASGI application."""

from typing import Final

from litestar import Litestar
from litestar.config.cors import CORSConfig

from api.context import ApiContext
from api.http.handlers import routes
from api.http.routes import OPERATIONS
from api.http.static_files import page_files
from api.problems import respond
from api.stream.route import stream

# Safe for any origin, since a token is never sent unasked, as a cookie would be.
_ANY_ORIGIN: Final = CORSConfig(
    allow_methods=["GET", "HEAD", "POST", "PUT", "DELETE"],
    allow_headers=[
        "Authorization",
        "Content-Type",
        "Idempotency-Key",
        "If-None-Match",
        "Starledger-Role",
    ],
    expose_headers=[
        "Content-Disposition",
        "ETag",
        "Retry-After",
        "Starledger-Repeated",
        "Starledger-Undone",
    ],
    max_age=7200,
)


def create_app(context: ApiContext) -> Litestar:
    return Litestar(
        route_handlers=[
            *routes(OPERATIONS, context),
            stream(context),
            page_files(context.runtime.games.values()),
        ],
        cors_config=_ANY_ORIGIN,
        exception_handlers={Exception: respond},
        lifespan=[lambda _: context.runtime.running()],
        # Litestar's generator loses tags and constraints, so api.contract writes the document.
        openapi_config=None,
        logging_config=None,
    )
