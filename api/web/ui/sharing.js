// Things to take away from the page: links, text and files.
import { h, qrCode } from "../libraries.js";
import { button, field } from "./controls.js";
import { caution } from "./layout.js";
import { toast } from "./notices.js";

/** @param {string} label @param {string} value */
export function copyable(label, value, rows = 0) {
  /** @type {{ current: HTMLInputElement | null }} */
  const ref = { current: null };
  const copy = async () => {
    ref.current?.select();
    const copied = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    toast(copied ? "Copied." : "It is selected, for you to copy.", "sound");
  };
  /** @type {Record<string, any>} */
  const props = { ref, readOnly: true, value, rows: rows || undefined };
  return h(
    "div",
    { class: "row copyable" },
    field(label, h(rows ? "textarea" : "input", props)),
    button("Copy", copy),
  );
}

/** @param {string} link */
const localWarning = (link) =>
  /^(localhost|127\..*|\[::1\]|0\.0\.0\.0)$/.test(new URL(link).hostname) &&
  caution(
    "This link works only on this computer. For other devices, open Starledger by this computer's network ",
    "address, or have it started with a public address.",
  );

/** @param {string} link */
function qr(link) {
  const { data, size } = qrCode(link, { border: 3 });
  const squares = data.flatMap((line, y) => line.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return h(
    "svg",
    { class: "qr", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": "The same link, as a QR code" },
    h("path", { d: squares.join("") }),
  );
}

/** A link for another device. @param {string} label @param {string} link */
export const shareable = (label, link) => [copyable(label, link), localWarning(link), qr(link)];

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
