"""The page checks the server by itself."""

import json
import re
from pathlib import Path

import msgspec
import pytest
from playwright.sync_api import expect

from tests.support.audit import cheat_once, checked_by_both, cli, rolls_in, uphold
from tests.support.battles import at_war, fight, join_battle
from tests.support.party import Party, ok
from tests.web.browsers import PHONE

pytestmark = pytest.mark.usefixtures("fixed_dice_secret")
FAILED = "The server has failed a check."


def verdict(player):
    return player.panel.locator(".verdict")


def expect_all_proved(player, rolls):
    expect(verdict(player)).to_contain_text(f"All {rolls} rolls that you saw are proved.")
    expect(verdict(player)).to_have_class(re.compile("sound"))


def expect_failure(player, cause):
    expect(verdict(player)).to_have_text(FAILED)
    expect(player.panel).to_contain_text(cause)
    expect(player.page.locator(".sound, .tick-mark")).to_have_count(0)


def saved_evidence(player):
    with player.page.expect_download() as saved:
        player.click("Save the evidence")
    return Path(saved.value.path()).read_bytes()


def compare(player, text):
    player.panel.get_by_label("Their fingerprint").fill(text)
    player.click("Compare")


def test_a_new_table_has_proved_dice_and_checks_them_with_no_browser_cryptography(person):
    ada = person()
    # As on a plain http address.
    ada.page.add_init_script("delete Crypto.prototype.subtle")
    ada.visit().click("Play a bot", ada.page.get_by_role("article", name="Jump-point campaign"))
    while not ada.await_move().page.locator(".die").count():
        ada.take_suggestion()
    ada.await_move().tab("Audit")
    expect(verdict(ada)).to_contain_text(
        re.compile("that you saw (is|are) proved. History is signed")
    )
    expect(ada.page.locator("header .verdict.sound")).to_be_visible()


def test_it_follows_play_and_goes_on_from_where_it_left_off(person, server):
    party = Party(server, dice="proved").play(30)
    ada, asked = person().enter(party, 1).tab("Audit"), []
    expect_all_proved(ada, rolls_in(party.log(1)))
    expect_all_proved(ada, rolls_in(party.play(12).log(1)))
    expect(ada.panel.get_by_label("Your fingerprint")).to_have_value(re.compile(f"/{party.head}/"))
    ada.page.goto("about:blank")
    checked = party.head
    party.play(12)
    ada.page.on("request", lambda request: asked.append(request.url))
    expect_all_proved(ada.visit(f"c/{party.id}").tab("Audit"), rolls_in(party.log(1)))
    expect(verdict(ada)).to_contain_text("History matches your receipt of")
    starts = [
        int(re.search(r"after=(\d+)", url)[1]) for url in asked if re.search("whole|proofs", url)
    ]
    assert min(starts) == checked


def test_a_die_shows_its_proof(person, server):
    party = Party(server, dice="proved").play(30)
    ada = person(viewport=PHONE).enter(party, 1).tab("Log")
    ada.panel.get_by_role("button", name=re.compile("see the proof")).last.click()
    expect(ada.dialog).to_contain_text("Proved by this browser.")
    ada.unfold("The figures")
    expect(ada.dialog).to_contain_text(party.read(1, "dice/proofs")["proofs"][-1]["proof"])


def test_a_host_that_changes_one_roll_and_signs_it_is_caught_at_once(person, own_server, tmp_path):
    party = Party(own_server, dice="proved").play(30)
    ada = person(own_server).enter(party, 1).tab("Audit")
    expect_all_proved(ada, rolls_in(party.log(1)))
    seq = cheat_once(party)
    ada.tab("Log").click("See why")
    expect_failure(ada, re.compile(f"Record {seq}: the d.* and its proof gives"))
    expect(ada.panel).to_contain_text("No restore from a backup can explain this.")
    expect(ada.button("Accept a restore…")).to_have_count(0)
    ours, node = checked_by_both(tmp_path, saved_evidence(ada))
    for said in (ours.stderr, node.stderr):
        assert re.search(f"record {seq}.*its proof gives", said)
    assert "signed this export just as it stands" in ours.stderr

    party.play(4)
    ada.page.reload()
    expect_failure(ada.tab("Audit"), f"Record {seq}:")
    ada.tab("Log").click(re.compile("see the proof"), ada.panel)
    expect(ada.dialog).to_contain_text("This roll is not proved.")


