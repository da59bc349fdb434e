"""When a player's webhook is notified, and in what words."""

from collections.abc import Iterator
from datetime import datetime
from typing import Final, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from domain.campaign import events as ev
from domain.campaign.deadlines import clocks
from domain.campaign.log.timeline import covers
from domain.campaign.ruleset.play import GameEnded
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.state import AnyCampaign
from domain.campaign.types import Seat
from projections.log.applied import AppliedRecord
from projections.narrative.quoting import named
from projections.narrative.story import passage

Kind: TypeAlias = Literal[
    "your_turn", "deadline_near", "dispute", "proposal", "rewind", "game_ended"
]

REMIND_WITH: Final = 1 / 4
"""The share of a turn that is left when the reminder goes."""


class Notification(NamedTuple):
    seat: Seat
    kind: Kind
    due: datetime


class NotificationData(Struct, frozen=True, omit_defaults=True):
    """`campaign` is a linked battle's own id if it is about one, and `seat` is the seat there.

    `url` opens it in the page, if the server has been told its public address.
    """

    campaign: str
    name: str
    seat: Seat
    seq: int
    text: str
    deadline: datetime | None
    url: str | None = None


class WebhookBody(Struct, frozen=True):
    """The body of a webhook in the `standard` format. `timestamp` is the time of record `seq`."""

    type: Kind
    timestamp: datetime
    data: NotificationData


def _awaited(rules: AnyRules, campaign: AnyCampaign) -> tuple[Seat, ...]:
    return rules.status(campaign.position.game).awaiting if campaign.phase == "playing" else ()


def _deadline(campaign: AnyCampaign, seat: Seat) -> datetime | None:
    return next((each.ends for each in clocks.running(campaign) if each.seat == seat), None)


def reminder(campaign: AnyCampaign, seat: Seat, now: datetime) -> datetime | None:
    ends = _deadline(campaign, seat)
    return ends and ends - (ends - now) * REMIND_WITH


def notifications(before: AnyCampaign, applied: AppliedRecord) -> Iterator[Notification]:
    rules, after, now = applied.game.rules, applied.after, applied.record.at
    same_turn = (before.position.turn, before.line) == (after.position.turn, after.line)
    known = _awaited(rules, before) if same_turn else ()
    for seat in _awaited(rules, after):
        if seat not in known and not after.player(seat).bot:
            yield Notification(seat, "your_turn", now)
    for each in clocks.running(after):
        if now < each.ends != _deadline(before, each.seat):
            yield Notification(each.seat, "deadline_near", reminder(after, each.seat, now) or now)
    for event in applied.record.events:
        if isinstance(event, ev.ProposalOpened | ev.Rewound | GameEnded):
            kind: Kind = "game_ended" if isinstance(event, GameEnded) else "rewind"
            if isinstance(event, ev.ProposalOpened):
                kind = "proposal" if event.disputed_turn is None else "dispute"
            yield from (
                Notification(player.seat, kind, now) for player in after.players if not player.bot
            )


def still_true(applied: AppliedRecord, latest: AnyCampaign, seat: Seat, kind: Kind) -> bool:
    then = applied.after
    match kind:
        case "your_turn":
            same_turn = (then.position.turn, then.line) == (latest.position.turn, latest.line)
            return same_turn and seat in _awaited(applied.game.rules, latest)
        case "deadline_near":
            return then.line == latest.line and _deadline(then, seat) == _deadline(latest, seat)
        case "game_ended":
            return covers(latest.spans, applied.seq)
        case "dispute" | "proposal" | "rewind":
            return then.line == latest.line


def webhook(
    applied: AppliedRecord, latest: AnyCampaign, seat: Seat, kind: Kind, url: str | None
) -> WebhookBody:
    deadline = _deadline(latest, seat)
    by = f", until {deadline:%Y-%m-%d %H:%M} UTC" if deadline else ""
    if kind in ("your_turn", "deadline_near"):
        urgency = "it is your move" if kind == "your_turn" else "time is running out for your move"
        text = f"{named(latest.player(seat).name)}, {urgency}{by}."
    else:
        said = passage(applied, seat).sentences
        told = (
            said[-1:] if kind == "game_ended" else [each for each in said if each.kind == "table"]
        )
        text = " ".join(each.text for each in told)
    terms = latest.terms
    return WebhookBody(
        kind,
        applied.record.at,
        NotificationData(terms.id, terms.name, seat, applied.seq, text, deadline, url),
    )
