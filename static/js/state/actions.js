/** What the user can do to the document, and what is laid over the plane. */

import { boot } from "./boot.js";
import { edit, RELEASED, replaceDoc } from "./history.js";
import { classesFor, fitRange, takeRows, UNIT_RANGE, withWeights } from "./points.js";
import { obeying } from "./rules.js";
import { store } from "./store.js";
import { fromInputs, inputsOf } from "./table.js";
import { isWide, taskOf } from "./tasks.js";

/**
 * @import {Cell, Doc, Label, Points, Settings, View} from "./state.js"
 * @import {Gesture, Ui} from "./ui.js"
 */

/**
 * The present document with other data in it, and the view fitted to them. It is in no lesson.
 * @param {Pick<Doc, "points" | "columns" | "target" | "source"> & Partial<Doc>} data
 * @param {Partial<Settings>} settings
 * @param {boolean} equal whether the axes share units
 * @returns {Doc}
 */
export function docWithData(data, settings, equal) {
  const { doc, work } = store.get();
  // A lesson may have switched live training off for its own ends.
  const { live } = doc.lesson ? (work.beforeLesson?.doc.view ?? { live: true }) : doc.view;
  return {
    ...doc,
    spare: [],
    ...data,
    classes: [],
    settings: reconciled(doc.settings, settings),
    view: { ...doc.view, range: fitRange(data.points), equal, live, pair: null, slice: null },
    lesson: null,
  };
}

/**
 * Makes these columns the inputs. A model of other inputs is a model of other data, so this passes
 * the gate, but it stays the same piece of work.
 * @param {boolean[]} used for each of the table's columns
 */
export function chooseInputs(used) {
  const { doc, work } = store.get();
  const inputs = inputsOf(doc).map((input, place) => ({ ...input, used: used[place] }));
  const table = fromInputs(inputs, doc.points);
  const view = { ...doc.view, range: fitRange(table.points), equal: false, slice: null };
  replaceDoc({ ...doc, ...table, view }, { piece: work.piece });
}

/** @type {(settings: Settings, changes: Partial<Settings>) => Settings} */
function reconciled(settings, changes) {
  const { name, fixed, nu } = taskOf({ settings: { ...settings, ...changes } });
  // ν means something else in each task, so it is not carried from one to the next.
  const fresh = name !== settings.task && { nu: nu.first };
  return obeying(boot.settings["x-rules"], settings, { ...fresh, ...changes, ...fixed });
}

/** @param {Partial<Settings>} changes */
export function setSettings(changes) {
  edit({ settings: reconciled(store.get().doc.settings, changes) });
}

/**
 * Changes how the model is looked at, which is not worth an undo step.
 * @param {Partial<View>} changes
 */
export function setView(changes) {
  store.patch({ doc: { view: { ...store.get().doc.view, ...changes } } });
}

/**
 * @param {Points} points
 * @param {Partial<Ui>} [ui]
 */
function setPoints(points, ui = {}) {
  const { doc } = store.get();
  const classes = taskOf(doc).hasClasses ? classesFor(points, doc.classes) : doc.classes;
  const shrank = points.y.length < doc.points.y.length;
  const emptied = points.y.length === 0 && emptiedOf(doc);
  edit({ points, classes, ...emptied }, { ...(shrank && RELEASED), ...ui });
}

/**
 * What is drawn on an emptied plane is no longer the set that was there, nor a row of its table.
 * @param {Doc} doc
 * @returns {Partial<Doc>}
 */
function emptiedOf(doc) {
  const plane = { ...taskOf(doc).names, view: { ...doc.view, range: UNIT_RANGE } };
  return { points: { X: [], y: [], test: [] }, source: null, spare: [], ...(isWide(doc) && plane) };
}

/** @param {Points} added */
export function addPoints(added) {
  const { X, y, test, spare, weight } = store.get().doc.points;
  setPoints({
    X: [...X, ...added.X],
    y: [...y, ...added.y],
    test: [...test, ...added.test],
    ...(spare && { spare: [...spare, ...added.y.map(() => [])] }),
    ...(weight && { weight: [...weight, ...added.y.map(() => 1)] }),
  });
}

/**
 * @param {number} index
 * @param {{x?: Cell[], y?: Label, test?: boolean, weight?: number}} changes
 */
export function editPoint(index, changes) {
  const { points } = store.get().doc;
  const { X, y, test, weight = y.map(() => 1) } = points;
  setPoints({
    ...withWeights(points, weight.with(index, changes.weight ?? weight[index])),
    X: changes.x === undefined ? X : X.with(index, changes.x),
    y: changes.y === undefined ? y : y.with(index, changes.y),
    test: changes.test === undefined ? test : test.with(index, changes.test),
  });
}

/** @param {number[]} indices */
export function removePoints(indices) {
  if (indices.length === 0) return;
  const { doc, ui } = store.get();
  const removed = new Set(indices);
  const kept = [...doc.points.y.keys()].filter((index) => !removed.has(index));
  const selected = kept.indexOf(ui.selected ?? -1);
  setPoints(takeRows(doc.points, kept), { selected: selected < 0 ? null : selected });
}

/**
 * Chooses the class of new points, and a tool that makes them.
 * @param {Label} brush
 */
export function chooseBrush(brush) {
  const { doc, ui } = store.get();
  const tool = ui.tool === "spray" ? ui.tool : "add";
  if (doc.classes.includes(brush)) store.patch({ ui: { brush, tool } });
  else edit({ classes: [...doc.classes, brush] }, { brush, tool });
}

/** @param {number | null} selected an index in doc.points */
export function select(selected) {
  store.patch({ ui: { selected } });
}

/**
 * Lays Plotly traces over the field, or removes them. A trace with a `name` joins the legend.
 * @param {string} name
 * @param {object[] | null} traces
 */
export function setOverlay(name, traces) {
  const { [name]: before, ...others } = store.get().ui.overlays;
  if (!before && !traces) return;
  store.patch({ ui: { overlays: traces ? { ...others, [name]: traces } : others } });
}

/** @param {Gesture | null} gesture takes the plane's presses from the tools, until null */
export function setGesture(gesture) {
  store.patch({ ui: { gesture } });
}

/** @param {HTMLElement | null} cover shown in place of the plane, until null */
export function setCover(cover) {
  store.patch({ ui: { cover } });
}

/** @param {boolean} modelHidden hides the model and its report, so that a reader can guess */
export function setModelHidden(modelHidden) {
  store.patch({ ui: { modelHidden } });
}
