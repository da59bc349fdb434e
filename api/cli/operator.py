"""Commands for whoever keeps the database."""

import click

from api.cli.shared import database_option, opened, progress
from domain.campaign.refusal import Refusal
from domain.campaign.words import counted
from infra.history import History
from projections.registry import GAMES


@click.command()
@database_option
def rebuild(database: str) -> None:
    """Replay every log, checking its hashes, and write the caches afresh."""
    records, failures = 0, []
    with opened(database, create=False) as store, progress() as bar:
        campaigns = store.campaigns()
        for campaign in bar.track(campaigns, description="Rebuilding"):
            try:
                records += History.open(store, GAMES, campaign).rebuild()
            except Refusal as refusal:
                failures.append(f"Campaign {campaign}: {refusal.detail}")
    rebuilt = counted(len(campaigns) - len(failures), "campaign")
    click.echo(f"Rebuilt {rebuilt} from {counted(records, 'record')}.")
    if failures:
        raise click.ClickException("\n".join(failures))
