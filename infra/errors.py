from domain.campaign.errors import ErrorCode, Refusal


class HostError(ErrorCode):
    """Why the host, and not the rules, turns a request down."""

    UNKNOWN_RULESET = "The games are those that `/v1/rulesets` lists."
    UNKNOWN_CAMPAIGN = "A campaign is named by the id that creating it gave."
    BAD_TOKEN = "A request needs a current token or grant of its campaign, or a key attached there."
    BAD_INVITE = "Taking a seat needs the campaign's invite."
    BAD_KEY = (
        "Attaching takes a current player key of this server, and so does a spectator's detaching."
    )
    ROLE_NEEDED = "A key with several roles in a campaign picks one with `Starledger-Role`."
    WRONG_SCOPE = "A grant does only what its scope allows."
    UNKNOWN_GRANT = "A seat's grants are those that `C/grants` lists."
    UNKNOWN_WEBHOOK = "A role's webhooks are those that `C/webhooks` lists."
    TOO_MANY_KEYS = "A key has a limited number of roles, and a role of keys."
    TOO_MANY_GRANTS = "A seat has a limited number of grants."
    TOO_MANY_WEBHOOKS = "A role has a limited number of webhooks."
    BAD_WEBHOOK = "A webhook has an http or https URL with a public address, and notices to send."
    UNKNOWN_ZONE = "A schedule's zone is a name in the IANA time zone database."
    UNKNOWN_MEASURE = "The figures that a referee publishes are among those of the standings."
    BAD_PLAN = "A plan has something ahead of it to do, and never resigns."
    NOTES_CHANGED = "Notes that are sent with a `revision` replace only that one."
    KEY_REUSED = "An idempotency key stands for one request."
    STILL_SEALED = "What fog hides is opened when the campaign closes."
    DICE_NOT_PROVED = "Only a campaign with `proved` dice has proofs of its rolls."
    TOO_MANY_MESSAGES = "Each seat's messages take at most the space that the operator allows."
    CAMPAIGN_FULL = "A campaign at the operator's cap on its size can be read, exported and closed."
    SERVER_FULL = "A server holds at most the number of campaigns that its operator allows."
    TOO_MUCH_AT_ONCE = "A caller has only so many reads waiting, and so many bytes on their way."
    SERVER_BUSY = "Connections, and reads that wait their turn, are limited in number and memory."
    LOG_WENT_BACK = "If the database loses records, clients must load the campaign afresh."
    STORE_DOWN = "Nothing is acknowledged until it is stored."
    NEEDS_NEWER_RELEASE = "A campaign is served only by a release that knows its formats."
    GAME_NOT_INSTALLED = "A campaign is served only while the package with its game is installed."
    LOG_DAMAGED = "A log whose hashes do not hold is not served."


class GameFailed(Exception):
    """One of a plug-in's functions raised an exception, whose text may hold a seat's secret."""

    def __init__(self, game: str, function: str, cause: str) -> None:
        super().__init__(game, function, cause)
        self.game, self.function, self.cause = game, function, cause

    def __str__(self) -> str:
        return f"{self.game} failed in `{self.function}`, with {self.cause}"


def described(error: Exception) -> str:
    """Why a campaign could not be read, in a sentence for the operator."""
    if isinstance(error, Refusal):
        return error.detail
    return f"{error}." if isinstance(error, GameFailed) else f"Reading it failed with {error!r}."
