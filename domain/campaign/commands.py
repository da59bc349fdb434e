"""What can be asked of a campaign, apart from a game's own actions."""

from datetime import datetime
from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import UNSET, Meta, Struct, UnsetType

from domain.campaign.battles.types import Fate
from domain.campaign.deadlines.schedule import Schedule
from domain.campaign.types import (
    LONGEST_PERIOD,
    AnyAmendment,
    BotLevel,
    Input,
    Period,
    Seat,
    SeatNumber,
    Seq,
    Text,
)

VotePolicy: TypeAlias = Literal["unanimous", "majority", "referee"]
StandIn: TypeAlias = Literal["bot", "pass"]


class Create(Struct, frozen=True, tag="campaign.create"):
    """Open the log."""


class Join(Struct, frozen=True, tag="campaign.join"):
    """Take a seat."""

    name: str
    """What the new player is called at the table."""
    entropy: str
    """The player's own text for stirring the dice. It is public, and can be empty."""
    bot: bool
    """The server is to play the seat."""
    level: BotLevel | UnsetType = UNSET
    """How well the bot plays. Absent for a person, and if none was asked for."""


class Leave(Struct, frozen=True, tag="campaign.leave"):
    """Give up a seat before the start, or remove one."""

    seat: Seat
    """The seat that goes."""


class Changes(Input, frozen=True):
    settings: AnyAmendment = UNSET
    """Only those to change. Once play has begun, the view's `amendable` names the ones that can."""
    turn_seconds: Period | UnsetType | None = UNSET
    """The new time for a turn. Null removes the deadline, and leaving it out keeps it."""
    schedule: Schedule | UnsetType | None = UNSET
    """Calendar deadlines, which take the place of `turn_seconds`. Null removes them."""
    battle_seconds: Period | UnsetType | None = UNSET
    """The new time for each step of a battle. Null gives battles the same clock as turns."""
    take_back: bool | UnsetType = UNSET
    """Whether a seat may undo its own last actions without a vote."""


class TermsChange(Changes, frozen=True):
    """The terms to change before the start. Those that are left out stay as they are."""

    vote_policy: VotePolicy | UnsetType = UNSET
    """Who upholds a proposal: all the voters, most of them, or only the referee."""
    voting_seconds: Period | UnsetType = UNSET
    """How long a proposal stays open."""
    grace_seconds: Annotated[int, Meta(ge=0, le=LONGEST_PERIOD)] | UnsetType = UNSET
    """How long an ending can be disputed."""


class ChangeTerms(Struct, frozen=True, tag="campaign.change_terms"):
    """Change the terms before the start."""

    change: TermsChange
    """What the organiser asked for."""


class Invite(Struct, frozen=True, tag="campaign.invite"):
    """Let one late joiner in."""


class Start(Struct, frozen=True, tag="campaign.start"):
    """Begin play."""


class Pause(Struct, frozen=True, tag="campaign.pause"):
    """Hold play."""


class Resume(Struct, frozen=True, tag="campaign.resume"):
    """Let play go on."""


class Close(Struct, frozen=True, tag="campaign.close"):
    """Close a finished game once its grace period is over."""


class Readmit(Struct, frozen=True, tag="campaign.readmit"):
    """Bring back into the game a seat that a rewind has taken it back before."""

    seat: Seat
    """A late joiner, who enters the game afresh."""


class ChangeKey(Struct, frozen=True, tag="campaign.change_key"):
    """Name the signing key of the host that has taken the campaign over."""

    signing_key: str
    """The new host's Ed25519 public key, in hex."""


class Expire(Struct, frozen=True, tag="campaign.expire"):
    """Pass for a seat that is out of time."""

    seat: Seat
    """Whose deadline has passed. 0 is the referee."""


class Extend(Struct, frozen=True, tag="campaign.extend"):
    """Add time to the running deadlines."""

    seconds: int
    """How much later each deadline ends."""