def alter(player, route, change):
    def answer(request):
        page = request.fetch().json()
        change(page)
        request.fulfill(json=page)

    player.page.route(re.compile(rf"/{route}(\?|$)"), answer)


def withhold_proofs(page):
    page["proofs"] = page["proofs"][1:]


def change_a_name(page):
    for event in (each for record in page["records"] for each in record["events"]):
        if event["type"] == "seat_joined":
            event["name"] = "Eve"


def tell_other_dice(page):
    for sentence in (each for passage in page["passages"] for each in passage["sentences"]):
        sentence["faces"] = [face + 1 for face in sentence.get("faces", ())]


@pytest.mark.parametrize(
    ("route", "change", "cause"),
    [
        ("dice/proofs", withhold_proofs, "has no proof"),
        ("log", change_a_name, "Record 2: its events is not what its stored text says"),
        ("story", tell_other_dice, "the story shows"),
        (
            "receipt",
            lambda page: page.update(signature="ab" * 64),
            "does not match its own signature",
        ),
    ],
)
def test_a_false_answer_on_any_route_is_a_failure(person, server, route, change, cause):
    party, ada = Party(server, dice="proved").play(30), person()
    alter(ada, route, change)
    expect_failure(ada.enter(party, 1).tab("Audit"), cause)
    ada.page.unroute_all(behavior="wait")


def test_proofs_that_the_server_will_not_give_are_never_called_proved(person, server):
    party, ada = Party(server, dice="proved").play(30), person()
    ada.page.route("**/dice/proofs?*", lambda route: route.fulfill(status=500, json={}))
    expect(verdict(ada.enter(party, 1).tab("Audit"))).to_contain_text("could not be checked")
    expect(ada.page.locator(".sound, .tick-mark")).to_have_count(0)
    ada.page.unroute_all(behavior="wait")
    expect_all_proved(ada, rolls_in(party.log(1)))
    ada.excuse("500")


def test_committed_dice_are_proved_once_opened_and_all_of_them_at_closing(person, server):
    party = Party(server, "jump", dice="committed").play(8)
    ada, seen = person().enter(party, 1).tab("Audit"), rolls_in(party.log(1))
    expect(verdict(ada)).to_contain_text("No roll that you saw can be proved yet.")
    expect(ada.panel).to_contain_text(f"{seen} rolls, until the table votes to open the dice")
    uphold(party, {"type": "open_dice"})
    expect_all_proved(ada, seen)
    uphold(party, {"type": "close"})
    every = rolls_in(party.log(1, unsealed=True))
    assert every > seen
    expect(verdict(ada)).to_contain_text(f"All {every} rolls are proved, with none left hidden.")


def test_a_linked_battles_rolls_count_and_closing_proves_the_hidden_ones(person, server):
    party = at_war(server, "power", dice="proved")
    battle = join_battle(party)
    while rolls_in(battle.log(1)) < 2:
        fight(battle, 1)
    ada = person().enter(party, 1).tab("Audit")
    expect_all_proved(ada, rolls_in(party.log(1) + battle.log(1)))
    ada.visit(f"c/{battle.id}").page.get_by_role("link", name="Campaign").wait_for()
    fight(battle, 3)
    expect_all_proved(ada.tab("Audit"), rolls_in(party.log(1) + battle.log(1)))
    uphold(party, {"type": "close"})
    every = rolls_in(party.log("organiser") + battle.log(1))
    ada.visit(f"c/{party.id}").page.reload()
    expect(verdict(ada.tab("Audit"))).to_contain_text(f"All {every} rolls are proved")


def test_a_restore_fails_until_the_player_accepts_it(person, own_server, tmp_path):
    party, port = Party(own_server, dice="proved").play(30), own_server.port
    assert cli("backup", tmp_path / "b.db", "--database", own_server.path).exit_code == 0
    ada, lost = person(own_server).enter(party.play(6), 1).tab("Audit"), party.head
    expect_all_proved(ada, rolls_in(party.log(1)))
    own_server.stop()
    own_server.path = tmp_path / "restored.db"
    assert cli("restore", tmp_path / "b.db", "--database", own_server.path).exit_code == 0
    own_server.start(port)
    expect_failure(ada, f"Record {lost}: you were shown it, and the log now ends")
    ada.click("Accept a restore…")
    ada.submit("Accept it")
    expect(ada.page.get_by_text(FAILED)).to_have_count(0)
    expect_all_proved(ada.settle().tab("Audit"), rolls_in(party.log(1)))
    expect(ada.panel).to_contain_text("You accepted a change of history")
    ours, _ = checked_by_both(tmp_path, saved_evidence(ada))
    assert f"a receipt is for record {lost}" in ours.stderr
    ada.excuse("ERR_CONNECTION", "409")


