/** Every change to the document, its history, and what is laid over the plane. */

import { ApiError, postJson } from "../training/api.js";
import { toastError } from "../ui/toast.js";
import { boot } from "./boot.js";
import { distinct, fitRange, labelsFor, takeRows } from "./points.js";
import { isRegression } from "./state.js";
import { store } from "./store.js";

/**
 * @import {Doc, Label, Memory, Points, Settings, Source, View} from "./state.js"
 * @import {Gesture, Ui} from "./ui.js"
 */

const UNDO_DEPTH = 200;

/** Indices mean nothing in another document. */
const RELEASED = { selected: null, hovered: null, held: null };

/** Whether the drag under way already has its one entry in the history. */
let gestureRemembered = false;
let datasetRequest = new AbortController();

/** @returns {Memory} */
const memory = () => ({ doc: store.get().doc, labels: store.get().ui.labels });

/** @param {Label[]} labels */
function withLabels(labels) {
  const { brush } = store.get().ui;
  return { labels, brush: labels.includes(brush) ? brush : labels[1] };
}

/**
 * @param {Partial<Doc>} doc
 * @param {Partial<Ui>} [ui]
 * @param {boolean} [undoable]
 */
function commit(doc, ui = {}, undoable = true) {
  const state = store.get();
  const remember = undoable && !(state.ui.gesturing && gestureRemembered);
  gestureRemembered = true;
  const past = [...state.history.past.slice(1 - UNDO_DEPTH), memory()];
  store.patch({ doc, ui, history: remember ? { past, future: [] } : {} });
}

/** Until `endGesture`, all changes undo as one and side views redraw at leisure. */
export function beginGesture() {
  if (store.get().ui.gesturing) return;
  gestureRemembered = false;
  store.patch({ ui: { gesturing: true } });
}

export function endGesture() {
  store.patch({ ui: { gesturing: false, held: null } });
}

/**
 * Swaps in another document. A data set that is still on its way is dropped.
 * @param {Doc} doc
 * @param {{undoable?: boolean}} [options]
 */
export function replaceDoc(doc, { undoable = true } = {}) {
  datasetRequest.abort();
  const labels = isRegression(doc) ? [-1, 1] : labelsFor(doc.points);
  commit(doc, { ...withLabels(labels), ...RELEASED, loading: false }, undoable);
}

/**
 * The present document with other data in it, and the view fitted to them.
 * @param {Pick<Doc, "points" | "columns" | "target" | "source">} data
 * @param {Partial<Settings>} settings
 * @param {boolean} equal whether the axes share units
 * @returns {Doc}
 */
export function docWithData(data, settings, equal) {
  const { doc } = store.get();
  return {
    ...doc,
    ...data,
    settings: reconciled(doc.settings, settings),
    view: { ...doc.view, range: fitRange(data.points), equal, pair: 0 },
  };
}

/**
 * Fetches a generated or bundled set. A failure is shown and leaves the work as it was.
 * @param {Source} source
 * @param {{settings?: Partial<Settings>, undoable?: boolean}} [options]
 */
export async function loadDataset(source, { settings = {}, undoable = true } = {}) {
  datasetRequest.abort();
  datasetRequest = new AbortController();
  const { signal } = datasetRequest;
  store.patch({ ui: { loading: true } });
  try {
    const { X, y, test, task, columns, target } = await postJson("api/generate", source, {
      signal,
    });
    const data = { points: { X, y, test }, columns, target, source };
    const { kind } = boot.datasets.sets.find(({ name }) => name === source.name) ?? {};
    const equal = task === "classification" && kind === "generated";
    replaceDoc(docWithData(data, { task, ...settings }, equal), { undoable });
  } catch (error) {
    if (signal.aborted) return;
    store.patch({ ui: { loading: false } });
    const run = () => loadDataset(source, { settings, undoable });
    const passing = error instanceof ApiError && error.kind !== "refused";
    toastError(error, passing ? { label: "Try again", run } : undefined);
  }
}

/**
 * Applies changes, and gives way where two settings cannot hold together.
 * @param {Settings} settings
 * @param {Partial<Settings>} changes
 */
function reconciled(settings, changes) {
  const next = { ...settings, ...changes };
  if (next.task === "regression") Object.assign(next, { hard_margin: false, class_weight: null });
  if (changes.solver === "sgd" && !changes.hard_margin) next.hard_margin = false;
  if (next.hard_margin) next.solver = "exact";
  return next;
}

/** @param {Partial<Settings>} changes */
export function setSettings(changes) {
  commit({ settings: reconciled(store.get().doc.settings, changes) });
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
  const { doc, ui: before } = store.get();
  const unseen = isRegression(doc) ? [] : points.y.filter((y) => !before.labels.includes(y));
  const labels = unseen.length ? [...before.labels, ...distinct(unseen)] : before.labels;
  const shrank = points.y.length < doc.points.y.length;
  // What is drawn on an emptied plane is no longer the set that was there.
  const source = points.y.length > 0 ? doc.source : null;
  commit({ points, source }, { labels, ...(shrank && RELEASED), ...ui });
}

/** @param {Points} added */
export function addPoints(added) {
  const { X, y, test } = store.get().doc.points;
  setPoints({ X: [...X, ...added.X], y: [...y, ...added.y], test: [...test, ...added.test] });
}

/**
 * @param {number} index
 * @param {{x?: number[], y?: Label, test?: boolean}} changes the row of inputs, label or role
 */
export function editPoint(index, changes) {
  const { X, y, test } = store.get().doc.points;
  setPoints({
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
  const { tool, labels } = store.get().ui;
  const offered = labels.includes(brush) ? labels : [...labels, brush];
  store.patch({ ui: { brush, labels: offered, tool: tool === "spray" ? tool : "add" } });
}

/** @param {number | null} selected an index in doc.points */
export function select(selected) {
  store.patch({ ui: { selected } });
}

/**
 * @param {"past" | "future"} from
 * @param {"past" | "future"} to
 */
function travel(from, to) {
  const { doc, history } = store.get();
  const target = history[from].at(-1);
  if (!target) return;
  datasetRequest.abort();
  gestureRemembered = false;
  const { tab, live } = doc.view;
  store.patch({
    doc: { ...target.doc, view: { ...target.doc.view, tab, live } },
    ui: { ...withLabels(target.labels), ...RELEASED, loading: false },
    history: { [from]: history[from].slice(0, -1), [to]: [...history[to], memory()] },
  });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");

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
