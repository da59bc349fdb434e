"""Tasks that are repeated every turn, through the API."""

from tests.support.audit import require_strictly_sound
from tests.support.party import Party
from tests.support.plans import planned, set_plan, settled

TASKS = [{"type": "harvest", "resource": "metal", "dice": 2}]


def test_they_fill_in_queued_orders_and_then_go_on_alone(server, tmp_path):
    party = Party(server, "builder", seats=1).play(1)
    orders = {"type": "builder.orders", "jettison": {"water": 1}}
    plan = set_plan(party, 1, {"type": "builder.repeat", "tasks": TASKS}, orders, until_round=4)
    assert plan["lines"][0]["text"].startswith("Every turn: ")
    assert settled(party, 1)["reason"] == "Turn 4 has come, as you asked."
    sent = [(each["tasks"], each["jettison"]["water"]) for each in planned(party, 1)]
    assert sent == [(TASKS, 1), (TASKS, 0), (TASKS, 0)]
    require_strictly_sound(party, tmp_path)
