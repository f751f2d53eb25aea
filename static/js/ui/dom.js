/** Building elements. Text always goes in as text, so a user's labels can never become markup. */

/** @typedef {Node | string | number | null | undefined | false} Child */

/**
 * Makes an element. `onclick` and the like become listeners; false and null attributes are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} namespace
 * @returns {(tag: string, attributes?: Record<string, any>, ...children: (Child | Child[])[]) => Element}
 */
const builder =
  (namespace) =>
  (tag, attributes = {}, ...children) =>
    filled(document.createElementNS(namespace, tag), attributes, children);

export const svg = builder("http://www.w3.org/2000/svg");
export const mathml = builder("http://www.w3.org/1998/Math/MathML");

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, any>} attributes
 * @param {(Child | Child[])[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  for (const child of children.flat()) {
    if (child !== false && child != null)
      element.append(child instanceof Node ? child : `${child}`);
  }
  return element;
}

/**
 * An element that the template is known to hold.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Sets text only if it differs, which spares a layout and a screen reader's repeat.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Opens a modal dialog, which leaves the page when it closes.
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function openDialog(title, ...children) {
  const close = el(
    "button",
    { class: "button quiet icon", "aria-label": "Close", onclick: () => dialog.close() },
    "✕",
  );
  const dialog = el(
    "dialog",
    { class: "dialog", "aria-label": title, onclose: () => dialog.remove() },
    el("div", { class: "dialog-head" }, el("h2", {}, title), close),
    ...children,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Saves a file.
 * @param {string} name
 * @param {Blob | string} content a Blob, or a data URL
 */
export function download(name, content) {
  const href = content instanceof Blob ? URL.createObjectURL(content) : content;
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Whether a key press or a paste is meant for a box of text.
 * @param {Event} event
 */
export const isTyping = ({ target }) =>
  target instanceof Element &&
  target.matches("textarea, input:not([type=range], [type=checkbox], [type=radio])");
