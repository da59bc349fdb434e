"""`starledger verify`."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import click
import msgspec

from api.cli.shared import FILE, reading
from infra.archive import report
from infra.archive.envelope import as_text
from infra.archive.fog_comparison import FogComparison
from infra.archive.replay import scratch_store
from infra.archive.verify import Failed, Inspector, Verified, verify
from infra.auth.signing import Receipt
from infra.store.errors import StoreDown
from projections.registry import GAMES

_RECEIPT_CHARACTERS = 10_000


def verified(
    path: Path, stack: ExitStack, receipts: Sequence[Receipt] = (), inspect: Inspector | None = None
) -> Verified:
    """The scratch store of a complete export lives until `stack` closes."""
    try:
        with reading(path) as file:
            return verify(file, GAMES, stack.enter_context(scratch_store()), receipts, inspect)
    except Failed as failure:
        raise click.ClickException(f"{path} is not sound at {failure}") from failure
    except StoreDown as error:
        raise click.ClickException(f"The temporary folder failed: {error}.") from error


def _read_receipt(path: Path) -> Receipt:
    with path.open("rb") as file:
        text = as_text(file).read(_RECEIPT_CHARACTERS)
    try:
        receipt = msgspec.json.decode(text.encode(errors="replace"), type=Receipt)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise click.ClickException(f"{path} is not a receipt: {error}.") from error
    if not receipt.is_genuine:
        raise click.ClickException(
            f"{path} does not match its own signature, so it proves nothing."
        )
    return receipt


@click.command("verify")
@click.argument("file", type=FILE)
@click.option(
    "--receipt",
    "receipt_paths",
    type=FILE,
    multiple=True,
    help="A receipt that the export must extend. May be repeated.",
)
@click.option(
    "--earlier",
    type=FILE,
    help="A player's earlier export, to check against the complete FILE.",
)
@click.option("--strict", is_flag=True, help="Also fail if anything could not be checked.")
def verify_command(
    file: Path, receipt_paths: tuple[Path, ...], earlier: Path | None, strict: bool
) -> None:
    """Check an export offline. Exits with 0 if it is sound, and 1 if not."""
    receipts = [_read_receipt(path) for path in receipt_paths]
    comparison = None
    with ExitStack() as stack:
        result = verified(file, stack, receipts)
        if earlier:
            if result.replay is None:
                raise click.ClickException(
                    f"--earlier needs a complete export to compare with, and {file} is fogged."
                )
            comparison = FogComparison(result)
            verified(earlier, stack, inspect=comparison)

    unchecked = list(report.unchecked(result, receipts, comparison))
    click.echo(f"Sound{', partial' if unchecked else ''}: {report.subject(result)}")
    click.echo("Checked:")
    for line in report.checked(result, receipts, comparison):
        click.echo(f"  - {line}")
    click.echo("Not checked:" if unchecked else "Nothing is sealed.")
    for line in unchecked:
        click.echo(f"  - {line}")
    for line in report.cautions(result, tied=bool(receipts or earlier)):
        click.echo(line)
    if strict and unchecked:
        raise click.ClickException("--strict needs everything checked, and this check is partial.")
