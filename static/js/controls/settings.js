/** The model's and the solver's controls: one table, filled in from the server's schema. */

import { whatNuAmountsTo } from "../report/nu.js";
import { shownIn } from "../report/numbers.js";
import { setSettings, setView } from "../state/actions.js";
import { boot } from "../state/boot.js";
import { currentMachine, currentSnapshot } from "../state/run.js";
import { store } from "../state/store.js";
import { taskOf } from "../state/tasks.js";
import { el, setText } from "../ui/dom.js";
import { fold } from "../ui/fold.js";
import { isGiven, nuOf, USUAL_NU } from "../ui/kernels.js";
import { notationSwitch } from "../ui/notation.js";
import { kernelFormula } from "./formula.js";
import { checkbox, control, segmented } from "./inputs.js";
import { slider } from "./slider.js";

/**
 * @import {Settings, State} from "../state/state.js"
 *
 * @typedef {object} Row
 * @property {"Model" | "Training"} group
 * @property {keyof Settings} [of] the setting, where this is a second control for it
 * @property {Partial<import("../state/boot.js").Property>} [differs] from the schema's entry
 * @property {boolean} [rare] folded away under "More settings"
 * @property {(settings: Settings) => boolean} [applies] by default, unless the task fixes it
 * @property {Record<string, string>} [choices] the values that the page can draw, and their titles
 * @property {Record<string, string>} [rareChoices] those that another control offers
 * @property {{title: string, on: string | number}} [tick] a box for a setting that may be null
 * @property {(state: State) => number | null | undefined} [resolved] what "auto" stood for
 * @property {() => HTMLElement} [extra] shown under it
 */

/** @type {(settings: Settings) => boolean} */
const usesSgd = ({ solver }) => solver === "sgd";
/** @type {(name: string) => (settings: Settings) => boolean} */
const kernelUses = (name) => (settings) =>
  Object(boot.settings)["x-kernels"][settings.kernel].includes(name);

/** @type {(symbol: string) => Row} the switch that lets ν take this setting's place */
const byNu = (symbol) => ({
  group: "Model",
  of: "nu",
  rare: true,
  applies: (settings) => taskOf({ settings }).nu.symbol === symbol,
  differs: { title: `ν in place of ${symbol}` },
  tick: { title: `ν in place of ${symbol}`, on: USUAL_NU },
});

const MORE_KERNELS = { laplacian: "Laplacian", sigmoid: "Sigmoid" };

/** @type {Record<string, Row>} by the control's name, in the order shown */
const ROWS = {
  kernel: {
    group: "Model",
    choices: { rbf: "RBF", linear: "Linear", poly: "Polynomial" },
    rareChoices: MORE_KERNELS,
    extra: formula,
  },
  nu: {
    group: "Model",
    applies: (settings) => nuOf(settings) !== null,
    differs: { title: "ν (nu)", description: "Low allows few errors; high allows many." },
    resolved: ({ doc }) => nuOf(doc.settings),
    extra: impliedByNu,
  },
  C: { group: "Model", applies: (settings) => isGiven(settings, "C") },
  gamma: {
    group: "Model",
    applies: kernelUses("gamma"),
    resolved: (state) => currentSnapshot(state)?.gamma,
  },
  degree: { group: "Model", applies: kernelUses("degree") },
  epsilon: { group: "Model", applies: (settings) => isGiven(settings, "epsilon") },
  sigmoid_coef0: {
    group: "Model",
    of: "coef0",
    applies: ({ kernel }) => kernel === "sigmoid",
    differs: {
      description: "Below 0 acts more like RBF; high flattens it.",
      "x-slider": { min: -4, max: 2, scale: "linear" },
    },
  },
  more_kernels: {
    group: "Model",
    of: "kernel",
    rare: true,
    differs: { title: "More kernels" },
    choices: MORE_KERNELS,
  },
  coef0: { group: "Model", rare: true, applies: ({ kernel }) => kernel === "poly" },
  nu_for_c: byNu("C"),
  nu_for_epsilon: byNu("ε"),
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

/** @type {(name: string) => keyof Settings} */
const settingOf = (name) => ROWS[name]?.of ?? /** @type {keyof Settings} */ (name);

/** @param {string} name */
const propertyOf = (name) => ({
  ...boot.settings.properties[settingOf(name)],
  ...ROWS[name]?.differs,
});

/**
 * @param {string} name
 * @returns {{element: HTMLElement, show: (value: any, resolved?: any) => void}}
 */
function inputFor(name) {
  const property = propertyOf(name);
  const { title, description } = property;
  const { choices, rareChoices = {}, tick } = ROWS[name] ?? {};
  const onChange = (/** @type {unknown} */ value) => setSettings({ [settingOf(name)]: value });
  if (choices) {
    const options = Object.entries({ ...choices, ...rareChoices }).map(([value, text]) => ({
      value,
      content: [text],
      rare: value in rareChoices,
    }));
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
 * @param {string} name
 * @param {HTMLElement} [extra]
 */
export function setting(name, extra) {
  const { element, show } = inputFor(name);
  const { applies = () => true, resolved, rare, of } = ROWS[name] ?? {};
  const label = propertyOf(name).title;
  const wrapper = el("div", { class: "setting", ...control(name, label) }, element, extra);
  store.watch(
    (state) => {
      const value = state.doc.settings[settingOf(name)];
      return [value, typeof value === "number" ? null : resolved?.(state)];
    },
    ([value, number]) => show(value, number),
  );
  store.watch(
    ({ doc, run }) => [
      applies(doc.settings) && !(name in taskOf(doc).fixed),
      run.error?.field === settingOf(name) && !(of && rare),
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

function impliedByNu() {
  const element = el("p", { class: "hint implied" });
  store.watch(
    (state) => whatNuAmountsTo(shownIn(state)),
    (words) => setText(element, words),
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
  const rows = Object.entries(ROWS);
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
  rare.push(el("div", { class: "setting" }, notationSwitch()));
  const more = fold("more-settings", "More settings", rare);
  more.querySelector("summary")?.append(switchedOn());
  element.append(group("Model"), group("Training", more));
}
