"""Creating a campaign, sitting down, and starting and holding play."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from api.http.operation import CAMPAIGN, Call, Nothing, operation
from api.http.routes.house_rules import check_battles
from api.names import require_own_name, require_plain_names
from domain.campaign import commands as cmd
from domain.campaign.commands import VotePolicy
from domain.campaign.context import Request
from domain.campaign.deadlines.schedule import Schedule
from domain.campaign.errors import CampaignError
from domain.campaign.events import (
    GRACE_SECONDS,
    VOTING_SECONDS,
    DiceMode,
    RewindDice,
)
from domain.campaign.governance.amendments import changed_settings
from domain.campaign.log.codec import union
from domain.campaign.types import LONGEST_PERIOD, MAX_TEXT, BotLevel, Input, Name, Period
from infra.auth.credentials import NewCampaignTokens
from infra.auth.issuing import LateInvite, Seated, invite_late, take_seat
from infra.calendar import require_zone
from infra.errors import HostError
from projections.game import AnyGame
from projections.log.applied import SeenRecord

HELD: tuple[CampaignError, ...] = (
    CampaignError.NOT_STARTED,
    CampaignError.PAUSED,
    CampaignError.SUSPENDED,
    CampaignError.DISPUTE_OPEN,
    CampaignError.GAME_OVER,
)

ChangesT = TypeVar("ChangesT", bound=cmd.Changes)

_SAFE_IN_JAVASCRIPT = 2**53 - 1
_HOUSE_RULES = Meta(description="The house rules. Any that are left out have their defaults.")


class Terms(Input, frozen=True):
    name: Name
    """What the campaign is called in lists, reports and notices."""
    refereed: bool = False
    """The organiser sees everything, and can rule on proposals."""
    dice: DiceMode = "committed"
    """`proved`: the host rolls, and each roll can be checked at once. `committed`: the same, but
    only after a vote opens the dice. `declared`: players roll at a real table, and send `faces`.
    `seeded`: for practice, since anyone can foresee the rolls."""
    seed: Annotated[int, Meta(ge=-_SAFE_IN_JAVASCRIPT, le=_SAFE_IN_JAVASCRIPT)] | None = None
    """For `seeded` dice. It is public."""
    rewind_dice: RewindDice = "keep"
    """After a rewind, the same roll comes up again (`keep`), or a `fresh` one."""
    vote_policy: VotePolicy = "unanimous"
    """Who upholds a proposal: all the voters, most of them, or only the referee."""
    voting_seconds: Annotated[
        int, Meta(ge=1, le=LONGEST_PERIOD, description="How long a proposal stays open.")
    ] = VOTING_SECONDS
    grace_seconds: Annotated[
        int, Meta(ge=0, le=LONGEST_PERIOD, description="How long an ending can be disputed.")
    ] = GRACE_SECONDS
    turn_seconds: Period | None = None
    """After this long, the clock passes for a seat. Null is no deadline."""
    schedule: Schedule | None = None
    """Calendar deadlines, in place of `turn_seconds`."""
    battle_seconds: Period | None = None
    """The time for each step of a battle, such as reporting one that is fought at a real table.
    Null gives battles the same clock as turns."""
    take_back: bool = False
    """A seat may undo its own last actions without a vote, if nothing came of them yet."""


@cache
def new_campaign_of(game: AnyGame) -> type[Struct]:
    rules = game.rules
    return msgspec.defstruct(
        f"NewCampaign_{rules.id}",
        [
            (
                "settings",
                Annotated[rules.settings, _HOUSE_RULES],
                msgspec.field(default_factory=rules.settings),
            )
        ],
        bases=(Terms,),
        namespace={"__doc__": f"A new campaign of {rules.name}."},
        tag_field="ruleset",
        tag=rules.id,
    )


def new_campaign(games: Mapping[str, AnyGame]) -> Any:
    return union(map(new_campaign_of, games.values()))


class SeatRequest(Input, frozen=True):
    """Who sits down, and the organiser's invite that lets them."""

    invite: Annotated[str, Meta(min_length=1, max_length=200)]
    """From creating the campaign, or a late joiner's. Case, spaces and dashes do not matter."""
    name: Name
    """What the table calls the player. It must not look like another player's."""
    entropy: Annotated[
        str, Meta(max_length=MAX_TEXT, description="Any text. It is public, and stirs every roll.")
    ] = ""
    bot: bool = False
    """Give the seat to a bot. It gets no token."""
    level: BotLevel | UnsetType = UNSET
    """How well the bot plays, which is `normal` if it is left out. Send it only with `bot`."""


