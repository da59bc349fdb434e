export { applyPatch } from "fast-json-patch";
export { lexer, type MarkedToken, type Token } from "marked";
export { Component, h, render } from "preact";
export { encode as qrCode } from "uqr";
