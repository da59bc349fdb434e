import json

import pytest

from infra.archive.export import export as exported
from infra.auth.signing import Signer
from infra.history.reader import History
from infra.store.errors import StoreDown
from projections.registry import GAMES
from tests.support.audit import (
    checked_by_both,
    cli,
    forged,
    operator_export,
    parsed,
    rewind,
    uphold,
)
from tests.support.battles import at_war, back_home, battle_of, fight, join_battle
from tests.support.party import Party, events, ok, problem
from tests.support.servers import ThreadServer, eventually

pytestmark = pytest.mark.both_stores


def returns(party, who=1):
    return [event for record in party.log(who) for event in events(record, "battle_returned")]


def rolls(battle):
    return [event for record in battle.log(1) for event in events(record, "dice_rolled")]


def ships(party, seat):
    return len(party.view(seat)["game"]["books"][0]["ships"])


@pytest.mark.parametrize("ruleset", ["vector", "power"])
def test_a_battle_is_fought_across_a_restart_and_its_losses_come_back_once(own_server, ruleset):
    party = at_war(own_server, ruleset, dice="committed")
    battle = fight(join_battle(party), 8)
    assert (battle.view()["ruleset"], battle.view()["parent"]) == (ruleset, party.id)
    assert (party.view(1)["game"]["stage"], party.view(1)["awaiting"]) == ("resolving", [])
    own_server.restart()
    fight(battle)
    back_home(party)
    own_server.restart()

    (returned,) = returns(party)
    last = battle.log(1)[-1]
    assert (returned["head"], returned["hash"]) == (last["seq"], last["hash"])
    first, second = (len(fate["lost"]) for fate in returned["fates"])
    assert first + second > 0
    assert (ships(party, 1), ships(party, 2)) == (2 - first, 2 - second)
    problem(battle.act(1, "pass"), 409, "frozen", "parent")
    motion = {"type": "rewind", "to": 5, "reason": "Again."}
    problem(battle.post(1, "proposals", motion), 409, "frozen")


def test_a_crash_between_the_battles_end_and_its_return_loses_nothing(own_server, monkeypatch):
    party = at_war(own_server, "power")
    battle, append = fight(join_battle(party), 4), own_server.store.append
    eventually(lambda: party.view(1)["game"]["battles"][0]["linked"] == "begun")
    head = party.head

    def refuse_the_parent(appends):
        if any(each.campaign == party.id for each in appends):
            raise StoreDown("the power has gone")
        append(appends)

    monkeypatch.setattr(own_server.store, "append", refuse_the_parent)
    assert fight(battle).view()["status"] == "finished"
    assert party.head == head
    own_server.restart()
    back_home(party)
    assert len(returns(party)) == 1


def test_nobody_else_can_see_a_battle_or_tell_that_it_exists(server):
    party = at_war(server, "vector")
    battle = join_battle(party)
    tokens = party.tokens | {"stranger": "sl_guess"}
    real, unreal = (Party.resumed(server, name, tokens) for name in (battle.id, f"{party.id}-2"))
    for who in (3, "spectator", "stranger"):
        for route in ("view", "log", "export", "receipt"):
            assert real.get(who, route).json() == unreal.get(who, route).json()
            assert real.get(who, route).status_code == (401 if who == "stranger" else 404)
    assert real.post(None, "seats", {"invite": party.invite, "name": "Cy"}).status_code == 404
    ok(battle.act(2, "resign"))
    back_home(party)
    for who in (3, "spectator"):
        assert b"battle_" not in party.get(who, "export").content.replace(b"battle_rules", b"")
        assert b"campaign.summon" not in party.get(who, "export").content


@pytest.mark.parametrize(
    ("run_by", "commander"), [("bot", None), ("referee", "organiser"), ("seat", 2)]
)
def test_the_neutral_side_is_a_bot_the_referee_or_a_stranger(server, run_by, commander):
    party = at_war(server, "power", run_by)
    battle = join_battle(party)
    assert battle.tokens.get(1) == party.tokens.get(commander)
    assert [(each["name"], each["bot"]) for each in battle.view()["seats"]] == [
        ("Neutrals", commander is None),
        ("Player 1", False),
    ]
    fight(battle)
    back_home(party)
    assert len(returns(party)) == 1


