"""What happens to a campaign, apart from its game. All is public but messages and time-outs."""

from datetime import datetime
from typing import Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType, field

from domain.campaign.battles.types import Link
from domain.campaign.commands import (
    Decreeable,
    Motion,
    SeatScores,
    SharedToken,
    StandIn,
    VotePolicy,
)
from domain.campaign.deadlines.schedule import Schedule
from domain.campaign.dice.source import Secret
from domain.campaign.log.timeline import Spans
from domain.campaign.types import Actor, AnySettings, BotLevel, Seat

DiceMode: TypeAlias = Literal["committed", "declared", "seeded", "proved"]
RewindDice: TypeAlias = Literal["keep", "fresh"]
Verdict: TypeAlias = Literal["upheld", "rejected", "lapsed", "withdrawn"]

VOTING_SECONDS = 72 * 3600
GRACE_SECONDS = 7 * 24 * 3600


class CampaignCreated(Struct, frozen=True, kw_only=True, tag="campaign_created"):
    """The charter: the game, the house rules, and the host's commitment to the dice."""

    id: str
    """As in the campaign's URLs. A linked battle's is its parent's, a hyphen and a number."""
    name: str
    """The title that the organiser gave it, or that the host gave a linked battle."""
    ruleset: str
    """The id of the game that is played, such as `lightyear`."""
    settings: AnySettings
    """The house rules at the outset. An `amended` event replaces them."""
    refereed: bool = False
    """The organiser sees everything, and can rule on proposals."""
    dice: DiceMode = "committed"
    """`proved`: the host rolls, and each roll can be checked at once. `committed`: the same, but
    only after a vote opens the dice. `declared`: players roll at a real table, and send `faces`.
    `seeded`: for practice, since anyone can foresee the rolls.
    """
    seed: int | None = None
    """What `seeded` dice derive from. It is public, and null with other dice."""
    rewind_dice: RewindDice = "keep"
    """After a rewind, the same roll comes up again (`keep`), or a `fresh` one."""
    vote_policy: VotePolicy = "unanimous"
    """Who upholds a proposal: all the voters, most of them, or only the referee."""
    voting_seconds: int = VOTING_SECONDS
    """How long a proposal stays open before it lapses."""
    grace_seconds: int = GRACE_SECONDS
    """How long after the game's end the campaign can first be closed without a vote."""
    turn_seconds: int | None = None
    """After this long, the clock passes for a seat. Null is no deadline."""
    dice_commitment: str
    """SHA-256 of dice secret 0, in hex. Each secret that is opened must hash back to it."""
    signing_key: str
    """The Ed25519 public key, in hex, that signs receipts and exports until a `key_changed`."""
    link: Link | None = None
    """Null unless this campaign is a linked battle of another."""
    dice_key: str | UnsetType = UNSET
    """Only with `proved` dice: the public key, in hex, against which each roll is checked."""
    schedule: Schedule | UnsetType = UNSET
    """Calendar deadlines, in place of `turn_seconds`. Absent if there are none."""
    battle_seconds: int | UnsetType = UNSET
    """The time for each step of a battle. Absent if battles have the same clock as turns."""
    take_back: bool | UnsetType = UNSET
    """Present, and true, if a seat may undo its own last actions without a vote."""


class SeatJoined(Struct, frozen=True, tag="seat_joined"):
    """A player or a bot has taken a seat."""

    seat: Seat
    """Seats are numbered from 1, in the order of joining."""
    name: str
    """What the player is called at the table, until a `seat_replaced`."""
    entropy: str
    """The player's own text, which can be empty. It stirs every roll, unless the seat joined after
    the start or the dice are `seeded`.
    """
    bot: bool
    """The server plays this seat."""
    level: BotLevel | UnsetType = UNSET
    """How well the bot plays. Absent for a person, and for a bot that is `normal` by default."""


class SeatLeft(Struct, frozen=True, tag="seat_left"):
    """A seat has been given up or removed before the start. Each later seat moves up by one."""

    seat: Seat
    """Its number until now. Its token has ended, and its entropy still stirs the dice."""
    by: Actor
    """The seat itself, or the organiser."""


class TermsChanged(Struct, frozen=True, kw_only=True, tag="terms_changed"):
    """Before the start, these take the place of the terms in `campaign_created`."""

    settings: AnySettings
    """All the house rules, changed or not."""
    turn_seconds: int | None
    """After this long, the clock passes for a seat. Null is no such deadline."""
    schedule: Schedule | None
    """Calendar deadlines. Null is none."""
    battle_seconds: int | None
    """The time for each step of a battle. Null gives battles the same clock as turns."""
    take_back: bool
    """Whether a seat may undo its own last actions without a vote."""
    vote_policy: VotePolicy
    """Who upholds a proposal: all the voters, most of them, or only the referee."""
    voting_seconds: int
    """How long a proposal stays open."""
    grace_seconds: int
    """How long an ending can be disputed."""


