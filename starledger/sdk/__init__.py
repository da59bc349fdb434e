"""What a game needs. This is version 1 of the SDK, and later releases only add to it.

Import from here, and never from the modules behind these names. A member is not a part of it if
its docstring begins with "Internal", and nor is a method that has no docstring.
"""

from domain.campaign.dice.rolls import EVERYONE, Dice, DiceRolled
from domain.campaign.errors import CampaignError, ErrorCode, Refusal, player, require
from domain.campaign.ruleset.guards import seat_of
from domain.campaign.ruleset.play import (
    Committed,
    GameEnded,
    Pass,
    Resign,
    Status,
    TurnStarted,
    next_in_order,
)
from domain.campaign.ruleset.postings import Posted, Stocks
from domain.campaign.ruleset.rules import Rules
from domain.campaign.ruleset.sealed_orders import seal
from domain.campaign.ruleset.sequencing import sequencer
from domain.campaign.types import REFEREE, BotLevel, Input, Mover, Name, Seat, Viewer
from projections.bots.advice import Advice
from projections.explanations.rulebook import LegendEntry, RulebookSource, Table
from projections.explanations.types import Caution, Description, Measure, Offer, Standing
from projections.game import Game
from projections.ledger.balances import Ledger, LedgerRow
from projections.ledger.types import Entry
from projections.narrative.phrases import Names
from projections.narrative.quoting import named
from projections.narrative.scene import Line, Scene, Told

__all__ = [
    "EVERYONE",
    "REFEREE",
    "Advice",
    "BotLevel",
    "CampaignError",
    "Caution",
    "Committed",
    "Description",
    "Dice",
    "DiceRolled",
    "Entry",
    "ErrorCode",
    "Game",
    "GameEnded",
    "Input",
    "Ledger",
    "LedgerRow",
    "LegendEntry",
    "Line",
    "Measure",
    "Mover",
    "Name",
    "Names",
    "Offer",
    "Pass",
    "Posted",
    "Refusal",
    "Resign",
    "RulebookSource",
    "Rules",
    "Scene",
    "Seat",
    "Standing",
    "Status",
    "Stocks",
    "Table",
    "Told",
    "TurnStarted",
    "Viewer",
    "named",
    "next_in_order",
    "player",
    "require",
    "seal",
    "seat_of",
    "sequencer",
]
