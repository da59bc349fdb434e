"""The `starledger` command."""

import sys

import click

from api.cli.backup import backup, restore
from api.cli.operator import delete, list_command, rebuild, reissue_command
from api.cli.serve import serve
from api.cli.simulate import simulate
from api.cli.transfer import export_command, import_command
from api.cli.verify import verify_command
from api.contract.documents import as_file
from api.plugins.installed import GAMES


@click.group(
    commands=[
        serve,
        simulate,
        verify_command,
        export_command,
        import_command,
        rebuild,
        backup,
        restore,
        list_command,
        delete,
        reissue_command,
    ],
    context_settings={"show_default": True},
)
@click.version_option(package_name="starledger")
def main() -> None:
    """An event-sourced referee for long tabletop space campaigns."""


@main.command("openapi")
def print_openapi() -> None:
    """Print the OpenAPI contract."""
    sys.stdout.buffer.write(as_file(GAMES, "openapi"))


@main.command("asyncapi")
def print_asyncapi() -> None:
    """Print the AsyncAPI contract, for the stream."""
    sys.stdout.buffer.write(as_file(GAMES, "asyncapi"))