class SetDeadline(Struct, frozen=True, tag="campaign.set_deadline"):
    """Set the deadline of a seat that is awaited, or of them all."""

    ends: datetime
    """When the clock is to pass."""
    seat: Seat | None
    """Null is every seat that is awaited."""


class GoAway(Struct, frozen=True, tag="campaign.go_away"):
    """Be away until a date."""

    seat: Seat
    """Its player keeps it."""
    until: datetime
    """When the player is back."""
    stand_in: StandIn
    """Whether a bot plays meanwhile, or the seat passes."""


class ComeBack(Struct, frozen=True, tag="campaign.come_back"):
    """End an absence."""

    seat: Seat
    """The one that has been away."""


class TakeBack(Struct, frozen=True, tag="campaign.take_back"):
    """Undo one's own last action."""


class GiveBack(Struct, frozen=True, tag="campaign.give_back"):
    """Discount a time when the server was down."""

    since: datetime
    """When the outage began."""
    until: datetime
    """When the server was back."""


class Say(Struct, frozen=True, tag="campaign.say"):
    """Write to the table, or to some seats."""

    text: str
    """The message as it was sent. It is not escaped."""
    to: tuple[Seat, ...] | None
    """The seats that it is for. Null is everyone, spectators too."""


class WithdrawMessage(Struct, frozen=True, tag="campaign.withdraw_message"):
    """Take a message out of the story."""

    message: int
    """The `seq` of the record that holds it."""


class Replace(Struct, frozen=True, tag="campaign.replace"):
    """Hand a seat on."""

    seat: Seat
    """The one that changes hands. It keeps its number and its place in the game."""
    name: str | None
    """What its new player is called. Null keeps the seat's present name."""
    bot: bool
    """The server is to play the seat from now on."""
    level: BotLevel | UnsetType = UNSET
    """How well the bot plays. Absent for a person, and if none was asked for."""


SharedToken: TypeAlias = Literal["spectator", "invite"]


class Rotate(Struct, frozen=True, omit_defaults=True, tag="campaign.rotate"):
    """Replace a token or the invite, so that the old one stops working."""

    of: Seat | SharedToken | None = None
    """A seat's token, the spectators' token, or the invite. If absent, the actor's own token, or
    the organiser's when the actor is the host.
    """


class OpenLinkedBattle(Struct, frozen=True, tag="campaign.summon"):
    """Open a linked battle that the game is waiting for."""

    battle: str
    """The id that the parent game's own view and events give the battle."""


class BeginLinkedBattle(Struct, frozen=True, tag="campaign.begin"):
    """Note that a linked battle's fleets are deployed."""

    number: int
    """The `seq` of the record that opened the battle."""


class ReturnLinkedBattle(Struct, frozen=True, tag="campaign.return"):
    """Bring a finished linked battle's result home."""

    number: int
    """The `seq` of the record that opened the battle."""
    head: int
    """The `seq` of the last record in the battle's own log."""
    hash: str
    """The `hash` of record `head` in the battle's own log, in hex."""
    fates: tuple[Fate, ...]
    """One for each of the `sides` in `battle_opened`, in the same order."""


class FollowDice(Struct, frozen=True, tag="campaign.follow_dice"):
    """In a linked battle: move on from a dice secret that the parent has opened."""


class RewindMotion(Input, frozen=True, tag="rewind"):
    """Dispute a turn: put the game back as it stood. Play stops until this is settled."""

    to: Seq
    """The `seq` of the record after which play would resume. Any from the start of play will do,
    even one that has been undone.
    """
    reason: Text
    """Why the turn is disputed. Everyone can read it."""


class OpenDiceMotion(Input, frozen=True, tag="open_dice"):
    """Publish the dice secret, which proves every roll so far and exposes the hidden ones."""

    reason: Text | None = None
    """The proposer's case, which everyone can read. Null gives none."""


class CloseMotion(Input, frozen=True, tag="close"):
    """End the campaign now and open its whole log."""

    reason: Text | None = None
    """The proposer's case, which everyone can read. Null gives none."""


