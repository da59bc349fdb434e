"""A campaign as it stands after some record."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, Generic, Literal, TypeAlias

from msgspec import Struct, field

from domain.campaign.battles.types import OpenBattle
from domain.campaign.commands import RewindMotion, StandIn
from domain.campaign.deadlines.schedule import Schedule
from domain.campaign.dice.rolls import Audience, RollCounts
from domain.campaign.events import CampaignCreated, ProposalOpened, Verdict
from domain.campaign.log.records import AnyRecord
from domain.campaign.log.timeline import Line, Spans
from domain.campaign.ruleset.play import GameEnded
from domain.campaign.ruleset.rules import AnyRules, StateT
from domain.campaign.types import Actor, BotLevel, Seat

Phase: TypeAlias = Literal["lobby", "playing", "paused", "finished", "closed"]

Luck: TypeAlias = dict[tuple[Seat | None, int, Audience], tuple[int, ...]]
"""How often each face has come up, by seat, die and who saw it."""


class Player(Struct, frozen=True):
    seat: Seat
    name: str
    bot: bool
    sealed_at: int = 0
    level: BotLevel | None = None
    """As it was asked for."""

    @property
    def plays_at(self) -> BotLevel:
        """A person's stand-in is `normal` too."""
        return self.level or "normal"


class Turn(Struct, frozen=True):
    """A turn of the game, and where it starts in the log."""

    number: int
    """Counted from 1 through the whole game, not within the round. 0 is set-up."""
    round: int
    """From 1, and 0 is set-up. Where all seats act in each turn, it equals `number`."""
    began_at: int
    """The `seq` of the record to rewind to in order to play the turn again."""


class Proposal(Struct, frozen=True):
    opened: ProposalOpened
    ayes: tuple[Seat, ...] = ()
    noes: tuple[Seat, ...] = ()


class Failure(Struct, frozen=True):
    """A seat's proposal that was not upheld, and how long it held play."""

    seat: Seat
    seconds_held: int


class Deadline(Struct, frozen=True):
    """Its clock has been running `since` then, with no break."""

    seat: Seat
    since: datetime
    ends: datetime
    in_battle: bool = False
    by_hand: bool = False


class Absence(Struct, frozen=True):
    """Without a date, the seat is away because it keeps missing deadlines."""

    until: datetime | None
    stand_in: StandIn


class LastActions(Struct, frozen=True):
    """Who acted last, and the records to rewind to in order to take each of those actions back."""

    seat: Seat
    targets: tuple[int, ...]


class Envelope(Struct, frozen=True):
    """A message's record, writer and readers."""

    seq: int
    sender: Actor
    to: tuple[Seat, ...] | None


class Clocks(Struct, frozen=True):
    deadlines: tuple[Deadline, ...] = ()
    absent: tuple[Seat, ...] = ()
    """The seats that have run out of time in this turn."""
    missed: int = 0
    """Turns missed since a person last did anything."""
    held_since: datetime | None = None


class Position(Struct, Generic[StateT], frozen=True):
    """What a rewind takes back."""

    game: StateT
    entered: tuple[Seat, ...] = ()
    turn: Turn | None = None
    outcome: GameEnded | None = None
    out: tuple[Seat, ...] = ()
    turn_seconds: int | None = None
    schedule: Schedule | None = None
    battle_seconds: int | None = None
    take_back: bool = False
    counts: RollCounts = {}
    luck: Luck = {}
    battles: tuple[OpenBattle, ...] = ()
    reached_at: int = 0
    """The record that made this position."""

    @staticmethod
    def in_lobby(rules: AnyRules, terms: CampaignCreated) -> "Position[Any]":
        return Position(
            rules.lobby(rules.settings_in(terms.settings), terms.refereed),
            turn_seconds=terms.turn_seconds,
            schedule=terms.schedule or None,
            battle_seconds=terms.battle_seconds or None,
            take_back=bool(terms.take_back),
        )

    @property
    def is_timed(self) -> bool:
        return bool(self.turn_seconds or self.schedule or self.battle_seconds)


