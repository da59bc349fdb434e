// Dialogs, which can be opened on top of one another.
import { h } from "../libraries.js";
import { button, isSecondClick } from "./controls.js";
import { row } from "./layout.js";
import { clearToast, refusalIn, toasts } from "./notices.js";
import { update } from "./render.js";

/** @type {{ draw: (isTop: boolean) => Child, close: (done?: boolean) => void }[]} */
let open = [];
let opened = 0;

/** A toast goes in the top dialog, since the rest of the page is behind that. */
export const dialogsAndToasts = () => [
  open.map((each) => each.draw(each === open.at(-1))),
  !open.length && toasts(),
];

export const closeDialogs = () => open.toReversed().forEach((each) => each.close());

/** A browser cannot point at a field that is folded away. @param {Event} event */
function unfold({ target }) {
  for (let at = /** @type {Element | null} */ (target); at; at = at.parentElement)
    if (at instanceof HTMLDetailsElement) at.open = true;
}

/** It stays open, with the refusal in it, until `submit` succeeds or the player gives up.
 * @param {string} title @param {() => Child} body @param {string} [verb] @param {() => unknown} [submit]
 * @returns {Promise<boolean>} Whether it was submitted. */
export function ask(title, body, verb, submit) {
  const { promise, resolve } = deferred();
  const key = ++opened;
  /** @type {HTMLDialogElement | null} */
  let element = null;
  let refusal = "",
    isBusy = false;
  const close = (done = false) => {
    open = open.filter((each) => each.close !== close);
    element?.close();
    resolve(done);
    update();
  };
  const onSubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (isBusy || !verb) return;
    [isBusy, refusal] = [true, ""];
    update();
    try {
      await submit?.();
      close(true);
    } catch (error) {
      refusal = refusalIn(error).message;
    } finally {
      isBusy = false;
      update();
    }
  };
  const ref = (/** @type {HTMLDialogElement | null} */ dialog) => void (element = dialog)?.showModal();
  const onClick = (/** @type {MouseEvent} */ event) => isSecondClick(event) && event.preventDefault();
  const draw = (/** @type {boolean} */ isTop) =>
    h(
      "dialog",
      { key, ref, "aria-label": title, onClose: () => close() },
      h(
        "form",
        { onSubmit, onInvalidCapture: unfold },
        h("h2", { tabIndex: -1 }, title),
        h("div", null, body()),
        h(
          "footer",
          null,
          h("p", { class: "refusal", role: "alert" }, refusal),
          row(
            verb && h("button", { class: "primary", "aria-disabled": isBusy || undefined, onClick }, verb),
            button(verb ? "Cancel" : "Close", close.bind(null, false)),
          ),
        ),
      ),
      isTop && toasts(),
    );
  open = [...open, { draw, close }];
  clearToast();
  return promise;
}

function deferred() {
  /** @type {(done: boolean) => void} */
  let resolve = () => {};
  /** @type {Promise<boolean>} */
  const promise = new Promise((settle) => (resolve = settle));
  return { promise, resolve };
}
