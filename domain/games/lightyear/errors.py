from domain.campaign.errors import ErrorCode
from domain.games.lightyear.tables import NEW_HULL, STARTING_GOODS


class RuleError(ErrorCode):
    """The rules that can refuse an action."""

    HOME_FIRST = "Every faction chooses its home before the first turn."
    HOME_CHOSEN = "A faction chooses its home once."
    BAD_HOME = "The home planet goes on the map, beside one of the seat's own star cells."
    BAD_SYMBOL = "Each faction has a letter or symbol of its own."
    BAD_SPLIT = f"The starting Ore and Crystal total {STARTING_GOODS}."
    UNKNOWN_SHIP = "A seat commands only its own ships."
    UNKNOWN_PLANET = "Planets are named by their number in the ledger."
    NOT_YOUR_PLANET = "This action needs a planet that the faction owns."
    WRONG_SHIP_TYPE = "Some actions and technologies belong to one type of ship."
    ALREADY_MOVED = "A ship moves once a turn."
    OFF_THE_MAP = "Ships stay on the map."
    NOT_STRAIGHT = "A move is a straight line of at least one cell."
    OUT_OF_RANGE = "A move is no longer than the ship's range."
    PATH_BLOCKED = "No ship enters a star, another ship's cell or a rival's planet."
    MUST_STOP = "A planet, an asteroid field or an unexplored cell ends a move."
    UNEXPLORED = "Only a Scout enters unexplored space, at a cell with two explored borders."
    NO_FIELD = "Mining needs an asteroid field."
    NOT_FITTED = "A ship needs at least one level of a technology to use it."
    HOLD_FULL = "Ore and Crystal share a hold of limited size."
    NO_PARTNER = "Goods move to or from an adjacent own ship, or the planet under the ship."
    NOTHING_TO_TRANSFER = "A transfer moves at least one unit."
    OVER_LOADING_SPEED = "One transfer moves no more units than the Loading Speed."
    NOT_ENOUGH_GOODS = "A planet or a ship gives only what it holds itself."
    NO_FACILITY = "Ships are built and refitted at a Shipyard; research needs a Research Facility."
    SHIPYARD_OCCUPIED = "A new ship needs an empty Shipyard cell."
    BAD_REPAIR = (
        f"A ship below {NEW_HULL} hull points goes to exactly {NEW_HULL}; "
        "others, up to their maximum."
    )
    BAD_UPGRADE = "An upgrade raises a ship's level, no higher than the faction's."
    FACILITY_EXISTS = "No planet has two Shipyards, or two Research Facilities."
    VICTORY_OFF = "An optional victory counts only if the settings include it."
    SHIELDS_FULL = "Shields hold no more than their capacity."
    BAD_COLONISTS = "A Colony Ship takes on colonists when empty, and needs them to colonize."
    CANNOT_COLONIZE = "Only an unpopulated planet can be colonized."
    NO_TARGET = "The target must be an adjacent enemy."
    NAME_THE_FACILITY = "Bombardment aims at a standing facility, and at the people only after."
