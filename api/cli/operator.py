"""Commands for looking after a host's campaigns."""

import sys
import time

import click
import msgspec

from api.cli.shared import (
    campaign_argument,
    database_option,
    max_campaign_mb_option,
    opened,
    progress,
    public_url_option,
)
from api.plugins.installed import GAMES
from domain.campaign.battles.types import parent_id
from domain.campaign.commands import SharedToken
from domain.campaign.text import counted
from infra import polling
from infra.clock import system_clock
from infra.errors import described
from infra.history.reader import History, unknown_campaign
from infra.links import Links
from infra.operator.listing import CampaignSummary, summary
from infra.operator.records import reissue
from infra.runtime.caps import Caps
from infra.store.deletion import begin_deletion, finish_deletion
from infra.store.errors import StoreDown
from projections.narrative.quoting import quoted

_COLUMNS = "{:16}  {:9}  {:10}  {:>7}  {:>13}  {:16}  {:8}  {}"


def _line(each: CampaignSummary) -> str:
    line = _COLUMNS.format(
        each.id,
        each.ruleset or "-",
        each.status,
        each.records,
        f"{each.bytes:,}" if each.bytes else "-",
        f"{each.last_active:%Y-%m-%d %H:%M}" if each.last_active else "-",
        ",".join(map(str, each.awaiting)) or "-",
        quoted(each.name) if each.name else "-",
    )
    return f"{line}  STUCK: {each.stuck}" if each.stuck else line


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object on each line.")
@click.option("--stuck", is_flag=True, help="Only those in which play cannot go on by itself.")
@max_campaign_mb_option
@database_option
def list_command(as_json: bool, stuck: bool, max_campaign_mb: int, database: str) -> None:
    """Print a line for each campaign. Times are in UTC."""
    caps = Caps(max_campaign_mb=max_campaign_mb)
    with opened(database, create=False) as store:
        if not as_json:
            headings = "ID RULESET STATUS RECORDS BYTES LAST_ACTIVE AWAITING NAME"
            click.echo(_COLUMNS.format(*headings.split()), err=not sys.stdout.isatty())
        for campaign in store.parents():
            found = summary(store, GAMES, campaign, caps, system_clock())
            if found and (found.stuck or not stuck):
                # As bytes, since a terminal's own encoding may lack a name's letters.
                click.echo(msgspec.json.encode(found) if as_json else _line(found).encode())


def _let_servers_notice() -> None:
    time.sleep(2 * polling.POLL_SECONDS)


@click.command()
@campaign_argument
@click.option("--yes", is_flag=True, help="Do not ask first.")
@database_option
def delete(campaign_id: str, yes: bool, database: str) -> None:
    """Remove a campaign for good, with its battles, tokens, webhooks and caches."""
    if parent_id(campaign_id) != campaign_id:
        raise click.ClickException(
            f"That is a linked battle, which goes only with its campaign, {parent_id(campaign_id)}."
        )
    with opened(database, create=False) as store:
        found = None if yes else summary(store, GAMES, campaign_id, Caps(), system_clock())
        if found:
            what = f"{quoted(found.name or found.id)} and its {counted(found.records, 'record')}"
            click.confirm(f"Delete {what}? This cannot be undone.", abort=True, err=True)
        if not begin_deletion(store, campaign_id):
            raise unknown_campaign(campaign_id)
        with progress() as bar:
            for _ in bar.track(finish_deletion(store, campaign_id), description="Deleting"):
                pass
    _let_servers_notice()
    click.echo(f"Deleted {campaign_id}. Backups that were made before now still hold it.")


@click.command("reissue")
@campaign_argument
@click.option("--seat", type=click.IntRange(1), metavar="N", help="That seat's token.")
@click.option("--spectator", is_flag=True, help="The spectators' token.")
@click.option("--invite", is_flag=True, help="The invite, or once started, a late joiner's.")
@public_url_option
@database_option
def reissue_command(
    campaign_id: str,
    seat: int | None,
    spectator: bool,
    invite: bool,
    public_url: str | None,
    database: str,
) -> None:
    """Print a new token or invite, and end the old one. The table is told.

    With no flag, it is the organiser's token.
    """
    if bool(seat) + spectator + invite > 1:
        raise click.UsageError("Give only one of --seat, --spectator and --invite.")
    shared: SharedToken | None = "spectator" if spectator else "invite" if invite else None
    with opened(database, create=False) as store:
        history = History.open(store, GAMES, parent_id(campaign_id))
        issued = reissue(history, system_clock, seat or shared)
    _let_servers_notice()
    click.echo(issued)
    links, role = Links(public_url or "SERVER_ADDRESS"), str(seat or shared or "organiser")
    link = (
        links.invite(history.id, issued) if invite else links.with_token(history.id, role, issued)
    )
    click.echo(f"As a link: {link}", err=True)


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
            except StoreDown:
                raise
            except Exception as error:
                failures.append(f"Campaign {campaign}: {described(error)}")
    rebuilt = counted(len(campaigns) - len(failures), "campaign")
    click.echo(f"Rebuilt {rebuilt} from {counted(records, 'record')}.")
    if failures:
        raise click.ClickException("\n".join(failures))
