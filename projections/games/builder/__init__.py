"""The Space Fleet Builder, as its players see it."""

from msgspec.structs import replace

from domain.games.builder.battle_events import BattleJoined
from domain.games.builder.events import DepositsChanged, Event, NpcMet, SiteFound
from domain.games.builder.rules import RULES, Action
from domain.games.builder.state import Exodus
from domain.games.builder.superseded import VERSION_1, VERSION_2
from domain.games.builder.tables import RESOURCES
from projections.game import Game
from projections.games.builder.balance import BALANCE
from projections.games.builder.bot import bot
from projections.games.builder.descriptions import describe
from projections.games.builder.entries import account_name, deciding_rolls, tell_entry
from projections.games.builder.known import fleets_waiting, last_round
from projections.games.builder.legal import FORMS, legal_actions
from projections.games.builder.notices import notice, shows_action
from projections.games.builder.offers import offers
from projections.games.builder.picture import picture
from projections.games.builder.rulebook import RULEBOOK
from projections.games.builder.schema_names import SCHEMA_NAMES
from projections.games.builder.standing_orders import STANDING_ORDERS, watch
from projections.games.builder.standings import ending, standings
from projections.games.builder.story import CHAPTERS, OUTCOMES, tell
from projections.games.builder.view import View, ledger, view

GAME: Game[Exodus, Action, Event, View] = Game(
    sdk=1,
    rules=RULES,
    emblem="❖",
    blurb="Lead a homeless nation: harvest, build, trade and raid your way to a new world.",
    superseded=(VERSION_1, VERSION_2),
    version=3,
    view_type=View,
    forms=FORMS,
    schema_names=SCHEMA_NAMES,
    view=view,
    notice=notice,
    shows_action=shows_action,
    own_turn=lambda state, seat: replace(state, stage="orders"),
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
    resource_names={resource: resource for resource in RESOURCES},
    account_name=account_name,
    tell_entry=tell_entry,
    deciding_rolls=deciding_rolls,
    strengths=lambda seen: ((each.seat, "fleet BP", each.fleet_bp) for each in seen.nations),
    bot=bot,
    balance=BALANCE,
    standing=STANDING_ORDERS,
    watch=watch,
    awaits_referee=lambda seen: seen.awaits_ruling or any(fleets_waiting(seen)),
    discoveries=(DepositsChanged, SiteFound, NpcMet, BattleJoined),
)
