"""A jump campaign that has come to a linked battle."""

from tests.support.party import Party, ok
from tests.support.servers import eventually


def correct(party, **correction):
    ok(
        party.act(
            "organiser", {"type": "jump.correct", "correction": correction, "reason": "Test."}
        )
    )


def at_war(server, ruleset, neutrals_run_by=None, **terms):
    """Seat 1's homeworld has been entered by seat 2's ships or by neutrals. Seat 3 is elsewhere."""
    settings = {"battles": ruleset, "neutrals_run_by": neutrals_run_by or "bot"}
    party = Party(server, "jump", seats=3, refereed=True, settings=settings, **terms)
    for seat in (1, 2, 3):
        ok(party.act(seat, {"type": "jump.found", "race": "Swarm", "ships": [{"kind": "cruiser"}]}))
    home = party.view(1)["game"]["books"][0]["homeworld"]
    correct(party, type="grant_ship", seat=1, kind="escort", system=home)
    if neutrals_run_by:
        correct(party, type="neutrals", system=home, race="Nomad", ships=[{"kind": "cruiser"}])
    else:
        correct(party, type="grant_ship", seat=2, kind="dreadnought", system=home)
    return party


def join_battle(party):
    """End the turn's orders, and return the battle with its sides' tokens by their seats there."""
    for seat in party.view()["awaiting"]:
        ok(party.act(seat, "pass"))
    return battle_of(party)


def battle_of(party):
    (linked,) = eventually(lambda: party.view(1)["battles"])
    tokens = {"spectator": party.tokens["organiser"]}
    for who, token in party.tokens.items():
        tokens |= {each["seat"]: token for each in party.view(who)["battles"] if each["seat"]}
    return Party.resumed(party.server, linked["id"], tokens)


def fight(battle, actions=2000):
    people = [seat for seat in battle.tokens if isinstance(seat, int)]

    def ready():
        view = battle.view()
        return view["outcome"] or next((seat for seat in view["awaiting"] if seat in people), None)

    for _ in range(actions):
        if not isinstance(seat := eventually(ready), int):
            break
        ok(battle.act(seat, battle.read(seat, "hint")["action"]))
    return battle


def back_home(party):
    eventually(lambda: party.view()["game"]["stage"] == "orders")
