"""The jump-point campaign, as its players see it."""

from domain.games.jump.actions import Action
from domain.games.jump.events import Event
from domain.games.jump.rules import RULES
from domain.games.jump.state import Galaxy
from domain.games.jump.superseded import VERSION_1
from domain.games.jump.turns import at_next_orders
from projections.game import Game
from projections.games.jump.balance import BALANCE
from projections.games.jump.bot import bot
from projections.games.jump.descriptions import describe
from projections.games.jump.entries import account_name, deciding_rolls, tell_entry
from projections.games.jump.known import last_round
from projections.games.jump.legal import FORMS, legal_actions
from projections.games.jump.notices import NOTICES, NotebookUpdated, notice, shows_action
from projections.games.jump.offers import offers
from projections.games.jump.picture import picture
from projections.games.jump.rulebook import RULEBOOK
from projections.games.jump.schema_names import SCHEMA_NAMES
from projections.games.jump.standing_orders import STANDING_ORDERS, watch
from projections.games.jump.standings import ending, standings
from projections.games.jump.story import CHAPTERS, OUTCOMES, tell
from projections.games.jump.view import View, ledger, view
from projections.games.jump.words import battle_place

GAME: Game[Galaxy, Action, Event, View] = Game(
    sdk=1,
    rules=RULES,
    emblem="⁂",
    blurb="No map, only jump points. Seal your orders, and learn the galaxy one card at a time.",
    superseded=(VERSION_1,),
    version=2,
    view_type=View,
    forms=FORMS,
    schema_names=SCHEMA_NAMES,
    notices=NOTICES,
    view=view,
    notice=notice,
    shows_action=shows_action,
    own_turn=lambda state, seat: at_next_orders(state),
    awaiting=lambda seen: seen.awaiting,
    legal_actions=legal_actions,
    ledger=ledger,
    picture=picture,
    rulebook=RULEBOOK,
    offers=offers,
    describe=describe,
    standings=standings,
    round_name="Turn",
    last_round=last_round,
    ending=ending,
    tell=tell,
    chapters=CHAPTERS,
    outcomes=OUTCOMES,
    resource_names={"points": "points"},
    account_name=account_name,
    tell_entry=tell_entry,
    deciding_rolls=deciding_rolls,
    strengths=lambda seen: (
        (books.seat, "colony EU", page.eu or 0)
        for books in seen.books
        for page in books.notebook
        if page.owner == books.seat
    ),
    bot=bot,
    balance=BALANCE,
    standing=STANDING_ORDERS,
    watch=watch,
    awaits_referee=lambda seen: any(each.awaits_referee for each in seen.battles),
    battle_place=battle_place,
    discoveries=(NotebookUpdated,),
)
