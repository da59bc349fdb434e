from domain.campaign.errors import ErrorCode


class RuleError(ErrorCode):
    """The rules that can refuse an action."""

    DEPLOY_FIRST = "Ships are deployed once, before the first turn."
    BAD_ALLOCATION = "Every point is in a component, and none holds more than its cap."
    BAD_PLACE = "Ships start in their zone, stay on the table, and keep their distance."
    BAD_FACING = "A facing is a direction, so it is not zero both ways."
    UNKNOWN_SHIP = "A seat activates only its own ships."
    ALREADY_ACTIVATED = "A ship is activated once a turn."
    BAD_SHIFT = "A shift moves one point from a component to another that has room."
    TOO_LATE_TO_SHIFT = "Ships shift at the start of their turn, before any of its dice."
    TOO_FAR = "A ship moves no further than its engine allows."
    NO_TARGET = "A volley is at one enemy ship."
    OUT_OF_RANGE = "A target is within long range."
    OUT_OF_ARC = "A target is within the firing arc."
    NO_SHOTS = "A volley needs at least one shot."
    LOSS_FIRST = "Play waits while an owner chooses which points a ship loses."
    BAD_LOSS = "A ship loses points that it has for each hit that got through."