class AmendMotion(Changes, frozen=True, tag="amend"):
    """Change the house rules, the deadlines, or whether actions can be taken back."""

    reason: Text | None = None
    """The proposer's case, which everyone can read. Null gives none."""


class ReplaceMotion(Input, frozen=True, tag="replace"):
    """Let the organiser hand on an absent player's seat. That player's vote against stops it."""

    seat: SeatNumber
    """The absent player's. It cannot be the proposer's own."""
    reason: Text | None = None
    """The proposer's case, which everyone can read. Null gives none."""


Motion: TypeAlias = RewindMotion | OpenDiceMotion | CloseMotion | AmendMotion | ReplaceMotion


class Propose(Struct, frozen=True, tag="campaign.propose"):
    """Put a motion to the table."""

    motion: Motion
    """What is done if the proposal is upheld. Proposing it counts as a vote for it."""


class Vote(Struct, frozen=True, tag="campaign.vote"):
    """Vote on an open proposal."""

    proposal: int
    """Its id, which is the `seq` of the record that opened it."""
    agree: bool
    """True is for the motion, and false is against."""


class Rule(Struct, frozen=True, tag="campaign.rule"):
    """Settle a proposal as the referee."""

    proposal: int
    """Its id, which is the `seq` of the record that opened it."""
    uphold: bool
    """True carries the motion and false rejects it, whatever the votes."""
    reason: str
    """The referee's explanation, which everyone can read."""


class Withdraw(Struct, frozen=True, tag="campaign.withdraw"):
    """Take back one's own proposal."""

    proposal: int
    """Its id, which is the `seq` of the record that opened it."""


class Lapse(Struct, frozen=True, tag="campaign.lapse"):
    """End a proposal whose time is up."""

    proposal: int
    """Its id, which is the `seq` of the record that opened it."""
    interrupted: bool = False
    """The server was down for too much of the voting period, so nobody's silence is taken for
    consent.
    """


Decreeable: TypeAlias = RewindMotion | AmendMotion | CloseMotion


class Decree(Struct, frozen=True, tag="campaign.decree"):
    """Rewind, amend or close as the referee, with no vote."""

    motion: Decreeable
    """What is done, and why."""


class ResolveTurn(Struct, frozen=True, tag="campaign.resolve_turn"):
    """As the referee, pass for every seat that is awaited."""

    reason: str | None
    """The referee's explanation, which everyone can read."""


class Score(Struct, frozen=True):
    """One figure in the standings that a referee has published."""

    name: str
    """What it counts, such as `Military points`."""
    value: int
    """As it stood then."""


class SeatScores(Struct, frozen=True):
    """A seat's line in the standings that a referee has published."""

    seat: Seat
    """Whose figures these are."""
    scores: tuple[Score, ...]
    """Those that the referee chose."""


class PublishStandings(Struct, frozen=True, tag="campaign.publish_standings"):
    """As the referee, tell everyone figures that fog may hide."""

    seats: tuple[SeatScores, ...]
    """Those that are still in the game."""
    text: str | None
    """The referee's own words."""


RefereeCommand: TypeAlias = Decree | ResolveTurn | PublishStandings
ProposalCommand: TypeAlias = Propose | Vote | Rule | Withdraw | Lapse
BattleCommand: TypeAlias = OpenLinkedBattle | BeginLinkedBattle | ReturnLinkedBattle
ClockCommand: TypeAlias = Expire | Extend | SetDeadline | GiveBack
HostCommand: TypeAlias = Readmit | ChangeKey | FollowDice | BattleCommand
Command: TypeAlias = (
    Create
    | Join
    | Leave
    | ChangeTerms
    | Invite
    | Start
    | Pause
    | Resume
    | Close
    | Say
    | WithdrawMessage
    | GoAway
    | ComeBack
    | TakeBack
    | RefereeCommand
    | Replace
    | Rotate
    | ClockCommand
    | ProposalCommand
    | HostCommand
)
COMMANDS: frozenset[type] = frozenset(get_args(Command))
