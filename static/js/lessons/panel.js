/** The panel beside the plot, which shows whichever step the document names. */

import { isSettled } from "../state/run.js";
import { store } from "../state/store.js";
import { byId, el } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { toastError } from "../ui/toast.js";
import { Attempt } from "./attempt.js";
import { enter, fetchStep, leave, locate, restart } from "./course.js";
import { mountFigure } from "./figure.js";
import { pictureOf } from "./picture.js";
import { answerAt, keepPicture } from "./progress.js";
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

/** @type {(stop: Stop["before"], how?: typeof restart) => () => void} */
const going =
  ({ lesson, title }, how = enter) =>
  () =>
    how(lesson.id, title.id).catch(toastError);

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
  delete document.body.dataset.report;
  delete document.body.dataset.lesson;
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
function header({ lesson, place, route, homework }) {
  const dots = route.map((stop, index) =>
    el(
      "button",
      {
        "aria-label": `Step ${index + 1}: ${stop.title.title}`,
        "aria-current": stop.place === place ? "step" : null,
        title: stop.title.title,
        class: answerAt(stop.place)?.passed && "answered",
        onclick: going(stop),
      },
      index + 1,
    ),
  );
  const showAll = () => {
    allControls.ariaPressed = String(document.body.classList.toggle("with-controls"));
  };
  const allControls = button("All controls", showAll, "quiet all-controls");
  allControls.ariaPressed = String(document.body.classList.contains("with-controls"));
  return el(
    "div",
    { class: "lesson-head" },
    el(
      "p",
      { class: "heading", translate: homework && "no" },
      homework ? `${homework.title}: ${homework.student}` : lesson.title,
    ),
    button("Leave", leave),
    el("nav", { class: "lesson-steps", "aria-label": "Steps" }, dots),
    allControls,
  );
}

/**
 * @param {Stop} stop
 * @param {Attempt} attempt
 */
function footer(stop, attempt) {
  const { lesson, before, next, homework } = stop;
  const handIn = () =>
    homework &&
    import("./hand-in.js").then(({ openHandIn }) => openHandIn(homework)).catch(toastError);
  const last = homework ? button("Hand in", handIn, "onward") : button("Finish", leave, "onward");
  return el(
    "div",
    { class: "lesson-foot" },
    iconButton("back", "Previous step", before && going(before), { disabled: !before }),
    button("Restart", going(stop, restart)),
    homework ? next && button("Hand in", handIn) : button("Show me", () => attempt.showMe()),
    next
      ? button(homework || next.lesson === lesson ? "Next" : "Next lesson", going(next), "onward")
      : last,
  );
}

/**
 * Keeps the figure of a homework's answer, once the plot has caught up with it.
 * @param {Attempt} attempt
 */
function keepFigure({ key, step, verdict, showsKept, busy }) {
  const ready = showsKept && !busy && isSettled(store.get());
  if (ready && verdict) keepPicture(key, pictureOf(verdict.marks, step.cover));
}

/**
 * @param {Stop} stop
 * @param {Attempt} attempt
 */
function open(stop, attempt) {
  const { title, place, next, homework } = stop;
  const { dataset } = document.body;
  dataset.lesson = attempt.step.figure ?? "";
  if (attempt.step.report) dataset.report = attempt.step.report.join(" ");
  else delete dataset.report;
  const heading = el("h2", { tabindex: -1 }, title.title);
  const live = prose("live");
  const asking = question(attempt, going(stop, restart));
  const text = prose("", attempt.step.text).element;
  panel.replaceChildren(
    header(stop),
    el("div", { class: "lesson-body", tabindex: 0 }, heading, text, live.element, asking.element),
    footer(stop, attempt),
  );
  panel.hidden = false;
  panel.dataset.step = place;
  heading.focus({ preventScroll: true });
  scrollTo({ top: 0 });

  const figure = mountFigure(attempt);
  const unwatch = store.watch(isSettled, () => homework && keepFigure(attempt));
  takeDown = () => {
    unwatch();
    attempt.end();
    figure.remove();
  };
  attempt.begin(() => {
    panel.ariaBusy = String(attempt.busy);
    live.show(attempt.verdict?.live ?? "");
    asking.show();
    figure.show();
    if (homework) keepFigure(attempt);
    if (!attempt.solved) return;
    panel.querySelector("[aria-current]")?.classList.add("answered");
    panel.querySelector(".onward")?.classList.add("primary");
  });
  // Fetched ahead so that Next is instant. A failure shows if the step is asked for.
  if (next) fetchStep(next.lesson.id, next.title.id).catch(() => {});
}
