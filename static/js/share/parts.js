/** The pieces that the Share, Embed and Export dialogs are built from. */

import { el } from "../ui/dom.js";

/** @import {Child} from "../ui/dom.js" */

/**
 * A thing on offer: what it is, and the buttons that get it.
 * @param {string} title
 * @param {string} description
 * @param {...Child} buttons
 */
export function offer(title, description, ...buttons) {
  return el(
    "div",
    { class: "offer" },
    el("div", {}, el("h3", {}, title), el("p", { class: "hint" }, description)),
    el("div", { class: "row" }, buttons),
  );
}

const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** For wherever a link is made, while the server is at an address that means "this computer". */
export const localOnlyNotice = () =>
  LOOPBACK.test(location.hostname) &&
  el(
    "p",
    { class: "notice warn" },
    `This address is ${location.hostname}, so it opens only on this computer. ` +
      "For anyone else, save a file, or use a playground on a server that they can reach.",
  );

/**
 * A button that copies a box's text, or selects it where the clipboard is out of reach, as it is
 * on a server without HTTPS.
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 */
export function copyButton(label, box) {
  const button = el("button", { class: "button primary", "aria-live": "polite" }, label);
  button.addEventListener("blur", () => button.replaceChildren(label));
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(box.value);
      button.replaceChildren("Copied");
    } catch {
      box.focus();
      box.select();
      button.replaceChildren("Press Ctrl+C or ⌘C");
    }
  });
  return button;
}
