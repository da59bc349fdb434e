// Choosing where a ship ends its move, and which way it faces.
import { h } from "../../libraries.js";
import { choice, picker } from "../../ui/controls.js";
import { foldedOnAPhone, note } from "../../ui/layout.js";
import { toast } from "../../ui/notices.js";
import { distinct, grouped, same } from "../../ui/values.js";
import { captionOf, cellName, ofType, selection } from "../shared.js";
import { CELL, HEADINGS, centre, keyOf } from "./geometry.js";

/** @param {Table} table @param {S["VectorView"]} game @param {S["VectorMoveForm"][]} forms @returns {GameScreen} */
export function move(table, game, forms) {
  const optionOf = (/** @type {number} */ ship) =>
    table.formOptions("vector.move").filter((each) => each.example.ship === ship)[0];
  const {
    chosen: form,
    marks,
    row: pickers,
  } = selection(table, "mover", forms, ({ ship }) => ({
    id: ship,
    label: optionOf(ship).subject,
    at: optionOf(ship).thing,
  }));
  const { example, subject, thing } = optionOf(form.ship),
    key = thing ?? "",
    draft = `course ${form.ship}`;
  const action = table.drafts.get(draft, example);
  const courseOf = (/** @type {typeof action} */ { manoeuvres = [] }) =>
    form.courses.find((each) => same(each.manoeuvres, manoeuvres)) ?? form.courses[0];
  const course = courseOf(action),
    steer = (/** @type {S["VectorCourse"]} */ to) => (action.manoeuvres = to.manoeuvres);
  const ends = grouped(form.courses, (each) => cellName(each.ends_at));
  const here = form.courses.filter((each) => same(each.ends_at, course.ends_at));
  const headings = distinct(here.map((each) => each.heading))
    .sort()
    .map((heading) => here.filter((each) => each.heading === heading)[0]);
  /** @type {Option<S["VectorCourse"]>[]} */
  const places = ends.map(([name, [first]]) => [first, first.leaves_the_map ? `${name}, off the map` : name]);
  const enemies = game.ships.filter((each) => each.seat !== game.you).map(keyOf);
  return {
    prompt: `Move ${subject}: tap a green cell, then choose its heading.`,
    body: [
      forms.length > 1 && pickers(),
      h(
        "div",
        { class: "row pickers", role: "group", "aria-label": "Heading" },
        headings.map((each) =>
          picker(HEADINGS[each.heading], each.heading === course.heading, () => steer(each), {
            key: each.heading,
          }),
        ),
      ),
    ],
    more: [
      foldedOnAPhone(
        `About ${subject}`,
        note(captionOf(table, key)),
        choice("End at", places, here[0], steer),
      ),
    ],
    order: {
      draft,
      action,
      verb: course.manoeuvres.length
        ? `Move ${subject}`
        : course.velocity.q || course.velocity.r
          ? `Let ${subject} drift`
          : `Keep ${subject} still`,
    },
    covers: ofType("vector.move", "vector.fire", "vector.choose_order", "pass"),
    marks: [
      ...ends.map(
        ([name, [first]]) =>
          /** @type {Mark} */ ({
            at: centre(first.ends_at),
            radius: 18,
            tone: first.leaves_the_map ? "foe" : "go",
            label: `End at ${name}`,
            run: () => steer(first),
          }),
      ),
      ...marks,
      { at: centre(course.ends_at), heading: 60 * course.heading, tone: "chosen", label: "Where it ends" },
    ],
    onSpot: ([x, y]) => {
      const off = (/** @type {S["VectorCourse"]} */ { ends_at }) =>
        Math.hypot(centre(ends_at)[0] - x, centre(ends_at)[1] - y);
      const [nearest] = form.courses.toSorted((a, b) => off(a) - off(b));
      if (off(nearest) < CELL) steer(nearest);
      else toast(`${subject} cannot end there. The green cells are all that it can reach.`);
    },
    arrows: [{ from: key, to: centre(course.ends_at), tone: "go" }],
    follow: [
      centre(courseOf(example).ends_at),
      key,
      ...ends.map(([, [first]]) => centre(first.ends_at)),
      ...enemies,
    ],
    enemies,
  };
}
