"""One request before the table, with all that judging it may draw on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from msgspec import Struct

from domain.campaign.dice import Dice
from domain.campaign.draws import Cup, Secret
from domain.campaign.rules import AnyRules
from domain.campaign.state import AnyCampaign, Recall
from domain.campaign.words import Actor


class Request(Struct, frozen=True):
    actor: Actor
    action: Struct
    faces: tuple[int, ...] | None = None
    expected_seq: int | None = None


@dataclass(frozen=True, slots=True)
class Hearing:
    rules: AnyRules
    campaign: AnyCampaign
    request: Request
    now: datetime
    secret: Secret
    """The dice secret in force."""
    recall: Recall

    def dice(self, *, entropy: str | None = None, declared: bool = False) -> Dice:
        campaign = self.campaign
        cup = Cup(self.secret.value, entropy or campaign.entropy, campaign.stir)
        faces = (self.request.faces or ()) if declared else None
        return Dice(cup, campaign.position.counts, faces)


def with_rolls(dice: Dice, events: Iterable[Struct]) -> Iterator[Struct]:
    """Put each roll in the log just before the first event that follows from it."""
    for event in events:
        yield from dice.collect()
        yield event
    yield from dice.collect()
    dice.refuse_spare_faces()
