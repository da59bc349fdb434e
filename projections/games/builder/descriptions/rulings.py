"""The referee's powers."""

from domain.campaign.text import counted
from domain.games.builder import npcs, powers
from domain.games.builder.joining import mentions, price_of
from projections.explanations.types import Caution, Description
from projections.games.builder import known, words
from projections.games.builder.descriptions import definitions, founding, stories, trades
from projections.games.builder.view import View
from projections.narrative.phrases import Names
from projections.narrative.quoting import named, quoted


def _said(label: str, effect: str, *cautions: Caution) -> Description:
    return Description(label, effect, "the-referee", warnings=cautions)


def _surprise(surprised: bool) -> str:
    if surprised:
        return "The defender is surprised: it fights with every ship, and goes second."
    return "The defender chooses its forces, and goes first."


def ruling(seen: View, power: powers.Power, who: Names) -> Description:
    match power:
        case powers.GrantBonus():
            return _bonus(seen, power, who)
        case powers.SetProject():
            return _said(
                f"Set {who(power.seat)} the project {named(power.reward.name)}",
                f"It starts at {power.progress}/{power.needed}, and its reward is "
                f"{words.bonus(power.reward)}. It replaces any project of that name.",
            )
        case powers.AdjustStock():
            goods, name = words.amount(abs(power.amount), power.resource), who(power.seat)
            return _said(
                f"Take {goods} from {name}" if power.amount < 0 else f"Give {goods} to {name}",
                "The hold changes at once, and only that nation is told your reason.",
            )
        case powers.Hazard():
            return _hazard(seen, power, who)
        case powers.CreateNpc():
            return _said(
                f"Create the NPC fleet {named(power.name)}",
                f"It has {counted(len(power.ships), 'ship')}, of "
                f"{price_of(power.ships, seen.catalogue)} BP, with {words.stats(power.stats)}. "
                f"Beating it wins {words.goods(power.loot)}. It is known to "
                f"{who.all(dict.fromkeys(power.met_by)) or 'nobody'}, and "
                f"{'you command' if power.referee_commands else 'the engine commands'} it.",
                *founding.unfitted(seen, power.ships, "ships"),
            )
        case powers.DeclareBattle():
            attacker, defender = (words.party(p, who) for p in (power.attacker, power.defender))
            return _said(
                f"Have {attacker} attack {defender}",
                f"The battle begins as soon as both are free. {_surprise(power.surprised)}",
            )
        case powers.SendPirates():
            return _said(
                f"Send {power.bp} BP of pirates against {who(power.seat)}",
                "Their stats are rolled, and they carry "
                f"{words.goods(npcs.loot(seen.settings, power.bp))}. {_surprise(power.surprised)}",
            )
        case powers.DefineTitan():
            budget = seen.settings.starting_bp
            dear = Caution("titan_too_dear", f"A new nation has only {budget} BP to spend.", "bp")
            return _said(
                "Give the Titan its stats",
                f"A Titan of {power.hp} HP can then be bought for {power.bp} BP by a new nation, "
                "or put in an NPC fleet. Its stats can never be changed.",
                *[dear] * (power.bp > budget),
            )
        case powers.BlockTrade():
            trade = known.pending_trade(seen, power.offered_by, power.to)
            was = f" It was {trades.terms(seen, trade, who)}." if trade else ""
            return _said(
                f"Block {who.of(power.offered_by)} trade with {who(power.to)}",
                f"Nothing changes hands, and both are told your reason.{was}",
            )
        case powers.BanConcept():
            return _ban(seen, power, who)
        case powers.AddSite():
            return _said(
                f"Add the colony site {named(power.name)}",
                f"It is worth {power.value}, and "
                f"{f'only {who(power.seat)}' if power.seat else 'any nation'} can claim it at the "
                f"end. {words.site_score(seen.settings)}",
            )
        case powers.SetActive(active=True):
            return _said(
                f"Bring {who(power.seat)} back",
                "The nation is waited for again, and can be raided.",
            )
        case powers.SetActive():
            return _said(
                f"Freeze {who.of(power.seat)} nation",
                "It is not waited for, cannot be raided, and neither earns nor pays. Its sealed "
                "orders are dropped, and a battle that it is in ends with no plunder.",
            )
        case powers.ApproveTrade():
            trade = known.pending_trade(seen, power.offered_by, power.to)
            terms = f" It is {trades.terms(seen, trade, who)}." if trade else ""
            return _said(
                f"Approve {who.of(power.offered_by)} trade with {who(power.to)}",
                f"It is carried out as the next orders resolve, with no more waiting.{terms}",
            )
        case powers.GrantShip() | powers.HealShip() | powers.RefitShip():
            return _on_a_ship(seen, power, who)
        case powers.GrantTechnology():
            label = f"Give {who(power.seat)} the technology {named(power.technology)}"
            return _said(label, "It needs no research, and comes with its bonus. Everyone is told.")
        case powers.RuleOn():
            effects = [ruling(seen, each, who) for each in power.effects]
            return _said(
                f"Rule on {who.of(power.seat)} task",
                " ".join(
                    [
                        f"{who(power.seat)} is told what you write.",
                        *(f"{each.label}." for each in effects),
                    ]
                ),
                *(
                    caution._replace(at=f"effects/{n}/{caution.at}")
                    for n, each in enumerate(effects)
                    for caution in each.warnings
                ),
            )
        case (
            powers.DefineHull()
            | powers.DefineWeapon()
            | powers.DefineTechnology()
            | powers.UnlockHull()
        ):
            return definitions.define(seen, power)
    return stories.story(seen, power, who)


