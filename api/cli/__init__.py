"""The `starledger` command."""

import sys

import click

from api.cli.operator import rebuild
from api.cli.serve import serve
from api.cli.simulate import simulate
from api.contract.openapi import as_file, openapi
from projections.registry import GAMES


@click.group(commands=[serve, simulate, rebuild], context_settings={"show_default": True})
@click.version_option(package_name="starledger")
def main() -> None:
    """An event-sourced referee for long tabletop space campaigns."""


@main.command("openapi")
def print_openapi() -> None:
    """Print the OpenAPI contract."""
    sys.stdout.buffer.write(as_file(openapi(GAMES)))
