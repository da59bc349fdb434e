"""The problem codes that each operation can answer with."""

import re
from collections.abc import Mapping

from api.http.operation import CAMPAIGN, Nothing, Operation
from api.problems import RequestError, status_of
from domain.campaign.errors import CampaignError, ErrorCode
from infra.errors import HostError
from projections.game import AnyGame


def refusals_of(op: Operation, games: Mapping[str, AnyGame]) -> list[ErrorCode]:
    reasons: list[ErrorCode] = [
        *op.refusals,
        RequestError.INVALID_REQUEST,
        RequestError.UNKNOWN_FIELD,
        HostError.TOO_MUCH_AT_ONCE,
        HostError.SERVER_BUSY,
    ]
    if op.query is not Nothing or op.has_body or re.search("{(proposal|seat|message)}", op.path):
        reasons += [RequestError.OUT_OF_BOUNDS, RequestError.TOO_LONG]
    if op.has_body:
        reasons += [
            RequestError.MALFORMED_JSON,
            RequestError.UNKNOWN_TYPE,
            RequestError.TOO_DEEP,
            RequestError.TOO_LARGE,
            RequestError.REQUEST_TIMEOUT,
        ]
        reasons += [RequestError.TOO_FAST, HostError.STORE_DOWN]
    if op.path.startswith(CAMPAIGN):
        reasons += [
            HostError.UNKNOWN_CAMPAIGN,
            RequestError.NO_SUCH_ROUTE,
            RequestError.TOO_FAST,
            HostError.STORE_DOWN,
        ]
        reasons += [
            HostError.NEEDS_NEWER_RELEASE,
            HostError.GAME_NOT_INSTALLED,
            HostError.LOG_DAMAGED,
        ]
    if op.roles:
        reasons += [CampaignError.WRONG_ROLE, HostError.ROLE_NEEDED]
    if op.roles or op.for_player_key:
        reasons += [RequestError.NO_TOKEN, HostError.BAD_TOKEN]
        reasons += [RequestError.TOO_FAST, HostError.STORE_DOWN]
    if "seat" in op.roles and op.scope != "read":
        reasons.append(HostError.WRONG_SCOPE)
    if op.takes_key:
        reasons += [
            HostError.KEY_REUSED,
            HostError.CAMPAIGN_FULL,
            CampaignError.CLOSED,
            CampaignError.FROZEN,
            CampaignError.FOR_THE_PARENT,
        ]
    if op.for_operator:
        reasons += [RequestError.OPERATOR_KEY_NEEDED, RequestError.TOO_FAST, HostError.STORE_DOWN]
    if CampaignError.WRONG_GAME in op.refusals:
        reasons += [reason for game in games.values() for reason in game.rules.errors]
    return sorted(reasons, key=status_of)
