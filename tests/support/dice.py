from domain.campaign.dice.rolls import Dice


class _Loaded:
    def __init__(self, faces):
        self.faces = list(faces)

    def draw(self, die, number, subject, purpose, turn, count):
        assert len(self.faces) >= number, f"the test gave no face for {number}d{die} ({purpose})"
        faces, self.faces = tuple(self.faces[:number]), self.faces[number:]
        assert all(1 <= face <= die for face in faces), f"{faces} is not on a d{die} ({purpose})"
        return faces


def loaded(faces, declared=None):
    """Dice that show these faces in order, and the cup that holds those not yet rolled."""
    dice_source = _Loaded(faces)
    return Dice(dice_source, {}, declared), dice_source
