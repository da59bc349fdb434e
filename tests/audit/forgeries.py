"""Edits to an export's parsed lines. Each returns the first record that it makes wrong."""

from tests.support.audit import first_event


def change_a_face(lines):
    line, roll = first_event(lines, "dice_rolled", purpose="exploration")
    roll["faces"] = [roll["faces"][0] % 20 + 1]
    return line["seq"]


def change_an_amount(lines):
    line, posted = first_event(lines, "posted", reason="research")
    posted["amount"] -= 1
    return line["seq"]


def drop_a_record(lines):
    del lines[10]
    return 10


def swap_two_records(lines):
    lines[10], lines[11] = lines[11], lines[10]
    return 10


def add_a_record(lines):
    lines.insert(11, dict(lines[10]))
    return 11


def skip_a_roll(lines):
    line, roll = first_event(lines, "dice_rolled", purpose="exploration")
    roll["count"] += 1
    return line["seq"]


def misstate_a_rewind(lines):
    line, rewound = first_event(lines, "rewound")
    rewound["undone"][0]["first"] += 1
    return line["seq"]


def choose_the_entropy(lines):
    line, started = first_event(lines, "campaign_started")
    started["entropy"] = "0" * 64
    return line["seq"]


def open_another_secret(lines):
    line, opened = first_event(lines, "dice_opened")
    opened["secret"]["value"] = "1" * 64
    return line["seq"]


def call_a_roll_declared(lines):
    line, roll = first_event(lines, "dice_rolled", purpose="exploration")
    roll["declared"] = True
    return line["seq"]


def slip_in_a_key(lines):
    line = next(line for line in lines[1:] if "stored" not in line)
    line["events"].append({"type": "key_changed", "signing_key": "0" * 64})
    return line["seq"]


EDITS = [change_a_face, change_an_amount, drop_a_record, swap_two_records, add_a_record]
AGAINST_THE_DICE = [
    change_a_face,
    skip_a_roll,
    misstate_a_rewind,
    choose_the_entropy,
    open_another_secret,
    call_a_roll_declared,
]
