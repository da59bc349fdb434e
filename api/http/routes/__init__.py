"""Every HTTP route."""

from types import ModuleType

from api.http.operation import Operation
from api.http.routes import (
    about,
    absence,
    audit,
    campaigns,
    explanations,
    grants,
    history,
    house_rules,
    invitations,
    keys,
    ledger,
    lobby,
    maps,
    notes,
    operator,
    plans,
    play,
    proposals,
    referee,
    reports,
    seats,
    webhooks,
)


def _declared_in(*modules: ModuleType) -> list[Operation]:
    return [each for m in modules for each in vars(m).values() if isinstance(each, Operation)]


OPERATIONS_BY_TAG = {
    "about": _declared_in(about),
    "campaigns": _declared_in(campaigns, invitations, lobby, house_rules),
    "play": _declared_in(play),
    "plans": _declared_in(plans, notes),
    "explanations": _declared_in(explanations, history),
    "ledger": _declared_in(ledger),
    "telling": _declared_in(maps, reports),
    "proposals": _declared_in(proposals),
    "referee": _declared_in(referee),
    "seats": _declared_in(seats, absence, webhooks),
    "access": _declared_in(keys, grants),
    "audit": _declared_in(audit),
    "operator": _declared_in(operator),
}
"""Generated clients name their modules after these tags, so a released one never changes."""

OPERATIONS = [op for operations in OPERATIONS_BY_TAG.values() for op in operations]
