// The server's picture, with pan and zoom, and buttons laid over it.
import { attempt, button, h, svg, swap } from "./dom.js";

const DRAG_PIXELS = 6;
const MOST_ZOOM = 4;

export class Board {
  constructor() {
    this.picture = svg("g");
    this.marks = svg("g");
    this.canvas = svg(
      "svg",
      {
        tabindex: 0,
        role: "group",
        "aria-label": "Map. Arrow keys move it, + and - zoom, and Enter picks the spot in the middle.",
      },
      this.picture,
      this.marks,
    );
    const tools = h(
      "div",
      { class: "zoom" },
      button("+", () => this.zoom(1.4), { "aria-label": "Zoom in" }),
      button("−", () => this.zoom(1 / 1.4), { "aria-label": "Zoom out" }),
      button("□", () => this.fit(this.fitted === "focus" ? "whole" : "focus"), {
        "aria-label": "Fit the map",
      }),
    );
    this.element = h("div", { class: "board" }, this.canvas, tools);
    this.boxes = { whole: [0, 0, 1, 1], focus: [0, 0, 1, 1] };
    /** What is kept in view, until the player moves the map. @type {"focus" | "whole" | null} */
    this.fitted = "focus";
    this.leastScale = 0;
    this.camera = { x: 0, y: 0, scale: 1 };
    /** @type {Desk["onSpot"]} */
    this.onSpot = undefined;
    new ResizeObserver(() => this.fit(this.fitted)).observe(this.element);
    this.listen();
  }

  /** @param {string} source */
  show(source) {
    const root = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    const box = (/** @type {string} */ name) => (root.getAttribute(name) ?? "").split(" ").map(Number);
    this.boxes = { whole: box("viewBox"), focus: box("data-focus") };
    root.querySelector("title")?.remove();
    this.picture.replaceChildren(...root.children);
    this.fit(this.fitted);
  }

  /** @param {Mark[]} marks @param {Desk["onSpot"]} onSpot */
  mark(marks, onSpot, leastScale = 0) {
    this.leastScale = leastScale;
    this.onSpot = onSpot;
    this.canvas.classList.toggle("aiming", Boolean(onSpot));
    swap(
      this.marks,
      marks.map((mark) => this.shape(mark)),
    );
    this.fit(this.fitted);
  }

  /** @param {Mark} mark */
  shape({ on, at = [0, 0], radius = 16, heading, tone, label, run }) {
    const thing = on && this.picture.querySelector(`[data-key="${CSS.escape(on)}"]`);
    /** @type {SVGElement} */
    let shape = svg("circle", { cx: at[0], cy: at[1], r: radius });
    if (thing instanceof SVGGraphicsElement) {
      const { x, y, width, height } = thing.getBBox();
      shape = svg("rect", { x, y, width, height, rx: 5 });
    } else if (on) {
      return null;
    } else if (heading !== undefined) {
      shape = svg("path", {
        d: "M 20 0 L -13 -12 L -6 0 L -13 12 z",
        transform: `translate(${at}) rotate(${heading})`,
      });
    }
    if (!run) return svg("g", { class: `mark ${tone} inert` }, shape);
    const onclick = (/** @type {Event} */ event) => (event.stopPropagation(), attempt(run));
    const onkeydown = (/** @type {KeyboardEvent} */ event) =>
      ["Enter", " "].includes(event.key) && (event.preventDefault(), onclick(event));
    return svg(
      "g",
      { class: `mark ${tone}`, role: "button", tabindex: 0, "aria-label": label, onclick, onkeydown },
      svg("title", {}, label),
      shape,
    );
  }

