"""`starledger backup` and `starledger restore`."""

import os
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from api.cli.shared import FILE, database_option, exclusive_use, opened, progress
from domain.campaign.text import counted
from infra.store.backup import copy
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
                campaigns = counted(len(target.campaigns()), "campaign")
                target.select("PRAGMA wal_checkpoint(TRUNCATE)")
            os.link(target.path, file)
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from error
    click.echo(f"Copied {campaigns} to {file}. Keep it private: it holds every secret.")


@click.command()
@click.argument("file", type=FILE)
@database_option
def restore(file: Path, database: str) -> None:
    """Copy a backup FILE into a database that has no campaigns."""
    with (
        opened(str(file), create=False) as source,
        opened(database, create=True) as target,
        exclusive_use(database),
    ):
        # It would go on signing with the key that the restore replaces.
        if target.has_other_users():
            raise click.ClickException(f"Another server is using {target.name}. Stop it first.")
        copy(source, target)
        click.echo(f"Restored {counted(len(target.campaigns()), 'campaign')} to {target.name}.")
