"""Links into the page. Each is None unless the operator has given the server's public address."""

from typing import NamedTuple


class Links(NamedTuple):
    public_url: str | None

    def campaign(self, campaign: str) -> str | None:
        return self._to("c", campaign)

    def invite(self, campaign: str, invite: str) -> str | None:
        return self._to("join", campaign, invite)

    def with_token(self, campaign: str, role: str, token: str) -> str | None:
        return self._to("enter", campaign, role, token)

    def _to(self, *parts: str) -> str | None:
        return self.public_url and f"{self.public_url}/#/{'/'.join(parts)}"
