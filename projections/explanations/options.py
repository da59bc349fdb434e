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
from projections.game import AnyGame, LegalActions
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
    """Something that is wrong, or worth a warning."""

    code: str
    """For a program: a problem's code, or one of the warning codes that the game's page lists."""
    detail: str
    """For a player, in plain sentences. The wording may change between releases."""
    pointer: str
    """A JSON Pointer to the part of the request at fault, such as `/action/moves/2`."""


def faults_of(refusal: Refusal) -> list[Fault]:
    return [Fault(each.reason.code, each.detail, f"/{each.at}") for each in refusal.faults]


class Option(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Something that a seat might want to do: an action that is ready, or a form to fill in."""

    id: str
    """Tells it from the others. Only `pass` and `resign` are sure to last between releases."""
    label: str
    """A short command with no full stop, as for a button."""
    subject: str
    """What it belongs to, in words, such as a ship. Group the options by it."""
    available: bool
    """Whether its `action` or `example` would be accepted now."""
    cost: dict[str, int]
    """What the ledger will be charged, by resource. For a form, it is the `example`'s."""
    effect: str
    """What it would do, in plain sentences."""
    chapter: str
    """The `id` of the rulebook's chapter that covers it."""
    price: str | None = None
    """`cost` and `uses` in words. Absent for a form, and for what is free."""
    thing: str | None = None
    """The subject's `data-key` in the picture. Absent if it is not drawn there."""
    uses: dict[str, int] = {}
    """Allowances outside the ledger that it takes, by name. For a form, the `example`'s."""
    warnings: Sequence[Fault] = ()
    """What is legal, but probably unmeant. Given only for an `action` that is `available`."""
    action: AnyAction = None
    """Ready to send as it is. Absent for a form."""
    schema: AnySchema = None
    """The form: a JSON Schema of the action, narrowed to the position. Absent if it is ready."""
    example: AnyAction = None
    """One way to fill in the `schema`, and a legal one if there is any. Absent if it is ready."""
    why_not: str | None = None
    """The sentence that it would be refused with. Absent if it is `available`."""
    why_not_later: str | None = None
    """If the seat must wait: anything that would still be in the way on its turn."""


class Options(Struct, frozen=True):
    """What the viewer might want to do, even out of turn."""

    seq: int
    """They are as things stand after this record."""
    options: list[Option]
    """Empty for a spectator and a seat that is out, before the start, and after the end."""


class Check(Struct, frozen=True):
    """What an action would do, and what is wrong with it. Nothing is stored or rolled."""

    seq: int
    """It was judged as things stand after this record."""
    ok: bool
    """It would be accepted, whatever its `warnings`. Declared dice may still need `faces`."""
    summary: str
    """The action, its price and its effect in words, or the refusal if it cannot be described."""
    cost: dict[str, int]
    """What the ledger would be charged, by resource."""
    uses: dict[str, int]
    """Allowances outside the ledger that it would take, by their names in the rules."""
    warnings: list[Fault]
    """What is legal, but probably unmeant."""
    problems: list[Fault]
    """Empty if it is `ok`. The first is what it would be refused with. Out of turn, the rest are
    what would be wrong on the seat's turn. A long list is cut short.
    """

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
    return described.price or amounts({**described.cost, **described.uses}, game.resource_names)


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


def legal_actions(game: AnyGame, campaign: AnyCampaign, viewer: Viewer) -> LegalActions:
    if campaign.phase != "playing":
        return LegalActions()
    seen = game_view(game, campaign, viewer)
    if game.legal_actions:
        return game.legal_actions(seen)
    found = [
        each.action or each.example for each in options(game, campaign, viewer) if each.available
    ]
    return LegalActions(
        [each for each in found if each != Resign() or viewer in game.awaiting(seen)]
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
