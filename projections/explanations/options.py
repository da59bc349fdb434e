"""What a seat might do now, and what any action would do."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Final

from msgspec import Struct

from domain.campaign.errors import CampaignError, Refusal
from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.state import AnyCampaign
from domain.campaign.types import REFEREE, SPECTATOR, AnyAction, AnySchema, Mover, Viewer
from projections.explanations.forms import form
from projections.explanations.judging import judge
from projections.explanations.types import Description, Offer
from projections.game import AnyGame
from projections.log.applied import in_game
from projections.narrative.phrases import Names, amounts
from projections.views import game_view

_ALWAYS: Final = Offer("pass", "Your turn", Pass()), Offer("resign", "Your seat", Resign())
_RETREAT: Final = (
    "Your side gives up this battle, and its surviving ships retreat. Any with no way out are "
    "lost. You stay in the campaign."
)
_NOT_IN_THE_GAME: Final = (
    CampaignError.WRONG_GAME,
    CampaignError.WRONG_ROLE,
    CampaignError.OUT_OF_THE_GAME,
    CampaignError.NOT_STARTED,
    CampaignError.GAME_OVER,
    CampaignError.FROZEN,
    CampaignError.CLOSED,
)


class Fault(Struct, frozen=True):
    """Something that is wrong, or worth a warning. `pointer` is a JSON Pointer into the request."""

    code: str
    detail: str
    pointer: str


def faults_of(refusal: Refusal) -> list[Fault]:
    return [Fault(each.reason.code, each.detail, f"/{each.at}") for each in refusal.faults]


class Option(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Something that a seat might want to do.

    A ready one has its `action`. One to fill in has a `schema` and an `example`, and its `cost` and
    `uses` are the example's. `cost` is what the ledger will be charged, and `uses` counts
    allowances outside the ledger. `price` says both in words, for a ready one. `thing` is the
    subject's `data-key` in the picture.

    One that is not `available` is refused with `why_not`. If that is only because the seat must
    wait, `why_not_later` is anything that would still be in the way on its turn.
    """

    id: str
    label: str
    subject: str
    available: bool
    cost: dict[str, int]
    effect: str
    chapter: str
    price: str | None = None
    thing: str | None = None
    uses: dict[str, int] = {}
    warnings: Sequence[Fault] = ()
    action: AnyAction = None
    schema: AnySchema = None
    example: AnyAction = None
    why_not: str | None = None
    why_not_later: str | None = None


class Options(Struct, frozen=True):
    """As things stand after record `seq`. Only those who can act in a game under way have any."""

    seq: int
    options: list[Option]


class Check(Struct, frozen=True):
    """`ok` means that the action would be accepted after record `seq`, whatever its `warnings`.

    The first of its `problems` is what it would be refused with.
    """

    seq: int
    ok: bool
    summary: str
    cost: dict[str, int]
    uses: dict[str, int]
    warnings: list[Fault]
    problems: list[Fault]

    @classmethod
    def refused(cls, seq: int, refusal: Refusal) -> "Check":
        """For an action that cannot even be described."""
        return cls(seq, False, refusal.detail, {}, {}, [], faults_of(refusal.within("action")))


def _describe(game: AnyGame, campaign: AnyCampaign, seen: Struct, action: Struct) -> Description:
    described = game.describe(seen, action, Names.at(campaign))
    if campaign.terms.link and isinstance(action, Resign):
        return replace(described, label="Retreat from the battle", effect=_RETREAT, warnings=())
    return described


def _warnings(described: Description) -> list[Fault]:
    return [
        Fault(each.code, each.detail, f"/action/{each.at}".removesuffix("/"))
        for each in described.warnings
    ]


def _price(game: AnyGame, described: Description) -> str:
    return amounts({**described.cost, **described.uses}, game.resource_names)


def _some(figures: Mapping[str, int]) -> dict[str, int]:
    return {name: amount for name, amount in figures.items() if amount}


def options(game: AnyGame, campaign: AnyCampaign, viewer: Viewer) -> Iterator[Option]:
    mover = in_game(campaign, viewer)
    if mover == SPECTATOR or campaign.phase not in ("playing", "paused"):
        return
    seen = game_view(game, campaign, mover)
    if any(each.seat == mover and each.out for each in game.standings(seen)):
        return
    for offer in (*game.offers(seen, Names.at(campaign)), *(() if mover == REFEREE else _ALWAYS)):
        described = _describe(game, campaign, seen, offer.action)
        now, later = judge(game, campaign, mover, offer.action)
        label, is_ready = offer.label or described.label, offer.fields is None
        yield Option(
            id=offer.id,
            label=label,
            subject=offer.subject,
            thing=offer.thing,
            available=not now,
            cost=_some(described.cost),
            uses=_some(described.uses),
            price=_price(game, described) or None if is_ready else None,
            effect=offer.effect or described.effect,
            chapter=described.chapter,
            warnings=_warnings(described) or () if is_ready and not now else (),
            action=offer.action if is_ready else None,
            schema=None if offer.fields is None else form(label, offer.action, offer.fields),
            example=None if is_ready else offer.action,
            why_not=now.detail if now else None,
            why_not_later=later.detail if later else None,
        )


def check(game: AnyGame, campaign: AnyCampaign, mover: Mover, action: Struct) -> Check:
    now, later = judge(game, campaign, mover, action)
    is_playing = type(action) in game.rules.actions and in_game(campaign, mover) == mover
    if now and (now.reason in _NOT_IN_THE_GAME or not is_playing):
        return Check.refused(campaign.seq, now)
    described = _describe(game, campaign, game_view(game, campaign, mover), action)
    price = _price(game, described)
    return Check(
        seq=campaign.seq,
        ok=not now,
        summary=f"{described.label}{f': {price}' if price else ''}. {described.effect}",
        cost=_some(described.cost),
        uses=_some(described.uses),
        warnings=_warnings(described),
        problems=[f for each in (now, later) if each for f in faults_of(each.within("action"))],
    )
