// The log, in sentences.
import { button, h, swap } from "../dom.js";
import { write } from "./housekeeping.js";

const PAGE = 60;
const KEPT = 600;

/** @param {S["Span"][]} spans @param {number} seq */
export const covers = (spans, seq) => spans.some(({ first, last }) => first <= seq && seq <= last);

/** @param {S["Sentence"]} sentence */
export function sentence({ kind, text, faces = [], heading }) {
  return h(
    "p",
    { class: heading ? "subheading" : kind },
    text,
    faces.map((face) => [" ", h("span", { class: "die" }, face)]),
  );
}

export class Log {
  /** @param {Seating} table */
  constructor(table) {
    this.table = table;
    /** @type {S["Passage"][]} */
    this.passages = [];
    this.element = h("div", { class: "log" });
    this.scrolledTo = 0;
    /** @type {true | null} */
    this.unsealed = null;
  }

  async catchUp() {
    const { client, live, at, query } = this.table,
      wanted = at ?? live.seq;
    const first = this.passages[0]?.seq ?? 1,
      last = this.passages.at(-1)?.seq ?? 0;
    if (query.unsealed !== this.unsealed) this.passages = [];
    this.unsealed = query.unsealed;
    if (wanted < first || wanted > last + PAGE) this.passages = [];
    const after = this.passages.length ? last : Math.max(0, wanted - PAGE);
    if (after >= wanted) return;
    const passages = await client.story(after, wanted, query);
    this.passages = [...this.passages, ...passages].slice(-KEPT);
  }

  async earlier() {
    const before = this.passages[0].seq - 1,
      after = Math.max(0, before - PAGE);
    const passages = await this.table.client.story(after, before, this.table.query);
    if (this.passages[0].seq === before + 1) this.passages.unshift(...passages);
    this.draw();
  }

  draw() {
    const { table } = this;
    const items = this.passages
      .filter((each) => each.sentences.length)
      .map(({ seq, at, is_play, sentences }) => {
        const undone = is_play && !covers(table.live.line, seq);
        const title = `Look at record ${seq}, of ${new Date(at).toLocaleString()}`;
        return h(
          "li",
          { class: undone && "undone", "aria-current": seq === table.at && "true" },
          button(seq, () => table.lookAt(seq), { class: "seq", title, tabindex: -1 }),
          h("div", {}, undone && h("span", { class: "badge" }, "undone"), sentences.map(sentence)),
        );
      });
    swap(
      this.element,
      this.passages[0]?.seq > 1 && button("Earlier", () => this.earlier(), { class: "quiet" }),
      h("ol", {}, items),
      table.writes && button("Write a message…", () => write(table), { class: "quiet" }),
    );
    return this.element;
  }

  scroll() {
    const { panel, view } = this.table,
      current = this.element.querySelector("[aria-current]");
    if (this.scrolledTo === view.seq && panel.scrollTop) return;
    this.scrolledTo = view.seq;
    panel.scrollTop =
      current instanceof HTMLElement ? current.offsetTop - panel.clientHeight / 2 : panel.scrollHeight;
  }
}
