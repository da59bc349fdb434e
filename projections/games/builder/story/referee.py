"""What the referee rolls, says, offers, defines and rules."""

from msgspec import Struct

from domain.campaign.text import listed
from domain.games.builder import events as ev
from projections.games.builder import words
from projections.games.builder.descriptions.definitions import figures
from projections.games.builder.descriptions.stories import audience
from projections.games.builder.story.chronicle import Chronicle
from projections.games.builder.view import View
from projections.narrative.quoting import named, quoted
from projections.narrative.scene import Line, Scene


def tell(event: Struct, scene: Scene[View], chronicle: Chronicle) -> str | Line | None:
    match event:
        case ev.RulingSought(attempt):
            return Line(f"{scene.of(attempt.seat)} task waits for the referee.", minor=True)
        case ev.AttemptRuled(attempt, text):
            task = f"{scene.of(attempt.seat)} attempt, {quoted(attempt.task.words)}"
            if text is None:
                return f"The referee makes no ruling on {task}, so nothing comes of it."
            return f"The referee rules on {task}: {quoted(text)}"
        case ev.RefereeRolled():
            roll = scene.rolls("referee")[-1]
            faces = scene.use(roll)
            total = f", making {sum(faces)}" if faces[1:] else ""
            return (
                f"The referee rolls {len(faces)}d{roll.die} for {quoted(event.reason)}: "
                f"{listed([str(face) for face in faces])}{total}.{_aside(event, scene)}"
            )
        case ev.Narrated():
            voice = f"{named(event.npc)}, an NPC, says" if event.npc else "The referee narrates"
            return f"{voice}: {quoted(event.text)}{_aside(event, scene)}"
        case ev.DealChanged():
            return _deal(event, scene, chronicle)
        case ev.TechnologyLearned():
            name = chronicle.fleet(scene, event.seat)
            return f"{name} now has the technology {named(event.technology)}."
        case ev.Defined():
            kind = "hull" if event.hull else "weapon" if event.weapon else "technology"
            thing = getattr(event, kind)
            about = figures(scene.after.settings, thing)
            return f"The referee defines the {kind} {named(thing.name)}. {about}"
        case ev.EndgameBegun():
            return (
                f"The endgame begins. Turn {event.last_turn} is the last, and the referee will "
                "rank the claims."
            )
        case ev.RankingSought():
            return "The last turn is over, and the referee is to rank the claims."
        case ev.ClaimsRanked():
            order = ", then ".join(map(scene, event.order))
            return f"The referee ranks the claims as {order}: {quoted(event.reason)}"
    return None


def _aside(event: ev.RefereeRolled | ev.Narrated, scene: Scene[View]) -> str:
    return "" if event.seen_by is None else f" {audience(event.seen_by, scene)}"


def _deal(event: ev.DealChanged, scene: Scene[View], chronicle: Chronicle) -> str:
    deal = event.deal
    gets, gives = words.deal(deal, list(chronicle.position(scene).fleets[deal.to].values()))
    npc, nation = named(deal.npc), chronicle.fleet(scene, deal.to)
    match event.news:
        case "offered":
            return f"{npc}, an NPC, offers {nation} {gets} for {gives}."
        case "accepted":
            return f"{nation} accepts the offer from {npc}: {gets} for {gives}."
        case "declined":
            return f"{nation} turns down the offer from {npc}."
    return f"{npc} withdraws the offer to {nation}."
