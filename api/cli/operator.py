"""Commands for looking after a host's campaigns."""

import click

from api.cli.shared import database_option, opened, progress
from domain.campaign.battles.types import parent_id
from domain.campaign.errors import Refusal
from domain.campaign.text import counted
from infra.auth.issuing import reissue
from infra.clock import system_clock
from infra.history.reader import History
from projections.registry import GAMES


@click.command("reissue")
@click.argument("campaign_id", metavar="ID")
@database_option
def reissue_command(campaign_id: str, database: str) -> None:
    """Print a new organiser's token for a campaign, and end the old one. The table is told."""
    with opened(database, create=False) as store:
        history = History.open(store, GAMES, parent_id(campaign_id.strip().lower()))
        click.echo(reissue(history, system_clock))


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
