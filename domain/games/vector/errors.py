from domain.campaign.errors import ErrorCode


class RuleError(ErrorCode):
    """The rules that can refuse an action."""

    WRONG_PHASE = "Fleets are built first. Each round is initiative, movement and then combat."
    UNKNOWN_HULL = "Hulls are those in the campaign's settings."
    NO_SUCH_WEAPON = "Weapons are those in the campaign's settings."
    WRONG_HULLS = "A side that is given its hulls deploys exactly those."
    OVER_BUDGET = "Hulls, weapons and traits together cost no more than the budget."
    NO_HARDPOINT = "A hull carries only so many primaries and point-defence arrays."
    BAD_TRAIT = "A weapon takes only traits that suit it, each once, as many as its hull allows."
    OUTSIDE_ZONE = "A fleet deploys at its own end of the map."
    UNKNOWN_SHIP = "A side commands only its own ships."
    ALREADY_MOVED = "A ship moves once a round."
    NOT_ENOUGH_EP = "Manoeuvres cost no more than the ship's Engine Points."
    MIXED_MANOEUVRES = "Without `mixed_manoeuvres`, a move has only one kind of manoeuvre."
    BAD_DECELERATION = "Decelerating shortens the velocity by one."
    UNKNOWN_WEAPON = "Each of a ship's weapons takes one order a round."
    WEAPON_OFFLINE = "A weapon that is offline does nothing until it is repaired."
    WRONG_WEAPON = "Overwatch and strafing need point defence, and charging needs a capacitor."
    INERTIAL_LOCK = "A Railgun cannot fire after two or more pivots."
    NO_TARGET = "A shot is at an enemy ship."
    OUT_OF_RANGE = "A target lies within the weapon's bands."
    OUT_OF_ARC = "Primaries fire forwards, and point defence to the sides."
    NO_LINE_OF_SIGHT = "Asteroids block sight."
    BAD_STRAFE = "Strafing splits whole points among light hulls, or aims at one subsystem."
