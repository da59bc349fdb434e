"""Both implementations of the VRF, against the examples in appendix B.3 of RFC 9381."""

import json
import subprocess
from pathlib import Path
from random import Random

import pytest

from domain.campaign.dice.source import BadProof
from infra.dice import vrf
from tests.audit.forgeries import ORDER, SMALL_ORDER, with_torsion
from tests.support.programs import program

MODULE = Path(__file__).parents[2] / "api" / "web" / "verifier" / "vrf.js"
# The private key, the public key, the input, the proof and the output.
EXAMPLES = [
    [bytes.fromhex(each) for each in example]
    for example in (
        (
            "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60",
            "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a",
            "",
            "8657106690b5526245a92b003bb079ccd1a92130477671f6fc01ad16f26f723f"
            "26f8a57ccaed74ee1b190bed1f479d9727d2d0f9b005a6e456a35d4fb0daab12"
            "68a1b0db10836d9826a528ca76567805",
            "90cf1df3b703cce59e2a35b925d411164068269d7b2d29f3301c03dd757876ff"
            "66b71dda49d2de59d03450451af026798e8f81cd2e333de5cdf4f3e140fdd8ae",
        ),
        (
            "4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb",
            "3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c",
            "72",
            "f3141cd382dc42909d19ec5110469e4feae18300e94f304590abdced48aed593"
            "3bf0864a62558b3ed7f2fea45c92a465301b3bbf5e3e54ddf2d935be3b67926d"
            "a3ef39226bbc355bdc9850112c8f4b02",
            "eb4440665d3891d668e7e0fcaf587f1b4bd7fbfe99d0eb2211ccec90496310eb"
            "5e33821bc613efb94db5e5b54c70a848a0bef4553a41befc57663b56373a5031",
        ),
        (
            "c5aa8df43f9f837bedb7442f31dcb7b166d38535076f094b85ce3a2e0b4458f7",
            "fc51cd8e6218a1a38da47ed00230f0580816ed13ba3303ac5deb911548908025",
            "af82",
            "9bc0f79119cc5604bf02d23b4caede71393cedfbb191434dd016d30177ccbf80"
            "96bb474e53895c362d8628ee9f9ea3c0e52c7a5c691b6c18c9979866568add7a"
            "2d41b00b05081ed0f58ee5e31b3a970e",
            "645427e5d00c62a23fb703732fa5d892940935942101e456ecca7bb217c61c45"
            "2118fec1219202a0edcf038bb6373241578be7217ba85a2687f7a0310b2df19f",
        ),
    )
]


def in_python(calls):
    def result(name, *arguments):
        try:
            return getattr(vrf, name)(*arguments).hex()
        except BadProof as cause:
            return f"it is false: {cause}"

    return [result(*each) for each in calls]


def in_javascript(calls):
    script = f"""
        import {{ readFileSync }} from "node:fs";
        import * as vrf from "{MODULE.as_uri()}";
        const result = ([name, ...given]) => {{
            const bytes = given.map((each) => Uint8Array.from(Buffer.from(each, "hex")));
            try {{ return Buffer.from(vrf[name](...bytes, "it")).toString("hex"); }}
            catch (error) {{ return error.message; }}
        }};
        console.log(JSON.stringify(JSON.parse(readFileSync(0)).map(result)));
    """
    given = json.dumps([[name, *(each.hex() for each in rest)] for name, *rest in calls])
    command = [program("node"), "--input-type=module", "--eval", script]
    return json.loads(subprocess.check_output(command, input=given.encode()))


@pytest.mark.parametrize(("private", "public", "alpha", "proof", "output"), EXAMPLES, ids=range(3))
def test_the_host_makes_the_rfcs_proofs(private, public, alpha, proof, output):
    assert (vrf.public_key(private), vrf.prove(private, alpha)) == (public, proof)


@pytest.mark.parametrize("run", [in_python, in_javascript])
def test_a_proof_and_the_private_key_each_give_the_rfcs_output(run):
    calls = [("verify", public, alpha, proof) for _, public, alpha, proof, _ in EXAMPLES]
    calls += [("output", private, alpha) for private, _, alpha, _, _ in EXAMPLES]
    assert run(calls) == [each[-1].hex() for each in EXAMPLES] * 2


@pytest.mark.parametrize("run", [in_python, in_javascript])
def test_what_is_not_the_one_true_proof_is_refused_with_its_cause(run):
    _, key, alpha, proof, _ = EXAMPLES[1]
    s_plus_order = (int.from_bytes(proof[48:], "little") + ORDER).to_bytes(32, "little")
    cases = {
        "its key is not valid": [
            (each, alpha, proof) for each in (*SMALL_ORDER, with_torsion(key))
        ],
        "it is not in its canonical form": [
            *((key, alpha, gamma + proof[32:]) for gamma in SMALL_ORDER),
            (key, alpha, with_torsion(proof[:32]) + proof[32:]),
            (key, alpha, proof[:48] + s_plus_order),
            (key, alpha, proof + b"\0"),
        ],
        "it is not the dice key's proof of this roll": [
            (key, b"another", proof),
            (EXAMPLES[0][1], alpha, proof),
            (key, alpha, proof[:32] + bytes(16) + proof[48:]),
            (key, alpha, proof[:48] + bytes(32)),
        ],
    }
    calls = [("verify", *each) for given in cases.values() for each in given]
    assert run(calls) == [f"it is false: {cause}" for cause in cases for _ in cases[cause]]


def test_the_two_agree_on_random_proofs_and_on_each_with_a_bit_changed():
    rng, true, changed = Random(1), [], []
    for _ in range(60):
        private, alpha = rng.randbytes(32), rng.randbytes(rng.randrange(200))
        proof = vrf.prove(private, alpha)
        spoiled = (int.from_bytes(proof) ^ 1 << rng.randrange(640)).to_bytes(80)
        true.append(("verify", vrf.public_key(private), alpha, proof))
        changed.append(("verify", vrf.public_key(private), alpha, spoiled))
    results = in_python(true + changed)
    assert results == in_javascript(true + changed)
    assert ["false" in each for each in results] == [False] * 60 + [True] * 60
