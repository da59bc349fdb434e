from domain.campaign.errors import ErrorCode


class RuleError(ErrorCode):
    """The rules that can refuse an action."""

    FOUND_FIRST = "A nation fills in its sheet and buys its fleet before anything else."
    ALREADY_FOUNDED = "A nation is founded once."
    BAD_FLEET = "A fleet stays within its BP, and each ship within its slots."
    BANNED_CONCEPT = "A nation's sheet mentions nothing that the referee has banned."
    UNKNOWN_SHIP = "An order names ships and wings that are there to take it."
    UNKNOWN_SEAT = "That needs another nation that is in the game."
    UNKNOWN_FLEET = "An NPC fleet is named as it is in the view."
    UNKNOWN_PROJECT = "Research is into a core stat, or a project that the referee has set."
    TOO_MANY_DICE = "A turn's tasks share the nation's action dice."
    BAD_TASK = "A task needs something to work on."
    NO_FUEL = "A nation with no fuel cannot scout, raid or retreat."
    NO_WARSHIP = "A battle is started, and without a referee defended, by at least one warship."
    CANNOT_BUILD = "Ships up to a Carrier are built in a Shipyard, owned or hired."
    BAD_TRADE = "A trade has a Colony ship on each side, and something real going each way."
    NO_OFFER = "Only the newest open offer can be accepted or withdrawn."
    NO_BATTLE = "Forces are declared, and fleets commanded, when their battle asks for it."
    IN_BATTLE = "That waits until the battle is over."
    ORDERED_TWICE = "Each ship and each wing takes one order a round."
    BAD_SHOT = "A target is an engaged enemy, and a bomber's is no faster than the bomber."
    CANNOT_FLANK = "Strike craft cannot be flanked."
    BAD_RULING = "A referee's ruling must leave a position that the rules can hold."
