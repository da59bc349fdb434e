// Apart from the page's other libraries, so that a table is on screen before these have loaded.
export { ed25519 } from "../vendor/noble-curves-2.5.1/ed25519.js";
export { bytesToNumberLE } from "../vendor/noble-curves-2.5.1/utils.js";
export { hmac } from "../vendor/noble-hashes-2.5.1/hmac.js";
export { sha256, sha512 } from "../vendor/noble-hashes-2.5.1/sha2.js";
export { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "../vendor/noble-hashes-2.5.1/utils.js";
