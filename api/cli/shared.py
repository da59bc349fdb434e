"""Options and helpers that the commands share."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import IO, BinaryIO, cast

import click
from filelock import FileLock, Timeout
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from domain.campaign.errors import Refusal
from infra.errors import GameFailed
from infra.runtime.caps import Caps
from infra.store.base import Store
from infra.store.errors import StoreDown, UnusableDatabase
from infra.store.opening import is_postgres, open_store

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
STANDARD_INPUT = Path("-")

database_option = click.option(
    "--database",
    default="starledger.db",
    metavar="PATH or URL",
    envvar="STARLEDGER_DATABASE",
    show_envvar=True,
    help="An SQLite file, or a postgresql:// URL.",
)

max_campaign_mb_option = click.option(
    "--max-campaign-mb",
    default=Caps().max_campaign_mb,
    type=click.IntRange(1),
    envvar="STARLEDGER_MAX_CAMPAIGN_MB",
    show_envvar=True,
    help="The most that one campaign may store, with its linked battles.",
)


def _public_url(context: click.Context, option: click.Parameter, url: str | None) -> str | None:
    if url and not (url.isascii() and re.fullmatch(r"https?://[^\s/?#@<>]+(/[^\s?#<>]*)?", url)):
        raise click.BadParameter("it takes an address such as https://starledger.example.org")
    return url.rstrip("/") if url else None


public_url_option = click.option(
    "--public-url",
    metavar="URL",
    callback=_public_url,
    envvar="STARLEDGER_PUBLIC_URL",
    show_envvar=True,
    help="The address at which players reach the server, for links.",
)
campaign_argument = click.argument(
    "campaign_id", metavar="ID", callback=lambda _, __, text: text.strip().lower()
)


@contextmanager
def opened(database: str, *, create: bool) -> Iterator[Store]:
    with store_errors(), closing(open_store(database, create=create)) as store:
        yield store


@contextmanager
def store_errors() -> Iterator[None]:
    """Turn whatever goes wrong with a store into one line."""
    try:
        yield
    except (UnusableDatabase, Refusal, GameFailed) as error:
        raise click.ClickException(str(error)) from error
    except StoreDown as error:
        raise click.ClickException(f"The database failed: {error}.") from error


def progress() -> Progress:
    """A progress bar on standard error, if that is a terminal."""
    console = Console(stderr=True)
    return Progress(
        console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    )


@contextmanager
def reading(path: Path) -> Iterator[IO[bytes]]:
    """The path `-` is standard input."""
    with click.open_file(path, "rb") as file, progress() as bar:
        size = 0 if path == STANDARD_INPUT else path.stat().st_size
        # A pipe has no size to measure against.
        binary = cast(BinaryIO, file)
        yield bar.wrap_file(binary, size, description=escape(path.name)) if size else binary


@contextmanager
def exclusive_use(database: str) -> Iterator[None]:
    """A second server on one SQLite file would serve stale views."""
    with ExitStack() as stack:
        if not is_postgres(database):
            lock = FileLock(f"{Path(database).expanduser().resolve()}-lock", blocking=False)
            try:
                stack.enter_context(lock)
            except Timeout:
                raise click.ClickException(
                    f"Another server is using {database}. Stop it first."
                ) from None
        yield
