"""What the contract calls each type. A name that has been released never changes.

A move or an event is named after its stored tag, so `jump.orders` is `JumpOrders`. Any other type
is listed, here or in its game's `schema_names`. No name depends on a class or a module.
"""

import re
from collections.abc import Iterable
from typing import Final, get_args

from msgspec import Struct

from api.frames import (
    AcceptedFrame,
    ActFrame,
    HelloFrame,
    RecordFrame,
    RefusedFrame,
    ViewFrame,
    WelcomeFrame,
)
from api.problems import Problem
from api.routes.about import Health, Readiness, Ruleset, Rulesets
from api.routes.campaigns import SeatRequest, new_campaign_of
from api.routes.play import Act, Hint, LogPage
from api.routes.proposals import Ballot, ProposalStatus, Ruling
from api.routes.seats import Extension, Message, Successor, WebhookRequest, WebhookSecret
from api.routes.telling import Story
from domain.campaign import commands as cmd
from domain.campaign.battles import Fate, Link, Squadron
from domain.campaign.dice import DiceRolled, NextDice
from domain.campaign.draws import Secret
from domain.campaign.events import CampaignEvent
from domain.campaign.state import Turn
from domain.campaign.timeline import Span
from domain.geometry.hexes import Hex
from domain.geometry.measured import Area, Point
from infra.host import Founded
from infra.postings import EntriesPage
from infra.seating import LateInvite, Seated, Token
from infra.signing import Receipt
from infra.webhooks.outbox import WebhookStatus
from projections.alerts import AlertData, Webhook
from projections.entries import Entry
from projections.game import AnyGame, Bounds, LegalActions
from projections.ledger import Ledger, LedgerLine
from projections.luck import DiceStatistics, DieLuck
from projections.moments import SeenRecord
from projections.preview import Discovery, RewindPreview, SeenRoll
from projections.story import Passage, Sentence
from projections.trends import Figure, TrendPoint, Trends
from projections.views import LinkedBattle, OpenProposal, SeatDeadline, SeatView, View

_SHARED: Final[dict[type, str]] = {
    AcceptedFrame: "AcceptedFrame",
    ActFrame: "ActFrame",
    HelloFrame: "HelloFrame",
    RecordFrame: "RecordFrame",
    RefusedFrame: "RefusedFrame",
    ViewFrame: "ViewFrame",
    WelcomeFrame: "WelcomeFrame",
    Problem: "Problem",
    Health: "Health",
    Readiness: "Readiness",
    Ruleset: "Ruleset",
    Rulesets: "Rulesets",
    SeatRequest: "SeatRequest",
    Act: "Act",
    Hint: "Hint",
    LogPage: "LogPage",
    Ballot: "Ballot",
    ProposalStatus: "ProposalStatus",
    Ruling: "Ruling",
    Extension: "Extension",
    Message: "Message",
    Successor: "Successor",
    WebhookRequest: "WebhookRequest",
    WebhookSecret: "WebhookSecret",
    Story: "Story",
    Fate: "Fate",
    Link: "Link",
    Squadron: "Squadron",
    cmd.AmendMotion: "AmendMotion",
    cmd.Begin: "Begin",
    cmd.ChangeKey: "ChangeKey",
    cmd.Close: "Close",
    cmd.CloseMotion: "CloseMotion",
    cmd.Create: "Create",
    cmd.Expire: "Expire",
    cmd.Extend: "Extend",
    cmd.FollowDice: "FollowDice",
    cmd.GiveBack: "GiveBack",
    cmd.Invite: "Invite",
    cmd.Join: "Join",
    cmd.Lapse: "Lapse",
    cmd.OpenDiceMotion: "OpenDiceMotion",
    cmd.Pause: "Pause",
    cmd.Propose: "Propose",
    cmd.Readmit: "Readmit",
    cmd.Replace: "Replace",
    cmd.ReplaceMotion: "ReplaceMotion",
    cmd.Resume: "Resume",
    cmd.Return: "Return",
    cmd.RewindMotion: "RewindMotion",
    cmd.Rotate: "Rotate",
    cmd.Rule: "Rule",
    cmd.Say: "Say",
    cmd.Start: "Start",
    cmd.Summon: "Summon",
    cmd.Vote: "Vote",
    cmd.Withdraw: "Withdraw",
    NextDice: "NextDice",
    Secret: "Secret",
    Turn: "Turn",
    Span: "Span",
    Hex: "Hex",
    Area: "Area",
    Point: "Point",
    Founded: "Founded",
    EntriesPage: "EntriesPage",
    LateInvite: "LateInvite",
    Seated: "Seated",
    Token: "Token",
    Receipt: "Receipt",
    WebhookStatus: "WebhookStatus",
    AlertData: "AlertData",
    Webhook: "Webhook",
    Entry: "Entry",
    Bounds: "Bounds",
    LegalActions: "LegalActions",
    Ledger: "Ledger",
    LedgerLine: "LedgerLine",
    DiceStatistics: "DiceStatistics",
    DieLuck: "DieLuck",
    SeenRecord: "SeenRecord",
    Discovery: "Discovery",
    RewindPreview: "RewindPreview",
    SeenRoll: "SeenRoll",
    Passage: "Passage",
    Sentence: "Sentence",
    Figure: "Figure",
    TrendPoint: "TrendPoint",
    Trends: "Trends",
    LinkedBattle: "LinkedBattle",
    OpenProposal: "OpenProposal",
    SeatDeadline: "SeatDeadline",
    SeatView: "SeatView",
    View: "View",
}


def schema_names(games: Iterable[AnyGame]) -> dict[type, str]:
    names = _after_tags(*get_args(CampaignEvent), DiceRolled)
    for game in games:
        rules, title = game.rules, game.rules.id.title()
        names |= _after_tags(*rules.actions, *rules.events, *game.notices)
        names[rules.settings] = f"{title}Settings"
        names[game.view_type] = f"{title}View"
        names[new_campaign_of(game)] = f"New{title}Campaign"
        names |= game.schema_names
    return names | _SHARED


def _after_tags(*kinds: type[Struct]) -> dict[type, str]:
    return {kind: re.sub("[._]", "", str(kind.__struct_config__.tag).title()) for kind in kinds}
