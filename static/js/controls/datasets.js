/** The task, the generated sets as thumbnails, and how they are drawn. */

import { docWithData } from "../state/actions.js";
import { boot, defaultsOf } from "../state/boot.js";
import { replaceDoc } from "../state/history.js";
import { blankDoc } from "../state/state.js";
import { store } from "../state/store.js";
import { TASKS, taskOf } from "../state/tasks.js";
import { tableControls } from "../table/index.js";
import { el, setText } from "../ui/dom.js";
import { fold } from "../ui/fold.js";
import { formatCount } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { loadDataset } from "../work/examples.js";
import { control, segmented } from "./inputs.js";
import { slider } from "./slider.js";
import { miniature, thumbnail } from "./thumbnails.js";

/**
 * @import {Dataset} from "../state/boot.js"
 * @import {Doc, Source} from "../state/state.js"
 */

/** @type {Source} Its classes overlap, so that too low a C and too high a C both score worse. */
export const OPENING_EXAMPLE = { name: "moons", noise: 0.45, seed: 2 };

/** The sets in sight from the start, three for each task. The others are folded. */
const FEATURED = [
  "moons",
  "separable",
  "circles",
  "sine",
  "line",
  "outliers",
  "clusters",
  "ring",
  "crescent",
];

const GENERATED = boot.datasets.sets.filter(({ kind }) => kind === "generated");

/** @type {(name?: string) => Record<string, unknown>} a set's options until the user changes them */
const usualOptions = (name) => ({
  ...defaultsOf(boot.datasets.options),
  ...(name === OPENING_EXAMPLE.name && OPENING_EXAMPLE),
});

/** @param {Doc} doc */
const generatedSetOf = (doc) => GENERATED.find(({ name }) => name === doc.source?.name);

/**
 * Another set, with whatever size, noise, seed and test share the user chose for the last.
 * @param {string} name
 */
function chooseSet(name) {
  const { doc } = store.get();
  const last = generatedSetOf(doc) && doc.source;
  const usual = usualOptions(last?.name);
  const chosen = Object.entries(last ?? {}).filter(([key, value]) => value !== usual[key]);
  return generate({ ...usualOptions(name), ...Object.fromEntries(chosen), name });
}

/** @type {Source | null} the set on its way, which a change of option applies to */
let awaited = null;

/** @param {Source} source */
async function generate(source) {
  // Standardising was switched on for the sake of the data that is now leaving.
  const settings = generatedSetOf(store.get().doc) ? {} : { standardize: false };
  awaited = source;
  await loadDataset(source, { settings });
  if (awaited === source) awaited = null;
}

function startBlank() {
  const { names, plottedInputs } = taskOf(store.get().doc);
  const data = { points: blankDoc.points, source: null, ...names };
  replaceDoc(docWithData(data, { standardize: false }, plottedInputs === 2));
}

/**
 * @param {Dataset[]} sets
 * @param {...HTMLElement} more
 */
function thumbnails(sets, ...more) {
  const buttons = sets.map((set) => {
    const button = thumbnail(set.title, miniature(set), () => chooseSet(set.name));
    store.watch(
      ({ doc }) => [doc.settings.task !== set.task, generatedSetOf(doc) === set],
      ([hidden, chosen]) => Object.assign(button, { hidden, ariaPressed: String(chosen) }),
    );
    return button;
  });
  const attributes = { class: "thumbnails", role: "group", "aria-label": "Data sets" };
  return el("div", { ...attributes, ...control("datasets", "Data sets") }, buttons, more);
}

function taskPicker() {
  const options = Object.values(TASKS).map(({ name, title }) => ({
    value: name,
    content: [title],
    rare: !TASKS[name].hasTargets,
  }));
  const input = segmented("Task", options, (task) => chooseSet(TASKS[task].example));
  store.watch(({ doc }) => doc.settings.task, input.show);
  return el("div", control("task", "Task"), input.element);
}

/** The way into the task that the picker leaves out until it is chosen. */
function withoutLabels() {
  const { example, name } = TASKS.one_class;
  const button = el(
    "button",
    { class: "button", onclick: () => chooseSet(example), ...control("one_class", "One class") },
    "One class: find the outliers",
  );
  store.watch(
    ({ doc }) => doc.settings.task === name,
    (hidden) => Object.assign(button, { hidden }),
  );
  return button;
}

/** @param {string} name */
function generatorOption(name) {
  const property = boot.datasets.options.properties[name];
  const onChange = (/** @type {number} */ value) =>
    generate({ name: "", ...(awaited ?? store.get().doc.source), [name]: value });
  const input = slider({ name, property, onChange });
  // The solver has a seed too.
  const named = name === "seed" ? control("data_seed", "Data seed") : control(name, property.title);
  store.watch(
    ({ doc }) => Object(doc.source)[name] ?? property.default,
    (value) => input.show(value),
  );
  return el("div", { class: "setting", ...named }, input.element);
}

function generatorOptions() {
  const options = ["size", "noise", "test_share", "seed"].map(generatorOption);
  const element = fold("data-options", "Size, noise and test share", options);
  store.watch(
    ({ doc }) => !generatedSetOf(doc),
    (hidden) => Object.assign(element, { hidden }),
  );
  return element;
}

function dataName() {
  const element = el("span", { class: "data-name" });
  store.watch(
    ({ doc }) => [doc.source?.name, doc.points.y.length],
    (_, { doc }) => {
      const title = boot.datasets.sets.find(({ name }) => name === doc.source?.name)?.title;
      setText(element, `${title ?? "Your data"}, ${formatCount(doc.points.y.length, "point")}`);
    },
  );
  return element;
}

/** @param {HTMLElement} element */
export function mountDatasets(element) {
  const featured = FEATURED.flatMap((name) => GENERATED.filter((set) => set.name === name));
  element.append(
    el(
      "div",
      { class: "control-group" },
      el("h2", { class: "heading" }, "Data", dataName()),
      tableControls(),
      taskPicker(),
      thumbnails(featured, thumbnail("Draw your own", icon("draw"), startBlank)),
      fold(
        "more-data",
        "More data sets",
        thumbnails(GENERATED.filter((set) => !featured.includes(set))),
        withoutLabels(),
        generatorOptions(),
      ),
    ),
  );
}
