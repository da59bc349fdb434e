"""Options and helpers that the commands share."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import IO

import click
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from domain.campaign.errors import Refusal
from infra.store.base import Store
from infra.store.errors import StoreDown, UnusableDatabase
from infra.store.opening import is_postgres, open_store

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

database_option = click.option(
    "--database",
    default="starledger.db",
    metavar="PATH or URL",
    envvar="STARLEDGER_DATABASE",
    show_envvar=True,
    help="An SQLite file, or a postgresql:// URL.",
)


@contextmanager
def opened(database: str, *, create: bool) -> Iterator[Store]:
    """Open the store, and turn whatever goes wrong with it into one line."""
    try:
        with closing(open_store(database, create=create)) as store:
            yield store
    except (UnusableDatabase, Refusal) as error:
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
    with path.open("rb") as file, progress() as bar:
        size = path.stat().st_size
        # A pipe has no size to measure against.
        yield bar.wrap_file(file, size, description=escape(path.name)) if size else file


@contextmanager
def exclusive_use(database: str) -> Iterator[None]:
    """A second server on one SQLite file would serve stale views."""
    with ExitStack() as stack:
        if sys.platform != "win32" and not is_postgres(database):
            import fcntl

            lock = stack.enter_context(
                Path(f"{Path(database).expanduser().resolve()}-lock").open("a")
            )
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise click.ClickException(
                    f"Another server is using {database}. Stop it first."
                ) from None
        yield
