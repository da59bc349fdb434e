"""`starledger backup` and `starledger restore`."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from api.cli.shared import FILE, database_option, exclusive_use, opened, progress, store_errors
from api.plugins.installed import GAMES
from domain.campaign.text import counted
from infra.clock import system_clock
from infra.errors import described
from infra.history.reader import History
from infra.operator.records import announce_restore
from infra.store.backup import copy, working_copy
from infra.store.base import Store
from infra.store.errors import StoreDown
from infra.store.sqlite import SqliteStore


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@database_option
def backup(file: Path, database: str) -> None:
    """Copy the whole database to a new SQLite FILE. The server can stay up."""
    if file.exists():
        raise click.ClickException(f"{file} exists, and is never overwritten.")
    try:
        # Beside the file, so that it appears whole or not at all.
        with TemporaryDirectory(dir=file.parent) as folder, opened(database, create=False) as store:
            with closing(SqliteStore(Path(folder) / "backup")) as target, progress() as bar:
                bar.add_task("Copying", total=None)
                copy(store, target)
                campaigns = counted(target.count_parents(), "campaign")
                target.checkpoint()
            # This fails if the name has been taken meanwhile, which a rename would not.
            file.touch(mode=0o600, exist_ok=False)
            target.path.replace(file)
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from error
    click.echo(f"Copied {campaigns} to {file}. Keep it private: it holds every secret.")


@click.command()
@click.argument("file", type=FILE)
@database_option
def restore(file: Path, database: str) -> None:
    """Copy a backup FILE into a database that has no campaigns. Each open campaign is told."""
    with (
        store_errors(),
        working_copy(file) as source,
        opened(database, create=True) as target,
        exclusive_use(database),
    ):
        # It would go on signing with the key that the restore replaces.
        if target.has_other_users():
            raise click.ClickException(f"Another server is using {target.name}. Stop it first.")
        told = _tell_the_tables(source)
        copy(source, target)
        click.echo(f"Restored {counted(target.count_parents(), 'campaign')} to {target.name}.")
    click.echo(
        "Warning: play since the backup is gone, and any token that was replaced since then works "
        "again. Replace those with `starledger reissue`. A campaign that was deleted is back.\n"
        f"A message says so in {counted(told, 'open campaign')}.",
        err=True,
    )


def _tell_the_tables(store: Store) -> int:
    told = 0
    with progress() as bar:
        for campaign in bar.track(store.parents(), description="Restoring"):
            try:
                told += announce_restore(History.open(store, GAMES, campaign), system_clock)
            except StoreDown:
                raise
            except Exception as error:
                click.echo(f"Campaign {campaign} could not be told: {described(error)}", err=True)
    return told
