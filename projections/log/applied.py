"""A record in its place in the campaign, and what each viewer sees of it."""

from collections.abc import Iterable, Sequence
from datetime import datetime

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from domain.campaign.commands import COMMANDS, BattleCommand, Expire, Say, WithdrawMessage
from domain.campaign.dice.rolls import EVERYONE, DiceRolled
from domain.campaign.events import MessageSent, MessageWithdrawn, TimedOut
from domain.campaign.evolve import CAMPAIGN_EVENTS, apply, initial_state
from domain.campaign.log.chain import StoredRecord
from domain.campaign.log.records import AnyRecord
from domain.campaign.state import AnyCampaign, StateAt
from domain.campaign.types import (
    REFEREE,
    REFEREES_SEAT,
    SPECTATOR,
    Actor,
    AnyCommand,
    AnyEvent,
    Mover,
    Via,
    Viewer,
)
from projections.game import AnyGame


class SeenRecord(Struct, frozen=True, omit_defaults=True):
    """A record, less what fog hides."""

    seq: int
    """The record's number. They run from 1, with no gaps."""
    at: datetime
    """When the host made it. It is never earlier than the record before."""
    digest: str
    """SHA-256 of the record's salt and stored bytes, in hex."""
    hash: str
    """SHA-256 of the previous record's `hash` and this `digest`, as raw bytes, in hex. Record 1
    follows 32 zero bytes.
    """
    events: Sequence[AnyEvent]
    """Those that the viewer may know, in order, which can be none."""
    actor: Actor | None = None
    """A seat, the `organiser` (as referee too), a `guest` who is joining, the `clock`, or the
    `host`, which is the server. Absent whenever `action` is.
    """
    action: AnyCommand = None
    """The move or command that the record was made for. Absent if fog hides it."""
    via: Via | None = None
    """What sent the seat's `action`: its `plan`, its `stand_in` while it was away, or the
    `referee`. Absent if its player did, and whenever `action` is.
    """
    salt: str | UnsetType = UNSET
    """16 bytes, in hex. It comes only with `stored`."""
    stored: str | UnsetType = UNSET
    """The record's own JSON, which `digest` covers. Only `log?whole=true` gives it, and only if fog
    hides nothing of the record.
    """


def in_game(campaign: AnyCampaign, viewer: Viewer) -> Viewer:
    """A seat sees as a spectator wherever it has not entered the game."""
    return viewer if viewer == REFEREE or viewer in campaign.position.entered else SPECTATOR


class AppliedRecord:
    """Built from the stored bytes, so that live play and a replay cannot differ."""

    __slots__ = ("_games", "_json", "_seen", "after", "before", "game", "record", "seq", "stored")

    def __init__(
        self,
        game: AnyGame,
        before: AnyCampaign | None,
        stored: StoredRecord,
        state_at: StateAt,
        decoded: AnyRecord | None = None,
    ) -> None:
        self.game = game
        self.stored = stored
        self.record: AnyRecord = decoded or game.codec.decode(stored.body)
        self.seq = self.record.seq
        before = before or initial_state(game.rules, self.record)
        self.before = before
        self.after, self._games = apply(game.rules, before, self.record, state_at)
        self._seen: dict[Viewer, SeenRecord] = {}
        self._json: dict[int, bytes] = {}

    @property
    def is_play(self) -> bool:
        """Whether this record is part of the game, and so is undone by a rewind."""
        return self.after.position.reached_at == self.seq

    def seen_by(self, viewer: Viewer) -> SeenRecord:
        seen = self._seen.get(viewer)
        if seen is None:
            # Two threads may race here, and `_json` relies on every answer being kept.
            seen = self._seen.setdefault(viewer, self._see(viewer))
        return seen

    def json_for(self, viewer: Viewer) -> bytes:
        seen = self.seen_by(viewer)
        encoded = self._json.get(id(seen))
        if encoded is None:
            encoded = self._json[id(seen)] = msgspec.json.encode(seen)
        return encoded

    def encode_for(self, viewers: Iterable[Viewer]) -> None:
        """Do the work of `json_for` in advance, on a thread that has the time."""
        for viewer in viewers:
            self.json_for(viewer)

    def is_whole_to(self, viewer: Viewer) -> bool:
        """Whether the viewer may know all of this record, and so may have its stored bytes."""
        seen = self.seen_by(viewer)
        return seen.action is not None and seen.events == self.record.events

    def _see(self, person: Viewer) -> SeenRecord:
        """Viewers who know the same get the same object, so that it is encoded once."""
        record, viewer = self.record, in_game(self.after, person)
        shown = self._shows_action(person, viewer)
        events = record.events if person == REFEREE else self._notices(person, viewer)
        for seen in tuple(self._seen.values()):
            if seen.events == events and (seen.action is not None) == shown:
                return seen
        return SeenRecord(
            record.seq,
            record.at,
            self.stored.digest.hex(),
            self.stored.hash.hex(),
            events,
            record.actor if shown else None,
            record.action if shown else None,
            record.via if shown else None,
        )

    def _hears(self, matter: Struct, person: Viewer) -> bool:
        """Outside the game itself, only a message or a time-out can be a secret."""
        if isinstance(matter, Say | MessageSent):
            return matter.to is None or person in (REFEREE, self.record.actor, *matter.to)
        if isinstance(matter, WithdrawMessage):
            matter = self.record.events[-1]
        if isinstance(matter, MessageWithdrawn):
            return matter.to is None or person in (REFEREE, matter.sender, *matter.to)
        if isinstance(matter, Expire | TimedOut):
            seen = self.game.view(self._games[0], in_game(self.after, person))
            if matter.seat == REFEREES_SEAT:
                return self.game.awaits_referee(seen)
            return matter.seat in self.game.awaiting(seen)
        return True

    def _notices(self, person: Viewer, viewer: Viewer) -> tuple[Struct, ...]:
        notices: list[Struct] = []
        for game, event in zip(self._games, self.record.events, strict=True):
            if type(event) in CAMPAIGN_EVENTS:
                notices += [event] * self._hears(event, person)
            elif type(event) is not DiceRolled:
                notices += self.game.notice(game, event, viewer)
            elif event.seen_by is EVERYONE:
                notices.append(event)
            elif viewer in event.seen_by:
                # Who else saw a roll would give away where they are.
                notices.append(replace(event, seen_by=EVERYONE))
        return tuple(notices)

    def _shows_action(self, person: Viewer, viewer: Viewer) -> bool:
        actor, action = self.record.actor, self.record.action
        if type(action) in COMMANDS:
            return (
                viewer == REFEREE
                if isinstance(action, BattleCommand)
                else self._hears(action, person)
            )
        if viewer in (REFEREE, actor):
            return True
        mover: Mover = actor if isinstance(actor, int) else REFEREE
        return self.game.shows_action(self._games[0], mover, action, viewer)
