from domain.campaign.errors import ErrorCode


class HostError(ErrorCode):
    """Why the host, and not the rules, turns a request down."""

    UNKNOWN_CAMPAIGN = "A campaign is named by the id that creating it gave."
    BAD_TOKEN = "A request needs a current token of its campaign."
    BAD_INVITE = "Taking a seat needs the campaign's invite."
    BAD_WEBHOOK = "A webhook is an http or https URL with a public address."
    KEY_REUSED = "An idempotency key stands for one request."
    STILL_SEALED = "What fog hides is opened when the campaign closes."
    STORE_DOWN = "Nothing is acknowledged until it is stored."
    NEEDS_NEWER_RELEASE = "A campaign is served only by a release that knows its formats and game."
    LOG_DAMAGED = "A log whose hashes do not hold is not served."
