// Animating what has just happened: pieces slide, and shots and jumps fly.
import { middle } from "./camera.js";
import { pieceOf } from "./picture.js";

const SLIDE = 500;
const FLIGHT = 450;
const MOST_FLIGHTS = 16;
const FIGHTERS = /^(ship|unit|torpedo|planet):/;

/** @param {Element} picture @param {Map<string, Box>} before @param {Map<string, Box>} after */
export function slide(picture, before, after) {
  for (const thing of picture.querySelectorAll("[data-key^='ship:'], [data-key^='torpedo:']")) {
    const [from, to] = [before, after].map((boxes) => boxes.get(thing.getAttribute("data-key") ?? ""));
    if (!from || !to) continue;
    const [dx, dy] = middle(from).map((each, n) => each - middle(to)[n]);
    if (Math.hypot(dx, dy) > 4)
      pieceOf(thing).animate(
        { translate: [`${dx}px ${dy}px`, "0 0"] },
        { duration: SLIDE, easing: "ease-in-out" },
      );
  }
}

/** A sentence names its subject first, so a flight goes from its first thing to its second.
 * @param {Element} layer @param {S["Sentence"][]} sentences @param {(key: string) => Box | undefined} boxOf */
export function fly(layer, sentences, boxOf) {
  const flights = sentences.flatMap(({ kind, heading, things = [] }) => {
    const keys = things.map((each) => each.key);
    const [fighters, systems] = [FIGHTERS, /^system:/].map((kind) => keys.filter((key) => kind.test(key)));
    const sides = new Set(fighters.flatMap((key) => key.match(/^(?:ship|unit):(.*):/)?.[1] ?? []));
    const isShot = fighters.length > 1 && (kind === "roll" || sides.size > 1);
    const [from, to] = (isShot ? fighters : systems).map(boxOf);
    return from && to && !heading ? [{ isShot, ends: [from, to].map(middle) }] : [];
  });
  flights.slice(0, MOST_FLIGHTS).forEach(({ isShot, ends }, n) => {
    const streak = layer.appendChild(document.createElementNS(layer.namespaceURI, "path"));
    streak.setAttribute("class", isShot ? "streak foe" : "streak go");
    streak.setAttribute("d", `M ${ends.join(" L ")}`);
    streak.setAttribute("pathLength", "1");
    const timing = { duration: FLIGHT, delay: SLIDE / 2 + 140 * n };
    streak.animate({ strokeDashoffset: [0.3, -1], opacity: [1, 1] }, timing).onfinish = () => streak.remove();
  });
}
