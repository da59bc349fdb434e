"""The ASGI application."""

from typing import Final

from litestar import Litestar
from litestar.config.cors import CORSConfig

from api.operation import routes
from api.page import page_files
from api.problems import respond
from api.routes import OPERATIONS
from api.server import Server
from api.stream import stream

# Safe for any origin, since a token is never sent unasked, as a cookie would be.
_ANY_ORIGIN: Final = CORSConfig(
    allow_methods=["GET", "POST", "PUT", "DELETE"],
    allow_headers=["Authorization", "Content-Type", "Idempotency-Key"],
    expose_headers=[
        "Content-Disposition",
        "Retry-After",
        "Starledger-Repeated",
        "Starledger-Undone",
    ],
    max_age=7200,
)


def create_app(server: Server) -> Litestar:
    return Litestar(
        route_handlers=[
            *routes(OPERATIONS, server),
            stream(server),
            *page_files(),
        ],
        cors_config=_ANY_ORIGIN,
        exception_handlers={Exception: respond},
        lifespan=[lambda _: server.host.running()],
        # Litestar's generator loses tags and constraints, so api.contract writes the document.
        openapi_config=None,
        logging_config=None,
    )
