import json

import pytest

from domain.games.builder import events as ev
from projections.games.builder import GAME
from projections.simulation.bot_games import bot_sandbox, play_out
from tests.support.audit import cli
from tests.support.party import Party, events, ok, problem
from tests.support.scene import of_type


def test_a_refereed_campaign(server, tmp_path):
    party = Party(server, "builder", refereed=True, vote_policy="referee").play(2)

    def rule(power, **fields):
        return ok(party.act("organiser", {"type": f"builder.{power}", **fields}))

    rule(
        "grant_bonus", seat=1, bonus={"name": "Ice miners", "effect": "harvest_water", "amount": 7}
    )
    ok(party.act(2, "pass"))
    orders = {"type": "builder.orders", "tasks": [{"type": "harvest", "resource": "water"}]}
    (rolled,) = events(ok(party.act(1, orders)), "builder.task_rolled")
    assert rolled["check"]["modifiers"] == [{"name": "Ice miners", "amount": 7}]

    attack = rule("send_pirates", seat=2, bp=3)
    assert events(attack, "builder.side_up")[0]["side"] == "attacker"
    (battle,) = party.view(2)["game"]["battles"]
    assert len(battle["sides"][1]["forces"]["units"]) == len(
        party.view(2)["game"]["nations"][1]["fleet"]
    )
    assert party.view(1)["game"]["battles"] == party.log(1)[-1]["events"] == []
    while party.view(2)["game"]["battles"]:
        ok(party.act(2, {"type": "builder.command", "orders": [{"type": "fire"}]}))

    party.join("Cy", invite=ok(party.post("organiser", "invites"))["invite"])
    ships = [{"hull": "destroyer", "weapons": ["heavy_railgun"]}, {"hull": "battleship"}]
    found = {"type": "builder.found", "sheet": {"name": "Latecomers"}, "ships": ships}
    problem(refusal := party.act(3, found), 409, "bad_fleet", "22 of 20 BP")
    assert "Destroyer 2 has 2 weapon slots" in refusal.json()["errors"][1]["detail"]
    ok(party.act(3, found | {"ships": ships[1:]}))

    before, fleet = party.head, party.view()["game"]["nations"][2]["fleet"]
    rule("hazard", seat=3, ship=2, damage=100, reason="A black hole.")
    assert len(party.view()["game"]["nations"][2]["fleet"]) == 1
    dispute = ok(party.post(3, "proposals", {"type": "rewind", "to": before, "reason": "Harsh."}))
    ok(
        party.post(
            "organiser", f"proposals/{dispute['id']}/ruling", {"uphold": True, "reason": "Yes."}
        )
    )
    assert party.view()["game"]["nations"][2]["fleet"] == fleet

    party.play(20)
    (tmp_path / "export").write_bytes(
        cli("export", party.id, "--database", server.path).stdout_bytes
    )
    assert cli("verify", tmp_path / "export", "--strict").exit_code == 0


@pytest.mark.parametrize("seats", [1, 4, 12])
def test_simulated_games_finish_with_ships_research_trades_and_battles(seats):
    output = cli("simulate", "builder", "--seats", seats, "--games", 3, "--json").stdout
    results = [json.loads(line) for line in output.splitlines()]
    assert [(each["ending"], each["refusals"]) for each in results] == [("round_limit", 0)] * 3
    happened = {tag for each in results for tag in each["events"]}
    assert {"builder.battle_joined", "builder.technology_gained"} <= happened
    assert ("builder.traded" in happened) == (seats > 1)


@pytest.mark.parametrize("seats", [1, 4, 12])
def test_bots_build_ships_and_finish_their_own_research(seats):
    table = bot_sandbox(GAME, seats, 1, {})
    play_out(table)
    happened = [event for applied in table.records for event in applied.record.events]
    assert any(each.cause == "built" for each in of_type(happened, ev.FleetChanged))
    assert any(each.finished for each in of_type(happened, ev.ProjectChanged))
