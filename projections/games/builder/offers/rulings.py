"""The referee's powers over nations, battles and the galaxy, each as a form."""

from collections.abc import Iterator, Mapping
from itertools import count, permutations

from domain.games.builder import powers, tables
from domain.games.builder.parts import MOST_SHIPS, Goods, Party, Stats
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.explanations.types import Offer
from projections.games.builder import catalogue, known
from projections.games.builder.offers import fields, outcomes
from projections.games.builder.view import NationView, View
from projections.narrative.phrases import Names


def offers(seen: View, who: Names) -> Iterator[Offer]:
    present = [each for each in seen.nations if not each.out]
    if not present:
        return
    # With no nation founded yet, the forms are still shown, and the rules say why they must wait.
    nations = [each for each in present if each.sheet] or present
    yield from outcomes.on_nations(seen, nations, who)
    yield from _on_activity(present, who)
    yield from _on_battles(seen, nations, who)
    yield from _on_the_galaxy(seen, [each for each in present if each.sheet], who)
    for trade in known.pending_trades(seen):
        yield Offer(
            f"block:{trade.offered_by}:{trade.to}",
            "Trades",
            powers.BlockTrade(trade.offered_by, trade.to, "It is too one-sided."),
            fields={"reason": fields.reason(powers.BlockTrade)},
        )
        if trade.due:
            approval = powers.ApproveTrade(trade.offered_by, trade.to)
            yield Offer(f"approve:{trade.offered_by}:{trade.to}", "Trades", approval)


def _on_activity(nations: list[NationView], who: Names) -> Iterator[Offer]:
    seats = (
        fields.party(each.seat, who, "Active." if each.active else "Inactive.") for each in nations
    )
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
    choices = [fields.party(party, who) for party in parties]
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
            "seat": fields.seat(active, who),
            "bp": fields.whole_number(powers.SendPirates, "bp", "Their size in BP"),
            "surprised": surprised,
        },
        label="Send pirates",
        effect="A fleet with rolled stats attacks a nation, and is gone after the battle.",
    )


def _on_the_galaxy(seen: View, founded: list[NationView], who: Names) -> Iterator[Offer]:
    seats = [fields.party(each.seat, who) for each in founded]
    taken = {npc.name for npc in seen.npcs}
    name = next(name for n in count(1) if (name := f"Drifters {n}") not in taken)
    frigate = catalogue.example(seen.catalogue, "Frigate")
    yield Offer(
        "create-npc",
        "The galaxy",
        powers.CreateNpc(name, Stats(4, 4, 4, 10), (frigate,), Goods(metal=30)),
        fields=_npc_fields(seen, seats),
        label="Create an NPC fleet",
        effect="Nations that have met it can raid it for its loot, and you can have it attack.",
    )
    yield outcomes.site(seen, founded, who)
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
    most, design = tables.LARGEST_FIGURE, fields.any_design(seen)
    stats = {stat: forms.whole_number(stat.title(), 0, most) for stat in Stats.__struct_fields__}
    return {
        "name": fields.text(powers.CreateNpc, "name", "Name"),
        "stats": forms.group("Stats", stats, "Each hull adjusts them, as it does a nation's."),
        "ships": forms.many("Ships", design, MOST_SHIPS, least=1),
        "loot": fields.goods("Loot", lambda resource: most, "It goes to whoever beats the fleet."),
        "met_by": fields.several("Known to", "Nation", seats),
        "referee_commands": forms.flag("You command it", "Otherwise the engine does."),
    }
