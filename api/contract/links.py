"""Which operation can follow which, and with what from the answer."""

from typing import Final

from api.contract.schemas import Schema

_SAME: Final = "$request.path.id"
_NEW: Final = "$response.body#/id"
_SEQ: Final = "$response.body#/seq"


def _to(*operations: str, **parameters: str) -> Schema:
    return {name: {"operationId": name, "parameters": parameters} for name in operations}


# OpenAPI Generator refuses a link whose `requestBody` is an object, though OpenAPI allows one.
_JOIN: Final = {
    "description": "Send this answer's `invite`, with the player's `name`.",
    "x-requestBody": {"invite": "$response.body#/invite", "name": "Newcomer"},
}

LINKS: Final[dict[str, Schema]] = {
    "create_campaign": {
        "take_a_seat": _to("take_a_seat", id=_NEW)["take_a_seat"] | _JOIN,
        **_to("start_campaign", "get_view", id=_NEW),
    },
    "invite_a_late_joiner": {"take_a_seat": _to("take_a_seat", id=_SAME)["take_a_seat"] | _JOIN},
    "take_a_seat": {
        **_to("start_campaign", id=_SAME),
        **_to("replace_player", id=_SAME, seat="$response.body#/seat"),
    },
    "start_campaign": _to("get_legal_actions", "get_hint", "pause_campaign", id=_SAME),
    "pause_campaign": _to("resume_campaign", id=_SAME),
    "get_view": _to("get_ledger", "get_map", "get_report", id=_SAME, at=_SEQ),
    "get_options": _to("get_rules", "get_standings", id=_SAME, at=_SEQ),
    "get_hint": {"act": _to("act", id=_SAME)["act"] | {"requestBody": "$response.body"}},
    "act": {
        **_to("get_hint", id=_SAME),
        **_to("get_view", id=_SAME, at=_SEQ),
        **_to("get_log", id=_SAME, after=_SEQ),
        **_to("preview_rewind", id=_SAME, to=_SEQ),
    },
    "open_proposal": _to(
        "get_proposal", "vote", "rule", "withdraw_proposal", id=_SAME, proposal=_NEW
    ),
    "add_webhook": _to("delete_webhook", id=_SAME, webhook=_NEW),
    "create_grant": _to("revoke_grant", id=_SAME, grant=_NEW),
    "set_webhook": _to("get_webhook", "remove_webhook", id=_SAME),
}
