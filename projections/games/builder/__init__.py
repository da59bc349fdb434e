"""The Space Fleet Builder, as its players see it."""

from domain.games.builder.battle_events import BattleJoined
from domain.games.builder.events import DepositsChanged, Event, NpcMet, SiteFound
from domain.games.builder.rules import RULES, Action
from domain.games.builder.state import Exodus
from projections.game import Game
from projections.games.builder.bot import bot
from projections.games.builder.legal import FORMS, legal_actions
from projections.games.builder.notices import notice, shows_action
from projections.games.builder.picture import picture
from projections.games.builder.schema_names import SCHEMA_NAMES
from projections.games.builder.sentences import tell
from projections.games.builder.view import View, ledger, view

GAME: Game[Exodus, Action, Event, View] = Game(
    rules=RULES,
    version=1,
    view_type=View,
    forms=FORMS,
    schema_names=SCHEMA_NAMES,
    view=view,
    notice=notice,
    shows_action=shows_action,
    awaiting=lambda seen: seen.awaiting,
    legal_actions=legal_actions,
    ledger=ledger,
    picture=picture,
    tell=tell,
    strengths=lambda seen: ((each.seat, "fleet BP", each.fleet_bp) for each in seen.nations),
    bot=bot,
    discoveries=(DepositsChanged, SiteFound, NpcMet, BattleJoined),
)
