"""What the routes and the stream share: the runtime, and admitting callers to it."""

import asyncio
import hmac
import re
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Protocol, TypeVar

import msgspec
from msgspec import Struct, defstruct

from api import limits
from api.callers import Caller, identify, outsider
from api.memory_budget import MemoryBudget
from api.names import require_plain_names
from api.parsing import convert_body
from api.problems import RequestError
from domain.campaign.battles.linking import viewer_in
from domain.campaign.battles.types import parent_id
from domain.campaign.errors import CampaignError, Refusal, require
from domain.campaign.log.codec import union
from domain.campaign.types import REFEREE
from infra.auth.credentials import KEY_PREFIX, TokenHolder, hashed
from infra.coordination.rate_limiter import RateLimiter
from infra.errors import HostError
from infra.runtime.readers import Reader
from infra.runtime.runtime import Runtime
from infra.runtime.session import CampaignSession
from projections.game import AnyGame
from projections.plans.following import step_kinds, steps_type

T = TypeVar("T")


def require_campaign_id(text: str) -> None:
    require(
        re.fullmatch("[0-9a-z]{1,64}", text),
        HostError.UNKNOWN_CAMPAIGN,
        "That is not a campaign's id.",
    )


class PublishedContract(Protocol):
    """The contract describes the routes, so they cannot import it."""

    def document(self, name: str) -> bytes: ...
    def settings_schema(self, game: AnyGame) -> dict[str, Any]: ...


