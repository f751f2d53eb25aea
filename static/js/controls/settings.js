/** The model's and the solver's controls: one table, filled in from the server's schema. */

import { setSettings, setView } from "../state/actions.js";
import { boot } from "../state/boot.js";
import { currentMachine, currentSnapshot } from "../state/run.js";
import { store } from "../state/store.js";
import { taskOf } from "../state/tasks.js";
import { el } from "../ui/dom.js";
import { fold } from "../ui/fold.js";
import { kernelFormula } from "./formula.js";
import { checkbox, control, segmented } from "./inputs.js";
import { slider } from "./slider.js";

/**
 * @import {Settings, State} from "../state/state.js"
 *
 * @typedef {object} Row
 * @property {"Model" | "Training"} group
 * @property {boolean} [rare] folded away under "More settings"
 * @property {(settings: Settings) => boolean} [applies] by default, unless the task fixes it
 * @property {Record<string, string>} [choices] the values that the page can draw, and their titles
 * @property {{title: string, on: string}} [tick] a box for a setting that is one word or null
 * @property {(state: State) => number | null | undefined} [resolved] what "auto" stood for
 * @property {() => HTMLElement} [extra] shown under it
 */

/** @type {(settings: Settings) => boolean} */
const usesSgd = ({ solver }) => solver === "sgd";
/** @type {(name: string) => (settings: Settings) => boolean} */
const kernelUses = (name) => (settings) =>
  Object(boot.settings)["x-kernels"][settings.kernel].includes(name);

/** @type {{[Name in keyof Settings]?: Row}} in the order shown */
const ROWS = {
  kernel: {
    group: "Model",
    choices: { rbf: "RBF", linear: "Linear", poly: "Polynomial" },
    extra: formula,
  },
  C: { group: "Model", applies: ({ hard_margin }) => !hard_margin },
  gamma: {
    group: "Model",
    applies: kernelUses("gamma"),
    resolved: (state) => currentSnapshot(state)?.gamma,
  },
  degree: { group: "Model", applies: kernelUses("degree") },
  epsilon: { group: "Model", applies: (settings) => taskOf({ settings }).hasNumericTarget },
  coef0: { group: "Model", rare: true, applies: kernelUses("coef0") },
  hard_margin: { group: "Model", rare: true },
  standardize: { group: "Model", rare: true },
  class_weight: {
    group: "Model",
    rare: true,
    applies: ({ hard_margin }) => !hard_margin,
    tick: { title: "Balanced class weights", on: "balanced" },
  },
  solver: { group: "Training", choices: { sgd: "SGD", exact: "Exact" } },
  learning_rate: { group: "Training", applies: usesSgd },
  epochs: { group: "Training", rare: true, applies: usesSgd },
  n_components: {
    group: "Training",
    rare: true,
    applies: (settings) => usesSgd(settings) && settings.kernel === "rbf",
    resolved: (state) => currentMachine(state)?.n_components,
  },
  update: {
    group: "Training",
    rare: true,
    applies: usesSgd,
    choices: { variance_reduced: "Variance-reduced", plain: "Textbook" },
  },
  seed: { group: "Training", rare: true, applies: usesSgd },
  tolerance: { group: "Training", rare: true },
};

/**
 * @param {keyof Settings} name
 * @returns {{element: HTMLElement, show: (value: any, resolved?: any) => void}}
 */
function inputFor(name) {
  const property = boot.settings.properties[name];
  const { title, description } = property;
  const { choices, tick } = ROWS[name] ?? {};
  const onChange = (/** @type {unknown} */ value) => setSettings({ [name]: value });
  if (choices) {
    const options = Object.entries(choices).map(([value, text]) => ({ value, content: [text] }));
    const { element, show } = segmented(title, options, onChange);
    const label = el("span", { class: "name", "aria-hidden": true }, title);
    return { element: el("div", { class: "choice", title: description }, label, element), show };
  }
  if (tick) {
    const input = checkbox(tick.title, description, (on) => onChange(on ? tick.on : null));
    return { ...input, show: (value) => input.show(value !== null) };
  }
  if (property.type === "boolean") return checkbox(title, description, onChange);
  return slider({ name, property, onChange });
}

/**
 * @param {keyof Settings} name
 * @param {HTMLElement} [extra]
 */
export function setting(name, extra) {
  const { element, show } = inputFor(name);
  const { applies = () => true, resolved } = ROWS[name] ?? {};
  const label = boot.settings.properties[name].title;
  const wrapper = el("div", { class: "setting", ...control(name, label) }, element, extra);
  store.watch(
    (state) => {
      const value = state.doc.settings[name];
      return [value, typeof value === "string" ? resolved?.(state) : null];
    },
    ([value, number]) => show(value, number),
  );
  store.watch(
    ({ doc, run }) => [
      applies(doc.settings) && !(name in taskOf(doc).fixed),
      run.error?.field === name,
    ],
    ([applicable, refused]) => {
      wrapper.hidden = !applicable;
      wrapper.classList.toggle("refused", refused);
      if (refused) wrapper.closest("details")?.setAttribute("open", "");
    },
  );
  return wrapper;
}

function formula() {
  const element = el("div", { class: "formula" });
  store.watch(
    ({ doc }) => [doc.settings.kernel, doc.settings.degree],
    (_, { doc }) => element.replaceChildren(kernelFormula(doc.settings)),
  );
  return element;
}

function liveSwitch() {
  const live = checkbox("Live: retrain at every change", undefined, (on) => setView({ live: on }));
  store.watch(({ doc }) => doc.view.live, live.show);
  return el("div", { class: "setting", ...control("live", "Live training") }, live.element);
}

/** A folded switch that changes what the sliders mean is named on the fold. */
function switchedOn() {
  const element = el("span", { class: "switched-on" });
  store.watch(
    ({ doc: { settings, view } }) => [
      settings.hard_margin && "hard margin",
      settings.standardize && "standardised",
      settings.class_weight !== null && "balanced",
      !view.live && "not live",
    ],
    (words) => element.replaceChildren(words.filter(Boolean).join(", ")),
  );
  return element;
}

/** @param {HTMLElement} element */
export function mountSettings(element) {
  const rows = /** @type {[keyof Settings, Row][]} */ (Object.entries(ROWS));
  /** @type {(group: Row["group"], rare: boolean) => HTMLElement[]} */
  const settingsOf = (group, rare) =>
    rows
      .filter(([, row]) => row.group === group && (row.rare ?? false) === rare)
      .map(([name, row]) => setting(name, row.extra?.()));
  /** @type {(title: Row["group"], ...more: HTMLElement[]) => HTMLElement} */
  const group = (title, ...more) => {
    const heading = el("h2", { class: "heading" }, title);
    return el("div", { class: "control-group" }, heading, settingsOf(title, false), more);
  };
  const rare = [...settingsOf("Model", true), liveSwitch(), ...settingsOf("Training", true)];
  const more = fold("more-settings", "More settings", rare);
  more.querySelector("summary")?.append(switchedOn());
  element.append(group("Model"), group("Training", more));
}
