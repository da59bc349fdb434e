"""Salvage, with its parts bound together."""

from projections.bots.advice import Advice
from projections.game import Game
from tests.games.salvage import explain
from tests.games.salvage.rules import RULES, Dive
from tests.games.salvage.view import (
    DiveForm,
    Hold,
    View,
    ledger,
    legal_actions,
    notice,
    picture,
    view,
)

GAME = Game(
    rules=RULES,
    version=1,
    view_type=View,
    forms=(DiveForm,),
    schema_names={DiveForm: "SalvageDiveForm", Hold: "SalvageHold"},
    view=view,
    notice=notice,
    shows_action=lambda state, mover, action, viewer: True,
    awaiting=lambda seen: seen.awaiting,
    legal_actions=legal_actions,
    ledger=ledger,
    picture=picture,
    rulebook=explain.RULEBOOK,
    offers=explain.offers,
    describe=explain.describe,
    standings=explain.standings,
    last_round=lambda seen: seen.last_round,
    ending=explain.ending,
    tell=explain.tell,
    chapters=explain.CHAPTERS,
    account_name=explain.account_name,
    tell_entry=explain.tell_entry,
    deciding_rolls=explain.deciding_rolls,
    bot=lambda seen, level, rng: Advice(
        Dive(rng.randint(2, 4)), "A middling depth is safe enough."
    ),
)