def _on_a_ship(
    seen: View, power: powers.GrantShip | powers.HealShip | powers.RefitShip, who: Names
) -> Description:
    told = "It is free. Everyone sees the ship, and only that nation is told your reason."
    if isinstance(power, powers.GrantShip):
        return _said(f"Give {who(power.seat)} a {words.design(power.design)}", told)
    ship = f"{who.of(power.seat)} {words.ship_label(power.ship, known.fleet_of(seen, power.seat))}"
    if isinstance(power, powers.HealShip):
        return _said(f"Mend up to {power.hp} HP of {ship}", told)
    return _said(f"Refit {ship} as a {words.design(power.design)}", f"It keeps its damage. {told}")


def _bonus(seen: View, power: powers.GrantBonus, who: Names) -> Description:
    nation, name = known.nation_at(seen, power.seat), named(power.bonus.name)
    if not power.bonus.amount:
        return _said(f"Remove {who.of(power.seat)} bonus {name}", "Everyone is told.")
    return _said(
        f"Grant {who(power.seat)} the bonus {name}",
        f"It gives {words.bonus(power.bonus)} until you remove it. Everyone is told.",
        *(
            Caution(
                "replaces_bonus",
                f"This replaces the bonus of that name, which gives {words.bonus(old)}.",
                "bonus/name",
            )
            for old in (nation.bonuses if nation else ())
            if old.name == power.bonus.name
        ),
    )


def _hazard(seen: View, power: powers.Hazard, who: Names) -> Description:
    fleet = known.fleet_of(seen, power.seat)
    ship = next((each for each in fleet if each.id == power.ship), None)
    label = f"Do {power.damage} damage to {who.of(power.seat)} {ship.label if ship else 'ship'}"
    told = "Only that nation is told your reason."
    if ship is None:
        return _said(label, told)
    if power.damage < ship.hp:
        return _said(label, f"It is left with {ship.hp - power.damage}/{ship.hull.hp} HP. {told}")
    fate = " It is the nation's last, so the nation is out." if len(fleet) == 1 else ""
    lost = Caution("destroys_ship", f"{ship.label} has {ship.hp} HP, and is lost.{fate}", "damage")
    return _said(label, f"It is destroyed. {told}", lost)


def _ban(seen: View, power: powers.BanConcept, who: Names) -> Description:
    struck = [
        each.seat
        for each in seen.nations
        if each.sheet and not each.out
        for sheet in [each.sheet]
        if any(mentions(text, power.concept) for text in (sheet.name, *sheet.races, sheet.history))
    ]
    detail = f"This strikes out part of what was written by {who.all(struck)}."
    return _said(
        f"Ban {quoted(power.concept)}",
        "No sheet may mention it from now on. A ban cannot be lifted.",
        *[Caution("strikes_sheets", detail, "concept")] * bool(struck),
    )
