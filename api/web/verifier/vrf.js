// RFC 9381's ECVRF-EDWARDS25519-SHA512-TAI. The letters are those of its section 5.
import { equal, need } from "./checks.js";
import { bytesToNumberLE, concatBytes, ed25519, sha512 } from "./libraries.js";

const { Point } = ed25519;
const SUITE = 3;

/** @param {number} step @param {Uint8Array[]} parts */
const hash = (step, ...parts) => sha512(concatBytes(Uint8Array.of(SUITE, step), ...parts, Uint8Array.of(0)));

/** @param {Uint8Array} encoded */
function decoded(encoded) {
  try {
    return Point.fromBytes(encoded, false);
  } catch {
    return null;
  }
}

/** Null unless it is canonical, and of the subgroup's order, which is what libsodium accepts.
 * @param {Uint8Array} encoded */
export function validPoint(encoded) {
  const point = decoded(encoded);
  return point && !point.isSmallOrder() && point.isTorsionFree() ? point : null;
}

/** @type {Map<string, ReturnType<typeof validPoint>>} */
const keys = new Map();

/** The same, remembered, since one key checks every roll. @param {Uint8Array} encoded */
export function validKey(encoded) {
  if (!keys.has(`${encoded}`)) keys.set(`${encoded}`, validPoint(encoded));
  return keys.get(`${encoded}`) ?? null;
}

/** @param {Uint8Array} key @param {Uint8Array} alpha */
function toCurve(key, alpha) {
  for (let counter = 0; counter < 256; counter++) {
    const point = decoded(hash(1, key, alpha, Uint8Array.of(counter)).subarray(0, 32));
    if (point) return point.clearCofactor();
  }
  need(false, "its input has no point on the curve");
}

/** @param {Uint8Array} privateKey */
export const publicKey = (privateKey) => ed25519.getPublicKey(privateKey);

/** For a private key that has been published, so the time that it takes gives nothing away.
 * @param {Uint8Array} privateKey @param {Uint8Array} alpha */
export function output(privateKey, alpha) {
  const { scalar, pointBytes } = ed25519.utils.getExtendedPublicKey(privateKey);
  return hash(3, toCurve(pointBytes, alpha).multiplyUnsafe(scalar).clearCofactor().toBytes());
}

/** Returns the output that the proof proves.
 * @param {Uint8Array} key @param {Uint8Array} alpha @param {Uint8Array} proof @param {string} name */
export function verify(key, alpha, proof, name) {
  const y = validKey(key),
    gamma = validPoint(proof.subarray(0, 32)),
    c = bytesToNumberLE(proof.subarray(32, 48)),
    s = bytesToNumberLE(proof.subarray(48));
  need(y, `${name} is false: its key is not valid`);
  need(
    gamma && proof.length === 80 && s < Point.Fn.ORDER,
    `${name} is false: it is not in its canonical form`,
  );
  const h = toCurve(key, alpha),
    u = Point.BASE.multiplyUnsafe(s).subtract(y.multiplyUnsafe(c)),
    v = h.multiplyUnsafe(s).subtract(gamma.multiplyUnsafe(c));
  const challenge = hash(2, key, ...[h, gamma, u, v].map((each) => each.toBytes())).subarray(0, 16);
  need(
    equal([...challenge], [...proof.subarray(32, 48)]),
    `${name} is false: it is not the dice key's proof of this roll`,
  );
  return hash(3, gamma.clearCofactor().toBytes());
}
