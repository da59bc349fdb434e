"""`starledger serve`."""

import ipaddress
import logging
import os
import secrets
import socket
from contextlib import suppress

import click
import uvicorn

from api import limits
from api.app import create_app
from api.cli.shared import database_option, opened
from api.server import Server
from infra.clock import system_clock
from infra.host import Host
from infra.throttle import Throttle
from infra.webhooks.dialling import Dialler
from projections.registry import GAMES


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    except (OSError, UnicodeError) as error:
        raise click.ClickException(f"--host {host!r} is not an address or a known name.") from error
    try:
        return socket.create_server(address[:2], family=family, backlog=2048)
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise click.ClickException(
            f"Cannot listen on {host} port {port}: {cause}. Choose another --port or --host."
        ) from error


def web_server(server: Server) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(server),
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        # Above our own limit, so that a frame a little too large is refused by name.
        ws_max_size=4 * limits.BODY_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=10,
    )
    return uvicorn.Server(config)


@click.command(context_settings={"auto_envvar_prefix": "STARLEDGER"})
@click.option("--host", default="127.0.0.1", show_envvar=True, help="The address to listen on.")
@click.option(
    "--port",
    default=8000,
    type=click.IntRange(0, 65535),
    show_envvar=True,
    help="0 takes any free port.",
)
@database_option
@click.option(
    "--rate-limit",
    default=limits.REQUESTS_A_SECOND,
    type=click.IntRange(0),
    show_envvar=True,
    help="Requests a second for each token, in bursts of four times as many. 0 turns it off.",
)
@click.option(
    "--operator-key",
    show_envvar=True,
    help="Needed to create a campaign. One is made up if the address is not loopback.",
)
@click.option(
    "--allow-private-webhooks",
    is_flag=True,
    show_envvar=True,
    help="Let players' webhooks reach this machine and its network.",
)
def serve(
    host: str,
    port: int,
    database: str,
    rate_limit: int,
    operator_key: str | None,
    allow_private_webhooks: bool,
) -> None:
    """Serve the API and the page."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    with listen(host, port) as listener, opened(database, create=True) as store:
        address, port = listener.getsockname()[:2]
        url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
        lines = [
            f"Starledger is at {url}, with its campaigns in {store.name}.",
            f"  Play:          {url}/",
            f"  The contract:  {url}/openapi.json",
        ]
        if not operator_key and not ipaddress.ip_address(address).is_loopback:
            operator_key = secrets.token_urlsafe(24)
            lines.append(f"  Operator key:  {operator_key}")
            lines.append("  Creating a campaign needs it. Set STARLEDGER_OPERATOR_KEY to keep one.")
        server = Server(
            Host(store, GAMES, system_clock, Dialler(allow_private_webhooks)),
            Throttle(rate_limit),
            operator_key or None,
        )
        running = web_server(server)
        click.echo("\n".join(lines))
        with suppress(KeyboardInterrupt):
            running.run(sockets=[listener])
