"""The referee's powers, each as a form."""

from collections.abc import Iterator, Mapping
from itertools import count, permutations

from msgspec import Struct

from domain.games.builder import powers, referee, tables
from domain.games.builder.parts import MOST_SHIPS, Bonus, Goods, Party, Stats
from domain.games.builder.turns import BEST_HOUSE_SITE
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.explanations.types import Offer
from projections.games.builder import catalogue, known, words
from projections.games.builder.offers import fields
from projections.games.builder.picture import fleet_key
from projections.games.builder.view import NationView, View
from projections.narrative.phrases import Names, capital


def offers(seen: View, who: Names) -> Iterator[Offer]:
    present = [each for each in seen.nations if not each.out]
    if not present:
        return
    # With no nation founded yet, the forms are still shown, and the rules say why they must wait.
    nations = [each for each in present if each.sheet] or present
    yield from _on_nations(seen, nations, who)
    yield from _on_activity(present, who)
    yield from _on_battles(seen, nations, who)
    yield from _on_the_galaxy(seen, [each for each in present if each.sheet], who)
    for trade in known.pending_trades(seen):
        yield Offer(
            f"block:{trade.offered_by}:{trade.to}",
            "Trades",
            powers.BlockTrade(trade.offered_by, trade.to, "It is too one-sided."),
            fields={"reason": _reason(powers.BlockTrade)},
        )


def _party(party: Party, who: Names, about: str = "") -> Choice:
    return Choice(party, words.party(party, who), about, fleet_key(party))


def _seat(nations: list[NationView], who: Names) -> Schema:
    return forms.choice("Nation", (_party(each.seat, who) for each in nations))


def _reason(kind: type[Struct]) -> Schema:
    return fields.text(kind, "reason", "Reason", "Only those concerned are told it.")


def _bonus(title: str, about: str) -> Schema:
    effects = (Choice(effect, capital(name)) for effect, name in words.EFFECTS.items())
    return forms.group(
        title,
        {
            "name": fields.text(Bonus, "name", "Name", "It replaces any of the same name."),
            "effect": forms.choice("Added to", effects),
            "amount": fields.whole_number(Bonus, "amount", "Amount", about),
        },
    )


def _on_nations(seen: View, nations: list[NationView], who: Names) -> Iterator[Offer]:
    first, seat = nations[0].seat, _seat(nations, who)
    yield Offer(
        "grant-bonus",
        "Nations",
        powers.GrantBonus(first, Bonus("Old charts", "scout", 5)),
        fields={"seat": seat, "bonus": _bonus("Bonus", "With 0, the bonus is removed.")},
        label="Grant a bonus",
        effect="Add to one kind of a nation's rolls, to a stat, or to its action dice.",
    )
    yield Offer(
        "set-project",
        "Nations",
        powers.SetProject(first, tables.RESEARCH_NEEDED, Bonus("Deep scanners", "scout", 10)),
        fields={
            "seat": seat,
            "needed": fields.whole_number(powers.SetProject, "needed", "Progress needed"),
            "reward": _bonus("Reward", "The project takes the reward's name."),
            "progress": fields.whole_number(powers.SetProject, "progress", "Progress so far"),
        },
        label="Set a research project",
        effect="The nation can research it, and gets the reward as a bonus when it is finished.",
    )
    holders = (
        _party(books.seat, who, f"Holds {words.goods(books.hold)}.")
        for books in seen.books
        if any(each.seat == books.seat for each in nations)
    )
    yield Offer(
        "adjust-stock",
        "Nations",
        powers.AdjustStock(first, "metal", 10, "Salvage from a wreck."),
        fields={
            "seat": forms.choice("Nation", holders),
            "resource": forms.choice("Resource", (Choice(r, r.title()) for r in tables.RESOURCES)),
            "amount": fields.whole_number(
                powers.AdjustStock, "amount", "Amount", "Below 0 takes it away."
            ),
            "reason": _reason(powers.AdjustStock),
        },
        label="Give or take goods",
        effect="A nation's hold changes at once, and only that nation is told your reason.",
    )
    for nation in (each for each in nations if each.ships):
        ships = (fields.ship(nation.seat, ship) for ship in nation.ships)
        yield Offer(
            f"hazard:{nation.seat}",
            "Hazards",
            powers.Hazard(nation.seat, nation.ships[-1].id, 1, "A meteor swarm."),
            thing=fleet_key(nation.seat),
            fields={
                "seat": _seat([nation], who),
                "ship": forms.choice("Ship", ships),
                "damage": fields.whole_number(powers.Hazard, "damage", "Damage"),
                "reason": _reason(powers.Hazard),
            },
            label=f"Damage one of {who.of(nation.seat)} ships",
            effect="Defense and shields do not count. Enough damage destroys the ship.",
        )


