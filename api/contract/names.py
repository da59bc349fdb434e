"""What the contract calls each type. A name that has been released never changes.

A move or an event is named after its stored tag, so `jump.orders` is `JumpOrders`. Any other type
is listed, here or in its game's `schema_names`. No name depends on a class or a module, but
for those of a game that lists none, as a plug-in does.
"""

import re
from collections.abc import Iterable
from typing import Final, get_args

from msgspec import Struct

from api.contract.schemas import structs_in
from api.http.routes.about import Health, Readiness, Ruleset, Rulesets
from api.http.routes.absence import Away
from api.http.routes.audit import RollProof, RollProofs
from api.http.routes.campaigns import SeatRequest, new_campaign_of
from api.http.routes.explanations import Trial
from api.http.routes.grants import GrantList
from api.http.routes.history import CatchUp, TurnMark, Turns
from api.http.routes.house_rules import HouseRulesCheck, HouseRulesTrial, PastedList, ReadList
from api.http.routes.invitations import Invitation, InvitationRequest
from api.http.routes.keys import KeyRequest, Me, PlayerKey
from api.http.routes.ledger import EntriesPage
from api.http.routes.notes import NotesRequest
from api.http.routes.operator import CampaignList, Deleted
from api.http.routes.plans import PlanRequest, PlanStatus
from api.http.routes.play import Act, Hint, LogPage
from api.http.routes.proposals import Ballot, ProposalStatus, Ruling
from api.http.routes.referee import Publication, Resolution
from api.http.routes.reports import Story
from api.http.routes.seats import Extension, Message, NewDeadline, Successor, TokenRole
from api.http.routes.webhooks import (
    NewWebhook,
    WebhookList,
    WebhookRequest,
    WebhookSecret,
    WebhookStatus,
)
from api.problems import Problem
from api.spreadsheets import CellFault
from api.stream.frames import (
    AcceptedFrame,
    ActFrame,
    HeartbeatFrame,
    HelloFrame,
    PatchFrame,
    PatchOperation,
    RecordFrame,
    RefusedFrame,
    Screen,
    ScreenFrame,
    ViewFrame,
    WelcomeFrame,
)
from domain.campaign import commands as cmd
from domain.campaign.battles.types import Fate, Link, Squadron
from domain.campaign.deadlines.schedule import Schedule
from domain.campaign.dice.rolls import DiceRolled, NextDice
from domain.campaign.dice.source import Secret
from domain.campaign.events import CampaignEvent
from domain.campaign.log.timeline import Span
from domain.campaign.state import Turn
from domain.geometry.hexes import Hex
from domain.geometry.measured import Area, Point
from infra.auth.credentials import NewCampaignTokens
from infra.auth.grants import Grant, GrantRequest, IssuedGrant
from infra.auth.issuing import LateInvite, Seated, Token
from infra.auth.overview import MyCampaign
from infra.auth.signing import Receipt
from infra.notes import Notes
from infra.operator.listing import CampaignSummary
from infra.webhooks.registry import Webhook
from projections.explanations.options import Check, Fault, Option, Options
from projections.explanations.rulebook import Chapter, LegendEntry, Rulebook, Table
from projections.explanations.standings import Standings
from projections.explanations.types import Measure, Standing
from projections.game import AnyGame, Bounds, LegalActions
from projections.ledger.balances import Ledger, LedgerRow
from projections.ledger.types import Entry
from projections.log.applied import SeenRecord
from projections.narrative.scene import Thing
from projections.narrative.story import Passage, Sentence
from projections.narrative.webhook_bodies import (
    RoleData,
    RoleWebhookBody,
    SeatData,
    SeatWebhookBody,
)
from projections.plans.types import StepLine, Stop
from projections.stats.dice import DiceStatistics, DieLuck
from projections.stats.trends import Figure, TrendPoint, Trends
from projections.views import AwaySeat, LinkedBattle, OpenProposal, SeatDeadline, SeatView, View
from projections.views.rewind_preview import Discovery, RewindPreview, SeenRoll
from projections.views.waiting import Task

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
    Invitation: "Invitation",
    InvitationRequest: "InvitationRequest",
    Act: "Act",
    Hint: "Hint",
    LogPage: "LogPage",
    Ballot: "Ballot",
    ProposalStatus: "ProposalStatus",
    Ruling: "Ruling",
    Extension: "Extension",
    Message: "Message",
    Successor: "Successor",
    TokenRole: "TokenRole",
    WebhookRequest: "WebhookRequest",
    WebhookSecret: "WebhookSecret",
    Story: "Story",
    CampaignList: "CampaignList",
    CampaignSummary: "CampaignSummary",
    Deleted: "Deleted",
    Fate: "Fate",
    Link: "Link",
    Squadron: "Squadron",
    cmd.AmendMotion: "AmendMotion",
    cmd.BeginLinkedBattle: "Begin",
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
    cmd.ReturnLinkedBattle: "Return",
    cmd.RewindMotion: "RewindMotion",
    cmd.Rotate: "Rotate",
    cmd.Rule: "Rule",
    cmd.Say: "Say",
    cmd.Start: "Start",
    cmd.OpenLinkedBattle: "Summon",
    cmd.ChangeTerms: "ChangeTerms",
    cmd.ComeBack: "ComeBack",
    cmd.Decree: "Decree",
    cmd.GoAway: "GoAway",
    cmd.Leave: "Leave",
    cmd.PublishStandings: "PublishStandings",
    cmd.ResolveTurn: "ResolveTurn",
    cmd.Score: "Score",
    cmd.SeatScores: "SeatScores",
    cmd.SetDeadline: "SetDeadline",
    cmd.TakeBack: "TakeBack",
    cmd.TermsChange: "TermsChange",
    cmd.WithdrawMessage: "WithdrawMessage",
    Away: "Away",
    AwaySeat: "AwaySeat",
    NewDeadline: "NewDeadline",
    Notes: "Notes",
    NotesRequest: "NotesRequest",
    PlanRequest: "PlanRequest",
    PlanStatus: "PlanStatus",
    Publication: "Publication",
    Resolution: "Resolution",
    Schedule: "Schedule",
    StepLine: "StepLine",
    Stop: "StopStep",
    cmd.Vote: "Vote",
    cmd.Withdraw: "Withdraw",
    NextDice: "NextDice",
    Secret: "Secret",
    Turn: "Turn",
    Span: "Span",
    Hex: "Hex",
    Area: "Area",
    Point: "Point",
    NewCampaignTokens: "Founded",
    EntriesPage: "EntriesPage",
    LateInvite: "LateInvite",
    Seated: "Seated",
    Token: "Token",
    Receipt: "Receipt",
    RollProof: "RollProof",
    RollProofs: "RollProofs",
    WebhookStatus: "WebhookStatus",
    SeatData: "AlertData",
    SeatWebhookBody: "Webhook",
    RoleData: "RoleAlertData",
    RoleWebhookBody: "RoleWebhook",
    Webhook: "ListedWebhook",
    NewWebhook: "NewWebhook",
    WebhookList: "WebhookList",
    Grant: "Grant",
    GrantList: "GrantList",
    GrantRequest: "GrantRequest",
    IssuedGrant: "IssuedGrant",
    KeyRequest: "KeyRequest",
    PlayerKey: "PlayerKey",
    Me: "Me",
    MyCampaign: "MyCampaign",
    HeartbeatFrame: "HeartbeatFrame",
    PatchFrame: "PatchFrame",
    Screen: "Screen",
    ScreenFrame: "ScreenFrame",
    PatchOperation: "PatchOperation",
    Task: "AwaitedTask",
    Entry: "Entry",
    Bounds: "Bounds",
    LegalActions: "LegalActions",
    Ledger: "Ledger",
    LedgerRow: "LedgerLine",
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
    Trial: "Trial",
    HouseRulesTrial: "HouseRulesTrial",
    HouseRulesCheck: "HouseRulesCheck",
    PastedList: "PastedList",
    ReadList: "ReadList",
    CellFault: "CellFault",
    CatchUp: "CatchUp",
    TurnMark: "TurnMark",
    Turns: "Turns",
    Check: "Check",
    Fault: "Fault",
    Option: "PlayOption",
    Options: "PlayOptions",
    Chapter: "Chapter",
    LegendEntry: "LegendEntry",
    Rulebook: "Rulebook",
    Table: "RuleTable",
    Standings: "Standings",
    Measure: "Measure",
    Standing: "Standing",
    Thing: "Thing",
}


def schema_names(games: Iterable[AnyGame]) -> dict[type, str]:
    names = _after_tags(*get_args(CampaignEvent), DiceRolled)
    for game in games:
        rules, title = game.rules, _title(game.rules.id)
        tagged = (*rules.actions, *rules.events, *game.notices)
        if game.schema_names is None:
            within = structs_in((*tagged, rules.settings, game.view_type))
            names = {each: title + each.__name__.removeprefix(title) for each in within} | names
        names |= _after_tags(*tagged)
        names |= _after_tags(*game.standing.kinds) if game.standing else {}
        names[rules.settings] = f"{title}Settings"
        names[game.view_type] = f"{title}View"
        names[new_campaign_of(game)] = f"New{title}Campaign"
        names |= game.schema_names or {}
    return names | _SHARED


def _title(words: str) -> str:
    return re.sub("[._]", "", words.title())


def _after_tags(*kinds: type[Struct]) -> dict[type, str]:
    return {kind: _title(str(kind.__struct_config__.tag)) for kind in kinds}
