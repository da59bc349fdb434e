"""What a viewer knows of a campaign, and what it can do there."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct

from domain.campaign.battles.linking import NEUTRALS
from domain.campaign.battles.types import battle_id
from domain.campaign.commands import Motion, StandIn, VotePolicy
from domain.campaign.deadlines import clocks
from domain.campaign.deadlines.schedule import Schedule
from domain.campaign.events import DiceMode, RewindDice
from domain.campaign.governance.closing import closable_at
from domain.campaign.governance.votes import carries_at_the_end
from domain.campaign.log.timeline import Spans
from domain.campaign.ruleset.play import GameEnded
from domain.campaign.seats import seats_left
from domain.campaign.state import AnyCampaign, Phase, Proposal, Turn
from domain.campaign.take_backs import can_take_back
from domain.campaign.types import REFEREE, AnyView, BotLevel, Seat, Viewer
from projections.game import AnyGame
from projections.ledger.balances import Ledger
from projections.log.applied import in_game
from projections.narrative.phrases import Names
from projections.svg.drawing import colour, styled_as, symbol
from projections.views.waiting import Battle, awaited, deadline_of


class SeatView(Struct, frozen=True):
    """A seat, and who sits in it."""

    seat: Seat
    """Seats are numbered from 1, in the order that they were taken."""
    name: str
    """What the player is called. It can change when the seat changes hands."""
    bot: bool
    """The server plays this seat."""
    colour: str
    """What the pictures draw the seat in, as `#rrggbb`."""
    symbol: str
    """What the pictures mark the seat with, for those who cannot go by colour."""
    parent_seat: Seat | None = None
    """In a linked battle, the parent's seat whose ships these are, and whose colour they keep."""
    level: BotLevel | None = None
    """How well the bot plays. Null for a person."""


class OpenProposal(Struct, frozen=True):
    """A proposal that is waiting for votes."""

    id: int
    """The number of the record that opened it."""
    status: Literal["open"]
    """A settled proposal is not listed, so this is always `open`."""
    seat: Seat
    """Who proposed it."""
    motion: Motion
    """What is done if it is upheld."""
    voters: tuple[Seat, ...]
    """The seats whose votes are counted. A seat that is to be replaced can object as well."""
    ayes: tuple[Seat, ...]
    """The seats that have agreed so far, beginning with the proposer's."""
    noes: tuple[Seat, ...]
    """The seats that have voted against it so far."""
    lapses_at: datetime
    """When voting ends, unless it is settled sooner."""
    has_votes: bool = False
    """It is upheld at `lapses_at` unless someone objects, since the silent will not be counted."""


class LinkedBattle(Struct, frozen=True):
    """A battle that is fought as a campaign of its own, where the viewer's token works."""

    id: str
    """What stands for `{id}` in the routes that show and play it."""
    battle: str
    """What the parent's `game` calls it, among its own `battles`."""
    ruleset: str
    """The game that it is fought in."""
    seat: Seat | None
    """The viewer's seat there, which need not be its seat here. Null for a referee who watches."""
    title: str
    """Who is fighting, and where if the viewer may know, for a button or a heading."""
    awaiting: tuple[Seat, ...]
    """The seats there that must act. If `seat` is among them, act at `id`. Empty with `at`."""
    deadline: datetime | None
    """When the clock will pass for the viewer there. Null if none is running for it."""


class SeatDeadline(Struct, frozen=True):
    """When the clock will pass for a seat."""

    seat: Seat
    """One of those that the view is `awaiting`."""
    ends: datetime
    """A pause or an extension can make it later."""


class AwaySeat(Struct, frozen=True):
    """A player whom the table need not wait for."""

    seat: Seat
    """They keep it."""
    until: datetime | None
    """When they are due back. Null if they have only kept missing deadlines, until they act."""
    stand_in: StandIn
    """What happens on their turns, as long as some other person is there to play on."""


class View(Struct, frozen=True, kw_only=True):
    """A campaign as one viewer knows it."""

    seq: int
    """The last record that it takes in. Send it as an action's `expected_seq`."""
    status: Phase
    """Actions are taken only while it is `playing`. It is `paused` during a dispute too."""
    awaiting: tuple[Seat, ...]
    """The seats that must act, as far as the viewer may know. Look in `battles` as well."""
    viewer: Viewer
    """Whose knowledge this is: a seat's number, or a role."""
    name: str
    """What the organiser called the campaign."""
    ruleset: str
    """The game's id, as `/v1/rulesets` lists it."""
    seats: tuple[SeatView, ...]
    """In the order of their numbers, including those that are out of the game."""
    refereed: bool
    """The organiser sees everything, and can rule on proposals."""
    dice: DiceMode
    """Who rolls. If it is `declared`, an action may be asked for its `faces`."""
    seed: int | None
    """What all the rolls follow from, if the dice are `seeded`."""
    rewind_dice: RewindDice
    """After a rewind, the same roll comes up again (`keep`), or a `fresh` one."""
    vote_policy: VotePolicy
    """Who upholds a proposal: all the voters, most of them, or only the referee."""
    turn_seconds: int | None
    """After this long, the clock passes for a seat. Null is no deadline."""
    deadlines: tuple[SeatDeadline, ...]
    """One for each awaited person whose clock is running."""
    resting: bool
    """So many turns have been missed that the clocks are stopped until someone comes back."""
    vacated: tuple[Seat, ...]
    """The seats that the organiser may hand on, after an upheld `replace`."""
    amendable: tuple[str, ...]
    """The settings that an `amend` proposal can change now."""
    proposals: tuple[OpenProposal, ...]
    """Those that are open."""
    line: Spans
    """The records that lead here. Play outside them has been undone."""
    turn: Turn | None
    """Null until the campaign starts."""
    outcome: GameEnded | None
    """Null until the game ends, and in a campaign that was closed before then."""
    battles: tuple[LinkedBattle, ...]
    """The viewer's linked battles that the game waits for. They can change while `seq` does not."""
    parent: str | None
    """If this is a linked battle, the id of the campaign that it is part of."""
    game: AnyView
    """The position itself. Its `ruleset` says which game's type it has."""
    paused: bool = False
    """The organiser has paused it, and can resume it. A dispute holds play without that."""
    awaits_referee: bool = False
    """The referee must act, as far as the viewer may know."""
    seats_left: int = 0
    """How many more can sit down: in the lobby, or in a game that takes late joiners."""
    closable_at: datetime | None = None
    """When a finished game can be closed without a vote. Null unless it is `finished`."""
    referee_deadline: datetime | None = None
    """When the clock will pass for the referee. Null unless the game is waiting for a ruling."""
    schedule: Schedule | None = None
    """Calendar deadlines, in place of `turn_seconds`."""
    battle_seconds: int | None = None
    """The time for each step of a battle. Null if battles have the same clock as turns."""
    voting_seconds: int
    """How long a proposal stays open."""
    grace_seconds: int
    """How long an ending can be disputed."""
    take_back: bool = False
    """Whether this campaign lets a seat undo its own last actions without a vote."""
    can_take_back: bool = False
    """Whether the viewer's last action can be taken back now, unless its deadline has passed."""
    away: tuple[AwaySeat, ...] = ()
    """The players who are away."""


