// Dragging, pinching, the wheel and the keys.

const DRAG_PIXELS = 6;
export const ZOOM_STEP = 1.4;
/** @type {Record<string, Spot>} */
const STEPS = { ArrowLeft: [20, 0], ArrowRight: [-20, 0], ArrowUp: [0, 20], ArrowDown: [0, -20] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };

/** @param {SVGSVGElement} canvas
 * @param {{ pan(dx: number, dy: number): void, zoom(factor: number, about?: MouseEvent): void,
 *   tap(event: MouseEvent): void }} map */
export function listen(canvas, map) {
  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  let dragged = false;
  const apart = (/** @type {PointerEvent} */ a, /** @type {PointerEvent} */ b) =>
    Math.hypot(a.x - b.x, a.y - b.y);
  canvas.addEventListener("pointerdown", (event) => (fingers.set(event.pointerId, event), (dragged = false)));
  canvas.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last || (!dragged && apart(last, event) < DRAG_PIXELS)) return;
    dragged = true;
    canvas.setPointerCapture(event.pointerId);
    const other = [...fingers.values()].find((each) => each.pointerId !== event.pointerId);
    if (other) map.zoom(apart(event, other) / apart(last, other), other);
    else map.pan(event.x - last.x, event.y - last.y);
    fingers.set(event.pointerId, event);
  });
  for (const end of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"]))
    canvas.addEventListener(end, (event) => fingers.delete(event.pointerId));
  canvas.addEventListener("click", (event) => dragged || map.tap(event));
  const onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    map.zoom(Math.exp(-event.deltaY / 500), event);
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
  canvas.addEventListener("keydown", (event) => {
    const [step, factor] = [STEPS[event.key], ZOOMS[event.key]];
    if (event.ctrlKey || event.metaKey || !(step || factor)) return;
    event.preventDefault();
    if (step) map.pan(...step);
    else map.zoom(factor);
  });
}