def test_two_people_can_rewind_within_a_battle_and_one_against_a_bot_cannot(server):
    battle = fight(join_battle(at_war(server, "power")), 5)
    rewind(battle, 6)
    problem(battle.post(1, "proposals", {"type": "open_dice"}), 409, "for_the_parent")
    battle = fight(join_battle(at_war(server, "power", "bot")), 3)
    motion = {"type": "rewind", "to": 5, "reason": "Again."}
    problem(battle.post(2, "proposals", motion), 409, "for_the_parent")


def test_agreeing_on_the_dice_or_pausing_the_parent_suspends_the_battle(server):
    party = at_war(server, "vector")
    battle = join_battle(party)
    ok(party.post("organiser", "pause"))
    problem(battle.act(1, "pass"), 409, "suspended")
    ok(party.post("organiser", "resume"))
    ok(battle.act(1, "pass"))
    ok(party.act(1, "pass"))
    assert events(ok(party.act(2, "pass")), "jump.battle_ended")
    problem(battle.act(2, "pass"), 409, "suspended")
    assert party.view(1)["battles"] == returns(party) == []


@pytest.mark.parametrize("dice", ["committed", "proved"])
def test_a_rewind_suspends_it_a_restore_resumes_it_and_a_refight_rolls_the_same(server, dice):
    party = at_war(server, "power", dice=dice)
    before = party.head
    battle = fight(join_battle(party), 6)
    eventually(lambda: party.view(1)["game"]["battles"][0]["linked"] == "begun")
    during, position = party.head, battle.view(1)["game"]
    rewind(party, before)
    assert battle.view(1)["status"] == "paused"
    problem(battle.act(1, "pass"), 409, "suspended")

    second = fight(join_battle(party), 6)
    assert second.id != battle.id
    assert rolls(second) == rolls(battle) != []

    rewind(party, during)
    assert (battle.view(1)["status"], battle.view(1)["game"]) == ("playing", position)
    assert second.view(1)["status"] == "paused"
    fight(battle)
    back_home(party)

    # Undoing the result is how a battle is disputed, so it is fought again.
    rewind(party, during)
    third = fight(battle_of(party))
    assert third.id not in (battle.id, second.id)
    assert rolls(third) == rolls(battle)


@pytest.fixture(scope="module")
def war(sqlite_server):
    """One battle fought out and one under way, with the dice opened in the middle of it."""
    party = at_war(sqlite_server, "vector", dice="committed")
    before = party.head
    first = fight(join_battle(party))
    back_home(party)
    rewind(party, before)
    second = fight(join_battle(party), 6)
    uphold(party, {"type": "open_dice"})
    return party, first, fight(second, 8)


def test_opening_the_parents_dice_moves_the_battle_to_the_next_secret(war):
    party, _, second = war
    (theirs,), (ours,) = (
        [e for record in each.log(1) for e in events(record, "dice_opened")]
        for each in (party, second)
    )
    assert ours == theirs


def test_battles_are_exported_and_verified_with_the_parent(war, tmp_path):
    party, first, second = war
    assert second.get(1, "export").content == party.get(1, "export").content
    for export in (party.get(1, "export").content, operator_export(party)):
        ours, node = checked_by_both(tmp_path, export, first.get(1, "receipt").content)
        assert (ours.exit_code, node.returncode) == (0, 0), ours.output + node.stderr
        assert "2 linked battles" in ours.output
        assert f"{json.loads(node.stdout)['proved']} rolls, against" in ours.output
    (tmp_path / "mine").write_bytes(party.get(2, "export").content)
    assert (
        cli("verify", tmp_path / "export", "--earlier", tmp_path / "mine", "--strict").exit_code
        == 0
    )


def sections(lines):
    return [n for n, line in enumerate(lines) if line.get("type") == "battle"]


def drop_a_battle(lines):
    first, second = sections(lines)
    del lines[first:second]


def drop_the_last_battle(lines):
    del lines[sections(lines)[1] : -1]


def cut_the_ending(lines):
    first, second = sections(lines)
    lines[first]["head"] -= 1
    del lines[second - 1]


def change_a_roll(lines):
    roll = next(
        e for line in lines[sections(lines)[1] + 1 : -1] for e in events(line, "dice_rolled")
    )
    roll["faces"] = [roll["faces"][0] % 6 + 1]


