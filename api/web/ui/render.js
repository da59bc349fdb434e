// The page is a function of its state, and is drawn again whenever any of that changes.
import { render } from "../libraries.js";

/** @type {() => Child} */
let page = () => null;
let isDue = false;

export function update() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    const focused = document.activeElement;
    render(page(), /** @type {HTMLElement} */ (document.getElementById("app")));
    // The keyboard would otherwise start again from the top of the page.
    const next = document.querySelector("dialog[open] h2") ?? document.querySelector(".prompt");
    const isLost = focused?.isConnected === false && document.activeElement === document.body;
    if (isLost && next instanceof HTMLElement) next.focus({ preventScroll: true });
  });
}

/** @param {() => Child} root */
export function mount(root) {
  page = root;
  update();
}

/** Opens the page at this address afresh. */
export const reopen = () => void dispatchEvent(new Event("hashchange"));

export const isPhone = () => matchMedia("(max-width: 800px)").matches;

export const mayAnimate = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