def _on_activity(nations: list[NationView], who: Names) -> Iterator[Offer]:
    seats = (_party(each.seat, who, "Active." if each.active else "Inactive.") for each in nations)
    example = next((each for each in nations if not each.active), nations[0])
    yield Offer(
        "set-active",
        "Nations",
        powers.SetActive(example.seat, active=not example.active),
        fields={"seat": forms.choice("Nation", seats), "active": forms.flag("Active")},
        label="Freeze a nation, or bring one back",
        effect="A frozen nation is not waited for, cannot be raided, and neither earns nor pays.",
    )


def _on_battles(seen: View, nations: list[NationView], who: Names) -> Iterator[Offer]:
    active = [each for each in nations if each.active] or nations
    parties: list[Party] = [*(each.seat for each in active), *(npc.name for npc in seen.npcs)]
    declared = {tuple(side.party for side in battle.sides) for battle in seen.battles}
    fresh = (
        pair
        for pair in permutations(parties, 2)
        if pair not in declared and any(isinstance(party, int) for party in pair)
    )
    attacker, defender = next(fresh, (parties[0], parties[-1]))
    choices = [_party(party, who) for party in parties]
    surprised = forms.flag("By surprise", "The defender fights with every ship, and goes second.")
    yield Offer(
        "declare-battle",
        "Battles",
        powers.DeclareBattle(attacker, defender),
        fields={
            "attacker": forms.choice("Attacker", choices),
            "defender": forms.choice("Defender", choices),
            "surprised": surprised,
        },
        label="Declare a battle",
        effect="A nation fights another, or an NPC fleet, as soon as both are free.",
    )
    yield Offer(
        "send-pirates",
        "Battles",
        powers.SendPirates(active[0].seat, 3),
        fields={
            "seat": _seat(active, who),
            "bp": fields.whole_number(powers.SendPirates, "bp", "Their size in BP"),
            "surprised": surprised,
        },
        label="Send pirates",
        effect="A fleet with rolled stats attacks a nation, and is gone after the battle.",
    )


def _on_the_galaxy(seen: View, founded: list[NationView], who: Names) -> Iterator[Offer]:
    seats = [_party(each.seat, who) for each in founded]
    taken = {npc.name for npc in seen.npcs}
    name = next(name for n in count(1) if (name := f"Drifters {n}") not in taken)
    frigate = catalogue.fitted_out(tables.HULLS["frigate"])
    yield Offer(
        "create-npc",
        "The galaxy",
        powers.CreateNpc(name, Stats(4, 4, 4, 10), (frigate,), Goods(metal=30)),
        fields=_npc_fields(seen, seats),
        label="Create an NPC fleet",
        effect="Nations that have met it can raid it for its loot, and you can have it attack.",
    )
    yield Offer(
        "add-site",
        "The galaxy",
        powers.AddSite("Eden", 90),
        fields={
            "name": fields.text(powers.AddSite, "name", "Name"),
            "value": fields.whole_number(
                powers.AddSite,
                "value",
                "Worth",
                f"The best ordinary site is worth {BEST_HOUSE_SITE}.",
            ),
            "seat": forms.choice("Known to", [Choice(None, "Everyone"), *seats]),
        },
        label="Add a colony site",
        effect="It can be claimed at the end by those who know of it. It does not decide who wins.",
    )
    titles: dict[str, str] = {
        "bp": "Price in BP",
        "hp": "HP",
        "weapon_slots": "Weapon slots",
        "defence_slots": "Defence slots",
        "wing_slots": "Wing slots",
        **{str(stat): f"Added to {stat.title()}" for stat in tables.CORE_STATS},
    }
    yield Offer(
        "define-titan",
        "The galaxy",
        powers.DefineTitan(fields.limits(powers.DefineTitan, "bp").ge, 150, 9, 6, 2),
        fields={
            f: fields.whole_number(powers.DefineTitan, f, title) for f, title in titles.items()
        },
        effect="A new nation can then buy one, and an NPC fleet can have one. It is done once.",
    )
    yield Offer(
        "ban",
        "The galaxy",
        powers.BanConcept("teleportation"),
        fields={"concept": fields.text(powers.BanConcept, "concept", "Word or phrase")},
        label="Ban a concept",
        effect="No sheet may mention it, and the parts of sheets that do are struck out.",
    )


def _npc_fields(seen: View, seats: list[Choice]) -> Mapping[str, Schema]:
    most = referee.LARGEST_FIGURE
    design = catalogue.design_form(
        catalogue.every_hull(seen.titan), lambda hull: f"{hull.bp} BP, {hull.hp} HP."
    )
    stats = {stat: forms.whole_number(stat.title(), 0, most) for stat in Stats.__struct_fields__}
    return {
        "name": fields.text(powers.CreateNpc, "name", "Name"),
        "stats": forms.group("Stats", stats, "Each hull adjusts them, as it does a nation's."),
        "ships": forms.many("Ships", design, MOST_SHIPS, least=1),
        "loot": fields.goods("Loot", lambda resource: most, "It goes to whoever beats the fleet."),
        "met_by": fields.several("Known to", "Nation", seats),
        "referee_commands": forms.flag("You command it", "Otherwise the engine does."),
    }
