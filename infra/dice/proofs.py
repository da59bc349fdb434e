"""The proofs of the rolls that a viewer saw. None is stored: each is made on request."""

from collections.abc import Iterator

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.dice.source import Secret, private_dice_key, roll_input
from domain.campaign.types import Viewer
from infra.dice import vrf
from projections.log.applied import AppliedRecord


def proofs_of(applied: AppliedRecord, viewer: Viewer, dice: Secret) -> Iterator[str]:
    """One for each `dice_rolled` event that the viewer gets, in order. None with other dice."""
    campaign = applied.after
    if campaign.terms.dice != "proved":
        return
    for roll in applied.seen_by(viewer).events:
        if type(roll) is DiceRolled:
            text = roll_input(
                campaign.entropy, campaign.stir, roll.subject, roll.purpose, roll.turn, roll.count
            )
            yield vrf.prove(private_dice_key(dice), text).hex()
