"""`starledger verify`."""

import gc
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import click
import msgspec

from api.cli.shared import FILE, STANDARD_INPUT, reading
from api.plugins.installed import GAMES
from infra.archive import report
from infra.archive.envelope import as_text
from infra.archive.fingerprints import Fingerprint, FingerprintMatcher
from infra.archive.fog_comparison import FogComparison
from infra.archive.replay import scratch_store
from infra.archive.verify import Failed, GameMissing, Inspector, Verified, verify
from infra.auth.signing import Receipt
from infra.store.errors import StoreDown

_RECEIPT_CHARACTERS = 10_000


def verified(
    path: Path, stack: ExitStack, receipts: Sequence[Receipt] = (), inspect: Inspector | None = None
) -> Verified:
    """The scratch store of a complete export lives until `stack` closes."""
    name = "The input" if path == STANDARD_INPUT else path
    # Checking makes no cycles, and the collector would go over all that was imported many times.
    gc.set_threshold(50_000, 10, 10)
    try:
        with reading(path) as file:
            return verify(file, GAMES, stack.enter_context(scratch_store()), receipts, inspect)
    except GameMissing as missing:
        raise click.ClickException(
            f"{name} cannot be checked: it plays {str(missing)!r}, which is not installed. "
            "Install that game's package beside Starledger, and try again."
        ) from missing
    except Failed as failure:
        message = f"{name} is not sound at {failure}\n{failure.signers}"
        raise click.ClickException(message.rstrip()) from failure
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


def _read_fingerprints(
    context: click.Context, option: click.Parameter, texts: Sequence[str]
) -> list[Fingerprint]:
    found = [each for each in map(Fingerprint.found_in, texts) if each]
    if len(found) < len(texts):
        raise click.BadParameter("it takes a campaign's id, a record and 32 digits, joined by `/`")
    return found


@click.command("verify")
@click.argument(
    "file",
    required=False,
    type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path),
)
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
@click.option(
    "--fingerprint",
    "fingerprints",
    metavar="TEXT",
    multiple=True,
    callback=_read_fingerprints,
    help="Another player's fingerprint, which the export must match. May be repeated.",
)
@click.option("--strict", is_flag=True, help="Also fail if anything could not be checked.")
def verify_command(
    file: Path | None,
    receipt_paths: tuple[Path, ...],
    earlier: Path | None,
    fingerprints: list[Fingerprint],
    strict: bool,
) -> None:
    """Check an export or an evidence file offline. Exits with 0 if it is sound, and 1 if not.

    With no FILE, or with `-`, it reads standard input.
    """
    if file is None and sys.stdin.isatty():
        raise click.UsageError("Name a FILE, or pipe an export in.")
    file, matcher = file or STANDARD_INPUT, FingerprintMatcher(fingerprints)
    receipts = [_read_receipt(path) for path in receipt_paths]
    comparison = None
    with ExitStack() as stack:
        result = verified(file, stack, receipts, matcher)
        for missed in matcher.unmet:
            raise click.ClickException(
                f"The export has no record {missed.seq} of {missed.campaign}, "
                "which a fingerprint is of."
            )
        if earlier:
            if result.replay is None:
                raise click.ClickException(
                    f"--earlier needs a complete export to compare with, and {file} is fogged."
                )
            comparison = FogComparison(result)
            verified(earlier, stack, inspect=comparison)

    unchecked = list(report.unchecked(result, comparison))
    click.echo(f"Sound{', partial' if unchecked else ''}: {report.subject(result)}")
    click.echo("Checked:")
    for line in report.checked(result, comparison):
        click.echo(f"  - {line}")
    for each in fingerprints:
        click.echo(f"  - that it matches the fingerprint for record {each.seq}")
    click.echo("Not checked:" if unchecked else "Nothing is sealed.")
    for line in unchecked:
        click.echo(f"  - {line}")
    for line in report.cautions(result, tied=bool(result.receipts or earlier or fingerprints)):
        click.echo(line)
    head = result.signature.receipt
    click.echo(f"Fingerprint: {Fingerprint.of(head.campaign, head.seq, head.hash)}")
    if strict and unchecked:
        raise click.ClickException("--strict needs everything checked, and this check is partial.")
