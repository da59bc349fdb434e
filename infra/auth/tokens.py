"""Who holds each of a campaign's tokens and invites, and how a record changes that."""

from collections.abc import Mapping

from domain.campaign import commands as cmd
from domain.campaign.errors import CampaignError, Refusal, require
from domain.campaign.state import AnyCampaign
from infra.auth.credentials import INVITES, Holder
from infra.errors import HostError
from projections.log.applied import AppliedRecord


class Tokens:
    """By their hashes. It never changes, so any thread can read it."""

    def __init__(self, holders: Mapping[str, Holder]) -> None:
        self._holders = holders

    def __contains__(self, token_hash: str) -> bool:
        return token_hash in self._holders

    def holder_of(self, token_hash: str) -> Holder:
        holder = self._holders.get(token_hash)
        if holder is None or holder in INVITES:
            raise Refusal(
                HostError.BAD_TOKEN,
                "That is not a token of this campaign, or it has been replaced.",
            )
        return holder

    def require_invite(self, invite_hash: str) -> None:
        """One that has been used still passes, so that its join can be repeated."""
        require(
            self._holders.get(invite_hash) in INVITES,
            HostError.BAD_INVITE,
            "That is not this campaign's invite. Check it with the organiser.",
        )

    def require_open_invite(self, invite_hash: str, campaign: AnyCampaign) -> None:
        self.require_invite(invite_hash)
        kind = self._holders[invite_hash]
        require(kind != "used_invite", HostError.BAD_INVITE, "Someone has used that invite.")
        require(
            kind == "late_invite" or campaign.started_at is None,
            CampaignError.ALREADY_STARTED,
            "That invite ended when the campaign started. A late joiner needs a new one.",
        )

    def changed(self, issued: Mapping[str, Holder], revoked: Holder | None) -> "Tokens":
        if not issued and not revoked:
            return self
        kept = {token: holder for token, holder in self._holders.items() if holder != revoked}
        return Tokens(kept | dict(issued))


def token_changes(
    applied: AppliedRecord, issued_hash: str | None, invite_hash: str | None
) -> tuple[dict[str, Holder], Holder | None]:
    """The tokens that a record issues, and the holder whose earlier ones it ends."""
    holder: Holder
    action, actor, after = applied.record.action, applied.record.actor, applied.after
    match action:
        case cmd.Join():
            holder, revokes = after.players[-1].seat, False
        case cmd.Invite():
            holder, revokes = "late_invite", False
        case cmd.Replace() if not after.terms.link:
            holder, revokes = action.seat, True
        case cmd.Rotate(of="invite"):
            holder, revokes = "late_invite" if after.started_at else "invite", True
        case cmd.Rotate() if action.of is not None:
            holder, revokes = action.of, True
        case cmd.Rotate():
            holder, revokes = actor if isinstance(actor, int) else "organiser", True
        case _:
            return {}, None
    issued: dict[str, Holder] = {issued_hash: holder} if issued_hash else {}
    if invite_hash and after.started_at:
        issued[invite_hash] = "used_invite"
    return issued, holder if revokes else None