@operation(
    "POST",
    "/v1/campaigns",
    body=new_campaign,
    answer=NewCampaignTokens,
    refusals=[
        CampaignError.BAD_SETTINGS,
        CampaignError.BAD_NAME,
        HostError.SERVER_FULL,
        HostError.UNKNOWN_ZONE,
    ],
    for_operator=True,
)
async def create_campaign(call: Call[Nothing, Terms]) -> NewCampaignTokens:
    """Create a campaign.

    Share the `invite` with the players, and the spectator's token with anyone who may watch.
    """
    await call.parse(lambda: require_plain_names(call.body))
    ruleset = str(call.body.__struct_config__.tag)
    terms = msgspec.structs.asdict(call.body) | {"ruleset": ruleset, "name": call.body.name.strip()}
    # Left out unless they are used, so that an earlier release's client can read record 1.
    terms |= {name: terms[name] or UNSET for name in ("schedule", "battle_seconds", "take_back")}
    runtime = call.context.runtime
    game = runtime.games[ruleset]
    if game.rules.battle_source:
        settings = game.rules.settings_in(terms["settings"])
        check = partial(check_battles, runtime.games, game.rules, settings)
        await runtime.readers.run(call.reader, check)
    if schedule := call.body.schedule:
        await runtime.readers.run(call.reader, partial(require_zone, schedule))
    return await runtime.create(call.reader, game, terms)


@operation(
    "POST",
    f"{CAMPAIGN}/seats",
    body=SeatRequest,
    answer=Seated,
    refusals=[
        HostError.BAD_INVITE,
        CampaignError.TABLE_FULL,
        CampaignError.NOT_A_BOT,
        CampaignError.NAME_TAKEN,
        CampaignError.BAD_NAME,
        CampaignError.ALREADY_STARTED,
        *HELD,
    ],
)
async def take_a_seat(call: Call[Nothing, SeatRequest]) -> Seated:
    """Take a seat, or give one to a bot.

    Make the idempotency key a random one: whoever repeats this request is given the token again.
    """
    body, session = call.body, await call.context.session(call.path["id"])
    await session.refresh()
    joiner = cmd.Join(body.name.strip(), body.entropy, body.bot, body.level)
    guard = partial(require_own_name, seat=None, name=joiner.name)
    seated, accepted = await take_seat(session, body.invite, joiner, call.key, guard)
    call.mark(accepted)
    return seated


@operation(
    "POST",
    f"{CAMPAIGN}/invites",
    roles=["organiser"],
    answer=LateInvite,
    refusals=[*HELD, CampaignError.ALREADY_STARTED, CampaignError.TABLE_FULL],
)
async def invite_a_late_joiner(call: Call[Nothing, Nothing]) -> LateInvite:
    """Get an invite for one more seat, in a game that takes late joiners. The table is told."""
    invite, accepted = await invite_late(call.bearer())
    call.mark(accepted)
    url = call.context.runtime.links.invite(call.caller.session.id, invite.invite)
    return msgspec.structs.replace(invite, invite_url=url)


async def read_changes(call: Call[Nothing, Any], changes: ChangesT) -> ChangesT:
    """Refuses what cannot be read, in the terms of the campaign's own game."""
    game = call.caller.session.game
    if changes.schedule:
        await call.context.runtime.readers.run(call.reader, partial(require_zone, changes.schedule))
    if changes.settings is UNSET:
        return changes
    await call.parse(partial(call.context.read_settings, changes.settings, game))
    asked, runtime = {"ruleset": game.rules.id} | changes.settings, call.context.runtime
    campaign = call.caller.session.campaign

    def check() -> None:
        check_battles(runtime.games, game.rules, changed_settings(game.rules, campaign, asked))

    if game.rules.battle_source:
        await runtime.readers.run(call.reader, check)
    return msgspec.structs.replace(changes, settings=asked)


async def command(call: Call[Nothing, Any], asked: Struct) -> SeenRecord:
    accepted = await call.submit(Request(call.caller.actor, asked))
    return accepted.applied.seen_by(call.caller.viewer)


@operation(
    "POST",
    f"{CAMPAIGN}/start",
    roles=["organiser"],
    answer=SeenRecord,
    refusals=[CampaignError.ALREADY_STARTED, CampaignError.TOO_FEW_SEATS],
)
async def start_campaign(call: Call[Nothing, Nothing]) -> SeenRecord:
    """Start play. The invite ends, and the game's set-up begins."""
    return await command(call, cmd.Start())


@operation(
    "POST",
    f"{CAMPAIGN}/pause",
    roles=["organiser"],
    answer=SeenRecord,
    refusals=[CampaignError.NOT_STARTED, CampaignError.GAME_OVER, CampaignError.PAUSED],
)
async def pause_campaign(call: Call[Nothing, Nothing]) -> SeenRecord:
    """Hold play until it is resumed."""
    return await command(call, cmd.Pause())


@operation(
    "POST",
    f"{CAMPAIGN}/resume",
    roles=["organiser"],
    answer=SeenRecord,
    refusals=[CampaignError.NOT_PAUSED],
)
async def resume_campaign(call: Call[Nothing, Nothing]) -> SeenRecord:
    """Let a paused campaign go on."""
    return await command(call, cmd.Resume())
