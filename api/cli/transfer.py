"""`starledger export` and `starledger import`."""

import os
import sys
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path

import click
import msgspec

from api.cli.shared import (
    FILE,
    campaign_argument,
    database_option,
    opened,
    progress,
    public_url_option,
)
from api.cli.verify import verified
from api.plugins.installed import GAMES
from domain.campaign.battles.types import parent_id
from infra.archive import report
from infra.archive.export import export
from infra.archive.importing import (
    IMPORT_BYTES,
    CannotImport,
    Imported,
    import_campaign,
    require_complete,
)
from infra.auth.signing import Signer
from infra.clock import system_clock
from infra.history.reader import History
from infra.links import Links
from infra.store.errors import StoreDown

_LINES_A_WRITE = 100
_LOCAL_SERVER = "http://127.0.0.1:8000"


@click.command("export")
@campaign_argument
@database_option
def export_command(campaign_id: str, database: str) -> None:
    """Write a campaign's complete export to standard output."""
    with opened(database, create=False) as store:
        history = History.open(store, GAMES, parent_id(campaign_id))
        campaign = history.at(store.head(history.id))
        if not campaign.closed:
            click.echo(
                "Keep this export private. It holds every seat's secrets, and the dice secrets "
                "that foretell all later rolls.",
                err=True,
            )
        with progress() as bar:
            lines = bar.add_task("Exporting", total=campaign.seq + 2)
            written = export(history, GAMES, Signer(store.signing_key()), campaign, viewer=None)
            while some := list(islice(written, _LINES_A_WRITE)):
                _write(b"".join(some))
                bar.advance(lines, len(some))


def _write(content: bytes) -> None:
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python would try the flush again as it exits, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise click.ClickException(f"Cannot write the output: {error.strerror}.") from error


def _print_tokens(imported: Imported) -> None:
    _write(msgspec.json.format(msgspec.json.encode(imported)) + b"\n")


@click.command("import")
@click.argument("file", type=FILE)
@database_option
@public_url_option
def import_command(file: Path, database: str, public_url: str | None) -> None:
    """Verify a complete export, add its campaign, and print new tokens as JSON."""
    if file.stat().st_size > IMPORT_BYTES:
        raise click.ClickException(f"{file} is over the import limit of 1 GiB.")
    with ExitStack() as stack:
        result = verified(file, stack)
        try:
            require_complete(result)
            store = stack.enter_context(opened(database, create=True))
            imported = import_campaign(result, store, system_clock, _print_tokens)
        except CannotImport as error:
            raise click.ClickException(str(error)) from error
        for line in report.unchecked(result, None):
            click.echo(f"Not checked: {line}.", err=True)
        how = "It is closed, so it is read-only" if result.checker.closed else "It can be played on"
        click.echo(f"Imported {report.subject(result)}. {how}.", err=True)
        click.echo("These tokens replace the old ones, and are shown only once.", err=True)
        links = Links(public_url or _LOCAL_SERVER)
        link = links.with_token(imported.id, "spectator", imported.spectator_token)
        click.echo(f"With a server on that database, watch it at {link}", err=True)
        # The server would build the caches when it first opened the campaign, only later.
        with suppress(StoreDown), progress() as bar:
            bar.add_task("Indexing", total=None)
            for section in result.sections:
                History.open(store, GAMES, section.header.campaign).rebuild()
