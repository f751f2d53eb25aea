/** The server's rendering of a lesson's Markdown, with its LaTeX typeset. It holds no user's text. */

import { latexInBishop } from "../ui/bishop.js";
import { el } from "../ui/dom.js";
import { onNotation, usesBishop } from "../ui/notation.js";

/** @type {Promise<unknown> | null} */
let loading = null;

/** Temml comes with the first step, so that the page opens without it. */
export function loadTypesetter() {
  loading ??= new Promise((onload, reject) => {
    const onerror = () => {
      loading = null;
      reject(new Error("The server cannot be reached."));
    };
    const src = new URL("../../vendor/temml/temml.min.js", import.meta.url);
    document.head.append(el("script", { src, onload, onerror }));
  });
  return loading;
}

/**
 * @param {ParentNode} within
 * @param {boolean} [hasOwnSymbols] whether f is something other than a model, and so stays f
 */
export function typeset(within, hasOwnSymbols = false) {
  for (const formula of /** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(".math"))) {
    formula.dataset.latex ??= formula.textContent;
    const { latex } = formula.dataset;
    const shown = usesBishop() && !hasOwnSymbols ? latexInBishop(latex) : latex;
    const displayMode = formula.classList.contains("block");
    Object(globalThis).temml.render(shown, formula, { displayMode, wrap: "none" });
  }
}

/** The first lesson's bowl is no SVM. @param {string | null | undefined} figure */
export const isBowl = (figure) => Boolean(figure?.endsWith("equality"));

const bowlIsShown = () => isBowl(document.body.dataset.lesson);

onNotation(() => typeset(document, bowlIsShown()));

/**
 * @param {string} className
 * @param {string} [html]
 */
export function prose(className, html = "") {
  const element = el("div", { class: `prose ${className}` });
  let shown = "";
  /** @param {string} next */
  const show = (next) => {
    if (next === shown) return;
    shown = next;
    element.innerHTML = next;
    typeset(element, bowlIsShown());
  };
  show(html);
  return { element, show };
}
