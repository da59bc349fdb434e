"""The referee as a storyteller: rolls, narration, NPCs' offers and the endgame."""

from typing import TypeAlias

from domain.campaign.text import counted, listed
from domain.campaign.types import Seat
from domain.games.builder import powers
from projections.explanations.types import Caution, Description
from projections.games.builder import known, words
from projections.games.builder.view import View
from projections.narrative.phrases import Names
from projections.narrative.quoting import named

Story: TypeAlias = (
    powers.RollDice | powers.Narrate | powers.OfferDeal | powers.BeginEndgame | powers.RankClaims
)


def audience(seats: tuple[Seat, ...] | None, who: Names) -> str:
    if seats is None:
        return "Everyone is told."
    return f"It is seen by {listed([*map(who, dict.fromkeys(seats)), 'the referee'])} alone."


def story(seen: View, power: Story, who: Names) -> Description:
    match power:
        case powers.RollDice():
            effect = f"The engine rolls, and logs it. {audience(power.seen_by, who)}"
            return Description(f"Roll {power.number}d{power.die}", effect, "the-referee")
        case powers.Narrate():
            label = f"Speak as {named(power.npc)}" if power.npc else "Add to the story"
            return Description(label, audience(power.seen_by, who), "the-referee")
        case powers.OfferDeal():
            gets, gives = words.deal(power, known.fleet_of(seen, power.to))
            return Description(
                f"Offer {who(power.to)} a trade as {named(power.npc)}",
                f"The nation would get {gets}, and give {gives}, as soon as it accepts.",
                "the-referee",
            )
        case powers.BeginEndgame():
            last = max(1, seen.turn) + power.turns
            effect = (
                f"Turn {last} becomes the last. The game then waits for you to rank the claims."
            )
            return Description("Begin the endgame", effect, "the-end")
        case powers.RankClaims():
            order = ", then ".join(map(who, power.order))
            effect = f"The game ends, and {who(power.order[0])} wins. Colonies go to {order}."
            return Description("Rank the claims", effect, "the-end")


def no_ruling(seen: View) -> Description:
    if not seen.attempts:
        effect = "The game ends, and the highest score with a Colony ship wins."
        return Description("Pass, and rank the claims by score", effect, "the-end")
    waiting = counted(len(seen.attempts), "task")
    return Description(
        "Pass, and make no ruling",
        "The turn goes on.",
        "the-referee",
        warnings=[
            Caution("unruled", f"Nothing comes of the {waiting} that you have yet to rule on.")
        ],
    )
