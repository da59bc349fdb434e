"""`make faults`. docs/operating.md has the method."""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

import click

from tests.faults.fault_run import WORK_DONE, FaultRun

RECOVERY_SECONDS, LAG_SECONDS = 5, 2


@click.command()
@click.option("--actions", default=50_000, help="At least this many, over both stores.")
@click.option("--kills", default=200, help="Over both stores.")
@click.option("--repeats", default=2, help="Of each other fault.")
@click.option("--seed", default=1)
def main(actions, kills, repeats, seed):
    totals, faults, recoveries, lags = Counter(), Counter(), [], []
    for on_postgres, routing, share in ((False, True, 2), (True, True, 4), (True, False, 4)):
        with tempfile.TemporaryDirectory() as folder:
            fault_run = FaultRun(
                Path(folder), on_postgres=on_postgres, seed=seed, hurried=False, routing=routing
            )
            totals.update(found := fault_run.run(actions // share, kills // share, repeats))
        faults.update(fault_run.faults)
        recoveries += fault_run.recoveries
        lags += fault_run.lags
        click.echo(
            f"{'PostgreSQL' if on_postgres else 'SQLite'}{', unrouted' * (not routing)}: "
            f"{dict(found)}, answers "
            f"{dict(fault_run.load.answers)}"
        )
    slowest, lag = round(max(recoveries), 2), round(max(lags), 2)
    click.echo(
        json.dumps(
            {**totals, "faults": faults, "slowest_recovery": slowest, "lag_without_redis": lag}
        )
    )
    wrong = any(number for name, number in totals.items() if name not in WORK_DONE)
    sys.exit(wrong or slowest > RECOVERY_SECONDS or lag > LAG_SECONDS)


main()
