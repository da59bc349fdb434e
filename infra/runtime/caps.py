"""The operator's caps on what is stored. They are the host's, so no audit judges by them."""

from typing import Final

from msgspec import Struct

from domain.campaign import commands as cmd
from domain.campaign.context import Request
from domain.campaign.errors import require
from infra.errors import HostError
from infra.history.usage import Usage

MB: Final = 1_000_000

FULL_MESSAGE: Final = (
    "This campaign has filled the space that the operator allows, so play is paused. "
    "It can still be read, exported and closed. If the operator raises the cap, "
    "the organiser can resume it."
)

_CLOSING: Final = (cmd.Close, cmd.CloseMotion, cmd.Vote, cmd.Rule, cmd.Withdraw)
# A leak must still be mended, and closing needs a started game and its voters.
_WITHIN_MARGIN: Final = (cmd.Rotate, cmd.Replace, cmd.ReplaceMotion, cmd.Start)
_MARGIN_BYTES: Final = MB
_BATTLES_SHARE: Final = 32
"""A linked battle counts its own messages, so it gets this fraction of the cap."""


class Caps(Struct, frozen=True):
    max_message_mb: int = 32
    max_campaign_mb: int = 1000
    max_campaigns: int = 100_000

    def is_full(self, stored_bytes: int) -> bool:
        return stored_bytes >= self.max_campaign_mb * MB

    def require_room(
        self, request: Request, usage: Usage, stored_bytes: int, *, in_battle: bool
    ) -> None:
        action = request.action
        if request.actor == "host":
            return
        if self.is_full(stored_bytes):
            asked = action.motion if isinstance(action, cmd.Propose | cmd.Decree) else action
            has_margin = not self.is_full(stored_bytes - _MARGIN_BYTES)
            require(
                isinstance(asked, _CLOSING) or (has_margin and isinstance(asked, _WITHIN_MARGIN)),
                HostError.CAMPAIGN_FULL,
                f"This campaign has reached its cap of {self.max_campaign_mb} MB. "
                "Ask the operator to raise it, or export and close the campaign.",
            )
        if type(action) is cmd.Say:
            most = self.max_message_mb / (_BATTLES_SHARE if in_battle else 1)
            require(
                usage.messages.get(str(request.actor), 0) < most * MB,
                HostError.TOO_MANY_MESSAGES,
                f"Your messages have reached their cap of {most:g} MB. "
                "You can still play, and the operator can raise it.",
            )
