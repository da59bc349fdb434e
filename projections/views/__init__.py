"""What a viewer knows of a campaign, and what it can do there."""

from collections.abc import Iterator
from datetime import datetime
from random import Random
from typing import Literal
from zlib import crc32

import msgspec
from msgspec import Struct

from domain.campaign.battles.types import battle_id
from domain.campaign.commands import Motion
from domain.campaign.deadlines import clocks
from domain.campaign.errors import CampaignError, require
from domain.campaign.events import DiceMode, RewindDice, VotePolicy
from domain.campaign.log.timeline import Spans
from domain.campaign.ruleset.play import GameEnded
from domain.campaign.seats import require_play
from domain.campaign.state import AnyCampaign, Phase, Proposal, Turn
from domain.campaign.types import REFEREE, AnyView, Seat, Viewer
from projections.game import AnyGame, LegalActions
from projections.ledger.balances import Ledger
from projections.log.applied import in_game
from projections.svg.drawing import colour, symbol


class SeatView(Struct, frozen=True):
    """`colour` and `symbol` are how the pictures tell it from the others."""

    seat: Seat
    name: str
    bot: bool
    colour: str
    symbol: str


class OpenProposal(Struct, frozen=True):
    """A proposal that is waiting for votes."""

    id: int
    status: Literal["open"]
    seat: Seat
    motion: Motion
    voters: tuple[Seat, ...]
    ayes: tuple[Seat, ...]
    noes: tuple[Seat, ...]
    lapses_at: datetime


class LinkedBattle(Struct, frozen=True):
    """A campaign of its own, where the viewer's token works. `seat` is the viewer's seat there."""

    id: str
    battle: str
    ruleset: str
    seat: Seat | None


class SeatDeadline(Struct, frozen=True):
    """When the clock will pass for a seat."""

    seat: Seat
    ends: datetime


class View(Struct, frozen=True, kw_only=True):
    """The campaign after record `seq`. `status` is `paused` during a dispute too.

    While it is `resting`, the clocks are stopped until someone comes back.
    `line` has the records that lead here: play outside it has been undone.
    `battles` are those of the viewer's that the game waits for. A battle's own view has a `parent`.
    """

    seq: int
    status: Phase
    awaiting: tuple[Seat, ...]
    viewer: Viewer
    name: str
    ruleset: str
    seats: tuple[SeatView, ...]
    refereed: bool
    dice: DiceMode
    seed: int | None
    rewind_dice: RewindDice
    vote_policy: VotePolicy
    turn_seconds: int | None
    deadlines: tuple[SeatDeadline, ...]
    resting: bool
    vacated: tuple[Seat, ...]
    amendable: tuple[str, ...]
    proposals: tuple[OpenProposal, ...]
    line: Spans
    turn: Turn | None
    outcome: GameEnded | None
    battles: tuple[LinkedBattle, ...]
    parent: str | None
    game: AnyView


def game_view(game: AnyGame, campaign: AnyCampaign, viewer: Viewer) -> Struct:
    seen: Struct = game.view(campaign.position.game, in_game(campaign, viewer))
    return seen


def view(game: AnyGame, campaign: AnyCampaign, viewer: Viewer) -> View:
    terms, seen = campaign.terms, game_view(game, campaign, viewer)
    awaiting = game.awaiting(seen) if campaign.phase == "playing" else ()
    chosen = game.symbols(seen)
    return View(
        seq=campaign.seq,
        status=campaign.phase,
        awaiting=awaiting,
        viewer=viewer,
        name=terms.name,
        ruleset=terms.ruleset,
        seats=tuple(
            SeatView(p.seat, p.name, p.bot, colour(p.seat), chosen.get(p.seat, symbol(p.seat)))
            for p in campaign.players
        ),
        refereed=terms.refereed,
        dice=terms.dice,
        seed=terms.seed,
        rewind_dice=terms.rewind_dice,
        vote_policy=terms.vote_policy,
        turn_seconds=campaign.position.turn_seconds,
        deadlines=tuple(
            SeatDeadline(d.seat, d.ends) for d in clocks.running(campaign) if d.seat in awaiting
        ),
        resting=clocks.is_resting(campaign),
        vacated=campaign.vacated,
        amendable=tuple(game.rules.amendable(campaign.position.game)),
        proposals=tuple(map(_open_proposal, campaign.proposals)),
        line=campaign.spans,
        turn=campaign.position.turn,
        outcome=campaign.position.outcome,
        battles=tuple(_battles(campaign, viewer)),
        parent=terms.link.parent if terms.link else None,
        game=seen,
    )


def _battles(campaign: AnyCampaign, viewer: Viewer) -> Iterator[LinkedBattle]:
    for opened in (each.opened for each in campaign.battles):
        seat = opened.commanders.index(viewer) + 1 if viewer in opened.commanders else None
        if seat or viewer == REFEREE:
            linked = battle_id(campaign.terms.id, opened.number)
            yield LinkedBattle(linked, opened.battle, opened.ruleset, seat)


def _open_proposal(proposal: Proposal) -> OpenProposal:
    opened = proposal.opened
    return OpenProposal(
        id=opened.proposal,
        status="open",
        seat=opened.seat,
        motion=opened.motion,
        voters=opened.voters,
        ayes=proposal.ayes,
        noes=proposal.noes,
        lapses_at=opened.lapses_at,
    )


def legal_actions(game: AnyGame, campaign: AnyCampaign, viewer: Viewer) -> LegalActions:
    if campaign.phase != "playing":
        return LegalActions()
    return game.legal_actions(game_view(game, campaign, viewer))


def ledger(game: AnyGame, campaign: AnyCampaign, viewer: Viewer) -> Ledger:
    return game.ledger(game_view(game, campaign, viewer))


def hint(game: AnyGame, campaign: AnyCampaign, seat: Seat, private_seed: str = "") -> Struct:
    """The bot's luck comes from the view, so the same position always gets the same hint.

    A bot seat adds a `private_seed`, or a rival could work out its sealed orders.
    """
    require_play(campaign)
    seen = game_view(game, campaign, seat)
    require(
        seat in game.awaiting(seen), CampaignError.NOT_YOUR_TURN, "The game is not waiting for you."
    )
    action: Struct = game.bot(
        seen, Random(crc32(private_seed.encode() + msgspec.json.encode(seen)))
    )
    return action
