"""A request, with all that deciding it may draw on."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from msgspec import Struct

from domain.campaign.deadlines.schedule import Calendar
from domain.campaign.dice.rolls import Dice
from domain.campaign.dice.source import DiceSource, Secret, Vrf
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.state import AnyCampaign, StateAt
from domain.campaign.types import Actor, Via


class Request(Struct, frozen=True):
    actor: Actor
    action: Struct
    faces: tuple[int, ...] | None = None
    expected_seq: int | None = None
    via: Via | None = None


class DecisionContext(Struct, frozen=True):
    rules: AnyRules
    campaign: AnyCampaign
    request: Request
    now: datetime
    secret: Secret
    """The dice secret in force."""
    state_at: StateAt
    vrf: Vrf | None = None
    calendar: Calendar | None = None

    def dice(self, *, entropy: str | None = None, declared: bool = False) -> Dice:
        campaign, is_proved = self.campaign, self.campaign.terms.dice == "proved"
        assert self.vrf or not is_proved, "proved dice need the VRF"
        dice_source = DiceSource(
            self.secret.value,
            entropy or campaign.entropy,
            campaign.stir,
            self.vrf if is_proved else None,
        )
        faces = (self.request.faces or ()) if declared else None
        return Dice(dice_source, campaign.position.counts, faces)


def with_rolls(dice: Dice, events: Iterable[Struct]) -> Iterator[Struct]:
    """Put each roll in the log just before the first event that follows from it."""
    for event in events:
        yield from dice.collect()
        yield event
    yield from dice.collect()
    dice.refuse_spare_faces()
