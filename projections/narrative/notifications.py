"""When a role's webhooks are notified."""

from collections.abc import Iterator
from datetime import datetime
from typing import Final, Literal, NamedTuple, TypeAlias, get_args

from msgspec import Struct

from domain.campaign import events as ev
from domain.campaign.commands import Join, TakeBack
from domain.campaign.deadlines import clocks
from domain.campaign.deadlines.absence import has_leave, stand_in_for
from domain.campaign.log.timeline import covers
from domain.campaign.ruleset.play import GameEnded
from domain.campaign.state import AnyCampaign
from domain.campaign.types import SPECTATOR, Seat, Viewer
from projections.game import AnyGame
from projections.log.applied import AppliedRecord
from projections.views import game_view
from projections.views.waiting import awaited, awaits_referee, deadline_of, for_ruling

FirstKind: TypeAlias = Literal[
    "your_turn", "deadline_near", "dispute", "proposal", "rewind", "game_ended"
]
"""All that a program written for release 0.1.0 expects."""
Kind: TypeAlias = Literal[
    FirstKind, "message", "lobby_full", "ruling_awaited", "turn", "plan_stopped"
]
KINDS: Final[tuple[Kind, ...]] = get_args(Kind)

Addressee: TypeAlias = Seat | Literal["organiser", "spectator"]

REMIND_WITH: Final = 1 / 4
"""The share of a turn that is left when the reminder goes."""


class Notification(NamedTuple):
    to: Addressee
    kind: Kind
    due: datetime


def kinds_for(viewer: Viewer) -> list[Kind]:
    """A referee has turns of its own where it commands a side in a linked battle."""
    never: tuple[Kind, ...] = (
        ("turn", "ruling_awaited") if isinstance(viewer, int) else ("plan_stopped",)
    )
    if viewer == SPECTATOR:
        never = ("your_turn", "deadline_near", "message", "ruling_awaited", "plan_stopped")
    return [kind for kind in KINDS if kind not in never]


def reminder(campaign: AnyCampaign, seat: Seat, now: datetime) -> datetime | None:
    ends = deadline_of(campaign, seat)
    return ends and ends - (ends - now) * REMIND_WITH


def _same_turn(one: AnyCampaign, other: AnyCampaign) -> bool:
    return (one.position.turn, one.line) == (other.position.turn, other.line)


def _is_back(before: AnyCampaign, after: AnyCampaign, seat: Seat) -> bool:
    return has_leave(before, seat) and not has_leave(after, seat)


def notifications(before: AnyCampaign, applied: AppliedRecord) -> Iterator[Notification]:
    rules, after, now = applied.game.rules, applied.after, applied.record.at
    same_turn = _same_turn(before, after)
    known = [s for s in awaited(rules, before) if same_turn and not _is_back(before, after, s)]
    called = [seat for seat in awaited(rules, after) if seat not in known]
    for seat in called:
        if not (after.player(seat).bot or stand_in_for(after, seat)):
            yield Notification(seat, "your_turn", now)
    if called:
        # Whether they may know of it is asked only if there is a webhook to send it to.
        yield from (Notification(role, "turn", now) for role in ("organiser", SPECTATOR))
    for each in clocks.running(after):
        is_new = each.ends != deadline_of(before, each.seat) or after.line != before.line
        if each.seat and is_new and now < each.ends:
            yield Notification(each.seat, "deadline_near", reminder(after, each.seat, now) or now)
    if after.terms.refereed and _calls_referee(before, applied, same_turn):
        yield Notification("organiser", "ruling_awaited", now)
    is_take_back = type(applied.record.action) is TakeBack
    for event in applied.record.events:
        if not is_take_back and (kind := _news_for_all(event)):
            yield from (Notification(to, kind, now) for to in _everyone(after))
        elif isinstance(event, ev.MessageSent) and event.to:
            readers: list[Addressee] = list(event.to)
            if after.terms.refereed and event.sender != "host":
                readers.append("organiser")
            yield from (Notification(to, "message", now) for to in readers if to != event.sender)
    is_joining = type(applied.record.action) is Join and not (after.started_at or after.terms.link)
    if is_joining and len(after.players) == rules.room_in(after.position.game):
        yield from (Notification(to, "lobby_full", now) for to in _everyone(after))


def _everyone(campaign: AnyCampaign) -> list[Addressee]:
    return [*(each.seat for each in campaign.players if not each.bot), "organiser", SPECTATOR]


def _news_for_all(event: Struct) -> Kind | None:
    if isinstance(event, ev.ProposalOpened):
        return "proposal" if event.disputed_turn is None else "dispute"
    if isinstance(event, ev.Rewound):
        return "rewind"
    return "game_ended" if isinstance(event, GameEnded) else None


def _calls_referee(before: AnyCampaign, applied: AppliedRecord, same_turn: bool) -> bool:
    rules, after = applied.game.rules, applied.after
    is_new = awaits_referee(rules, after) and not (same_turn and awaits_referee(rules, before))
    return is_new or opened_for_ruling(applied, after)


def opened_for_ruling(applied: AppliedRecord, latest: AnyCampaign) -> bool:
    return any(each.opened.proposal == applied.seq for each in for_ruling(latest))


def known_to_be_awaited(game: AnyGame, campaign: AnyCampaign, viewer: Viewer) -> tuple[Seat, ...]:
    return game.awaiting(game_view(game, campaign, viewer)) if campaign.phase == "playing" else ()


def still_true(applied: AppliedRecord, latest: AnyCampaign, viewer: Viewer, kind: Kind) -> bool:
    game, then = applied.game, applied.after
    match kind:
        case "your_turn":
            return _same_turn(then, latest) and viewer in awaited(game.rules, latest)
        case "turn":
            called = set(known_to_be_awaited(game, then, viewer))
            if _same_turn(applied.before, then):
                called -= set(known_to_be_awaited(game, applied.before, viewer))
            still = known_to_be_awaited(game, latest, viewer)
            return _same_turn(then, latest) and not called.isdisjoint(still)
        case "deadline_near":
            same_time = deadline_of(then, viewer) == deadline_of(latest, viewer)
            return then.line == latest.line and same_time
        case "ruling_awaited":
            if opened_for_ruling(applied, then):
                return opened_for_ruling(applied, latest)
            return _same_turn(then, latest) and awaits_referee(game.rules, latest)
        case "lobby_full":
            return latest.phase == "lobby"
        case "message" | "plan_stopped":
            return True
        case "game_ended":
            return covers(latest.spans, applied.seq)
        case "dispute" | "proposal" | "rewind":
            return then.line == latest.line
