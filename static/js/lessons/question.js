/** A step's question: the means to answer it, and what the solver made of the answer. */

import { setting } from "../controls/settings.js";
import { el, setText } from "../ui/dom.js";
import { readNumber } from "../ui/read-number.js";
import { prose } from "./prose.js";

/**
 * @import {Settings} from "../state/state.js"
 * @import {Attempt} from "./attempt.js"
 * @typedef {{element: HTMLElement, show: () => void}} Part
 */

const HEADINGS = { choice: "Predict", number: "Work it out", action: "Try it" };

/** @type {Map<string, HTMLElement>} made once, since each follows the store for good */
const controls = new Map();

/** @param {keyof Settings} name */
function controlFor(name) {
  const control = controls.get(name) ?? setting(name);
  controls.set(name, control);
  control.removeAttribute("data-control");
  control.dataset.lessonControl = name;
  return control;
}

/** @type {(attempt: Attempt) => Part} */
function choices(attempt) {
  const buttons = attempt.step.choices.map((html, index) =>
    el(
      "button",
      { class: "button", onclick: () => attempt.solved || attempt.submit(index + 1) },
      prose("", html).element,
    ),
  );
  return {
    element: el("div", { class: "choices" }, buttons),
    show() {
      for (const [index, button] of buttons.entries()) {
        const picked = attempt.answer === index + 1;
        button.ariaPressed = String(picked);
        button.hidden = attempt.solved && !picked;
      }
    },
  };
}

/** @type {(attempt: Attempt) => Part} */
function numberBox(attempt) {
  const box = el("input", {
    type: "text",
    "aria-label": "Your answer",
    autocomplete: "off",
    value: attempt.answer,
    oninput: () => box.setCustomValidity(""),
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = readNumber(box.value.replace(/%\s*$/, ""));
    if (attempt.solved) return;
    if (!Number.isNaN(typed)) return attempt.submit(typed);
    box.setCustomValidity("Type a number, such as 0.25.");
    box.reportValidity();
  };
  return {
    element: el(
      "form",
      { class: "row", onsubmit },
      box,
      el("button", { class: "button" }, "Check"),
    ),
    show() {
      box.readOnly = attempt.solved;
      if (attempt.solved) box.value = String(attempt.answer);
    },
  };
}

/** @type {(attempt: Attempt) => Part} */
function checkButton(attempt) {
  const check = el("button", { class: "button", onclick: () => attempt.submit(null) }, "Check");
  const element = el("div", { class: "row" }, check);
  return { element, show: () => element.toggleAttribute("hidden", attempt.solved) };
}

/**
 * @param {Attempt} attempt
 * @param {() => void} restart
 * @returns {Part}
 */
function feedback(attempt, restart) {
  const headline = el("strong");
  const words = prose("");
  const mend = () => (attempt.verdict?.unsent ? attempt.judge() : restart());
  const remedy = el("button", { class: "button", onclick: mend });
  const notice = el("div", { hidden: true }, headline, words.element, remedy);
  return {
    element: el("div", { class: "feedback", role: "status" }, notice),
    show() {
      const { verdict, asked, solved, busy } = attempt;
      if (!verdict || (busy && notice.hidden)) return;
      const { obstacle, passed } = verdict;
      const tone = obstacle ? "warn" : passed ? "good" : solved ? "" : "bad";
      const className = `notice ${tone}`;
      const shown = Boolean(obstacle) || asked || solved;
      const news = shown && (notice.hidden || notice.className !== className);
      Object.assign(notice, { className, hidden: !shown });
      const otherwise = solved ? "Answered, but the plot has changed since." : "Not yet.";
      setText(headline, obstacle ?? (passed ? "Right." : otherwise));
      words.show(verdict.feedback);
      remedy.hidden = !obstacle && (passed || !solved);
      setText(remedy, verdict.unsent ? "Try again" : "Restart the step");
      if (news) reveal(notice);
    },
  };
}

/**
 * Scrolls the panel to an element, but never a slider from under the hand that holds it.
 * @param {HTMLElement} element
 */
function reveal(element) {
  const scroller = element.closest(".lesson-body");
  const scroll = () => scroller?.scrollTo({ top: scroller.scrollHeight });
  if (scroller?.querySelector("input:active"))
    addEventListener("pointerup", scroll, { once: true });
  else scroll();
}

/**
 * @param {Attempt} attempt
 * @param {() => void} restart
 * @returns {Part}
 */
export function question(attempt, restart) {
  const { kind, ask, controls: names } = attempt.step;
  const means = { choice: choices, number: numberBox, action: checkButton }[kind](attempt);
  const verdict = feedback(attempt, restart);
  const sliders = el("div", { class: "control-group" }, names.map(controlFor));
  const asking = [el("h3", { class: "heading" }, HEADINGS[kind]), prose("ask", ask).element];
  // What a task needs comes before its answer; what is only for exploring comes after.
  const parts =
    kind === "action"
      ? [sliders, means.element, verdict.element]
      : [means.element, verdict.element, sliders];
  return {
    element: el("div", { class: "question" }, asking, parts),
    show() {
      sliders.hidden = names.length === 0 || (kind !== "action" && !attempt.solved);
      means.show();
      verdict.show();
    },
  };
}
