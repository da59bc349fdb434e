"""A viewer gets a proof of each roll that they saw, and of no other."""

import pytest

from domain.campaign.dice.source import faces_from, roll_input
from infra.dice import vrf
from tests.support.audit import operator_export, parsed, rewind, rolls_in, uphold
from tests.support.battles import at_war, fight, join_battle
from tests.support.party import Party, events, problem

pytestmark = pytest.mark.usefixtures("fixed_dice_secret")


def proofs(party, who, **query):
    found, after = [], 0
    while after is not None:
        page = party.read(who, "dice/proofs", after=after, **query)
        found, after = found + page["proofs"], page["next"]
    return found


def proved_rolls(party, who, **query):
    """Requires the route's proofs to be exactly those of the rolls in that viewer's log."""
    log, given = party.log(who, **query), proofs(party, who, **query)
    rolls = [(r["seq"], n, e) for r in log for n, e in enumerate(events(r, "dice_rolled"))]
    assert [(each["seq"], each["index"]) for each in given] == [each[:2] for each in rolls]
    key = bytes.fromhex(log[0]["events"][0]["dice_key"])
    (entropy,) = (e["entropy"] for record in log for e in events(record, "campaign_started"))
    for each, (_, _, roll) in zip(given, rolls, strict=True):
        which = roll["subject"], roll["purpose"], roll.get("turn", 0), roll["count"]
        text = roll_input(entropy, 0, *which)
        output = vrf.verify(key, text, bytes.fromhex(each["proof"]))
        assert list(faces_from(output, text, roll["die"], len(roll["faces"]))) == roll["faces"]
    return {each["proof"] for each in given}


@pytest.mark.both_stores
def test_each_viewer_has_the_proofs_of_its_own_rolls_by_the_route_and_in_its_export(server):
    party = Party(server, "jump", dice="proved", refereed=True).play(16)
    rewind(party, 12)
    party.play(8)
    seen = {who: proved_rolls(party, who) for who in ("spectator", 1, 2, "organiser")}
    assert seen["spectator"] < seen[1] < seen["organiser"]
    assert seen[2] - seen[1]
    assert proved_rolls(party, 1, **{"as": "spectator"}) == seen["spectator"]
    for who, own in seen.items():
        export = party.get(who, "export").text
        assert {each for each in seen["organiser"] if each in export} == own
    problem(party.get(1, "dice/proofs", unsealed=True), 409, "still_sealed")
    uphold(party, {"type": "close"})
    assert proved_rolls(party, "spectator", unsealed=True) == seen["organiser"]


def test_pages_join_up_and_never_split_a_record(server):
    party = Party(server, "power", dice="proved", settings={"table_size": 12}).play(14)
    whole = proofs(party, 1)
    assert max(each["index"] for each in whole) > 0
    assert proofs(party, 1, limit=1) == whole
    first = party.read(1, "dice/proofs", limit=1)
    assert first["proofs"] == [each for each in whole if each["seq"] == first["next"]]
    assert party.read(1, "dice/proofs", after=party.head) == {"proofs": [], "next": None}


def test_a_battles_proofs_are_for_its_sides_alone(server):
    party = at_war(server, "power", dice="proved")
    battle = fight(join_battle(party), 8)
    theirs = proved_rolls(battle, 1)
    outsider = Party.resumed(server, battle.id, party.tokens)
    problem(outsider.get(3, "dice/proofs"), 404, "unknown_campaign")
    export = party.get(3, "export").text
    assert theirs
    assert not any(each in export for each in theirs)


def test_only_closing_publishes_the_private_key(server):
    party = Party(server, dice="proved").play(10)
    problem(party.post(1, "proposals", {"type": "open_dice"}), 409, "dice_proved", "no vote")
    secret = parsed(operator_export(party))[0]["dice_secret"]
    assert parsed(party.get("organiser", "export").content)[0]["dice_secret"] is None
    uphold(party, {"type": "close"})
    assert (
        events(party.log("spectator")[-1], "dice_opened")[0]["secret"]["index"]
        == 0
        < secret["index"]
    )


def test_other_dice_have_no_proofs(party):
    problem(party.get(1, "dice/proofs"), 409, "dice_not_proved", "seeded")


def test_the_log_gives_stored_text_only_where_it_hides_nothing(server):
    party = Party(server, dice="proved").play(20)
    whole, export = party.log(1, whole=True), parsed(party.get(1, "export").content)[1:-1]
    assert whole == [
        {k: v for k, v in line.items() if k not in ("sum", "proofs")} for line in export
    ]
    assert 0 < sum("stored" in each for each in whole) < len(whole)
    assert rolls_in(whole)
    assert not any("stored" in each for each in party.log(1))
