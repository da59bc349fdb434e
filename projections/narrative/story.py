"""Records as plain sentences, for the page's log and for turn reports."""

from collections.abc import Container, Iterator
from datetime import datetime
from typing import Any, Final, Literal, TypeAlias

from msgspec import Struct

from domain.campaign import events as ev
from domain.campaign.battles.types import BattleBegun, BattleOpened, BattleReturned
from domain.campaign.commands import TakeBack
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.ruleset.play import Committed, GameEnded, TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.state import AnyCampaign
from domain.campaign.types import Actor, Via, Viewer
from projections.explanations.standings import LAST_ROUND
from projections.log.applied import AppliedRecord, in_game
from projections.narrative import campaign_events
from projections.narrative.phrases import Names
from projections.narrative.quoting import paragraphs
from projections.narrative.scene import Line, Scene, Thing

Kind: TypeAlias = Literal["turn", "roll", "posting", "play", "table", "message"]

_MINOR_AT_THE_TABLE: Final = (ev.VoteCast, ev.TimeGivenBack, ev.Invited)


class Sentence(Struct, frozen=True, omit_defaults=True):
    """One line of the story."""

    kind: Kind
    """`turn` is a turn's title, `roll` explains dice, `posting` moves goods, and `play` is the rest
    of the game. Outside the game are a `message`, and `table` for seats, votes and clocks.
    """
    text: str
    """Plain text, which can hold players' own words. The wording may change between releases."""
    faces: tuple[int, ...] = ()
    """What the dice of a `roll` showed, for all its `rolls` in order."""
    rolls: tuple[int, ...] = ()
    """Their places, from 0, among the `dice_rolled` events that the viewer sees in the record."""
    things: tuple[Thing, ...] = ()
    """What it mentions in the picture, as that was before or after the record."""
    chapter: str | None = None
    """The `id` of the rulebook's chapter that has its rule, if one does."""
    heading: bool = False
    """It opens a battle, or a stage of a turn."""
    minor: bool = False
    """It is routine, so a reader in a hurry can skip it. A catch-up leaves it out."""
    outcome: bool = False
    """It says how a fight or a claim came out, so show it first where there is little room."""
    paragraphs: tuple[str, ...] = ()
    """A `message`'s own words, without its sender, split at the line breaks."""


class Passage(Struct, frozen=True):
    """What a viewer knows of a record, in words."""

    seq: int
    """The number of the record that it tells."""
    at: datetime
    """When the host made the record."""
    is_play: bool
    """The record is part of the game, so a rewind can undo it. A message, say, is not."""
    sentences: list[Sentence]
    """In the order of events. Empty if the viewer saw nothing worth telling."""
    writer: Actor | None = None
    """For a message that has not been withdrawn: who wrote it, and so can withdraw it."""
    via: Via | None = None
    """As in the record: what sent the action, if its seat's player did not."""


def passage(applied: AppliedRecord, viewer: Viewer, withdrawn: Container[int] = ()) -> Passage:
    """`withdrawn` has the messages that have been, as the campaign stands today."""
    sentences, seen = _sentences(applied, viewer), applied.seen_by(viewer)
    if applied.seq in withdrawn:
        sentences = [Sentence("message", "A message that has been withdrawn.", minor=True)] * any(
            each.kind == "message" for each in sentences
        )
    elif seen.via == "referee" and isinstance(seen.actor, int):
        whose = Names.at(applied.after).of(seen.actor)
        sentences.insert(0, Sentence("table", f"The referee enters {whose} orders."))
    writer = seen.actor if any(each.paragraphs for each in sentences) else None
    return Passage(applied.seq, applied.record.at, applied.is_play, sentences, writer, seen.via)


