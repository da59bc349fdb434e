"""Opening a linked battle, keeping it in step with its parent, and bringing its losses home."""

import hmac
from collections.abc import Iterator
from typing import Final

from msgspec import UNSET, Struct
from msgspec.structs import replace

from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign.battles.types import (
    BattleBegun,
    BattleOpened,
    BattleReturned,
    Link,
    PendingBattle,
    battle_id,
)
from domain.campaign.context import DecisionContext, Request, with_rolls
from domain.campaign.deadlines.absence import has_leave, stand_in_for
from domain.campaign.dice.source import proved_battle_entropy
from domain.campaign.errors import CampaignError, Refusal, require
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.seats import require_play
from domain.campaign.state import AnyCampaign
from domain.campaign.types import MAX_NAME, REFEREE, SPECTATOR, Seat, Viewer

NEUTRALS: Final = "Neutrals"


def unopened(rules: AnyRules, campaign: AnyCampaign) -> list[PendingBattle]:
    """One whose result a rewind has undone is among these, and so is fought again."""
    if rules.battle_source is None:
        return []
    opened = {each.opened.battle for each in campaign.battles}
    pending = rules.battle_source.pending_battles(campaign.position.game)
    return [each for each in pending if each.battle not in opened]


def decide(context: DecisionContext, command: cmd.BattleCommand) -> Iterator[Struct]:
    campaign, battle_source = context.campaign, context.rules.battle_source
    require_play(campaign)
    if battle_source is None:
        raise Refusal(
            CampaignError.NO_LINKED_BATTLE, f"{context.rules.name} has no linked battles."
        )
    if isinstance(command, cmd.OpenLinkedBattle):
        yield _open(context, command.battle)
        return
    found = [each for each in campaign.battles if each.opened.number == command.number]
    require(
        found,
        CampaignError.NO_LINKED_BATTLE,
        f"The game is not waiting for battle {command.number}.",
    )
    name = found[0].opened.battle
    if isinstance(command, cmd.BeginLinkedBattle):
        require(
            not found[0].begun, CampaignError.NO_LINKED_BATTLE, "That battle has begun already."
        )
        yield BattleBegun(name, command.number)
        return
    returned = BattleReturned(name, command.number, command.head, command.hash, command.fates)
    dice = context.dice()
    yield returned
    yield from with_rolls(dice, battle_source.aftermath(campaign.position.game, returned, dice))


def _open(context: DecisionContext, name: str) -> BattleOpened:
    campaign = context.campaign
    found = [each for each in unopened(context.rules, campaign) if each.battle == name]
    require(
        found, CampaignError.NO_LINKED_BATTLE, f"The game is not waiting to open battle {name!r}."
    )
    (pending,) = found
    entropy = _entropy(context, pending)
    house_rules = UNSET if pending.house_rules is None else pending.house_rules
    return BattleOpened(
        name, campaign.seq + 1, pending.ruleset, pending.sides, entropy, house_rules
    )


def _entropy(context: DecisionContext, pending: PendingBattle) -> str:
    campaign, turn = context.campaign, context.campaign.position.turn
    if campaign.terms.dice == "proved":
        number = turn.number if turn else 0
        return proved_battle_entropy(campaign.entropy, campaign.stir, number, pending.battle)
    # Keyed by the secret, or a side could try each place until it found its own.
    text = f"battle\n{campaign.entropy}\n{campaign.stir}\n{pending.place}"
    return hmac.digest(bytes.fromhex(context.secret.value), text.encode(), "sha256").hex()


def battle_terms(parent: AnyCampaign, opened: BattleOpened, rules: AnyRules) -> ev.CampaignCreated:
    assert rules.battle_resolver, f"{rules.name} is summoned, so it must take linked battles"
    terms, schedule = parent.terms, parent.position.schedule
    house_rules = None if opened.house_rules is UNSET else opened.house_rules
    return replace(
        terms,
        id=battle_id(terms.id, opened.number),
        name=f"Battle {opened.number} of {terms.name}"[:MAX_NAME],
        ruleset=rules.id,
        settings=rules.battle_resolver.settings(opened.sides, house_rules),
        vote_policy="unanimous",
        # Each of its many moves cannot wait for a date on the calendar.
        turn_seconds=schedule.least_seconds if schedule else parent.position.turn_seconds,
        schedule=UNSET,
        battle_seconds=UNSET,
        take_back=parent.position.take_back or UNSET,
        signing_key=parent.signing_key,
        link=Link(terms.id, opened.number, opened.commanders, opened.entropy, parent.secret_index),
    )


def seating_requests(parent: AnyCampaign, opened: BattleOpened) -> Iterator[Request]:
    """The requests that seat a battle's sides and start it."""
    for side in opened.sides:
        player = parent.player(side.commander) if isinstance(side.commander, int) else None
        name = player.name if player and not side.neutral else NEUTRALS
        is_bot, level = (player.bot, player.level) if player else (side.commander == "bot", None)
        yield Request("guest", cmd.Join(name, "", is_bot, level or UNSET))
    yield Request("organiser", cmd.Start())


def viewer_in(link: Link, viewer: Viewer, *, closed: bool) -> Viewer | None:
    """Who a viewer of the parent is in the battle, or None if it may not know of it."""
    if viewer in link.commanders:
        seat: Seat = link.commanders.index(viewer) + 1
        return seat
    return REFEREE if viewer == REFEREE else SPECTATOR if closed else None


def next_step(parent: AnyCampaign, battle: AnyCampaign) -> Request | None:
    """What the host must do in a battle for it to follow its parent."""
    link = battle.terms.link
    if link is None or parent.closed or battle.position.outcome:
        return None
    if battle.secret_index < parent.secret_index:
        return Request("host", cmd.FollowDice())
    for player, commander in zip(battle.players, link.commanders, strict=True):
        if isinstance(commander, int):
            now = parent.player(commander)
            name = player.name if player.name == NEUTRALS else now.name
            if (name, now.bot, now.level) != (player.name, player.bot, player.level):
                return Request("host", cmd.Replace(player.seat, name, now.bot, now.level or UNSET))
            away = stand_in_for(parent, commander)
            if away and away.until and away != battle.away.get(player.seat):
                return Request("host", cmd.GoAway(player.seat, away.until, away.stand_in))
            if not away and has_leave(battle, player.seat):
                return Request("host", cmd.ComeBack(player.seat))
    awaited = any(each.opened.number == link.number for each in parent.battles)
    held = not awaited or parent.phase != "playing"
    if held != battle.paused:
        return Request("host", cmd.Pause() if held else cmd.Resume())
    return None


def has_begun(battle: AnyCampaign) -> bool:
    return battle.position.turn is not None and battle.position.turn.round > 0


def news_for_parent(
    parent: AnyCampaign, rules: AnyRules, battle: AnyCampaign, head_hash: bytes
) -> Request | None:
    """The news from a battle that its parent has yet to hear."""
    link = battle.terms.link
    found = [each for each in parent.battles if link and each.opened.number == link.number]
    if not found or parent.phase != "playing" or rules.battle_resolver is None:
        return None
    number = found[0].opened.number
    if battle.position.outcome:
        fates = rules.battle_resolver.fates(battle.position.game)
        return Request("host", cmd.ReturnLinkedBattle(number, battle.seq, head_hash.hex(), fates))
    if has_begun(battle) and not found[0].begun:
        return Request("host", cmd.BeginLinkedBattle(number))
    return None
