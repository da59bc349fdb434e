"""Records as plain sentences, for the page's log and for turn reports."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal, assert_never

from msgspec import UNSET, Struct
from msgspec.json import encode

from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign.battles.types import BattleBegun, BattleOpened, BattleReturned
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.ruleset.play import Committed, GameEnded, TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.text import listed
from domain.campaign.types import Viewer
from projections.log.applied import AppliedRecord
from projections.narrative.phrases import Names, duration, spoken
from projections.narrative.quoting import named, quoted

_Shared = TurnStarted | Committed | GameEnded | BattleOpened | BattleBegun | BattleReturned


class Sentence(Struct, frozen=True, omit_defaults=True):
    """A `roll`'s faces are in `faces`, and not in its `text`."""

    kind: Literal["turn", "roll", "posting", "play", "table", "message"]
    text: str
    faces: tuple[int, ...] = ()


class Passage(Struct, frozen=True):
    """What a viewer knows of a record. Only one that `is_play` can be undone."""

    seq: int
    at: datetime
    is_play: bool
    sentences: list[Sentence]


def passage(applied: AppliedRecord, viewer: Viewer) -> Passage:
    return Passage(
        applied.seq, applied.record.at, applied.is_play, list(_sentences(applied, viewer))
    )


def _sentences(applied: AppliedRecord, viewer: Viewer) -> Iterator[Sentence]:
    who = Names({player.seat: player.name for player in applied.after.players})
    for event in applied.seen_by(viewer).events:
        if isinstance(event, DiceRolled):
            roller = who(event.seat) if event.seat else "The table"
            dice = f"{len(event.faces) if len(event.faces) > 1 else 'a '}d{event.die}"
            verb = "declares" if event.declared else "rolls"
            yield Sentence("roll", f"{roller} {verb} {dice} for {event.purpose}", event.faces)
        elif isinstance(event, ev.CampaignEvent):
            yield Sentence(
                "message" if isinstance(event, ev.MessageSent) else "table",
                _campaign_event(event, who),
            )
        elif isinstance(event, _Shared):
            yield Sentence(
                "turn" if isinstance(event, TurnStarted) else "play", _in_any_game(event, who)
            )
        elif words := applied.game.tell(event, who):
            yield Sentence("posting" if isinstance(event, Posted) else "play", words)


def _in_any_game(event: _Shared, who: Names) -> str:
    match event:
        case TurnStarted(round=0):
            return "Set-up"
        case TurnStarted():
            return (
                f"Round {event.round}: {who(event.seat)}" if event.seat else f"Round {event.round}"
            )
        case Committed():
            return f"{who(event.seat)} is ready."
        case GameEnded():
            winners = listed([who(seat) for seat in event.winners]) or "Nobody"
            verb = "win" if len(event.winners) > 1 else "wins"
            return f"The game is over ({spoken(event.ending)}). {winners} {verb}."
        case BattleOpened():
            return f"The battle is to be fought as a game of {event.ruleset}."
        case BattleBegun():
            return "Both fleets are deployed for the battle."
        case BattleReturned():
            return "The battle's result is in."


def _motion(motion: cmd.Motion, who: Names) -> str:
    match motion:
        case cmd.RewindMotion():
            asked = f"rewind to record {motion.to}"
        case cmd.OpenDiceMotion():
            asked = "open the dice"
        case cmd.CloseMotion():
            asked = "close the campaign"
        case cmd.AmendMotion():
            changes = {**(motion.settings or {}), "turn_seconds": motion.turn_seconds}
            changes.pop("ruleset", None)
            named = (
                f"{spoken(k)} to {encode(v).decode()}" for k, v in changes.items() if v is not UNSET
            )
            asked = f"set {listed(list(named))}"
        case cmd.ReplaceMotion():
            asked = f"replace {who(motion.seat)}"
    return f"{asked}: {quoted(motion.reason)}" if motion.reason else f"{asked}."


def _campaign_event(event: ev.CampaignEvent, who: Names) -> str:
    match event:
        case ev.CampaignCreated():
            return f"{named(event.name)} is created."
        case ev.SeatJoined():
            return f"{named(event.name)}{', a bot,' if event.bot else ''} takes seat {event.seat}."
        case ev.CampaignStarted():
            return "Play begins."
        case ev.Invited():
            return "The organiser invites another player."
        case ev.SeatAdmitted():
            return f"{who(event.seat)} enters the game."
        case ev.Paused():
            return "Play is paused."
        case ev.Resumed():
            return "Play resumes."
        case ev.RulesUpgraded():
            return f"Version {event.version} of the rules applies from here."
        case ev.KeyChanged():
            return "The campaign moves to a new host."
        case ev.TimedOut():
            return f"{who(event.seat)} is out of time, and the clock passes."
        case ev.Extended():
            return f"The organiser adds {duration(event.seconds)} to the clock."
        case ev.TimeGivenBack():
            return "The time that the server was down is given back."
        case ev.MessageSent():
            to = f" to {listed(list(map(who, event.to)))}" if event.to else ""
            sender = who(event.sender) if isinstance(event.sender, int) else f"the {event.sender}"
            return f"Message from {sender}{to}: {quoted(event.text)}"
        case ev.SeatVacated():
            return f"The organiser may now hand on {who.of(event.seat)} seat."
        case ev.SeatReplaced():
            return (
                f"Seat {event.seat} passes to {'a bot' if event.bot else 'a new player'}, as "
                f"{named(event.name)}."
            )
        case ev.TokenChanged():
            shared = {
                "spectator": "The spectators have a new link",
                "invite": "There is a new invite",
            }
            news = shared.get(event.shared or "", f"{who.actor(event.holder)} has a new token")
            return f"{news}{', from the operator' * (event.by == 'host')}."
        case ev.Amended():
            return "The house rules are amended."
        case ev.ProposalOpened():
            return f"{who(event.seat)} proposes to {_motion(event.motion, who)}"
        case ev.VoteCast():
            side = "for" if event.agree else "against"
            return f"{who(event.seat)} votes {side} proposal {event.proposal}."
        case ev.Ruled():
            verdict = "upholds" if event.uphold else "rejects"
            return f"The referee {verdict} proposal {event.proposal}: {quoted(event.reason)}"
        case ev.ProposalSettled():
            verb = "has" if event.status == "lapsed" else "is"
            return f"Proposal {event.proposal} {verb} {event.status}."
        case ev.Rewound():
            return f"The game is put back as it stood after record {event.to}."
        case ev.DiceOpened():
            return "The dice are opened, so every roll so far can be checked."
        case ev.CampaignClosed():
            return "The campaign is closed, and its whole log is open."
        case _:
            assert_never(event)