def _sentences(applied: AppliedRecord, viewer: Viewer) -> list[Sentence]:
    seen, game = applied.seen_by(viewer), applied.game

    def view(campaign: AnyCampaign) -> Struct:
        known: Struct = game.view(campaign.position.game, in_game(campaign, viewer))
        return known

    scene = Scene(
        Names.at(applied.after),
        seen.events,
        seen.action,
        before=lambda: view(applied.before),
        after=lambda: view(applied.after),
    )
    rolls = (each for each in seen.events if isinstance(each, DiceRolled))
    places = {id(roll): place for place, roll in enumerate(rolls)}
    told: list[list[Sentence]] = []
    for index, event in enumerate(seen.events):
        scene.move_to(index)
        told.append(list(_tell(event, applied, scene, places)))
    unexplained = set(map(id, scene.rolls()))
    for event, sentences in zip(seen.events, told, strict=True):
        if id(event) in unexplained:
            sentences.insert(0, _bare_roll(event, scene, places[id(event)]))
    return [each for sentences in told for each in sentences]


def _tell(
    event: Struct, applied: AppliedRecord, scene: Scene[Any], places: dict[int, int]
) -> Iterator[Sentence]:
    game = applied.game
    match event:
        case ev.MessageSent():
            text = campaign_events.tell(event, applied, scene)
            yield Sentence("message", text, paragraphs=paragraphs(event.text))
        case ev.Rewound() if isinstance(applied.record.action, TakeBack):
            return
        case _ if isinstance(event, ev.CampaignEvent):
            text = campaign_events.tell(event, applied, scene)
            yield Sentence("table", text, minor=isinstance(event, _MINOR_AT_THE_TABLE))
        case TurnStarted():
            yield from _turn(event, applied, scene)
        case Committed():
            yield Sentence("play", f"{scene(event.seat)} is ready.", minor=True)
        case GameEnded():
            ending = game.ending(scene.after, Names.at(applied.after))
            yield Sentence("play", f"The game is over. {ending}", chapter=game.chapters[GameEnded])
        case _:
            told = game.tell(event, scene) or _linked_battle(event)
            for each in [told] if isinstance(told, str | Line) else told or ():
                line = Line(each, minor=type(event) is Posted) if isinstance(each, str) else each
                things, rolls = scene.end_sentence()
                yield Sentence(
                    "roll" if rolls else "posting" if type(event) is Posted else "play",
                    line.text,
                    faces=tuple(face for roll in rolls for face in roll.faces),
                    rolls=tuple(places[id(roll)] for roll in rolls),
                    things=things,
                    chapter=line.chapter or game.chapters.get(type(event)),
                    heading=line.heading,
                    minor=line.minor,
                    outcome=type(event) in game.outcomes and not (line.minor or line.heading),
                )


def _turn(event: TurnStarted, applied: AppliedRecord, scene: Scene[Any]) -> Iterator[Sentence]:
    title = f"{applied.game.round_name} {event.round}"
    title += f": {scene(event.seat)}" if event.seat else ""
    yield Sentence("turn", title if event.round else "Set-up")
    earlier = applied.before.position.turn
    is_new_round = not earlier or earlier.round < event.round
    if is_new_round and applied.game.last_round(scene.after) == event.round:
        yield Sentence("play", LAST_ROUND, chapter=applied.game.chapters[GameEnded])


def _bare_roll(roll: DiceRolled, who: Names, place: int) -> Sentence:
    """For a roll that the game has no words for."""
    roller = who(roll.seat) if roll.seat else "The table"
    dice = f"{len(roll.faces) if len(roll.faces) > 1 else 'a '}d{roll.die}"
    verb = "declares" if roll.declared else "rolls"
    return Sentence("roll", f"{roller} {verb} {dice} for {roll.purpose}", roll.faces, (place,))


def _linked_battle(event: Struct) -> str | None:
    match event:
        case BattleOpened():
            return f"The battle is to be fought as a game of {event.ruleset}."
        case BattleBegun():
            return "Both fleets are deployed for the battle."
        case BattleReturned():
            return "The battle's result is in."
    return None