class CampaignStarted(Struct, frozen=True, tag="campaign_started"):
    """Play begins, and the seats' entropy is frozen into every later roll."""

    entropy: str
    """SHA-256 over the SHA-256 of each joiner's `entropy` in order, in hex. With `seeded` dice it
    is over none, and in a linked battle it is the link's.
    """


class Invited(Struct, frozen=True, tag="invited"):
    """The organiser has issued an invite for one late joiner."""


class SeatAdmitted(Struct, frozen=True, tag="seat_admitted"):
    """A late joiner enters the game."""

    seat: Seat
    """It has just joined, or a rewind has taken the game back to before it did."""


class Paused(Struct, frozen=True, tag="paused"):
    """The organiser holds play, or the host holds a linked battle or a campaign that is full."""


class Resumed(Struct, frozen=True, tag="resumed"):
    """Play goes on."""


class RulesUpgraded(Struct, frozen=True, tag="rules_upgraded"):
    """This record and later ones are judged by newer rules: the game's, or the table's."""

    version: int
    """Of the game's own rules, from here on."""
    campaign_rules: int = field(name="table")
    """The version, from here on, of the rules that all games share, such as seats and votes."""


class KeyChanged(Struct, frozen=True, tag="key_changed"):
    """The campaign has moved to a host that signs with another key."""

    signing_key: str
    """The Ed25519 public key, in hex, that signs receipts and exports from this record on."""


class TimedOut(Struct, frozen=True, omit_defaults=True, tag="timed_out"):
    """The clock passes for a seat. Only those who knew that it was awaited are told."""

    seat: Seat
    """Whose deadline passed. 0 is the referee. What its pass did follows in the same record."""
    away: bool = False
    """It has missed so many turns in a row that it now counts as away, until it acts."""


class DeadlineSet(Struct, frozen=True, tag="deadline_set"):
    """The organiser has set a date for what the game is waiting for now."""

    ends: datetime
    """When the clock will pass."""
    seat: Seat | None
    """Null is every seat that is awaited."""


class SeatAway(Struct, frozen=True, tag="seat_away"):
    """A player is away, and keeps the seat."""

    seat: Seat
    """It has no deadlines meanwhile, and cannot be replaced by a vote."""
    until: datetime
    """When the player is back, unless they say so sooner."""
    stand_in: StandIn
    """Whether a bot plays meanwhile, or the seat passes."""


class SeatReturned(Struct, frozen=True, tag="seat_returned"):
    """A player is no longer away."""

    seat: Seat
    """The game waits for it again."""


class TakenBack(Struct, frozen=True, tag="taken_back"):
    """A seat undoes its own last action. The `rewound` event follows in the same record."""

    seat: Seat
    """Whose action it was."""


class Decreed(Struct, frozen=True, tag="decreed"):
    """The referee acts with no vote. The effect follows in the same record."""

    motion: Decreeable
    """What is done, and why."""


class TurnResolved(Struct, frozen=True, tag="turn_resolved"):
    """The referee passes for every seat that is awaited. What that did follows."""

    reason: str | None
    """The referee's explanation, if one was given."""


class StandingsPublished(Struct, frozen=True, tag="standings_published"):
    """The referee tells everyone how the seats stand."""

    seats: tuple[SeatScores, ...]
    """Those that are still in the game."""
    text: str | None
    """The referee's own words, if there are any."""


class Extended(Struct, frozen=True, tag="extended"):
    """The organiser has added time to the running deadlines."""

    seconds: int
    """How much later each deadline now ends. Later turns get no more time."""


class TimeGivenBack(Struct, frozen=True, tag="time_given_back"):
    """The server was down between these times, which count against no deadline."""

    since: datetime
    """When the outage began."""
    until: datetime
    """When the server was back."""


class MessageSent(Struct, frozen=True, tag="message_sent"):
    """Someone has written to the table, or to some seats."""

    sender: Actor
    """A seat, the organiser, or `host` for the server itself."""
    to: tuple[Seat, ...] | None
    """The seats that can read it, beside its sender and the referee. Null is everyone."""
    text: str
    """The message as it was sent. It is not escaped."""


class MessageWithdrawn(Struct, frozen=True, tag="message_withdrawn"):
    """A message is no longer to be shown, though the log keeps it. Only its readers are told."""

    message: int
    """The `seq` of the record that holds it."""
    sender: Actor
    """Who wrote it."""
    to: tuple[Seat, ...] | None
    """The seats that it was for. Null is everyone."""
    by: Actor
    """Its sender, or the organiser as referee."""


