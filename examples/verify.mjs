// Verifies a Starledger export or evidence file, with the verifier that the page uses.
// Usage: node verify.mjs EXPORT [RECEIPT]. An EXPORT of - is standard input.
// It needs Node.js 18 or later and this repository's api/web, and nothing installed.
import { createReadStream, readFileSync } from "node:fs";
import { ExportChecker } from "../api/web/verifier/export.js";

let place = "line 0"; // What a failure is blamed on. Line 0 is before anything has been read.

// Yields trimmed lines. Not readline, which also breaks at a lone CR and hides bad UTF-8.
async function* readLines(stream) {
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  let number = 0, rest = "";
  const finish = (raw) => {
    place = `line ${++number}`;
    const text = decoder.decode(Buffer.from(raw, "latin1"));
    const body = number === 1 ? text.replace(/^\uFEFF/, "") : text;
    return body.match(/[^ \t\r](?:.*[^ \t\r])?/s)?.[0] ?? "";
  };
  for await (const chunk of stream.setEncoding("latin1")) { // One character for each byte.
    const parts = chunk.split("\n");
    parts[0] = rest + parts[0];
    rest = parts.pop();
    for (const part of parts) yield finish(part);
  }
  if (rest) yield finish(rest);
  place = `line ${number + 1}`; // Where a missing signature should have been.
}

async function main([exportPath, receiptPath, ...extra]) {
  if (!exportPath || extra.length) throw new Error("usage: node verify.mjs EXPORT [RECEIPT]");
  const receipts = receiptPath ? [JSON.parse(new TextDecoder().decode(readFileSync(receiptPath)))] : [];
  const checker = new ExportChecker(receipts);
  for await (const text of readLines(exportPath === "-" ? process.stdin : createReadStream(exportPath))) {
    if (text) await checker.add(text, place);
  }
  return checker.finish(place);
}

try {
  console.log(JSON.stringify(await main(process.argv.slice(2))));
} catch (error) {
  // The cause may quote the file, which must not get to write on the terminal.
  console.error(`${error.place || place}: ${error.message}`.replace(/[\p{C}\s]+/gu, " "));
  process.exitCode = 1;
}
