from domain.campaign.errors import ErrorCode


class RuleError(ErrorCode):
    """The rules that can refuse an action."""

    FOUND_FIRST = "An empire declares its race and buys its first ships before anything else."
    ALREADY_FOUNDED = "An empire is founded once."
    UNKNOWN_RACE = "Races are those in the campaign's settings."
    UNKNOWN_DESIGN = "Ships are those on the campaign's ship list."
    UNKNOWN_SHIP = "A seat commands only its own ships."
    UNKNOWN_SEAT = "That needs another seat that is still in the game."
    UNKNOWN_SYSTEM = "A seat can name only the systems in its notebook."
    ORDERED_TWICE = "Each ship and each colony takes one order a turn."
    SCATTERED_FLEET = "The ships of one order start in one system."
    CANNOT_JUMP = "A base stays where it was built."
    UNKNOWN_EXIT = "A fleet takes a jump point that its seat knows the system to have."
    OVERSPEND = "Orders cannot cost more than the seat can expect to have."
    CANNOT_COLONIZE = "A colony goes where the seat does not have one already."
    BAD_STARPORT = "A starport goes on an own colony with no yard, after the turn of its founding."
    NOT_ECONOMIC_TURN = "Ships are laid down and paid for every fourth turn."
    NO_YARD = "Ships are built at the homeworld or a starport."
    CLASS_DECOMMISSIONED = "No ship is laid down in a category that has just lost one to upkeep."
    CANNOT_NAME = "A system is named once, by its discoverer."
    NO_BATTLE = "Only the sides of a battle that awaits its result can give or confirm one."
    BAD_REPORT = "A report names ships that fought, and leaves no enemies facing each other."
    BATTLE_BEGUN = "Once both fleets are deployed, a linked battle is fought to its end."
    NO_REPORT = "A confirmation is of the newest report, and comes once from each side."
    BAD_CORRECTION = "A correction must leave a position that the rules can hold."
