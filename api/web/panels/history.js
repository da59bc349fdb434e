// Looking back, and disputing what happened.
import { ask, button, counted, h, note, primary, row, sum, swap, words } from "../dom.js";
import { covers, sentence } from "./log.js";

const PREVIEWED = 40;

export class Timeline {
  /** @param {Seating} table */
  constructor(table) {
    this.table = table;
    this.slider = h("input", { type: "range", min: 1, max: 1, "aria-label": "Record" });
    this.slider.addEventListener("input", () => table.lookAt(this.slider.valueAsNumber));
    this.undone = h("div", { class: "undone-spans" });
    this.label = h("output", {});
    const step = (/** @type {number} */ by) =>
      table.lookAt(Math.min(Math.max(1, (table.at ?? table.live.seq) + by), table.live.seq));
    this.element = h(
      "div",
      { class: "timeline" },
      button("‹", () => step(-1), { "aria-label": "One record back" }),
      h("div", { class: "track" }, this.slider, this.undone),
      button("›", () => step(1), { "aria-label": "One record on" }),
      this.label,
    );
  }

  draw() {
    const { live, at } = this.table;
    this.slider.max = `${live.seq}`;
    this.slider.value = `${at ?? live.seq}`;
    this.label.textContent = at ? `Record ${at} of ${live.seq}` : `Now · record ${live.seq}`;
    swap(
      this.undone,
      live.line.slice(1).map(({ first }, n) => {
        const last = live.line[n].last,
          bar = h("span", { title: `Records ${last + 1} to ${first - 1} were undone` });
        bar.style.left = `${(100 * last) / live.seq}%`;
        bar.style.width = `${(100 * (first - 1 - last)) / live.seq}%`;
        return bar;
      }),
    );
  }
}

/** @param {Seating} table */
export function lookingBack(table) {
  const { view, live } = table,
    mayDispute = table.seat && view.status !== "lobby" && live.status !== "closed";
  return [
    h(
      "p",
      { class: "prompt" },
      `This is the game after record ${view.seq}`,
      covers(live.line, view.seq) ? "." : ", on a line that was undone.",
    ),
    row(
      primary("Back to now", () => table.lookAt(null)),
      mayDispute && button("Dispute from here", () => dispute(table, view.seq)),
    ),
  ];
}

/** @param {Seating} table @param {number} to */
async function dispute(table, to) {
  let reason = "";
  const body = [
    await preview(table, to),
    words("Your reason", "", (value) => (reason = value), { rows: 2, required: true }),
  ];
  await ask(`Rewind to record ${to}?`, body, "Put it to the vote", async () => {
    await table.client.post("proposals", { type: "rewind", to, reason });
    table.lookAt(null);
  });
}

/** @param {Seating} table @param {number} to */
export async function preview(table, to) {
  const { summary, undone, rolls, discoveries } = await table.client.get("rewind-preview", { to });
  const size = (/** @type {S["Span"][]} */ spans) => sum(spans.map(({ first, last }) => last - first + 1));
  const [span] = undone,
    limit = span && Math.min(PREVIEWED, span.last - span.first + 1);
  const told = span ? (await table.client.get("story", { after: span.first - 1, limit })).passages : [];
  const repeats = rolls.filter((each) => each.repeats).length;
  return h(
    "div",
    {},
    summary.map((each) => h("p", {}, each)),
    rolls.length > 0 &&
      note(
        `You saw ${counted(rolls.length, "roll")} in the undone play, and ${repeats} would come up the same again.`,
      ),
    discoveries.length > 0 &&
      note(
        `You made ${counted(discoveries.length, "sighting")} of places or ships, which a rewind cannot make you forget.`,
      ),
    h(
      "div",
      { class: "log excerpt", tabindex: 0 },
      told.flatMap((each) => (each.is_play ? each.sentences.map(sentence) : [])),
      size(undone) > told.length && note("…and more."),
    ),
  );
}
