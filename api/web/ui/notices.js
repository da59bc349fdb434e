// Telling the player what has stopped something, or that it is done.
import { h } from "../libraries.js";
import { update } from "./render.js";

/** Something that could not be done, in a sentence for the player. */
export class Refusal extends Error {
  /** @param {string} detail @param {Partial<S["Problem"]>} problem */
  constructor(detail, problem = {}) {
    super(detail);
    this.problem = problem;
  }
}

/** Any other error is the page's own fault, and is thrown on. @param {unknown} error */
export function refusalIn(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/** @type {{ words: string, tone: string } | null} */
let shown = null;

export function clearToast() {
  shown = null;
  update();
}

/** @param {string} words @param {"refusal" | "sound"} tone */
export function toast(words, tone = "refusal") {
  const mine = (shown = { words, tone });
  setTimeout(() => shown === mine && clearToast(), tone === "refusal" ? 12000 : 2500);
  update();
}

export const toasts = () =>
  h(
    "div",
    { id: "toasts", role: "alert" },
    shown && h("p", { class: shown.tone, onClick: clearToast }, shown.words),
  );

/** Runs what the player asked for, and shows the sentence of whatever stops it.
 * @param {() => unknown} run */
export async function attempt(run) {
  try {
    const running = run();
    update();
    await running;
  } catch (error) {
    toast(refusalIn(error).message);
  }
  update();
}