class SeatVacated(Struct, frozen=True, tag="seat_vacated"):
    """The organiser may now hand this seat to someone else."""

    seat: Seat
    """It stays its player's until it is handed on, and is no longer vacated if they act."""


class SeatReplaced(Struct, frozen=True, omit_defaults=True, tag="seat_replaced"):
    """A seat has a new player, or a bot, who knows what that seat knew."""

    seat: Seat
    """It keeps its number and its place in the game. Its old token stops working."""
    name: str
    """What the seat's player is called from here on."""
    bot: bool
    """The server plays this seat from here on."""
    by: Actor
    """The seat itself, the organiser, or `host` when a linked battle follows its parent."""
    reopened: bool = False
    """The seat had sealed its orders, and the game now waits for the new player's word on them."""
    level: BotLevel | UnsetType = UNSET
    """How well the bot plays. Absent for a person, and for a bot that is `normal` by default."""


class TokenChanged(Struct, frozen=True, omit_defaults=True, tag="token_changed"):
    """Someone has a new token, and the old one stops working."""

    holder: Actor
    """Whose it is. `guest` stands for one that is `shared`."""
    by: Actor
    """Who asked for it. It is `host` if the operator reissued it."""
    shared: SharedToken | None = None
    """The spectators' token, or the invite. Absent unless `holder` is `guest`."""


class Amended(Struct, frozen=True, tag="amended"):
    """These are the house rules from here on."""

    settings: AnySettings
    """All of them, changed or not."""
    turn_seconds: int | None
    """The time for deadlines that start from here on, changed or not. Null is no deadline."""
    schedule: Schedule | UnsetType | None = UNSET
    """The calendar deadlines from here on. Absent if they are unchanged."""
    battle_seconds: int | UnsetType | None = UNSET
    """The time for each step of a battle from here on. Absent if it is unchanged."""
    take_back: bool | UnsetType = UNSET
    """Whether actions can be taken back from here on. Absent if that is unchanged."""


class ProposalOpened(Struct, frozen=True, tag="proposal_opened"):
    """A motion is before the table."""

    proposal: int
    """Its id, which is this record's `seq`."""
    seat: Seat
    """The proposer, whose vote for it follows in the same record."""
    motion: Motion
    """What is done if the proposal is upheld."""
    voters: tuple[Seat, ...]
    """The people who are in the game, less one that the motion would replace. For a rewind, also
    those whom it would bring back into the game.
    """
    lapses_at: datetime
    """When voting ends. It is upheld then if only silence that does not count stood in its way."""
    disputed_turn: int | None
    """For a rewind: the record that began the turn in which its target lies. Otherwise null."""


class VoteCast(Struct, frozen=True, tag="vote_cast"):
    """A seat has voted."""

    proposal: int
    """Its id, which is the `seq` of the record that opened it."""
    seat: Seat
    """The voter, who cannot change this vote."""
    agree: bool
    """True is for the motion, and false is against."""


class Ruled(Struct, frozen=True, tag="ruled"):
    """The referee has ruled on a proposal."""

    proposal: int
    """Its id, which is the `seq` of the record that opened it."""
    uphold: bool
    """True carries the motion and false rejects it, whatever the votes."""
    reason: str
    """The referee's explanation, which everyone can read."""


class ProposalSettled(Struct, frozen=True, tag="proposal_settled"):
    """A proposal is no longer open."""

    proposal: int
    """Its id, which is the `seq` of the record that opened it."""
    status: Verdict
    """If `upheld`, its effect follows in the same record. It has `lapsed` if its time ran out, or
    if a rewind or the campaign's closing came first.
    """


class Rewound(Struct, frozen=True, tag="rewound"):
    """The game is put back as it once stood. Fetch the view again."""

    to: int
    """The `seq` of the record after which play resumes."""
    undone: Spans
    """Records whose play no longer stands. Messages and votes among them stay."""
    restored: Spans
    """Records whose play was undone, and stands again."""


class DiceOpened(Struct, frozen=True, tag="dice_opened"):
    """The secret behind the rolls so far is public, and later rolls use the next."""

    secret: Secret
    """The one that was in force. With it, anyone can work out hidden rolls too."""


class CampaignClosed(Struct, frozen=True, tag="campaign_closed"):
    """The last record. The whole log is open to everyone at the table."""


CampaignEvent: TypeAlias = (
    CampaignCreated
    | SeatJoined
    | SeatLeft
    | TermsChanged
    | CampaignStarted
    | Invited
    | SeatAdmitted
    | Paused
    | Resumed
    | RulesUpgraded
    | KeyChanged
    | TimedOut
    | DeadlineSet
    | SeatAway
    | SeatReturned
    | TakenBack
    | Decreed
    | TurnResolved
    | StandingsPublished
    | Extended
    | TimeGivenBack
    | MessageSent
    | MessageWithdrawn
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
