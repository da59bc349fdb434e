"""Every HTTP route."""

from api.operation import Operation
from api.routes import about, audit, campaigns, ledger, play, proposals, seats, telling

OPERATIONS = tuple(
    each
    for module in (about, campaigns, play, ledger, telling, proposals, seats, audit)
    for each in vars(module).values()
    if isinstance(each, Operation)
)
