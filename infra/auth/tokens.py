"""Who holds a campaign's tokens, keys, grants and invites, and how a record changes that."""

from collections.abc import Container, Iterable, Mapping

from domain.campaign import commands as cmd
from domain.campaign.errors import CampaignError, Refusal, require
from domain.campaign.state import AnyCampaign
from infra.auth.credentials import INVITES, Credential, Holder, TokenHolder
from infra.errors import HostError
from projections.log.applied import AppliedRecord


class Tokens:
    """It never changes, so any thread can read it.

    `changes` is the store's count of those made with no record, as it was when these were read.
    """

    def __init__(self, credentials: Iterable[Credential], changes: int) -> None:
        self.all, self.changes = frozenset(credentials), changes
        self._by_hash: dict[str, list[Credential]] = {}
        for each in self.all:
            self._by_hash.setdefault(each.hash, []).append(each)

    def matching(self, token_hash: str, role: TokenHolder | None = None) -> list[Credential]:
        """Only a player key can have several, of which `role` picks one."""
        return [
            each
            for each in self._by_hash.get(token_hash, ())
            if each.holder not in INVITES and (each.kind != "key" or role in (None, each.holder))
        ]

    def require(self, credential: Credential) -> None:
        if credential not in self.all:
            raise ended(credential)

    def require_invite(self, invite_hash: str) -> Holder:
        """One that has been used still passes, so that its join can be repeated."""
        kinds = [
            each.holder for each in self._by_hash.get(invite_hash, ()) if each.holder in INVITES
        ]
        require(
            kinds,
            HostError.BAD_INVITE,
            "That is not this campaign's invite. Check it with the organiser.",
        )
        return kinds[0]

    def require_open_invite(self, invite_hash: str, campaign: AnyCampaign) -> None:
        kind = self.require_invite(invite_hash)
        require(kind != "used_invite", HostError.BAD_INVITE, "Someone has used that invite.")
        require(
            kind == "late_invite" or campaign.started_at is None,
            CampaignError.ALREADY_STARTED,
            "That invite ended when the campaign started. A late joiner needs a new one.",
        )

    def changed(
        self, issued: Mapping[str, Holder], revoked: Holder | None, renumbered: Container[object]
    ) -> "Tokens":
        if not issued and not revoked:
            return self
        kept = [
            each._replace(holder=int(each.holder) - 1) if each.holder in renumbered else each
            for each in self.all
            if each.holder != revoked and each.hash not in issued
        ]
        return Tokens([*kept, *(Credential(*each) for each in issued.items())], self.changes)


def ended(credential: Credential) -> Refusal:
    what = {"token": "token has been replaced", "key": "key has been detached"}
    return Refusal(
        HostError.BAD_TOKEN, f"That {what.get(credential.kind, 'grant has been revoked')}."
    )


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
        case cmd.Leave():
            holder, revokes = action.seat, True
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
