/** The task, the generated sets as thumbnails, and how they are drawn. */

import { docWithData, loadDataset, replaceDoc, undo } from "../state/actions.js";
import { boot, defaultsOf } from "../state/boot.js";
import { distinct, positionOf } from "../state/points.js";
import { blankDoc, UNIT_RANGE } from "../state/state.js";
import { store } from "../state/store.js";
import { el, setText, svg } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toast.js";
import { control, segmented } from "./inputs.js";
import { slider } from "./slider.js";

/**
 * @import {Dataset} from "../state/boot.js"
 * @import {Doc, Settings, Source} from "../state/state.js"
 */

/** @type {Record<Settings["task"], string>} */
export const FIRST_EXAMPLE = { classification: "moons", regression: "sine" };

/** @type {Source} Its classes overlap, so that too low a C and too high a C both score worse. */
export const OPENING_EXAMPLE = { name: "moons", noise: 0.45, seed: 2 };

const GENERATED = boot.datasets.sets.filter(({ kind }) => kind === "generated");
const DEFAULT_OPTIONS = defaultsOf(boot.datasets.options);

/** @param {Doc} doc */
const generatedSetOf = (doc) => GENERATED.find(({ name }) => name === doc.source?.name);

/**
 * A new set keeps the size, noise, seed and test share of the last.
 * @param {Partial<Source>} changes
 */
async function generate(changes) {
  const { doc } = store.get();
  const wasGenerated = generatedSetOf(doc) !== undefined;
  const source = { name: "", ...DEFAULT_OPTIONS, ...(wasGenerated && doc.source), ...changes };
  // Standardising was switched on for the sake of the data that is now leaving.
  await loadDataset(source, { settings: wasGenerated ? {} : { standardize: false } });
  const own = doc.source || doc.lesson ? 0 : doc.points.y.length;
  if (own === 0 || store.get().doc.source !== source) return;
  toast(`This example took the place of your ${formatCount(own, "point")}.`, {
    action: { label: "Back to my points", run: undo },
    untilEdit: true,
  });
}

function startBlank() {
  const { task } = store.get().doc.settings;
  const { points, columns, target, source } = blankDoc;
  const names = task === "regression" ? { columns: ["x"], target: "t" } : { columns, target };
  const data = { points, source, ...names };
  replaceDoc(docWithData(data, { standardize: false }, task === "classification"));
}

/** @param {Dataset} set */
function picture({ task, thumbnail }) {
  const points = { X: [], y: [], ...thumbnail, test: [] };
  const labels = distinct(points.y);
  const dots = points.y.map((label, index) => {
    const [cx, up] = positionOf(points, index);
    const fill = `var(--class-${task === "regression" ? 0 : labels.indexOf(label)})`;
    return svg("circle", { cx, cy: -up, r: 0.085, fill });
  });
  const [low, high] = UNIT_RANGE.x;
  const viewBox = [low, low, high - low, high - low].join(" ");
  return svg("svg", { viewBox, "aria-hidden": true }, dots);
}

function thumbnails() {
  /** @type {(title: string, onclick: () => void, content: Element) => HTMLElement} */
  const thumbnail = (title, onclick, content) =>
    el("button", { class: "thumbnail", "aria-label": title, title, onclick }, content);
  const buttons = GENERATED.map((set) => {
    const button = thumbnail(set.title, () => generate({ name: set.name }), picture(set));
    store.watch(
      ({ doc }) => [doc.settings.task !== set.task, generatedSetOf(doc) === set],
      ([hidden, chosen]) => Object.assign(button, { hidden, ariaPressed: String(chosen) }),
    );
    return button;
  });
  const attributes = { class: "thumbnails", role: "group", "aria-label": "Data sets" };
  const blank = thumbnail("Draw your own", startBlank, icon("draw"));
  return el("div", { ...attributes, ...control("datasets", "Data sets") }, buttons, blank);
}

function taskPicker() {
  const tasks = /** @type {Settings["task"][]} */ (Object.keys(FIRST_EXAMPLE));
  const options = tasks.map((value) => ({
    value,
    content: [value[0].toUpperCase() + value.slice(1)],
  }));
  const input = segmented("Task", options, (task) => generate({ name: FIRST_EXAMPLE[task] }));
  store.watch(({ doc }) => doc.settings.task, input.show);
  return el("div", control("task", "Task"), input.element);
}

function generatorOptions() {
  const sliders = ["size", "noise", "test_share", "seed"].map((name) => {
    const property = boot.datasets.options.properties[name];
    const input = slider({ name, property, onChange: (value) => generate({ [name]: value }) });
    store.watch(
      ({ doc }) => /** @type {any} */ ({ ...DEFAULT_OPTIONS, ...doc.source })[name],
      (value) => input.show(value),
    );
    // The solver has a seed too.
    const named =
      name === "seed" ? control("data_seed", "Data seed") : control(name, property.title);
    return el("div", { class: "setting", ...named }, input.element);
  });
  const summary = el("summary");
  const folded = el("details", { id: "data-options" }, summary, sliders);
  const own = el("p", { class: "own-data" });
  store.watch(
    ({ doc }) => [doc.source?.name, doc.points.y.length],
    (_, { doc }) => {
      const title = boot.datasets.sets.find(({ name }) => name === doc.source?.name)?.title;
      const adjustable = generatedSetOf(doc) !== undefined;
      const count = formatCount(doc.points.y.length, "point");
      setText(adjustable ? summary : own, `${title ?? "Your data"}, ${count}`);
      folded.hidden = !adjustable;
      own.hidden = adjustable;
    },
  );
  return [folded, own];
}

/** @param {HTMLElement} element */
export function mountDatasets(element) {
  const heading = el("h2", { class: "visually-hidden" }, "Data");
  element.append(
    el("div", { class: "control-group" }, heading, taskPicker(), thumbnails(), generatorOptions()),
  );
}