def parent_seats(campaign: AnyCampaign) -> dict[Seat, Seat | None]:
    """For each seat of a linked battle, whose ships it has. Neutrals are nobody's."""
    commanders = campaign.terms.link.commanders if campaign.terms.link else ()
    return {
        player.seat: commander if isinstance(commander, int) and player.name != NEUTRALS else None
        for player, commander in zip(campaign.players, commanders, strict=False)
    }


def seats(campaign: AnyCampaign, symbols: Mapping[Seat, str]) -> tuple[SeatView, ...]:
    in_parent = parent_seats(campaign)
    with styled_as(in_parent):
        return tuple(
            SeatView(
                each.seat,
                each.name,
                each.bot,
                colour(each.seat),
                symbols.get(each.seat, symbol(each.seat)),
                in_parent.get(each.seat),
                each.plays_at if each.bot else None,
            )
            for each in campaign.players
        )


def game_view(game: AnyGame, campaign: AnyCampaign, viewer: Viewer) -> Struct:
    seen: Struct = game.view(campaign.position.game, in_game(campaign, viewer))
    return seen


def view(
    game: AnyGame, campaign: AnyCampaign, viewer: Viewer, battles: Sequence[Battle] = ()
) -> View:
    """It says whom a linked battle awaits only if that is among `battles`."""
    terms, seen = campaign.terms, game_view(game, campaign, viewer)
    awaiting = game.awaiting(seen) if campaign.phase == "playing" else ()
    return View(
        seq=campaign.seq,
        status=campaign.phase,
        awaiting=awaiting,
        viewer=viewer,
        name=terms.name,
        ruleset=terms.ruleset,
        seats=seats(campaign, game.symbols(seen)),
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
        proposals=tuple(_open_proposal(campaign, each) for each in campaign.proposals),
        line=campaign.spans,
        turn=campaign.position.turn,
        outcome=campaign.position.outcome,
        battles=tuple(_battles(game, campaign, seen, viewer, battles)),
        parent=terms.link.parent if terms.link else None,
        game=seen,
        paused=campaign.paused,
        awaits_referee=campaign.phase == "playing" and game.awaits_referee(seen),
        referee_deadline=deadline_of(campaign, REFEREE) if game.awaits_referee(seen) else None,
        seats_left=seats_left(game.rules, campaign),
        closable_at=closable_at(campaign) if campaign.phase == "finished" else None,
        schedule=campaign.position.schedule,
        battle_seconds=campaign.position.battle_seconds,
        voting_seconds=terms.voting_seconds,
        grace_seconds=terms.grace_seconds,
        take_back=campaign.position.take_back,
        can_take_back=can_take_back(campaign, viewer),
        away=tuple(
            AwaySeat(seat, each.until, each.stand_in) for seat, each in campaign.away.items()
        ),
    )


def _battles(
    game: AnyGame, campaign: AnyCampaign, seen: Struct, viewer: Viewer, battles: Sequence[Battle]
) -> Iterator[LinkedBattle]:
    live = {each.campaign.terms.id: each for each in battles if campaign.phase == "playing"}
    for opened in (each.opened for each in campaign.battles):
        seat = opened.commanders.index(viewer) + 1 if viewer in opened.commanders else None
        if seat or viewer == REFEREE:
            linked, who = battle_id(campaign.terms.id, opened.number), Names.at(campaign)
            sides = " against ".join(
                who(side.commander)
                if isinstance(side.commander, int) and not side.neutral
                else NEUTRALS
                for side in opened.sides
            )
            place, battle = game.battle_place(seen, opened.battle), live.get(linked)
            yield LinkedBattle(
                linked,
                opened.battle,
                opened.ruleset,
                seat,
                title=f"{sides}, in {place}" if place else sides,
                awaiting=awaited(*battle) if battle else (),
                deadline=deadline_of(battle.campaign, seat) if battle and seat else None,
            )


def _open_proposal(campaign: AnyCampaign, proposal: Proposal) -> OpenProposal:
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
        has_votes=carries_at_the_end(campaign, proposal),
    )


def ledger(game: AnyGame, campaign: AnyCampaign, viewer: Viewer) -> Ledger:
    return game.ledger(game_view(game, campaign, viewer))
