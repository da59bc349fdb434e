"""Play every seat of any game from its options alone: `python play.py URL RULESET [SEED]`.

It knows no game, and needs nothing but Python. It picks at random, so it plays badly.
"""

import json
import sys
import time
from collections import Counter
from random import Random
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

ROUNDS = 12
ACTIONS_A_TURN = 8


def call(url: str, token: str | None = None, body: object = None) -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    data = None if body is None else json.dumps(body).encode()
    while True:
        try:
            with urlopen(Request(url, data, headers)) as answer:
                return json.load(answer)
        except HTTPError as problem:
            if problem.code != 429:
                sys.exit(json.load(problem)["detail"])
            time.sleep(int(problem.headers["Retry-After"]))


def fill(schema: dict[str, Any], rng: Random) -> Any:
    """Any value that fits a form's schema."""
    if "const" in schema:
        return schema["const"]
    if choices := schema.get("oneOf") or schema.get("anyOf"):
        return fill(rng.choice(choices), rng)
    match schema["type"]:
        case "object":
            return {name: fill(each, rng) for name, each in schema["properties"].items()}
        case "array":
            return fill_list(schema, rng)
        case "integer":
            return rng.randint(schema["minimum"], schema["maximum"])
        case "number":
            return rng.choice(
                [schema["minimum"], schema["maximum"], (schema["minimum"] + schema["maximum"]) / 2]
            )
        case "boolean":
            return rng.random() < 0.5
    length = max(schema["minLength"], min(schema["maxLength"], 6))
    return "".join(rng.choices("ABCDEFGHJKLMNPQRSTUVWXYZ", k=length))


def fill_list(schema: dict[str, Any], rng: Random) -> list[Any]:
    least, key = schema["minItems"], schema.get("x-distinct")
    wanted, items = rng.randint(least, min(schema["maxItems"], least + 3)), {}
    for number in range(50 * wanted):
        if len(items) < wanted:
            item = fill(schema["items"], rng)
            alike = item[key] if key else item if schema.get("uniqueItems") else number
            items[json.dumps(alike)] = item
    return list(items.values())


def choose(campaign: str, token: str, rng: Random, *, must_pass: bool) -> dict[str, Any]:
    options = [each for each in call(f"{campaign}/options", token)["options"] if each["available"]]
    orders = [each for each in options if each["id"] not in ("pass", "resign")]
    if must_pass or not orders:
        return {"type": "pass"}
    option = rng.choice(orders)
    if "schema" not in option:
        return dict(option["action"])
    for _ in range(3):
        action = fill(option["schema"], rng)
        if call(f"{campaign}/actions/check", token, {"action": action})["ok"]:
            return dict(action)
    return dict(option["example"])


def play(url: str, ruleset: str, seed: str = "1") -> None:
    print(call(f"{url}/v1/rulesets/{ruleset}")["goal"])
    terms = {"name": "From options alone", "ruleset": ruleset, "dice": "seeded", "seed": int(seed)}
    (game,) = (each for each in call(f"{url}/v1/rulesets")["rulesets"] if each["id"] == ruleset)
    if "round_limit" in game["settings_schema"]["properties"]:
        terms["settings"] = {"round_limit": ROUNDS}
    new = call(f"{url}/v1/campaigns", body=terms)
    campaign, watcher = f"{url}/v1/campaigns/{new['id']}", new["spectator_token"]
    seats = [
        call(f"{campaign}/seats", body={"invite": new["invite"], "name": name})
        for name in ["Ada", "Bo", *map(str, range(3, game["min_seats"] + 1))][: game["max_seats"]]
    ]
    call(f"{campaign}/start", new["organiser_token"], {})

    rng, taken, orders = Random(seed), Counter[tuple[int, int]](), 0
    while "ending" not in (standings := call(f"{campaign}/standings", watcher)):
        for seat in seats:
            view = call(f"{campaign}/view", seat["token"])
            if seat["seat"] in view["awaiting"]:
                taken[turn := (seat["seat"], view["turn"] and view["turn"]["number"])] += 1
                action = choose(
                    campaign, seat["token"], rng, must_pass=taken[turn] > ACTIONS_A_TURN
                )
                print(
                    call(f"{campaign}/actions/check", seat["token"], {"action": action})["summary"]
                )
                call(f"{campaign}/actions", seat["token"], {"action": action})
                orders += action["type"] != "pass"
    print(f"{standings['ending']} It took {orders} orders, apart from passes.")


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    play(*sys.argv[1:])
