"""Who is calling, and what their role and scope allow."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from ipaddress import IPv6Address, IPv6Network
from typing import Literal, TypeAlias

from domain.campaign.context import Request
from domain.campaign.errors import CampaignError, Refusal, require
from domain.campaign.seats import require_seat
from domain.campaign.text import listed
from domain.campaign.types import REFEREE, Actor, Seat, Viewer
from infra.auth.changes import Owner
from infra.auth.credentials import (
    KEY_PREFIX,
    SCOPES,
    Credential,
    Holder,
    Scope,
    TokenHolder,
    hashed,
    viewer_of,
)
from infra.auth.issuing import source_of, successor
from infra.errors import HostError
from infra.runtime.idempotency import idempotency_key
from infra.runtime.readers import Reader
from infra.runtime.session import CampaignSession
from infra.runtime.submission import Accepted, Guard, Submission

Role: TypeAlias = Literal["seat", "organiser", "referee", "spectator"]


@dataclass(frozen=True)
class Caller:
    session: CampaignSession
    holder: Holder
    credential: Credential
    reader: Reader
    in_parent: "Caller | None" = None
    """In a linked battle: who this is in the campaign that the token belongs to."""
    is_referee_for_seat: bool = False

    @property
    def viewer(self) -> Viewer:
        return viewer_of(self.holder, self.session.campaign)

    @property
    def actor(self) -> Actor:
        if isinstance(self.holder, int) or self.holder == "organiser":
            return self.holder
        return "guest"

    @property
    def scope(self) -> Scope:
        return "act" if self.is_referee_for_seat else self.credential.scope

    def for_seat(self, seat: Seat) -> "Caller":
        """The referee, seeing and acting as a seat does. Its plan, notes and votes stay its own."""
        require(
            self.credential.holder == "organiser" and self.session.campaign.terms.refereed,
            CampaignError.WRONG_ROLE,
            "Only the referee enters another seat's orders.",
        )
        require_seat(self.session.campaign, seat)
        return replace(self, holder=seat, is_referee_for_seat=True)

    async def submit(
        self, request: Request, key: str | None, guard: Guard | None = None
    ) -> Accepted:
        return await self.session.submit(self._submission(request, key, guard))

    async def play(self, request: Request, key: str | None) -> Accepted:
        """Submit a game's action. The session need not have been refreshed."""
        return await self.session.submit_unrefreshed(self._submission(request, key, None))

    def _submission(self, request: Request, key: str | None, guard: Guard | None) -> Submission:
        holder = self.holder
        if request.via:
            holder, key = "organiser", key and f"for {request.actor}\n{key}"
        return Submission(
            request, idempotency_key(holder, key, request), self.credential, guard=guard
        )

    @property
    def roles(self) -> set[str]:
        if isinstance(self.holder, int):
            return {"seat"}
        return {self.holder, REFEREE} if self.viewer == REFEREE else {self.holder}

    @property
    def owner(self) -> Owner:
        """Keys, grants and webhooks belong to the parent, and serve its linked battles too."""
        root = self.session.root
        return Owner(root.history.store, root.id, self.credential)

    @property
    def allowances(self) -> dict[Reader, float]:
        """What its requests and sockets count against, with its share of each limit.

        A seat's grants have half between them, so that none can shut the seat's player out.
        """
        if self.credential.scope == "full":
            return {self.reader: self.reader.share}
        return {self.reader: 0.5, self.reader._replace(name=str(self.credential.holder)): 1}

    def require(self, roles: Collection[Role], scope: Scope) -> None:
        if self.roles.isdisjoint(roles):
            needed = listed(
                [f"{'a' if role == 'seat' else 'the'} {role}'s" for role in roles], "or"
            )
            raise Refusal(
                CampaignError.WRONG_ROLE,
                f"This needs {needed} token, and yours is {_whose(self.holder)}.",
            )
        held = self.scope
        if SCOPES.index(held) < SCOPES.index(scope):
            remedy = "a grant of that scope" if scope == "act" else "the seat's own token or key"
            whose = "a referee in a seat's role" if self.is_referee_for_seat else "your grant"
            raise Refusal(
                HostError.WRONG_SCOPE,
                f"This needs the scope `{scope}`, and {whose} has `{held}`. Use {remedy}.",
                scope=scope,
            )


def _whose(holder: Holder) -> str:
    return "a seat's" if isinstance(holder, int) else f"the {holder}'s"


def outsider(address: str, campaign: str = "") -> Reader:
    """A caller who is known only by address. One IPv6 subscriber has a whole /64."""
    with suppress(ValueError):
        if ":" in address:
            ip = IPv6Address(address)
            address = str(ip.ipv4_mapped or IPv6Network((int(ip), 64), strict=False))
    return Reader(campaign, address, is_player=False)


async def identify(
    session: CampaignSession,
    token: str,
    role: TokenHolder | None,
    address: str,
    exchanged_with: str | None,
    *,
    plays: bool,
) -> Caller:
    """Not in a linked battle. If the request `plays`, its commit checks the token again."""
    token_hash = hashed(token)
    found = session.tokens.matching(token_hash, role)
    # Seats keep their numbers only once play has started.
    is_seat = len(found) == 1 and isinstance(found[0].holder, int) and session.campaign.started_at
    if not (plays and is_seat):
        await session.refresh(force=not found)
        found = session.tokens.matching(token_hash, role)
    if isinstance(role, int) and not found and session.campaign.terms.refereed:
        found = session.tokens.matching(token_hash, "organiser")
    if exchanged_with and not found:
        # The answer to an exchange may have been lost, and the old token is all it has.
        holders: list[Holder] = ["organiser", *(each.seat for each in session.campaign.players)]
        for source in {source_of(token, each) for each in holders if role in (None, each)}:
            found += session.tokens.matching(hashed(successor(session, source, exchanged_with)))
    if not found:
        raise Refusal(HostError.BAD_TOKEN, _why_unknown(token, role))
    if len(found) > 1:
        roles = listed(sorted(f"`{each.holder}`" for each in found), "or")
        raise Refusal(
            HostError.ROLE_NEEDED,
            f"That key has several roles here. Send {roles} as `Starledger-Role`, "
            "or as the `role` of a socket's hello.",
        )
    (credential,) = found
    holder = credential.holder
    is_referee = viewer_of(holder, session.campaign) == REFEREE
    seat = role if is_referee and isinstance(role, int) and session.campaign.is_seat(role) else None
    require(
        role in (None, holder, seat),
        CampaignError.WRONG_ROLE,
        f"You asked for the role `{role}`, and that token has the role `{holder}`.",
    )
    # A seat has one allowance, whatever its token. Spectators are counted by address.
    name = str(holder) if credential.scope == "full" else f"grants of {holder}"
    reader = Reader(session.id, name, is_player=True)
    if holder == "spectator":
        reader = outsider(address, session.id)
    caller = Caller(session, holder, credential, reader)
    return caller.for_seat(seat) if seat else caller


def _why_unknown(token: str, role: TokenHolder | None) -> str:
    if token.startswith(KEY_PREFIX):
        where = f"the role `{role}`" if role else "any role"
        return f"That key is not attached to {where} in this campaign, or no longer is."
    return "That is not a token of this campaign, or it has been replaced or revoked."
