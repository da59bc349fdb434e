"""What can be asked of a campaign, apart from a game's own actions."""

from datetime import datetime
from typing import Literal, TypeAlias, get_args

from msgspec import UNSET, Struct, UnsetType

from domain.campaign.battles.types import Fate
from domain.campaign.types import AnyAmendment, Input, Period, Seat, SeatNumber, Seq, Text


class Create(Struct, frozen=True, tag="campaign.create"):
    """Open the log."""


class Join(Struct, frozen=True, tag="campaign.join"):
    """Take a seat."""

    name: str
    entropy: str
    bot: bool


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


class ChangeKey(Struct, frozen=True, tag="campaign.change_key"):
    """Name the signing key of the host that has taken the campaign over."""

    signing_key: str


class Expire(Struct, frozen=True, tag="campaign.expire"):
    """Pass for a seat that is out of time."""

    seat: Seat


class Extend(Struct, frozen=True, tag="campaign.extend"):
    """Add time to the running deadlines."""

    seconds: int


class GiveBack(Struct, frozen=True, tag="campaign.give_back"):
    """Discount a time when the server was down."""

    since: datetime
    until: datetime


class Say(Struct, frozen=True, tag="campaign.say"):
    """Write to the table, or to some seats."""

    text: str
    to: tuple[Seat, ...] | None


class Replace(Struct, frozen=True, tag="campaign.replace"):
    """Hand a seat on."""

    seat: Seat
    name: str | None
    bot: bool


SharedToken: TypeAlias = Literal["spectator", "invite"]


class Rotate(Struct, frozen=True, omit_defaults=True, tag="campaign.rotate"):
    """Replace the token `of` a seat or the spectators, or the invite.

    Without `of` it is one's own token, or as the host, the organiser's.
    """

    of: Seat | SharedToken | None = None


class OpenLinkedBattle(Struct, frozen=True, tag="campaign.summon"):
    """Open a linked battle that the game is waiting for."""

    battle: str


class BeginLinkedBattle(Struct, frozen=True, tag="campaign.begin"):
    """Note that a linked battle's fleets are deployed."""

    number: int


class ReturnLinkedBattle(Struct, frozen=True, tag="campaign.return"):
    """Bring a finished linked battle's result home."""

    number: int
    head: int
    hash: str
    fates: tuple[Fate, ...]


class FollowDice(Struct, frozen=True, tag="campaign.follow_dice"):
    """In a linked battle: move on from a dice secret that the parent has opened."""


class RewindMotion(Input, frozen=True, tag="rewind"):
    """Dispute a turn: put the game back as it stood after record `to`."""

    to: Seq
    reason: Text


class OpenDiceMotion(Input, frozen=True, tag="open_dice"):
    """Publish the dice secret, which proves every roll so far and exposes the hidden ones."""

    reason: Text | None = None


class CloseMotion(Input, frozen=True, tag="close"):
    """End the campaign now and open its whole log."""

    reason: Text | None = None


class AmendMotion(Input, frozen=True, tag="amend"):
    """Change the `settings` that are given, and the time for a turn if that is.

    The view's `amendable` names the settings that can change now.
    """

    settings: AnyAmendment = UNSET
    turn_seconds: Period | UnsetType | None = UNSET
    reason: Text | None = None


class ReplaceMotion(Input, frozen=True, tag="replace"):
    """Let the organiser hand on an absent player's seat. That player's vote against stops it."""

    seat: SeatNumber
    reason: Text | None = None


Motion: TypeAlias = RewindMotion | OpenDiceMotion | CloseMotion | AmendMotion | ReplaceMotion


class Propose(Struct, frozen=True, tag="campaign.propose"):
    """Put a motion to the table."""

    motion: Motion


class Vote(Struct, frozen=True, tag="campaign.vote"):
    """Vote on an open proposal."""

    proposal: int
    agree: bool


class Rule(Struct, frozen=True, tag="campaign.rule"):
    """Settle a proposal as the referee."""

    proposal: int
    uphold: bool
    reason: str


class Withdraw(Struct, frozen=True, tag="campaign.withdraw"):
    """Take back one's own proposal."""

    proposal: int


class Lapse(Struct, frozen=True, tag="campaign.lapse"):
    """End a proposal whose time is up. If the server's absence `interrupted` it, it fails."""

    proposal: int
    interrupted: bool = False


ProposalCommand: TypeAlias = Propose | Vote | Rule | Withdraw | Lapse
BattleCommand: TypeAlias = OpenLinkedBattle | BeginLinkedBattle | ReturnLinkedBattle
ClockCommand: TypeAlias = Expire | Extend | GiveBack
HostCommand: TypeAlias = Readmit | ChangeKey | FollowDice | BattleCommand
Command: TypeAlias = (
    Create
    | Join
    | Invite
    | Start
    | Pause
    | Resume
    | Close
    | Say
    | Replace
    | Rotate
    | ClockCommand
    | ProposalCommand
    | HostCommand
)
COMMANDS: frozenset[type] = frozenset(get_args(Command))
