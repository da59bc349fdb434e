"""Edits to an export's parsed lines. Each returns the first record that it makes wrong."""

from nacl.bindings import crypto_core_ed25519_add

from tests.support.audit import first_event

ORDER = 2**252 + 27742317777372353535851937790883648493
# Points of order 1, 2 and 4, and the first again with a y that is not reduced.
SMALL_ORDER = [y.to_bytes(32, "little") for y in (1, 2**255 - 20, 0, 2**255 - 18)]


def with_torsion(point):
    return crypto_core_ed25519_add(point, SMALL_ORDER[1])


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


def _proved(lines):
    return [line for line in lines if "proofs" in line]


def forge_a_proof(lines):
    line = _proved(lines)[1]
    line["proofs"][0] = _proved(lines)[0]["proofs"][0][:64] + line["proofs"][0][64:]
    return line["seq"]


def swap_two_proofs(lines):
    one, other = (each["proofs"] for each in _proved(lines)[:2])
    one[0], other[0] = other[0], one[0]
    return _proved(lines)[0]["seq"]


def withhold_a_proof(lines):
    line = _proved(lines)[1]
    del line["proofs"]
    return line["seq"]


def add_a_proof(lines):
    line = _proved(lines)[1]
    line["proofs"].append(line["proofs"][0])
    return line["seq"]


def leave_a_proof_unreduced(lines):
    """Its equations still hold."""
    line = _proved(lines)[1]
    proof = bytes.fromhex(line["proofs"][0])
    s = int.from_bytes(proof[48:], "little") + ORDER
    line["proofs"][0] = (proof[:48] + s.to_bytes(32, "little")).hex()
    return line["seq"]


def use_a_small_order_key(lines):
    first_event(lines, "campaign_created")[1]["dice_key"] = SMALL_ORDER[0].hex()
    return 1


def drop_the_dice_key(lines):
    del first_event(lines, "campaign_created")[1]["dice_key"]
    return 1


EDITS = [change_a_face, change_an_amount, drop_a_record, swap_two_records, add_a_record]
AGAINST_THE_DICE = [
    change_a_face,
    skip_a_roll,
    misstate_a_rewind,
    choose_the_entropy,
    open_another_secret,
    call_a_roll_declared,
]
AGAINST_THE_PROOFS = {
    change_a_face: "its proof gives",
    skip_a_roll: "not the dice key's proof",
    call_a_roll_declared: "declared",
    forge_a_proof: "not the dice key's proof",
    swap_two_proofs: "not the dice key's proof",
    withhold_a_proof: "has no proof",
    add_a_proof: "more proofs than rolls",
    leave_a_proof_unreduced: "not in its canonical form",
    use_a_small_order_key: "not a valid key",
    drop_the_dice_key: "its dice key is",
}