  /** @param {"focus" | "whole" | null} what */
  fit(what) {
    this.fitted = what;
    if (what) {
      let [x, y, width, height] = this.boxes[what];
      let scale = Math.min(this.element.clientWidth / width, this.element.clientHeight / height, 1.4);
      const chosen = this.marks.querySelector(".chosen") ?? this.marks.querySelector(".own");
      if (what === "focus" && scale < this.leastScale && chosen instanceof SVGGraphicsElement) {
        ({ x, y, width, height } = chosen.getBBox());
        scale = this.leastScale;
      }
      const [left, top, across, down] = this.boxes.whole;
      /** Centred on the focus, but no further than leaves the picture filling the frame.
       * @param {number} middle @param {number} start @param {number} size @param {number} pixels */
      const framed = (middle, start, size, pixels) => {
        const half = Math.min(size, pixels / (scale || 1)) / 2;
        return Math.min(Math.max(middle, start + half), start + size - half);
      };
      const { clientWidth, clientHeight } = this.element;
      this.camera = {
        x: framed(x + width / 2, left, across, clientWidth),
        y: framed(y + height / 2, top, down, clientHeight),
        scale: scale || 1,
      };
    }
    const { x, y, scale } = this.camera;
    const width = this.element.clientWidth / scale,
      height = this.element.clientHeight / scale;
    this.canvas.setAttribute("viewBox", [x - width / 2, y - height / 2, width, height].join(" "));
  }

  /** @param {number} dx @param {number} dy In pixels. */
  pan(dx, dy) {
    const [left, top, width, height] = this.boxes.whole,
      { x, y, scale } = this.camera;
    this.camera.x = Math.min(Math.max(x - dx / scale, left), left + width);
    this.camera.y = Math.min(Math.max(y - dy / scale, top), top + height);
    this.fit(null);
  }

  /** @param {number} factor @param {Spot} about */
  zoom(factor, [x, y] = [this.camera.x, this.camera.y]) {
    const old = this.camera,
      scale = Math.min(Math.max(old.scale * factor, 0.08), MOST_ZOOM);
    this.camera = {
      x: x + ((old.x - x) * old.scale) / scale,
      y: y + ((old.y - y) * old.scale) / scale,
      scale,
    };
    this.fit(null);
  }

  /** @param {MouseEvent} event @returns {Spot} */
  spot(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.canvas.getScreenCTM()?.inverse(),
    );
    return [x, y];
  }

  listen() {
    const { canvas } = this;
    /** @type {Map<number, PointerEvent>} */
    const fingers = new Map();
    let dragged = false;
    const apart = (/** @type {PointerEvent} */ a, /** @type {PointerEvent} */ b) =>
      Math.hypot(a.x - b.x, a.y - b.y);
    canvas.addEventListener(
      "pointerdown",
      (event) => (fingers.set(event.pointerId, event), (dragged = false)),
    );
    canvas.addEventListener("pointermove", (event) => {
      const last = fingers.get(event.pointerId);
      if (!last || (!dragged && apart(last, event) < DRAG_PIXELS)) return;
      dragged = true;
      canvas.setPointerCapture(event.pointerId);
      const other = [...fingers.values()].find((each) => each.pointerId !== event.pointerId);
      if (other) this.zoom(apart(event, other) / apart(last, other), this.spot(other));
      else this.pan(event.x - last.x, event.y - last.y);
      fingers.set(event.pointerId, event);
    });
    for (const end of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
      canvas.addEventListener(end, (event) => fingers.delete(event.pointerId));
    }
    canvas.addEventListener("click", (event) => dragged && event.stopPropagation(), true);
    canvas.addEventListener("click", (event) => dragged || this.onSpot?.(this.spot(event)));
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoom(Math.exp(-event.deltaY / 500), this.spot(event));
      },
      { passive: false },
    );
    canvas.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: [20, 0], ArrowRight: [-20, 0], ArrowUp: [0, 20], ArrowDown: [0, -20] }[
        event.key
      ];
      const factor = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[event.key];
      if (event.key === "Enter" && event.target === canvas) this.onSpot?.([this.camera.x, this.camera.y]);
      if (event.ctrlKey || event.metaKey || !(step || factor)) return;
      event.preventDefault();
      if (step) this.pan(step[0], step[1]);
      if (factor) this.zoom(factor);
    });
  }
}
