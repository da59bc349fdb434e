"""`make examples`: take the contract's examples from real play."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import msgspec

from api.contract.metadata import EXAMPLES, recorded_examples
from api.contract.names import schema_names
from api.contract.openapi import openapi
from domain.campaign.events import CampaignEvent
from projections import views
from projections.explanations.options import legal_actions, options
from projections.registry import GAMES
from tests.conformance.corpus import SETUPS, bot_game, random_game, recording, recording_names
from tests.contract import checking
from tests.contract.tour import tour
from tests.support.servers import ThreadServer

TEXT_LINES = 4
NAMES = schema_names(GAMES.values())


def _all_play(ruleset):
    for name in recording_names(ruleset):
        yield recording(ruleset, name)
    for table in SETUPS:
        if table[0] == ruleset:
            yield bot_game(*table)[0].records
            yield random_game(*table).records


def _things(game, applied_records):
    for applied in applied_records:
        yield from (applied.record.action, *applied.record.events, *applied.seen_by(1).events)
        if (applied.seq % 7 == 0 or applied.seq < 20) and applied.after.phase == "playing":
            yield views.game_view(game, applied.after, 1)
            for viewer in (1, 2, "referee"):
                yield from legal_actions(game, applied.after, viewer).forms
            if applied.seq < 20 and applied.after.terms.refereed:
                offered = options(game, applied.after, "referee")
                yield from (each.action or each.example for each in offered)


def from_games():
    """For each type, the one a quarter of the way up by size: short, but seldom empty."""
    seen = {}
    for ruleset, game in GAMES.items():
        for applied_records in _all_play(ruleset):
            for thing in _things(game, applied_records):
                seen.setdefault(NAMES[type(thing)], set()).add(msgspec.json.encode(thing))
    return {
        name: json.loads(sorted(found, key=lambda raw: (len(raw), raw))[len(found) // 4])
        for name, found in seen.items()
    }


def from_a_tour():
    described, operations = checking.operations(openapi(GAMES)), {}

    def note(response):
        response.read()
        name, example = checking.operation_of(described, response.request), {}
        if response.is_success and not response.url.path.endswith((".json", ".png")):
            if response.request.content:
                example["request"] = json.loads(response.request.content)
            lines = "".join(response.text.splitlines(keepends=True)[:TEXT_LINES])[:1000]
            example["answer"] = (
                response.json() if response.headers["content-type"] == "application/json" else lines
            )
            operations.setdefault(name, example)

    with TemporaryDirectory() as folder, ThreadServer(Path(folder) / "examples.db") as server:
        server.http.event_hooks["response"].append(note)
        frames, log = tour(server)
    del operations["list_rulesets"]["answer"]["rulesets"][1:]
    schemas = {f"{frame['type'].title()}Frame": frame for frame in frames}
    names = {kind.__struct_config__.tag: NAMES[kind] for kind in get_args(CampaignEvent)}
    schemas |= {names[e["type"]]: e for r in log for e in r["events"] if e["type"] in names}
    return operations, schemas | {"Problem": schemas["RefusedFrame"]["problem"]}


def _still_fitting(checker):
    """Examples hold random ids and hashes, so an old one is kept for as long as it fits."""

    def fits(schema, value):
        try:
            checker.check(schema, value)
        except ValueError:
            return False
        return True

    def operation_fits(name):
        shown = [n for n in checking.nodes(checker.operations.get(name)) if "example" in n]
        return shown and all(fits(each["schema"], each["example"]) for each in shown)

    old = recorded_examples()
    return {
        "operations": {
            name: each for name, each in old["operations"].items() if operation_fits(name)
        },
        "schemas": {name: each for name, each in old["schemas"].items() if fits(name, each)},
    }


if __name__ == "__main__":
    operations, schemas = from_a_tour()
    parts = {"operations": operations, "schemas": from_games() | schemas}
    for part, kept in _still_fitting(checking.Checker(openapi(GAMES))).items():
        parts[part] |= kept
    # One line for each, so that the file can be reviewed.
    text = ",\n".join(
        f'"{part}": {{\n'
        + ",\n".join(f'"{name}": {json.dumps(each)}' for name, each in sorted(found.items()))
        + "\n}"
        for part, found in parts.items()
    )
    # The tour's credentials die with its database, but would still trip a scanner for secrets.
    text = re.sub(r"(slk?_|whsec_)[\w+/=-]+", r"\1EXAMPLE", text)
    EXAMPLES.write_text(f"{{\n{text}\n}}\n")
