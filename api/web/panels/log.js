// The log, in sentences, by rounds and turns.
import { Component, h } from "../libraries.js";
import { covers } from "../state/story.js";
import { RECENT } from "../state/table.js";
import { button, quiet } from "../ui/controls.js";
import { badge } from "../ui/layout.js";
import { dated } from "../ui/text.js";
import { dice } from "./dice.js";
import { timeline } from "./history.js";

const MOST_RECORDS = 600;

/** @param {Table} table @param {(S["Sentence"] & { seq?: number })[]} sentences */
export const paragraphs = (table, sentences) =>
  sentences.map(({ kind, text, faces = [], rolls = [], heading, minor, seq = 0 }) =>
    h(
      "p",
      { class: heading ? "subheading" : `is-${kind}${minor ? " minor" : ""}` },
      text,
      dice(table, seq, faces, (_, index) => rolls.includes(index)),
    ),
  );

/** Stays at its end as lines are added, unless the reader has scrolled away.
 * @extends {Component<{ at?: number | null, label: string, children?: Child }>} */
export class Feed extends Component {
  /** @type {{ current: HTMLElement | null }} */
  box = { current: null };
  isAtEnd = true;
  /** How far the reader is from the end, which lines added above must not change. */
  fromEnd = 0;
  /** @type {Element | null | undefined} */
  first;
  observer = new ResizeObserver(() => this.place());

  componentDidMount() {
    if (this.box.current) this.observer.observe(this.box.current);
    this.componentDidUpdate({});
  }

  componentWillUnmount() {
    this.observer.disconnect();
  }

  /** @param {{ at?: number | null }} before */
  componentDidUpdate(before) {
    const box = this.box.current,
      current = box?.querySelector("[aria-current]");
    if (!box) return;
    if (this.props.at !== before.at) {
      this.isAtEnd = !this.props.at;
      if (current instanceof HTMLElement) box.scrollTop = current.offsetTop - box.clientHeight / 3;
    } else if (this.first?.isConnected && this.first !== box.querySelector("li")) {
      box.scrollTop = box.scrollHeight - this.fromEnd;
    }
    this.first = box.querySelector("li");
    this.place();
  }

  place() {
    const box = this.box.current;
    if (!box) return;
    if (this.isAtEnd) box.scrollTop = box.scrollHeight;
    this.fromEnd = box.scrollHeight - box.scrollTop;
  }

  onScroll = (/** @type {Event} */ { currentTarget }) => {
    const box = /** @type {HTMLElement} */ (currentTarget);
    this.fromEnd = box.scrollHeight - box.scrollTop;
    this.isAtEnd = !this.props.at && this.fromEnd - box.clientHeight < 30;
    box.classList.toggle("away", !this.isAtEnd);
  };

  render() {
    const toEnd = () => ((this.isAtEnd = true), this.place());
    return h(
      "div",
      {
        class: "feed log",
        ref: this.box,
        onScroll: this.onScroll,
        tabIndex: 0,
        role: "group",
        "aria-label": this.props.label,
      },
      this.props.children,
      !this.props.at && button("Newest ↓", toEnd, { class: "newest" }),
    );
  }
}

/** @param {Table} table @param {S["Passage"]} passage @param {S["Passage"] | undefined} before */
function line(table, { seq, at, is_play, sentences, via }, before) {
  const isUndone = is_play && !covers(table.live.line, seq),
    [day, lastDay] = [at, before?.at].map(
      (each) => each && new Date(each).toLocaleDateString([], { dateStyle: "full" }),
    );
  const time = new Date(at).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
  const title = `See the game as it stood on ${dated(at)}`;
  return h(
    "li",
    { key: seq, class: isUndone ? "undone" : "", "aria-current": seq === table.shown.at || undefined },
    day !== lastDay && h("p", { class: "day" }, day),
    quiet(time, () => table.lookAt(seq), { title, tabIndex: -1 }),
    h(
      "div",
      null,
      isUndone && badge("undone"),
      via && via !== "referee" && badge(via === "plan" ? "by plan" : "by a stand-in"),
      paragraphs(table, sentences),
    ),
  );
}

/** @param {Table} table */
export function log(table) {
  const { ui, story, view, live, shown } = table;
  const last = shown.at ? Math.min(shown.at + RECENT, live.seq) : view.seq;
  const isNear = ui.logFrom <= view.seq - RECENT && (ui.isLogLong || ui.logFrom > view.seq - MOST_RECORDS);
  if (!isNear || ui.logFrom < view.seq - 20 * MOST_RECORDS) ui.logFrom = view.seq - RECENT;
  const first = Math.max(1, ui.logFrom);
  // A burst of records, or a look at the past, can leave a gap.
  table.load("story", [first, last], () => story.read(first, last));
  const earlier = async () => {
    await story.read(first - RECENT, first);
    Object.assign(ui, { logFrom: first - RECENT, isLogLong: true });
  };
  const passages = story.between(first, last).filter((each) => each.sentences.length);
  return [
    timeline(table),
    h(
      Feed,
      { at: shown.at, label: "The log" },
      first > 1 && quiet("Earlier", earlier),
      h(
        "ol",
        null,
        passages.map((each, n) => line(table, each, passages[n - 1])),
      ),
    ),
  ];
}
