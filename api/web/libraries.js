// `make vendor` copies these, at the versions in tests/package.json.
export { applyPatch } from "./vendor/fast-json-patch-3.1.3/core.mjs";
export { lexer } from "./vendor/marked-18.4.4/marked.esm.js";
export { Component, h, render } from "./vendor/preact-11.3.0/preact.mjs";
export { encode as qrCode } from "./vendor/uqr-0.1.3/index.mjs";
