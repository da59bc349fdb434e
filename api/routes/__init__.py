"""Every HTTP route."""

from api.operation import Operation
from api.routes import about, campaigns, ledger, play

OPERATIONS = tuple(
    each
    for module in (about, campaigns, play, ledger)
    for each in vars(module).values()
    if isinstance(each, Operation)
)
