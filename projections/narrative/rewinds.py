"""What a rewind would change, in a few sentences. It compares two positions, and reads no log."""

from collections.abc import Iterator

from domain.campaign.governance.rewinds import rewound
from domain.campaign.log.timeline import Spans
from domain.campaign.state import AnyCampaign
from domain.campaign.text import counted
from domain.campaign.types import Viewer
from projections import views
from projections.explanations.standings import standings
from projections.game import AnyGame
from projections.narrative.campaign_events import moment
from projections.narrative.house_rules import changes
from projections.narrative.phrases import Names


def summary(game: AnyGame, now: AnyCampaign, then: AnyCampaign, viewer: Viewer) -> Iterator[str]:
    who, rewind = Names.at(now), rewound(now, then)
    awaiting = () if then.position.outcome else game.awaiting(views.game_view(game, then, viewer))
    waiting = f", waiting for {who.all(awaiting)}" if awaiting else ""
    if moment(game, now) == moment(game, then):
        yield f"The game goes to another point in {moment(game, now)}{waiting}."
    else:
        yield f"The game goes from {moment(game, now)} to {moment(game, then)}{waiting}."
    if rewind.undone:
        yield f"This undoes {_steps(rewind.undone)}. Messages and votes stay."
    if rewind.restored:
        yield f"This brings back {_steps(rewind.restored)} that had been undone."
    if now.position.outcome and now.position.outcome != then.position.outcome:
        yield "The game's ending is undone."
    yield from changes(game.rules, now, then)
    for seat in now.position.entered:
        if seat not in then.position.entered:
            yield f"{who(seat)} joined later, and enters the game afresh."
    yield from _standings(game, now, then, viewer, who)


def _steps(spans: Spans) -> str:
    return counted(sum(span.last - span.first + 1 for span in spans), "step") + " of the log"


def _standings(
    game: AnyGame, now: AnyCampaign, then: AnyCampaign, viewer: Viewer, who: Names
) -> Iterator[str]:
    target = standings(game, then, viewer)
    earlier = {each.seat: each for each in target.seats}
    for present in standings(game, now, viewer).seats:
        if past := earlier.get(present.seat):
            if present.out != past.out:
                yield f"{who(past.seat)} is {'out of' if past.out else 'back in'} the game."
            values = {each.name: each.value for each in past.measures}
            if moved := [
                f"{each.name} from {each.value:,} to {values[each.name]:,}"
                for each in present.measures
                if values.get(each.name, each.value) != each.value
            ]:
                yield f"{who(past.seat)}: {'; '.join(moved)}."
    if target.ending:
        yield f"The game is over again. {target.ending}"
