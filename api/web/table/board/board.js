// The map: the server's picture, with a camera and a screen's marks.
import { Component, h } from "../../libraries.js";
import { button, isSecondClick } from "../../ui/controls.js";
import { ask, closeDialogs } from "../../ui/dialogs.js";
import { attempt } from "../../ui/notices.js";
import { isPhone, mayAnimate } from "../../ui/render.js";
import { clamp, distinct, same } from "../../ui/values.js";
import { centredOn, framing, holds, inView, middle } from "./camera.js";
import { fly, slide } from "./effects.js";
import { ZOOM_STEP, listen } from "./gestures.js";
import { drawArrow, drawMark } from "./marks.js";

/** The least height of the map's text in pixels. A desktop trades some for a wider view. */
const TEXT_PIXELS = { phone: 11, desktop: 8 };
const GLIDE = 300;
const COMPASS = "→↘↓↙←↖↑↗";

/** `happened` is what leads from the picture before to this one.
 * @typedef {{ picture: import("../../state/table.js").Snapshot["picture"], screen: GameScreen,
 *   happened: (after: number) => S["Sentence"][], seq: number }} Props */

/** @extends {Component<Props>} */
export class Board extends Component {
  /** Where each thing of the picture is. @type {Map<string, Box>} */
  boxes = new Map();
  frame = { width: 1, height: 1 };
  /** @type {import("./camera.js").Camera | undefined} */
  camera;
  /** Where the camera is going. @type {typeof this.camera} */
  goal;
  /** The player has moved the map, so it stays until what matters changes. */
  isManual = false;
  caption = "";
  canvas = /** @type {SVGSVGElement} */ (/** @type {unknown} */ (null));
  observer = new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width || !contentRect.height) return;
    this.frame = contentRect;
    this.measure();
    this.aim(false);
  });

  componentDidMount() {
    this.observer.observe(/** @type {Element} */ (this.canvas.parentElement));
    listen(this.canvas, this);
  }

  componentWillUnmount() {
    this.observer.disconnect();
    this.goal = undefined;
  }

  /** @param {Props} before */
  componentDidUpdate(before) {
    const { picture, screen, happened } = this.props,
      old = this.boxes;
    if (picture !== before.picture) {
      this.caption = "";
      this.measure();
      if (mayAnimate()) {
        slide(this.canvas, old, this.boxes);
        const layer = /** @type {Element} */ (this.canvas.lastElementChild);
        fly(layer, happened(before.seq), (key) => this.boxes.get(key) ?? old.get(key));
      }
    } else if (same(screen.follow, before.screen.follow)) return;
    const first = this.boxOf(screen.follow?.[0] ?? "");
    const isNew = !same(screen.follow?.[0], before.screen.follow?.[0]);
    if (isNew && first && this.camera && !holds(inView(this.camera, this.frame), first))
      this.isManual = false;
    this.aim();
  }

  measure() {
    const things = /** @type {NodeListOf<SVGGraphicsElement>} */ (this.canvas.querySelectorAll("[data-key]"));
    this.boxes = new Map();
    for (const thing of things) {
      const { x, y, width, height } = thing.getBBox();
      this.boxes.set(thing.dataset.key ?? "", [x, y, width, height]);
    }
  }

  /** @param {Place} place @returns {Box | undefined} */
  boxOf(place) {
    return typeof place === "string" ? this.boxes.get(place) : [place[0] - 16, place[1] - 16, 32, 32];
  }

  aim(glides = true) {
    const { picture, screen } = this.props;
    const least = TEXT_PIXELS[isPhone() ? "phone" : "desktop"] / picture.smallestText;
    const wanted = (screen.follow ?? []).map((place) => this.boxOf(place)).filter((box) => box !== undefined);
    if (!this.isManual && this.frame.width > 1)
      this.move(framing(picture, wanted, this.frame, least, this.goal), glides);
    this.forceUpdate();
  }

  /** @param {import("./camera.js").Camera} goal */
  move(goal, glides = false) {
    const from = glides && mayAnimate() && !document.hidden ? this.camera : undefined,
      began = performance.now();
    const step = () => {
      if (this.goal !== goal) return;
      const share = from ? Math.min(1, (performance.now() - began) / GLIDE) : 1;
      const between = (/** @type {keyof typeof goal} */ name) =>
        goal[name] + ((from ?? goal)[name] - goal[name]) * (1 - share) ** 2;
      this.camera = { x: between("x"), y: between("y"), scale: between("scale") };
      this.forceUpdate();
      if (share < 1) requestAnimationFrame(step);
    };
    this.goal = goal;
    step();
  }

  /** @param {Partial<import("./camera.js").Camera>} change */
  steer(change, glides = false) {
    const { x = 0, y = 0, scale = 1 } = { ...this.camera, ...change },
      [left, top, width, height] = this.props.picture.whole;
    this.isManual = true;
    this.move({ x: clamp(x, left, left + width), y: clamp(y, top, top + height), scale }, glides);
  }

  /** @param {number} dx @param {number} dy In pixels. */
  pan(dx, dy) {
    const { x = 0, y = 0, scale = 1 } = this.camera ?? {};
    this.steer({ x: x - dx / scale, y: y - dy / scale });
  }

  /** @param {number} factor @param {MouseEvent} [about] */
  zoom(factor, about) {
    const { x = 0, y = 0, scale: old = 1 } = this.camera ?? {};
    const [aboutX, aboutY] = about ? this.spot(about) : [x, y],
      scale = clamp(old * factor, 0.08, 4);
    this.steer({ x: aboutX + ((x - aboutX) * old) / scale, y: aboutY + ((y - aboutY) * old) / scale, scale });
  }

  /** @param {MouseEvent} event @returns {Spot} */
  spot({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.canvas.getScreenCTM()?.inverse());
    return [x, y];
  }

  /** @param {MouseEvent} event */
  tap(event) {
    if (isSecondClick(event)) return;
    const { marks = [], onSpot, whyNot } = this.props.screen;
    // A screen reader's click has a target, and no position.
    const under = event.detail
      ? document.elementsFromPoint(event.x, event.y)
      : [/** @type {Element} */ (event.target)];
    const found = distinct(
      under.flatMap(
        (each) => marks[Number(each.closest("[data-mark]")?.getAttribute("data-mark") ?? NaN)] ?? [],
      ),
    );
    const titles = distinct(
      under.flatMap((each) => each.closest("[data-key]")?.querySelector("title")?.textContent ?? []),
    );
    this.caption = found.length || onSpot ? "" : titles.join(" · ");
    const keys = under.flatMap((each) => each.closest("[data-key]")?.getAttribute("data-key") ?? []);
    if (this.caption && whyNot) attempt(() => this.addToCaption(whyNot(keys)));
    attempt(() =>
      found.length > 1 ? askWhich(found) : found.length ? found[0].run?.() : onSpot?.(this.spot(event)),
    );
  }

  /** @param {Promise<string | undefined>} words */
  async addToCaption(words) {
    const { caption } = this,
      more = await words;
    if (more && caption === this.caption)
      this.caption = more.includes(caption) ? more : `${caption}. ${more}`;
  }

  /** @param {Box} box */
  bringIntoView(box) {
    const [x, y] = middle(box);
    if (this.camera && !holds(inView(this.camera, this.frame), box)) this.steer({ x, y }, true);
  }

  /** Points the way to the nearest enemy, while none is in view. @param {Box} view */
  enemyPointer(view) {
    const boxes = (this.props.screen.enemies ?? [])
      .map((each) => this.boxOf(each))
      .filter((box) => box !== undefined);
    const offset = (/** @type {Box} */ box) => middle(box).map((each, n) => each - middle(view)[n]);
    const [nearest] = boxes.toSorted((a, b) => Math.hypot(...offset(a)) - Math.hypot(...offset(b)));
    if (!nearest || boxes.some((box) => holds(view, box))) return null;
    const [dx, dy] = offset(nearest);
    const way = COMPASS.at(Math.round((4 * Math.atan2(dy, dx)) / Math.PI));
    return button(`Enemy ${way}`, () => this.bringIntoView(nearest), { class: "enemy" });
  }

  render() {
    const { picture, screen } = this.props,
      { marks = [], arrows = [], onSpot } = screen;
    const camera = this.camera ?? { x: 0, y: 0, scale: 1 },
      view = inView(camera, this.frame);
    const onFocus = (/** @type {Box} */ box, /** @type {string} */ label) => {
      this.caption = label;
      this.bringIntoView(box);
      this.forceUpdate();
    };
    const onKeyDown = (/** @type {KeyboardEvent} */ event) =>
      event.key === "Enter" && event.target === this.canvas && attempt(() => onSpot?.(middle(view)));
    const whole = () => this.steer(centredOn(picture.whole, picture.whole, this.frame), true);
    const back = () => ((this.isManual = false), (this.goal = undefined), this.aim());
    /** @type {Record<string, any>} */
    const canvas = {
      ref: (/** @type {SVGSVGElement} */ element) => void (this.canvas = element ?? this.canvas),
      class: onSpot ? "aiming" : "",
      viewBox: view.join(" "),
      tabindex: 0,
      role: "group",
      "aria-label": "Map. Arrow keys move it, + and - zoom, and Enter picks the spot in the middle.",
      onKeyDown,
    };
    return h(
      "div",
      { class: "board" },
      h(
        "svg",
        canvas,
        picture.element,
        h(
          "g",
          { class: "overlay" },
          arrows.map(({ from, to, tone }) => {
            const start = this.boxOf(from),
              end = to ? this.boxOf(to) : start && this.boxOf([middle(start)[0], start[1] + 56]);
            return start && end && drawArrow(start, end, tone);
          }),
          marks.map((mark, n) => {
            const box = this.boxOf(mark.at);
            // By its place, so that it keeps the focus when its label changes.
            const key = `${mark.at} ${marks.slice(0, n).filter((each) => same(each.at, mark.at)).length}`;
            return box && drawMark(mark, n, key, box, camera.scale, onFocus);
          }),
        ),
        h("g", { class: "overlay" }),
      ),
      h("p", { class: "caption", role: "status" }, this.caption),
      h(
        "div",
        { class: "zoom" },
        this.enemyPointer(view),
        button("+", () => this.zoom(ZOOM_STEP), { "aria-label": "Zoom in", repeats: true }),
        button("−", () => this.zoom(1 / ZOOM_STEP), { "aria-label": "Zoom out", repeats: true }),
        this.isManual
          ? button("Back", back, { "aria-label": "Back to the action" })
          : button("All", whole, { "aria-label": "All of the map" }),
      ),
    );
  }
}

/** @param {Mark[]} marks */
const askWhich = (marks) =>
  ask("Which do you mean?", () =>
    h(
      "div",
      { class: "stack" },
      marks.map(({ label, run }) => button(label, () => (closeDialogs(), run?.()))),
    ),
  );
