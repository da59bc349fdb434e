"""What happens to a campaign, apart from its game. All is public but messages and time-outs."""

from datetime import datetime
from typing import Literal, TypeAlias

from msgspec import Struct, field

from domain.campaign.battles.types import Link
from domain.campaign.commands import Motion, SharedToken
from domain.campaign.dice.source import Secret
from domain.campaign.log.timeline import Spans
from domain.campaign.types import Actor, AnySettings, Seat

DiceMode: TypeAlias = Literal["committed", "declared", "seeded"]
RewindDice: TypeAlias = Literal["keep", "fresh"]
VotePolicy: TypeAlias = Literal["unanimous", "majority", "referee"]
Verdict: TypeAlias = Literal["upheld", "rejected", "lapsed", "withdrawn"]

VOTING_SECONDS = 72 * 3600
GRACE_SECONDS = 7 * 24 * 3600


class CampaignCreated(Struct, frozen=True, kw_only=True, tag="campaign_created"):
    """The charter: the game, the house rules, and the host's commitment to the dice."""

    id: str
    name: str
    ruleset: str
    settings: AnySettings
    refereed: bool = False
    dice: DiceMode = "committed"
    seed: int | None = None
    rewind_dice: RewindDice = "keep"
    vote_policy: VotePolicy = "unanimous"
    voting_seconds: int = VOTING_SECONDS
    grace_seconds: int = GRACE_SECONDS
    turn_seconds: int | None = None
    dice_commitment: str
    signing_key: str
    link: Link | None = None


class SeatJoined(Struct, frozen=True, tag="seat_joined"):
    """A player or a bot has taken a seat."""

    seat: Seat
    name: str
    entropy: str
    bot: bool


class CampaignStarted(Struct, frozen=True, tag="campaign_started"):
    """Play begins, and the seats' entropy is frozen into every later roll."""

    entropy: str


class Invited(Struct, frozen=True, tag="invited"):
    """The organiser has issued an invite for one late joiner."""


class SeatAdmitted(Struct, frozen=True, tag="seat_admitted"):
    """A late joiner enters the game."""

    seat: Seat


class Paused(Struct, frozen=True, tag="paused"):
    """The organiser holds play, or the host holds a linked battle or a campaign that is full."""


class Resumed(Struct, frozen=True, tag="resumed"):
    """Play goes on."""


class RulesUpgraded(Struct, frozen=True, tag="rules_upgraded"):
    """This record and later ones are judged by newer rules: the game's, or the table's."""

    version: int
    campaign_rules: int = field(name="table")


class KeyChanged(Struct, frozen=True, tag="key_changed"):
    """The campaign has moved to a host that signs with another key."""

    signing_key: str


class TimedOut(Struct, frozen=True, tag="timed_out"):
    """The clock passes for a seat. Only those who knew that it was awaited are told."""

    seat: Seat


class Extended(Struct, frozen=True, tag="extended"):
    """The organiser has added time to the running deadlines."""

    seconds: int


class TimeGivenBack(Struct, frozen=True, tag="time_given_back"):
    """The server was down between these times, which count against no deadline."""

    since: datetime
    until: datetime


class MessageSent(Struct, frozen=True, tag="message_sent"):
    """`to` is null for everyone. A `sender` of `host` is the server itself."""

    sender: Actor
    to: tuple[Seat, ...] | None
    text: str


class SeatVacated(Struct, frozen=True, tag="seat_vacated"):
    """The organiser may now hand this seat to someone else."""

    seat: Seat


class SeatReplaced(Struct, frozen=True, tag="seat_replaced"):
    """A seat has a new player, or a bot, who knows what that seat knew."""

    seat: Seat
    name: str
    bot: bool
    by: Actor


class TokenChanged(Struct, frozen=True, omit_defaults=True, tag="token_changed"):
    """Someone has a new token. `by` is `host` if the operator reissued it.

    If `holder` is `guest`, then `shared` says whether it is the spectators' token or the invite.
    """

    holder: Actor
    by: Actor
    shared: SharedToken | None = None


class Amended(Struct, frozen=True, tag="amended"):
    """These are the house rules from here on."""

    settings: AnySettings
    turn_seconds: int | None


class ProposalOpened(Struct, frozen=True, tag="proposal_opened"):
    """A motion is before the table. Its id is the number of this record."""

    proposal: int
    seat: Seat
    motion: Motion
    voters: tuple[Seat, ...]
    lapses_at: datetime
    disputed_turn: int | None
    """For a rewind: the record that began the turn in which its target lies."""


class VoteCast(Struct, frozen=True, tag="vote_cast"):
    """A seat has voted."""

    proposal: int
    seat: Seat
    agree: bool


class Ruled(Struct, frozen=True, tag="ruled"):
    """The referee has ruled on a proposal."""

    proposal: int
    uphold: bool
    reason: str


class ProposalSettled(Struct, frozen=True, tag="proposal_settled"):
    """A proposal is no longer open."""

    proposal: int
    status: Verdict


class Rewound(Struct, frozen=True, tag="rewound"):
    """Play resumes from record `to`. Fetch the view again."""

    to: int
    undone: Spans
    restored: Spans


class DiceOpened(Struct, frozen=True, tag="dice_opened"):
    """The secret behind the rolls so far is public, and later rolls use the next."""

    secret: Secret


class CampaignClosed(Struct, frozen=True, tag="campaign_closed"):
    """The last record. The whole log is open to everyone at the table."""


CampaignEvent: TypeAlias = (
    CampaignCreated
    | SeatJoined
    | CampaignStarted
    | Invited
    | SeatAdmitted
    | Paused
    | Resumed
    | RulesUpgraded
    | KeyChanged
    | TimedOut
    | Extended
    | TimeGivenBack
    | MessageSent
    | SeatVacated
    | SeatReplaced
    | TokenChanged
    | Amended
    | ProposalOpened
    | VoteCast
    | Ruled
    | ProposalSettled
    | Rewound
    | DiceOpened
    | CampaignClosed
)
