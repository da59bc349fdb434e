"""Options and manners that the commands share."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

import click
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from domain.campaign.refusal import Refusal
from infra.store.base import Store
from infra.store.opening import open_store
from infra.store.rows import StoreDown, Unusable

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
    except (Unusable, Refusal) as error:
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
