"""The problem codes that each operation can answer with."""

from collections.abc import Mapping

from api.operation import CAMPAIGN, Nothing, Operation
from api.problems import Bad, status_of
from domain.campaign.refusal import Reason, Why
from infra.reasons import Trouble
from projections.game import AnyGame


def refusals_of(op: Operation, games: Mapping[str, AnyGame]) -> list[Reason]:
    reasons: list[Reason] = [*op.refusals, Bad.INVALID_REQUEST, Bad.UNKNOWN_FIELD]
    if op.query is not Nothing or op.has_body or "{proposal}" in op.path:
        reasons += [Bad.OUT_OF_BOUNDS, Bad.TOO_LONG]
    if op.has_body:
        reasons += [Bad.MALFORMED_JSON, Bad.UNKNOWN_TYPE, Bad.TOO_DEEP, Bad.TOO_LARGE]
        reasons += [Bad.TOO_FAST, Trouble.STORE_DOWN]
    if op.path.startswith(CAMPAIGN):
        reasons += [Trouble.UNKNOWN_CAMPAIGN, Bad.NO_SUCH_ROUTE, Bad.TOO_FAST, Trouble.STORE_DOWN]
        reasons += [Trouble.NEEDS_NEWER_RELEASE, Trouble.LOG_DAMAGED]
    if op.roles:
        reasons += [Bad.NO_TOKEN, Trouble.BAD_TOKEN, Why.WRONG_ROLE]
    if op.takes_key:
        reasons += [Trouble.KEY_REUSED, Why.CLOSED, Why.FROZEN, Why.FOR_THE_PARENT]
    if op.for_operator:
        reasons.append(Bad.OPERATOR_KEY_NEEDED)
    if Why.WRONG_GAME in op.refusals:
        reasons += [reason for game in games.values() for reason in game.rules.reasons]
    return sorted(reasons, key=status_of)
