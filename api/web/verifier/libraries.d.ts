export { ed25519 } from "@noble/curves/ed25519.js";
export { bytesToNumberLE } from "@noble/curves/utils.js";
export { hmac } from "@noble/hashes/hmac.js";
export { sha256, sha512 } from "@noble/hashes/sha2.js";
export { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
