/** The server's rendering of a lesson's Markdown and LaTeX. It never holds a user's own text. */

import { el } from "../ui/dom.js";

/**
 * @param {string} className
 * @param {string} [html]
 */
export function prose(className, html = "") {
  const element = el("div", { class: `prose ${className}` });
  let shown = "";
  /** @param {string} next */
  const show = (next) => {
    if (next !== shown) element.innerHTML = next;
    shown = next;
  };
  show(html);
  return { element, show };
}
