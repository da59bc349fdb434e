"""What an invite is for, before anyone takes a seat with it."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.json import encode

from api.http.operation import CAMPAIGN, Call, Nothing, operation
from domain.campaign.commands import VotePolicy
from domain.campaign.deadlines.schedule import Schedule
from domain.campaign.errors import CampaignError
from domain.campaign.events import DiceMode, RewindDice
from domain.campaign.seats import seats_left
from domain.campaign.types import SPECTATOR, Input
from infra.auth.credentials import as_issued, hashed
from infra.errors import HostError
from projections import views
from projections.explanations.rulebook import Rulebook


class InvitationRequest(Input, frozen=True):
    """The invite to ask about."""

    invite: Annotated[str, Meta(min_length=1, max_length=200)]
    """As for taking a seat. Asking does not use it up."""


class Invitation(Struct, frozen=True, kw_only=True):
    """What one would be joining."""

    name: str
    """What the organiser called the campaign."""
    ruleset: str
    """The game's id, as `/v1/rulesets` lists it."""
    game: str
    """The game's title, for people."""
    seats: tuple[views.SeatView, ...]
    """Who is at the table already."""
    room: int
    """How many more can sit down."""
    refereed: bool
    """The organiser sees everything, and can rule on proposals."""
    dice: DiceMode
    """Who rolls: the host, the players at a real table, or a public seed."""
    rewind_dice: RewindDice
    """After a rewind, the same roll comes up again (`keep`), or a `fresh` one."""
    vote_policy: VotePolicy
    """Who upholds a proposal: all the voters, most of them, or only the referee."""
    turn_seconds: int | None
    """After this long, the clock passes for a seat. Null is no deadline."""
    schedule: Schedule | None
    """Calendar deadlines, in place of `turn_seconds`."""
    battle_seconds: int | None
    """The time for each step of a battle. Null if battles have the same clock as turns."""
    take_back: bool
    """Whether a seat may undo its own last actions without a vote."""
    voting_seconds: int
    """How long a proposal stays open."""
    grace_seconds: int
    """How long an ending can be disputed."""
    rules: Rulebook
    """With this campaign's house rules."""


@operation(
    "POST",
    f"{CAMPAIGN}/invitation",
    body=InvitationRequest,
    answer=Invitation,
    refusals=[HostError.BAD_INVITE, CampaignError.ALREADY_STARTED],
    only_asks=True,
)
async def read_invitation(call: Call[Nothing, InvitationRequest]) -> bytes:
    """See what an invite is for: the game, its terms, and who has sat down. It needs no token."""
    session = await call.context.session(call.path["id"])
    await session.refresh()
    game, campaign, terms = session.game, session.campaign, session.campaign.terms
    session.tokens.require_open_invite(hashed(as_issued(call.body.invite)), campaign)

    def read() -> bytes:
        settings = campaign.settings(game.rules)
        symbols = game.symbols(views.game_view(game, campaign, SPECTATOR))
        return encode(
            Invitation(
                name=terms.name,
                ruleset=terms.ruleset,
                game=game.rules.name,
                seats=views.seats(campaign, symbols),
                room=seats_left(game.rules, campaign),
                refereed=terms.refereed,
                dice=terms.dice,
                rewind_dice=terms.rewind_dice,
                vote_policy=terms.vote_policy,
                turn_seconds=campaign.position.turn_seconds,
                schedule=campaign.position.schedule,
                battle_seconds=campaign.position.battle_seconds,
                take_back=campaign.position.take_back,
                voting_seconds=terms.voting_seconds,
                grace_seconds=terms.grace_seconds,
                rules=game.rulebook.written_for(settings),
            )
        )

    return await call.context.runtime.readers.run(call.reader, read)
