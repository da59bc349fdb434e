"""Every HTTP route."""

from api.operation import Operation
from api.routes import about, audit, campaigns, ledger, play, proposals

OPERATIONS = tuple(
    each
    for module in (about, campaigns, play, ledger, proposals, audit)
    for each in vars(module).values()
    if isinstance(each, Operation)
)
