from domain.campaign.errors import ErrorCode


class HostError(ErrorCode):
    """Why the host, and not the rules, turns a request down."""

    UNKNOWN_RULESET = "The games are those that `/v1/rulesets` lists."
    UNKNOWN_CAMPAIGN = "A campaign is named by the id that creating it gave."
    BAD_TOKEN = "A request needs a current token of its campaign."
    BAD_INVITE = "Taking a seat needs the campaign's invite."
    BAD_WEBHOOK = "A webhook is an http or https URL with a public address."
    KEY_REUSED = "An idempotency key stands for one request."
    STILL_SEALED = "What fog hides is opened when the campaign closes."
    TOO_MANY_MESSAGES = "Each seat's messages take at most the space that the operator allows."
    CAMPAIGN_FULL = "A campaign at the operator's cap on its size can be read, exported and closed."
    SERVER_FULL = "A server holds at most the number of campaigns that its operator allows."
    TOO_MUCH_AT_ONCE = "A caller has only so many reads waiting, and so many bytes on their way."
    SERVER_BUSY = "Connections, and reads that wait their turn, are limited in number and memory."
    LOG_WENT_BACK = "If the database loses records, clients must load the campaign afresh."
    STORE_DOWN = "Nothing is acknowledged until it is stored."
    NEEDS_NEWER_RELEASE = "A campaign is served only by a release that knows its formats and game."
    LOG_DAMAGED = "A log whose hashes do not hold is not served."