@pytest.mark.parametrize("change", [{"hash": "ab" * 32}, {"seq": 99}])
def test_a_log_that_does_not_extend_the_receipt_is_never_called_sound(person, party, change):
    ada, key = person().enter(party, 1), f"starledger.campaign.{party.id}"
    ada.page.wait_for_function("key => localStorage.getItem(key).includes('signature')", arg=key)
    ada.visit()
    entry = json.loads(ada.stored(key))
    entry["receipt"] |= change
    ada.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(entry)])
    party.play(2)
    ada.visit(f"c/{party.id}").click("See why")
    expect_failure(ada, f"Record {entry['receipt']['seq']}:")
    assert json.loads(ada.stored(key))["receipt"] == entry["receipt"]


def test_players_compare_fingerprints_and_a_signed_receipt_settles_a_mismatch(person, server):
    party = Party(server, dice="proved").play(6)
    theirs = (
        person().enter(party, 2).tab("Audit").panel.get_by_label("Your fingerprint").input_value()
    )
    seq = party.head
    ok(party.post(2, "messages", {"text": "Later."}))
    ada = person().enter(party, 1).tab("Audit")
    for text, answer in (
        (f"> Mine is `{theirs.upper()}`.", f"your history, up to record {seq}."),
        (theirs[:-32] + "0" * 32, "Either it was miscopied"),
        (theirs[:-1], "is cut off"),
        (f"{theirs} {theirs.replace(f'/{seq}/', '/99/')}", "record 99, which your log lacks"),
        (f"x{theirs}", "of another campaign"),
    ):
        compare(ada, text)
        expect(ada.panel).to_contain_text(answer)
    expect(verdict(ada)).to_have_class(re.compile("sound"))
    other = server.runtime.signer.receipt(party.id, seq, "ab" * 32)
    compare(ada, msgspec.json.encode(other).decode())
    expect_failure(ada, "not the one on another player's receipt")


def test_a_receipt_that_is_newer_than_the_page_is_a_fault_only_if_the_server_lacks_it(
    person, server
):
    party = Party(server, dice="proved").play(30)
    ada = person().enter(party, 1).tab("Audit")
    expect_all_proved(ada, rolls_in(party.log(1)))
    ada.context.set_offline(True)
    compare(ada, party.play(1).get(2, "receipt").text)
    expect(ada.toast).to_contain_text("cannot be reached")
    expect(ada.panel).not_to_contain_text("two histories")
    ada.context.set_offline(False)
    lost = server.runtime.signer.receipt(party.id, party.head + 5, "ab" * 32)
    compare(ada, msgspec.json.encode(lost).decode())
    expect_failure(ada, "the log ends before it")
    expect(ada.button("Accept a restore…")).to_be_visible()
    ada.excuse("ERR_")


def test_a_story_that_arrives_while_its_record_is_being_checked_is_no_fault(person, server):
    party, ada = Party(server, "power", dice="proved").play(30), person()
    ada.enter(party, 1).tab("Audit")
    # It rests after every roll, and the story is compared at each rest.
    checked = """async ([id, token]) => {
        const { AuditedLogs } = await import("./web/state/audited-logs.js");
        const { Client } = await import("./web/state/client.js");
        const passages = await new Client(id, token).story(0, 34);
        const logs = new AuditedLogs(id, token, {}, () => undefined, async () => {});
        const [now, faults] = [performance.now.bind(performance), []];
        let skipped = 0;
        performance.now = () => now() + (skipped += 100);
        const timer = setInterval(() => {
            try { logs.compare(id, passages); } catch (error) { faults.push(error.message); }
        });
        await logs.follow(id, undefined, undefined, async () => {});
        clearInterval(timer);
        return [logs.totals.proved, faults];
    }"""
    assert ada.page.evaluate(checked, [party.id, party.tokens[1]]) == [rolls_in(party.log(1)), []]
