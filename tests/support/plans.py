"""Setting plans, going away, and setting a `lightyear` scene for them as its referee."""

from datetime import timedelta

from domain.geometry.hexes import Hex, neighbours
from tests.support.party import ok


def set_plan(party, seat, *steps, **more):
    return ok(party.send("PUT", seat, "plan", {"steps": steps, **more}))


def go_away(party, seat, stand_in="pass", days=14):
    until = (party.server.clock() + timedelta(days=days)).isoformat()
    return party.send("PUT", seat, "away", {"until": until, "stand_in": stand_in})


def settled(party, seat):
    """The seat's plan, once the server has done all that it can."""
    party.server.wait_for_jobs()
    return party.read(seat, "plan")


def planned(party, seat):
    log = party.log(seat)
    return [
        each["action"] for each in log if (each.get("via"), each.get("actor")) == ("plan", seat)
    ]


def correct(party, kind, **fields):
    correction = {"type": kind, **fields}
    action = {"type": "lightyear.correct", "correction": correction, "reason": "From paper."}
    return party.act("organiser", action)


def as_cell(place):
    return {"q": place[0], "r": place[1]}


def home_of(party, seat):
    return next(each for each in party.view(seat)["game"]["planets"] if each["owner"] == seat)


def place(party, seat, ship, cell=None, near=None, clear=(), hull=5, **figures):
    """In empty space: at `cell`, beside the home of the seat `near`, or else where it is."""
    game = party.view("organiser")["game"]
    if near:
        stars = {Hex(**each) for each in game["map"]["stars"]}
        around = neighbours(Hex(**home_of(party, near)["cell"]))
        cell = next((c.q, c.r) for c in around if c not in stars and 0 < c.r < 10)
    for each in (*clear, *filter(None, [cell])):
        ok(correct(party, "cell", cell=as_cell(each), terrain="empty"))
    now = (each["cell"] for each in game["ships"] if (each["seat"], each["id"]) == (seat, ship))
    where = as_cell(cell) if cell else next(now)
    ok(correct(party, "ship", seat=seat, ship=ship, cell=where, hull=hull, **figures))
