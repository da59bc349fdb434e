"""`starledger serve`."""

import ipaddress
import os
import secrets
import socket
from contextlib import suppress
from typing import Any

import click
from msgspec.structs import replace

from api import limits
from api.cli.shared import (
    database_option,
    exclusive_use,
    max_campaign_mb_option,
    opened,
    public_url_option,
)
from api.plugins.installed import PLUGINS
from api.server.connections import most_that_fit
from api.server.workers import Options, run_alone, run_several
from infra.runtime.caps import Caps
from infra.store.opening import is_postgres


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


def _require_workable(options: Options) -> None:
    if not is_postgres(options.database) and (options.workers > 1 or options.redis):
        flag = "--workers above 1" if options.workers > 1 else "--redis"
        raise click.UsageError(
            f"{flag} needs --database postgresql://..., since an SQLite file is served by one "
            "process."
        )
    if options.redis:
        from redis import RedisError
        from redis.asyncio import ConnectionPool

        try:
            ConnectionPool.from_url(options.redis).make_connection()  # type: ignore[no-untyped-call]
        except (ValueError, TypeError, RedisError):
            raise click.UsageError(
                "--redis takes a redis://, rediss:// or unix:// URL, with only redis-py's options."
            ) from None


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
    "--redis", metavar="URL", show_envvar=True, help="For wake-ups and shared rate limits."
)
@click.option(
    "--workers",
    default=1,
    type=click.IntRange(1, 64),
    show_envvar=True,
    help="Processes, on PostgreSQL.",
)
@click.option(
    "--routing/--no-routing",
    default=True,
    show_envvar=True,
    help="Have the workers pass each campaign's connections to one of them, which saves work.",
)
@click.option(
    "--rate-limit",
    default=limits.REQUESTS_A_SECOND,
    type=click.IntRange(0),
    show_envvar=True,
    help="Requests a second for each seat, in bursts of four times as many. 0 turns it off.",
)
@click.option(
    "--operator-key",
    show_envvar=True,
    help="Needed to create, list and delete campaigns. One is made up unless --host is loopback.",
)
@public_url_option
@click.option(
    "--max-connections",
    default=limits.CONNECTIONS,
    type=click.IntRange(4),
    show_envvar=True,
    help="For each worker, with sockets.",
)
@click.option(
    "--max-message-mb",
    default=Caps().max_message_mb,
    type=click.IntRange(1),
    show_envvar=True,
    help="The most that one seat's messages may store.",
)
@max_campaign_mb_option
@click.option(
    "--max-campaigns",
    default=Caps().max_campaigns,
    type=click.IntRange(0),
    show_envvar=True,
    help="With this many, no more can be created.",
)
@click.option(
    "--allow-private-webhooks",
    is_flag=True,
    show_envvar=True,
    help="Let players' webhooks reach this machine and its network.",
)
@click.option(
    "--log-level",
    default="warning",
    type=click.Choice(["error", "warning", "info"]),
    show_envvar=True,
    help="`info` logs every request.",
)
def serve(host: str, port: int, max_connections: int, **chosen: Any) -> None:
    """Serve the API and the page."""
    caps = Caps(**{name: chosen.pop(name) for name in Caps.__struct_fields__})
    options = Options(caps=caps, max_connections=most_that_fit(max_connections), **chosen)
    _require_workable(options)
    with (
        listen(host, port) as listener,
        opened(options.database, create=True) as store,
        exclusive_use(options.database),
    ):
        address, port = listener.getsockname()[:2]
        url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
        lines = [
            f"Starledger is at {url}, with its campaigns in {store.name}.",
            f"  Play:          {options.public_url or url}/",
            f"  The API:       {options.public_url or url}/docs",
        ]
        lines += [
            f"  Plug-in:       {game}, from {each}" for game, each in PLUGINS.packages.items()
        ]
        if not options.operator_key and not ipaddress.ip_address(address).is_loopback:
            options = replace(options, operator_key=secrets.token_urlsafe(24))
            lines.append(f"  Operator key:  {options.operator_key}")
            lines.append("  Creating a campaign needs it. Set STARLEDGER_OPERATOR_KEY to keep one.")
        if options.max_connections < max_connections:
            lines.append(f"  Connections:   {options.max_connections}, by the limit on open files.")
        click.echo("\n".join(lines))
        with suppress(KeyboardInterrupt):
            if options.workers == 1:
                run_alone(options, store, listener)
            else:
                store.close()
                run_several(options, listener)
        store.checkpoint()