class Campaign(Struct, Generic[StateT], frozen=True, kw_only=True):
    """The position, and everything that goes forward whatever is rewound."""

    seq: int
    at: datetime
    terms: CampaignCreated = field(name="charter")
    rules_version: int
    campaign_rules_version: int = field(name="table_version")
    signing_key: str
    position: Position[StateT]
    players: tuple[Player, ...] = ()
    started_at: int | None = None
    paused: bool = False
    closed: bool = False
    finished_on: datetime | None = None
    moved_at: int = 0
    """The last record that makes every earlier view stale."""
    attended_at: int = 0
    """The last record that a person caused."""
    acted_at: dict[Seat, int] = {}
    """Each seat's last action that no plan or stand-in sent, or else its joining."""
    unread: dict[Seat, int] = {}
    """How many messages each seat has been sent since then."""

    played_at: dict[Seat, int] = {}
    """Each seat's last action, whatever sent it."""
    last_actions: LastActions | None = None
    took_back_at: dict[Seat, int] = {}
    interrupted_at: int = 0
    """The last dispute, or rewind that was not a take-back."""
    renumbered_at: int = 0

    last_message: Envelope | None = None
    has_private_messages: bool = False
    withdrawn: frozenset[int] = frozenset()

    clocks: Clocks = Clocks()
    away: dict[Seat, Absence] = {}
    misses: dict[Seat, int] = {}
    """How many whole turns in a row each seat has missed."""
    vacated: tuple[Seat, ...] = ()

    entropies: tuple[str, ...] = ()
    """Until the start, each joiner's. One who leaves cannot take theirs away."""
    entropy: str = ""
    secret_index: int = 0
    stir: int = 0
    line: Line = Line()

    proposals: tuple[Proposal, ...] = ()
    verdicts: tuple[tuple[int, Verdict], ...] = ()
    """Of the latest proposals. The log has them all."""
    failed_disputes: tuple[tuple[Seat, int], ...] = ()
    """Each seat and disputed turn that the table has turned down."""
    failures: tuple[Failure, ...] = ()
    """Since the current turn began, or the game ended."""
    seconds_held: dict[Seat, int] = {}
    """How long each seat's failed disputes have held the table, in all."""
    returned: tuple[int, ...] = ()
    """The linked battles whose result has come back, on any line."""

    @property
    def battles(self) -> list[OpenBattle]:
        """The linked battles that the game is waiting for."""
        return [each for each in self.position.battles if each.opened.number not in self.returned]

    @property
    def dispute(self) -> Proposal | None:
        for proposal in self.proposals:
            if isinstance(proposal.opened.motion, RewindMotion):
                return proposal
        return None

    @property
    def phase(self) -> Phase:
        if self.closed:
            return "closed"
        if self.started_at is None:
            return "lobby"
        if self.position.outcome:
            return "finished"
        return "paused" if self.paused or self.dispute else "playing"

    def settings(self, rules: AnyRules) -> Any:
        """The house rules in force."""
        if rules.settings_field:
            return getattr(self.position.game, rules.settings_field)
        return rules.settings_in(self.terms.settings)

    @property
    def spans(self) -> Spans:
        """The records on this campaign's current line."""
        return self.line.up_to(self.seq)

    @property
    def left_out(self) -> tuple[Seat, ...]:
        """Late joiners whose entry into the game has been rewound."""
        if self.started_at is None:
            return ()
        return tuple(p.seat for p in self.players if p.seat not in self.position.entered)

    @property
    def people_in_the_game(self) -> list[Seat]:
        return [p.seat for p in self.players if not p.bot and p.seat not in self.position.out]

    @property
    def names(self) -> dict[Seat, str]:
        return {each.seat: each.name for each in self.players}

    def is_in_person(self, record: AnyRecord) -> bool:
        return record.via in (None, "referee") and self.is_person(record.actor)

    def is_seat(self, actor: Actor) -> bool:
        return isinstance(actor, int) and 1 <= actor <= len(self.players)

    def is_person(self, actor: Actor) -> bool:
        return (
            not self.players[actor - 1].bot
            if isinstance(actor, int)
            else actor not in ("clock", "host")
        )

    def player(self, seat: Seat) -> Player:
        return self.players[seat - 1]


AnyCampaign: TypeAlias = Campaign[Any]

StateAt: TypeAlias = Callable[[int], AnyCampaign]
"""Fetches the campaign as it stood after an earlier record."""