def pick_the_entropy(lines):
    lines[sections(lines)[1] + 1]["events"][0]["link"]["entropy"] = "00" * 32


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (drop_a_battle, "does not belong here"),
        (drop_the_last_battle, "is missing"),
        (cut_the_ending, "the hash that its parent cites"),
        (change_a_roll, "the dice secret gives"),
        (pick_the_entropy, "is not linked as"),
    ],
)
def test_both_verifiers_catch_a_forged_battle(war, tmp_path, edit, cause):
    lines = parsed(operator_export(war[0]))
    edit(lines)
    ours, node = checked_by_both(tmp_path, forged(lines, Signer(war[0].server.store.signing_key())))
    assert (ours.exit_code, node.returncode) == (1, 1)
    assert cause in ours.output


def test_a_battle_under_other_terms_is_caught_by_the_rules(war, tmp_path):
    lines = parsed(operator_export(war[0]))
    lines[sections(lines)[1] + 1]["events"][0]["settings"]["round_limit"] = 99
    ours, _ = checked_by_both(tmp_path, forged(lines, Signer(war[0].server.store.signing_key())))
    assert "its terms are not those" in ours.output


def test_a_battle_moves_host_and_closes_with_its_parent(war, tmp_path):
    (tmp_path / "moving").write_bytes(operator_export(war[0]))
    imported = cli("import", tmp_path / "moving", "--database", tmp_path / "new.db")
    issued = json.loads(imported.stdout)
    tokens = {each["seat"]: each["token"] for each in issued["seats"]}
    tokens |= {who: issued[f"{who}_token"] for who in ("organiser", "spectator")}
    with ThreadServer(tmp_path / "new.db") as server:
        party = Party.resumed(server, issued["id"], tokens)
        battle = fight(battle_of(party))
        back_home(party)
        uphold(party, {"type": "close"})
        outsider = Party.resumed(server, battle.id, tokens)
        assert outsider.view(3)["status"] == "closed"
        assert outsider.log("spectator", unsealed="true") == outsider.log("organiser")
        export = party.get(3, "export").content
        assert export == party.get(1, "export").content
    ours, node = checked_by_both(tmp_path, export)
    assert (ours.exit_code, node.returncode) == (0, 0), ours.output + node.stderr
    assert cli("import", tmp_path / "export", "--database", tmp_path / "third.db").exit_code == 0


def test_a_battle_closed_in_the_middle_of_a_dispute_comes_to_rest(own_server):
    party = at_war(own_server, "power")
    battle = fight(join_battle(party), 5)
    ok(battle.post(1, "proposals", {"type": "rewind", "to": 5, "reason": "Again."}))
    uphold(party, {"type": "close"})
    own_server.clock.advance(days=30)
    eventually(lambda: not own_server.store.due_campaigns(own_server.clock().timestamp()))
    assert (battle.view(1)["status"], battle.view(1)["proposals"]) == ("closed", [])


def test_an_export_is_sound_though_the_dice_are_opened_while_it_is_written(server, tmp_path):
    party = at_war(server, "power", dice="committed")
    battle = fight(join_battle(party), 5)
    history = History.open(server.store, GAMES, party.id)
    pages = exported(history, GAMES, server.runtime.signer, history.at(party.head), viewer=1)
    uphold(party, {"type": "open_dice"})
    fight(battle, 3)
    ours, node = checked_by_both(tmp_path, b"".join(pages))
    assert (ours.exit_code, node.returncode) == (0, 0), ours.output + node.stderr


@pytest.mark.parametrize("ruleset", ["vector", "power"])
def test_each_side_keeps_its_colour_and_symbol_and_neutrals_have_their_own(server, ruleset):
    party = at_war(server, ruleset, neutrals_run_by="seat")
    battle = fight(join_battle(party), 2)
    seats, own = battle.view()["seats"], party.view()["seats"][0]
    styles = {each["parent_seat"]: (each["colour"], each["symbol"]) for each in seats}
    assert styles == {1: (own["colour"], own["symbol"]), None: ("#97a3bd", "☠")}
    picture = battle.get("spectator", "map.svg").text
    assert "☠ Neutrals" in picture
    assert party.view()["seats"][1]["colour"] not in picture
