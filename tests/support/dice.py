from domain.campaign.dice.rolls import Dice
from starledger.testing.playtest import LoadedSource


def loaded(faces, declared=None):
    """Dice that show these faces in order, and the cup that holds those not yet rolled."""
    dice_source = LoadedSource(faces)
    return Dice(dice_source, {}, declared), dice_source
