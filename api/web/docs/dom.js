// Building the viewer. Strings only ever become text nodes, so nothing in an answer is markup.

/** @param {Element} element @param {Record<string, any>} attributes @param {DomChild[]} children */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
}

/** @param {DomChild[]} children @returns {(Node | string)[]} */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    return child instanceof Node ? [child] : child === false || child == null ? [] : [String(child)];
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Record<string, any>} attributes @param {DomChild[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  dress(element, attributes, children);
  return element;
}

/** Replaces an element's contents, and keeps the keyboard where it was.
 * @param {Element} parent @param {DomChild[]} children */
export function swap(parent, ...children) {
  const stops = () => [...parent.querySelectorAll("button, input, select, textarea, [tabindex]")];
  const old = document.activeElement,
    place = stops().findIndex((each) => each === old);
  const opened = [...parent.querySelectorAll("details")].map((each) => each.open);
  parent.replaceChildren(...nodes(children));
  parent.querySelectorAll("details").forEach((each, n) => (each.open ||= opened[n] ?? false));
  const next = stops()
    .slice(0, place + 1)
    .at(-1);
  if (next instanceof HTMLElement || next instanceof SVGElement) next.focus({ preventScroll: true });
  if (!isTyped(old) || !isTyped(next) || old.type !== next.type) return;
  // Setting the value again is the only way to put the caret at the end of a number.
  const { value } = next;
  next.value = "";
  next.value = value;
  if (old.selectionStart !== null) next.setSelectionRange(old.selectionStart, old.selectionEnd);
}

/** @param {unknown} element @returns {element is HTMLInputElement | HTMLTextAreaElement} */
function isTyped(element) {
  return (
    element instanceof HTMLTextAreaElement ||
    (element instanceof HTMLInputElement && element.type !== "checkbox")
  );
}

/** @param {DomChild} label @param {() => unknown} onclick */
export const button = (label, onclick) => h("button", { type: "button", onclick }, label);

/** @param {DomChild[]} children */
export const note = (...children) => h("p", { class: "note" }, children);
