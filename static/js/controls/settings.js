/** The model's and the solver's controls, built from the server's schema of the settings. */

import { setSettings } from "../state/actions.js";
import { boot } from "../state/boot.js";
import { currentMachine, currentSnapshot } from "../state/run.js";
import { store } from "../state/store.js";
import { el } from "../ui/dom.js";
import { kernelFormula } from "./formula.js";
import { checkbox, control, segmented } from "./inputs.js";
import { slider } from "./slider.js";

/** @import {Settings, State} from "../state/state.js" */

/** @type {Record<string, string>} */
const OPTION_TITLES = {
  linear: "Linear",
  rbf: "RBF",
  poly: "Polynomial",
  sgd: "SGD",
  exact: "Exact",
  variance_reduced: "Variance-reduced",
  plain: "Textbook",
};

/** @type {(settings: Settings) => boolean} */
const usesSgd = ({ solver }) => solver === "sgd";
/** @type {(settings: Settings) => boolean} */
const classifies = ({ task }) => task === "classification";

/** @type {{[Name in keyof Settings]?: (settings: Settings) => boolean}} the others always apply */
const APPLIES = {
  C: ({ hard_margin }) => !hard_margin,
  gamma: ({ kernel }) => kernel !== "linear",
  degree: ({ kernel }) => kernel === "poly",
  coef0: ({ kernel }) => kernel === "poly",
  epsilon: (settings) => !classifies(settings),
  hard_margin: classifies,
  class_weight: (settings) => classifies(settings) && !settings.hard_margin,
  learning_rate: usesSgd,
  epochs: usesSgd,
  n_components: (settings) => usesSgd(settings) && settings.kernel === "rbf",
  update: usesSgd,
  seed: usesSgd,
};

/** @type {{[Name in keyof Settings]?: (state: State) => number | null | undefined}} */
const RESOLVED = {
  gamma: (state) => currentSnapshot(state)?.gamma,
  n_components: (state) => currentMachine(state)?.n_components,
};

/**
 * @param {keyof Settings} name
 * @returns {{element: HTMLElement, show: (value: any, resolved?: any) => void}}
 */
function inputFor(name) {
  const property = boot.settings.properties[name];
  const { title, description } = property;
  const onChange = (/** @type {unknown} */ value) => setSettings({ [name]: value });
  if (property.enum) {
    const options = property.enum
      .filter((value) => value in OPTION_TITLES)
      .map((value) => ({ value, content: [OPTION_TITLES[value]] }));
    const input = segmented(title, options, onChange);
    input.element.title = description ?? "";
    return input;
  }
  if (property.type === "boolean") return checkbox(title, description, onChange);
  if (name !== "class_weight") return slider({ name, property, onChange });
  const input = checkbox("Balanced class weights", description, (on) =>
    onChange(on ? "balanced" : null),
  );
  return { ...input, show: (value) => input.show(value !== null) };
}

/**
 * @param {keyof Settings} name
 * @param {...HTMLElement} extras
 */
export function setting(name, ...extras) {
  const { element, show } = inputFor(name);
  const label = boot.settings.properties[name].title;
  const wrapper = el("div", { class: "setting", ...control(name, label) }, element, extras);
  store.watch(
    (state) => {
      const value = state.doc.settings[name];
      return [value, typeof value === "string" ? RESOLVED[name]?.(state) : null];
    },
    ([value, resolved]) => show(value, resolved),
  );
  store.watch(
    ({ doc, run }) => [APPLIES[name]?.(doc.settings) ?? true, run.error?.field === name],
    ([applies, refused]) => {
      wrapper.hidden = !applies;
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

/** @param {HTMLElement} element */
export function mountSettings(element) {
  /** @type {(...names: (keyof Settings)[]) => HTMLElement[]} */
  const settings = (...names) => names.map((name) => setting(name));
  /** @type {(title: string, ...children: (HTMLElement | HTMLElement[])[]) => HTMLElement} */
  const group = (title, ...children) =>
    el("div", { class: "control-group" }, el("h2", { class: "heading" }, title), ...children);

  element.append(
    group(
      "Model",
      setting("kernel", formula()),
      settings("C", "gamma", "degree", "coef0", "epsilon"),
      el("div", { class: "switches" }, settings("hard_margin", "standardize", "class_weight")),
    ),
    group(
      "Solver",
      settings("solver", "learning_rate", "epochs", "n_components"),
      el("details", {}, el("summary", {}, "More"), settings("update", "seed", "tolerance")),
    ),
  );
}
