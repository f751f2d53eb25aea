/** Terms that explain themselves on hover, focus or tap, and light up what they name on the plot. */

import { store } from "../state/store.js";
import { taskOf } from "../state/tasks.js";
import { byId, el } from "./dom.js";

/**
 * @typedef {object} Term
 * @property {RegExp} [spelling] how `explained` finds it in a sentence
 * @property {string[]} lights layers of the plot
 * @property {string} meaning
 * @property {string} [forNumbers] its meaning when the target is a number
 * @property {string} [forRegion] its meaning when there is no target
 */

/** @type {Record<string, Term>} */
const TERMS = {
  train: {
    lights: ["points"],
    meaning: "Training points are the examples that the model learns from.",
  },
  test: {
    lights: ["test"],
    meaning: "Test points are kept out of training, to show how the model does on new data.",
  },
  boundary: {
    lights: ["boundary"],
    meaning: "The boundary is where the model’s score f is 0. Each side of it gets one class.",
    forNumbers: "The prediction f is the model’s answer for each input.",
    forRegion: "The boundary is where f is 0. It encloses the region where points are usual.",
  },
  outlier: {
    spelling: /outliers?/,
    lights: ["outliers", "boundary"],
    meaning:
      "An outlier lies outside the region, where f < 0. At most a share ν of the training points do.",
  },
  margin: {
    spelling: /(?<!hard |soft )margins?/,
    lights: ["margins", "boundary"],
    meaning:
      "The margin is the street between the dashed lines, where f = ±1. An SVM makes it wide, while keeping points out of it.",
    forNumbers: "The tube runs ε either side of the prediction. Errors inside it cost nothing.",
  },
  support: {
    spelling: /support vectors?/,
    lights: ["support"],
    meaning:
      "Support vectors alone decide the boundary. Outlined ones are free: on the margin, with 0 < α < C. Plain gold ones are at α = C.",
    forNumbers:
      "Support vectors alone decide the curve. Outlined ones lie on the tube’s edge, and plain gold ones outside it.",
    forRegion:
      "Support vectors alone decide the region. Outlined ones lie on its edge, and plain gold ones outside it.",
  },
  slack: {
    spelling: /slack/,
    lights: ["slack", "margins"],
    meaning:
      "Slack ξ is how far a point falls short of its margin. Above 1 it is on the wrong side. C is the price of each unit.",
    forNumbers: "Slack ξ is how far a point lies outside the tube. C is the price of each unit.",
  },
  kkt: {
    spelling: /KKT/,
    lights: ["kkt", "support", "margins"],
    meaning:
      "The Karush–Kuhn–Tucker conditions test each point: does its pull α suit where it lies? All pass only at the best model. Red diamonds fail.",
  },
  epoch: {
    spelling: /epochs?/,
    lights: ["points"],
    meaning: "An epoch is one pass over the training points. Each in turn may nudge the model.",
  },
  gap: {
    spelling: /gap/,
    lights: ["boundary"],
    meaning:
      "The gap lies between this model’s cost (primal) and a floor under every model’s cost (dual). At 0, no better model exists.",
  },
};

const SPELLED = Object.keys(TERMS).filter((name) => TERMS[name].spelling);
const ANY_TERM = new RegExp(
  `\\b(${SPELLED.map((name) => TERMS[name].spelling?.source).join("|")})\\b`,
  "i",
);
const CLEARANCE = 6;

/** @type {(name: string, words: string) => HTMLElement} */
export const term = (name, words) =>
  el("span", { class: "term", "data-term": name, tabindex: 0 }, words);

/**
 * A text with its terms marked.
 * @param {string} text
 * @returns {(string | HTMLElement)[]}
 */
export function explained(text) {
  return text.split(ANY_TERM).map((part, at) => {
    const name = at % 2 && SPELLED.find((key) => RegExp(TERMS[key].spelling ?? "", "i").test(part));
    return name ? term(name, part) : part;
  });
}

/**
 * Like `setText`, with the terms marked.
 * @param {Element} element
 * @param {string} text
 */
export function setExplained(element, text) {
  if (element.textContent !== text) element.replaceChildren(...explained(text));
}

/**
 * Keeps the explanation off the points: in the term's own column, or else in the plot's caption.
 * @param {HTMLElement} note
 * @param {Element} anchor
 */
function place(note, anchor) {
  /** @type {(left: number, top: number) => void} */
  const moveTo = (left, top) => Object.assign(note.style, { left: `${left}px`, top: `${top}px` });
  const column = anchor.closest(".controls, .side, .lesson-panel");
  const room = (column ?? byId("caption")).getBoundingClientRect();
  note.style.width = `${room.width - 2 * CLEARANCE}px`;
  note.classList.toggle("in-caption", !column);
  if (!column && note.offsetHeight <= room.height + CLEARANCE) {
    return moveTo(room.left + CLEARANCE, room.top + (room.height - note.offsetHeight) / 2);
  }
  // Clear of the whole sentence, or of the figure that the term labels.
  const { top, bottom } = (anchor.closest("p, dl > div, dl") ?? anchor).getBoundingClientRect();
  const fitsBelow = bottom + CLEARANCE + note.offsetHeight < innerHeight;
  moveTo(
    room.left + CLEARANCE,
    fitsBelow ? bottom + CLEARANCE : top - CLEARANCE - note.offsetHeight,
  );
}

/** @type {(target: EventTarget | null) => HTMLElement | null} */
const termAt = (target) => (target instanceof Element ? target.closest("[data-term]") : null);

/** Serves every element with a `data-term`, now or later. */
export function explainTerms() {
  const note = el("p", { id: "explanation", class: "explanation", role: "tooltip", hidden: true });
  document.body.append(note);
  /** @type {HTMLElement | null} */
  let anchor = null;

  /** @param {EventTarget | null} target */
  const explain = (target) => {
    const next = termAt(target);
    if (next === anchor) return;
    anchor?.removeAttribute("aria-describedby");
    anchor = next;
    const entry = TERMS[anchor?.dataset.term ?? ""];
    note.hidden = !entry;
    store.patch({ ui: { lit: entry?.lights ?? null } });
    if (!anchor || !entry) return;
    const { hasNumericTarget, hasTargets } = taskOf(store.get().doc);
    const own = hasNumericTarget ? entry.forNumbers : !hasTargets && entry.forRegion;
    note.textContent = own || entry.meaning;
    anchor.setAttribute("aria-describedby", note.id);
    place(note, anchor);
  };

  document.addEventListener("pointerover", ({ target }) => {
    // Scrolling to a focused term moves other things under a resting pointer.
    if (!anchor?.matches(":focus-visible") || termAt(target)) explain(target);
  });
  document.addEventListener("focusin", ({ target }) => explain(target));
  document.addEventListener("focusout", ({ target }) => target === anchor && explain(null));
  document.body.addEventListener("mouseleave", () => explain(null));
  document.addEventListener("scroll", () => anchor && place(note, anchor), true);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && explain(null));
  // A new verdict may take the term from under the pointer or the focus.
  store.watch(
    ({ run }) => run,
    () => anchor && setTimeout(() => anchor?.isConnected === false && explain(null), 200),
  );
}
