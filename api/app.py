"""The ASGI application."""

import msgspec
from litestar import Litestar

from api.contract.openapi import openapi
from api.operation import serve
from api.page import page_files
from api.problems import respond
from api.routes import OPERATIONS
from api.server import Server
from api.stream import stream


def create_app(server: Server) -> Litestar:
    server.contract = msgspec.json.encode(openapi(server.host.games))
    return Litestar(
        route_handlers=[
            *(serve(each, server) for each in OPERATIONS),
            stream(server),
            *page_files(),
        ],
        exception_handlers={Exception: respond},
        lifespan=[lambda _: server.host.running()],
        # Litestar's generator loses tags and constraints, so api.contract writes the document.
        openapi_config=None,
        logging_config=None,
    )
