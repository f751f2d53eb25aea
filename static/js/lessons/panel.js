/** The panel beside the plot, which shows whichever step the document names. */

import { store } from "../state/store.js";
import { byId, el } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { toastError } from "../ui/toast.js";
import { Attempt } from "./attempt.js";
import { answered, fetchStep, goTo, leave, locate } from "./course.js";
import { mountFigure } from "./figure.js";
import { prose } from "./prose.js";
import { question } from "./question.js";

/**
 * @import {Doc} from "../state/state.js"
 * @typedef {Awaited<ReturnType<typeof locate>>} Stop
 */

const panel = byId("lesson-panel");

/** @type {Doc["lesson"]} */
let shown = null;
let takeDown = () => {};

/** @type {(id: string, step: string) => () => void} */
const going = (id, step) => () => goTo(id, step).catch(toastError);

/** @type {(label: string, onclick: (() => void) | null, look?: string) => HTMLButtonElement} */
const button = (label, onclick, look = "quiet") =>
  el("button", { class: `button ${look}`, onclick, disabled: !onclick }, label);

export async function showCurrentStep() {
  const place = store.get().doc.lesson;
  if (place === shown) return;
  shown = place;
  takeDown();
  takeDown = () => {};
  if (!place) return close();
  panel.ariaBusy = "true";
  try {
    const stop = await locate(place.id, place.step);
    const step = await fetchStep(place.id, place.step);
    if (place === shown) open(stop, new Attempt(place, step));
  } catch (error) {
    if (place === shown) showFailure(error);
  }
}

function close() {
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = true;
  panel.replaceChildren();
  if (hadFocus) byId("lessons-slot").querySelector("button")?.focus();
}

/** @param {unknown} error */
function showFailure(error) {
  const again = () => {
    shown = null;
    showCurrentStep();
  };
  panel.replaceChildren(
    el(
      "div",
      { class: "lesson-body" },
      el("p", { class: "notice bad", role: "alert" }, /** @type {Error} */ (error).message),
      el("div", { class: "row" }, button("Try again", again, ""), button("Leave", leave, "")),
    ),
  );
  Object.assign(panel, { hidden: false, ariaBusy: "false" });
}

/** @param {Stop} stop */
function header({ lesson, title }) {
  const dots = lesson.steps.map((step, index) =>
    el(
      "button",
      {
        "aria-label": `Step ${index + 1}: ${step.title}`,
        "aria-current": step === title ? "step" : null,
        title: step.title,
        class: answered.has(`${lesson.id}/${step.id}`) && "answered",
        onclick: going(lesson.id, step.id),
      },
      index + 1,
    ),
  );
  const showAll = () => {
    allControls.ariaPressed = String(panel.classList.toggle("with-controls"));
  };
  const allControls = button("All controls", showAll, "quiet all-controls");
  allControls.ariaPressed = String(panel.classList.contains("with-controls"));
  return el(
    "div",
    { class: "lesson-head" },
    el("p", { class: "heading" }, lesson.title),
    button("Leave", leave),
    el("nav", { class: "lesson-steps", "aria-label": "Steps" }, dots),
    allControls,
  );
}

/**
 * @param {Stop} stop
 * @param {Attempt} attempt
 * @param {() => void} restart
 */
function footer({ lesson, title, next }, attempt, restart) {
  const before = lesson.steps[lesson.steps.indexOf(title) - 1];
  const onward = next?.lesson === lesson ? "Next" : next ? "Next lesson" : "Finish";
  return el(
    "div",
    { class: "lesson-foot" },
    iconButton("back", "Previous step", before && going(lesson.id, before.id), {
      disabled: !before,
    }),
    button("Restart", restart),
    button("Show me", () => attempt.showMe()),
    button(onward, next ? going(next.lesson.id, next.title.id) : leave, "onward"),
  );
}

/**
 * @param {Stop} stop
 * @param {Attempt} attempt
 */
function open(stop, attempt) {
  const { lesson, title, next } = stop;
  const restart = going(lesson.id, title.id);
  const heading = el("h2", { tabindex: -1 }, title.title);
  const live = prose("live");
  const asking = question(attempt, restart);
  const text = prose("", attempt.step.text).element;
  panel.replaceChildren(
    header(stop),
    el("div", { class: "lesson-body", tabindex: 0 }, heading, text, live.element, asking.element),
    footer(stop, attempt, restart),
  );
  panel.hidden = false;
  panel.dataset.step = `${lesson.id}/${title.id}`;
  heading.focus({ preventScroll: true });
  scrollTo({ top: 0 });

  const figure = mountFigure(attempt);
  takeDown = () => {
    attempt.end();
    figure.remove();
  };
  attempt.begin(() => {
    panel.ariaBusy = String(attempt.busy);
    live.show(attempt.verdict?.live ?? "");
    asking.show();
    figure.show();
    if (!attempt.solved) return;
    answered.add(`${lesson.id}/${title.id}`);
    panel.querySelector("[aria-current]")?.classList.add("answered");
    panel.querySelector(".onward")?.classList.add("primary");
  });
  // Fetched ahead so that Next is instant. A failure shows if the step is asked for.
  if (next) fetchStep(next.lesson.id, next.title.id);
}
