"""A route, declared once for both serving it and publishing it."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, field
from inspect import isfunction
from typing import Any, Final, Generic, Literal, TypeAlias, TypeVar

from litestar import Request
from msgspec import Struct

from api.callers import Caller, Role
from api.context import ApiContext
from domain.campaign.context import Request as Ask
from domain.campaign.errors import CampaignError, ErrorCode, require
from domain.campaign.types import Input
from infra.auth.credentials import Scope, repeatable
from infra.auth.issuing import Bearer
from infra.runtime.readers import Read, Reader, Readers
from infra.runtime.submission import Accepted
from projections.game import AnyGame

CAMPAIGN: Final = "/v1/campaigns/{id}"
JSON: Final = "application/json"
ROLE_PATTERN: Final = "^(organiser|spectator|[1-9]|[1-5][0-9]|60)$"

Method: TypeAlias = Literal["GET", "POST", "PUT", "DELETE"]
ANY_TOKEN: Final[tuple[Role, ...]] = ("seat", "organiser", "spectator")

T = TypeVar("T")
QueryT = TypeVar("QueryT", bound=Struct)
BodyT = TypeVar("BodyT", bound=Struct)


class Nothing(Input, frozen=True):
    pass


@dataclass
class Call(Generic[QueryT, BodyT]):
    context: ApiContext
    request: Request[Any, Any, Any]
    query: QueryT
    body: BodyT
    token: str | None
    key: str | None
    _caller: Caller | None
    reader: Reader
    name: str
    body_bytes: int
    headers: dict[str, str] = field(default_factory=dict)
    """For the answer."""

    @property
    def path(self) -> Mapping[str, str]:
        return self.request.path_params

    def path_id(self, name: str) -> str:
        """A grant's or a webhook's. What could be no id comes out as one that names nothing."""
        return self.path[name] if re.fullmatch("[0-9a-f]{1,16}", self.path[name]) else ""

    @property
    def caller(self) -> Caller:
        assert self._caller is not None, "this operation takes no token"
        return self._caller

    async def submit(self, request: Ask) -> Accepted:
        return self.mark(await self.caller.submit(request, self.key))

    async def read(self, read: Read, readers: Readers | None = None) -> bytes:
        """Work out the answer off the event loop, in the caller's turn."""
        caller, readers = self.caller, readers or self.context.runtime.readers
        question = self.name, self.query, caller.viewer
        return await readers.read(self.reader, caller.session, read, question)

    async def parse(self, work: Callable[[], T]) -> T:
        """For work that takes as long as the body is large."""
        return await self.context.parse(self.reader, self.body_bytes, work)

    def bearer(self) -> Bearer:
        require(
            not self.caller.in_parent,
            CampaignError.FOR_THE_PARENT,
            "This is a linked battle, whose seats and tokens are its parent campaign's.",
        )
        holder = self.caller.holder
        return Bearer(
            self.caller.session,
            holder if isinstance(holder, int) else "organiser",
            self.caller.credential,
            self.token or "",
            self.key,
        )

    def seed(self) -> bytes | None:
        """For what is made with no record: random bytes that only a repeat gets again."""
        caller = self.caller
        asker = f"{self.name} by {caller.credential.holder} with {self.token}"
        return repeatable(caller.session.root.secrets.token_secret, asker, self.key)

    async def write(self, work: Callable[[], T]) -> T:
        """For what is stored with no record. It takes the caller's turn, but no reader's thread."""
        runtime = self.context.runtime
        async with runtime.readers.turn(self.reader):
            return await runtime.threads.access.run(work)

    async def change_access(self, change: Callable[[], T]) -> T:
        """Store a change to the role's keys, grants or webhooks, and put it into effect."""
        result = await self.write(change)
        await self.caller.session.root.refresh(force=True)
        return result

    def mark_repeat(self, is_repeat: bool) -> None:
        if is_repeat:
            self.headers["Starledger-Repeated"] = "true"

    def mark(self, accepted: Accepted) -> Accepted:
        self.mark_repeat(accepted.repeated)
        if accepted.undone:
            self.headers["Starledger-Undone"] = "true"
        return accepted


Answer: TypeAlias = Struct | bytes | AsyncIterator[bytes]
Handler: TypeAlias = Callable[[Call[QueryT, BodyT]], Awaitable[Answer]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Operation:
    method: Method
    path: str
    handler: Handler[Any, Any]
    answer: Any
    media_type: str
    roles: Collection[Role]
    """Empty if no token is needed."""
    scope: Scope
    """The least that a seat's credential needs."""
    for_player_key: bool
    """Whether it is about a player key as a whole, and not about one campaign."""
    query: type[Struct]
    body: Any
    """A type, or a function that makes one from the games on offer."""
    refusals: Collection[ErrorCode]
    for_operator: bool
    """Whether it takes the operator's key. Only creating a campaign can be open to all."""
    ends_token: bool
    """Whether it can replace the caller's token, and so must take a repeat from the old one."""
    only_asks: bool
    """Whether it is a POST that changes nothing."""
    plays: bool
    """Whether it only calls `Caller.play`, which needs no refreshed session."""

    @property
    def name(self) -> str:
        return self.handler.__name__

    @property
    def has_body(self) -> bool:
        return self.method in ("POST", "PUT")

    @property
    def status(self) -> int:
        return 201 if self.method == "POST" and not self.only_asks else 200

    @property
    def takes_key(self) -> bool:
        return self.status == 201 and self.path.startswith(CAMPAIGN)

    @property
    def is_for_operator_alone(self) -> bool:
        return self.for_operator and self.method != "POST"

    def body_type(self, games: Mapping[str, AnyGame]) -> Any:
        return self.body(games) if isfunction(self.body) else self.body


def operation(
    method: Method,
    path: str,
    *,
    answer: Any,
    media_type: str = JSON,
    roles: Collection[Role] = (),
    scope: Scope | None = None,
    for_player_key: bool = False,
    query: type[Struct] = Nothing,
    body: Any = Nothing,
    refusals: Collection[ErrorCode] = (),
    for_operator: bool = False,
    ends_token: bool = False,
    only_asks: bool = False,
    plays: bool = False,
) -> Callable[[Handler[Any, Any]], Operation]:
    """The handler's name is the operation's id, and its docstring the description.

    Unless `scope` says otherwise, any grant can read, and none can change anything.
    """
    return lambda handler: Operation(
        method=method,
        path=path,
        handler=handler,
        answer=answer,
        media_type=media_type,
        roles=roles,
        scope=scope or ("read" if method == "GET" or only_asks else "full"),
        for_player_key=for_player_key,
        query=query,
        body=body,
        refusals=refusals,
        for_operator=for_operator,
        ends_token=ends_token,
        only_asks=only_asks,
        plays=plays,
    )


def is_optional(body: Any) -> bool:
    fields = getattr(body, "__struct_fields__", None)
    return fields is not None and len(fields) == len(body.__struct_defaults__)