@dataclass(eq=False)
class ApiContext:
    runtime: Runtime
    contract: PublishedContract
    rate_limiter: RateLimiter = field(default_factory=lambda: RateLimiter(limits.REQUESTS_A_SECOND))
    operator_key: str | None = None
    max_connections: int = limits.CONNECTIONS
    sockets: Counter[Hashable] = field(default_factory=Counter)
    memory: MemoryBudget = field(default_factory=MemoryBudget)

    async def limit_rate(self, allowances: Mapping[Reader, float]) -> None:
        """Count a request against each reader, who has that share of the usual rate."""
        limiter, coordinator = self.rate_limiter, self.runtime.coordinator
        for reader, share in allowances.items() if limiter.per_second else ():
            rate, burst = limiter.per_second * share, limiter.burst * share
            shared = await coordinator.allows(str(reader), rate, burst) if coordinator else None
            require(
                limiter.allows(str(reader), share) if shared is None else shared,
                RequestError.TOO_FAST,
                f"That is over the rate limit of {rate:g} requests a second (burst {burst:g}). "
                "Wait a second.",
            )

    async def limit_outsider(self, address: str) -> None:
        await self.limit_rate({outsider(address): 1})

    async def parse(self, reader: Reader, size: int, work: Callable[[], T]) -> T:
        """Work on a body or a frame of this size: at once if it is small, or else in turn."""
        if size <= limits.SMALL_BODY_BYTES:
            return work()
        return await self.runtime.readers.run(reader, work)

    async def session(self, campaign: str) -> CampaignSession:
        require_campaign_id(campaign)
        return await self.runtime.sessions.open(campaign)

    async def authenticate(
        self,
        campaign: str,
        token: str | None,
        role: TokenHolder | None,
        address: str,
        exchanged_with: str | None = None,
        *,
        plays: bool = False,
    ) -> Caller:
        try:
            if not token:
                raise Refusal(
                    RequestError.NO_TOKEN, "Send your token as `Authorization: Bearer TOKEN`."
                )
            session = await self.session(parent_id(campaign))
            if exchanged_with and token.startswith(KEY_PREFIX):
                await self.require_player_key(token)
            caller = await identify(
                session,
                token,
                role,
                address,
                exchanged_with,
                plays=plays and campaign == session.id,
            )
            if campaign != session.id:
                caller = await self._in_battle(caller, campaign)
        except Refusal:
            await self.limit_outsider(address)
            raise
        await self.limit_rate(caller.allowances)
        return caller

    async def require_player_key(self, key: str | None) -> None:
        require(key, RequestError.NO_TOKEN, "Send your player key as `Authorization: Bearer KEY`.")
        require(
            await asyncio.to_thread(self.runtime.keys.is_current, key or ""),
            HostError.BAD_TOKEN,
            "That is not a player key of this server, or it has been revoked. "
            "A campaign's token does not work here.",
        )

    async def _in_battle(self, caller: Caller, campaign: str) -> Caller:
        """To an outsider, a battle that exists looks like one that does not."""
        unseen = Refusal(HostError.UNKNOWN_CAMPAIGN, "You are in no battle with that id.")
        if not re.fullmatch("[0-9a-z]+-[0-9]{1,10}", campaign):
            raise unseen
        try:
            battle = await self.runtime.sessions.open(campaign)
        except Refusal as refusal:
            raise unseen if refusal.reason is HostError.UNKNOWN_CAMPAIGN else refusal from None
        link, closed = battle.campaign.terms.link, caller.session.campaign.closed
        viewer = viewer_in(link, caller.viewer, closed=closed) if link else None
        if viewer is None:
            raise unseen
        await battle.refresh()
        return Caller(
            battle,
            "organiser" if viewer == REFEREE else viewer,
            caller.credential,
            caller.reader,
            caller,
            caller.is_referee_for_seat,
        )

    def require_operator(self, token: str | None, *, even_without_a_key: bool) -> None:
        key = self.operator_key
        require(
            key or not even_without_a_key,
            RequestError.OPERATOR_KEY_NEEDED,
            "This needs the operator's key, and the server has none. Start it with --operator-key.",
        )
        require(
            key is None or hmac.compare_digest(hashed(token or ""), hashed(key)),
            RequestError.OPERATOR_KEY_NEEDED,
            "This needs the operator's key, as `Authorization: Bearer KEY`.",
        )

    def read_action(self, action: object, game: AnyGame) -> Struct:
        """Any game's action is well formed. Whether it is this game's is for the rules to say."""
        return self._read(action, game, "action", _actions)

    def read_steps(self, steps: Sequence[Any], game: AnyGame) -> tuple[Struct, ...]:
        games = self.runtime.games.values()
        tags = {each: {kind.__struct_config__.tag for kind in step_kinds(each)} for each in games}
        for place, step in enumerate(steps):
            tag = step.get("type") if isinstance(step, dict) else None
            owners = [each for each in tags if isinstance(tag, str) and tag in tags[each]]
            require(
                game in owners or not owners,
                CampaignError.WRONG_GAME,
                f"Step {place + 1} is {tag}, which is not a step of {game.rules.name}.",
                at=f"steps/{place}",
            )
        body: Any = convert_body({"steps": list(steps)}, _wrapper("steps", steps_type(game)))
        require_plain_names(body)
        return tuple(body.steps)

    def read_settings(self, settings: object, game: AnyGame) -> Struct:
        return self._read(settings, game, "settings", lambda each: each.rules.settings)

    def _read(
        self, value: object, game: AnyGame, where: str, kind: Callable[[AnyGame], Any]
    ) -> Struct:
        """A value that fits no game is refused in this game's terms."""
        try:
            body = msgspec.convert({where: value}, _wrapper(where, kind(game)))
        except msgspec.ValidationError:
            for each in self.runtime.games.values():
                with suppress(msgspec.ValidationError):
                    body = msgspec.convert({where: value}, _wrapper(where, kind(each)))
                    break
            else:
                body = convert_body({where: value}, _wrapper(where, kind(game)))
        read: Struct = getattr(body, where)
        require_plain_names(read)
        return read


@cache
def _wrapper(name: str, kind: Any) -> type[Struct]:
    """msgspec works a bare union out afresh each time, but remembers a Struct's."""
    return defstruct("Holder", [(name, kind)])


@cache
def _actions(game: AnyGame) -> Any:
    return union(game.rules.actions)
