/**
 * The only ways in which the document changes: an edit, a step through the undo history, and the
 * gate that every replacement passes. Each keeps `state.work` true, and work/keeper.js stores
 * whatever that says is the user's own.
 */

import { classesFor } from "./points.js";
import { store } from "./store.js";
import { taskOf } from "./tasks.js";

/**
 * @import {Doc, History, Memory, Piece, State} from "./state.js"
 * @import {Ui} from "./ui.js"
 */

const UNDO_DEPTH = 200;

/** Indices mean nothing in another document. */
export const RELEASED = { selected: null, hovered: null, held: null };

/** Whether the drag under way already has its one entry in the history. */
let gestureRemembered = false;
let expected = new AbortController();
let arrivals = 0;

/**
 * @param {string | null} [name] such as that of an imported file
 * @returns {Piece}
 */
export const newPiece = (name = null) => ({ id: randomId(), name });

export const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * @param {State} state
 * @returns {Memory}
 */
export const memoryOf = ({ doc, work }) => ({ doc, piece: work.piece, arrival: work.arrival });

/** @type {(a: Doc["lesson"], b: Doc["lesson"]) => boolean} */
export const sameStep = (a, b) => a?.id === b?.id && a?.step === b?.step;

/** @param {Doc} doc */
function brushFor({ classes }) {
  const { brush } = store.get().ui;
  return { brush: classes.includes(brush) ? brush : classes[1] };
}

/** @type {(history: History, memory: Memory) => History} */
const withMemory = ({ past }, memory) => ({
  past: [...past.slice(1 - UNDO_DEPTH), memory],
  future: [],
});

/** The history with the present as its last step. A whole drag is one step. */
function remembered() {
  const state = store.get();
  const already = state.ui.gesturing && gestureRemembered;
  gestureRemembered = true;
  return already ? state.history : withMemory(state.history, memoryOf(state));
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
 * Changes the document, as a step that can be undone. Changing its points makes it the user's own.
 * Emptying the plane ends that piece of work, so what is drawn next does not take its place.
 * @param {Partial<Doc>} changes
 * @param {Partial<Ui>} [ui]
 */
export function edit(changes, ui = {}) {
  const { doc, work } = store.get();
  const { points } = changes;
  const own = points && { piece: points.y.length > 0 ? (work.piece ?? newPiece()) : null };
  store.patch({
    doc: changes,
    work: own ?? {},
    ui: { ...brushFor({ ...doc, ...changes }), ...ui },
    history: remembered(),
  });
}

/**
 * Runs something that fetches or reads a document and then passes it to the gate. Its signal aborts
 * if another is asked for or arrives meanwhile, so the last one asked for wins.
 * @param {(signal: AbortSignal) => Promise<void>} bring
 */
export async function awaitDoc(bring) {
  expected.abort();
  expected = new AbortController();
  const { signal } = expected;
  store.patch({ ui: { loading: true } });
  try {
    await bring(signal);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    if (!signal.aborted) store.patch({ ui: { loading: false } });
  }
}

/**
 * The gate. Points that come from neither an example nor a lesson are the user's own, unless
 * `piece` says otherwise.
 * @param {Doc} incoming
 * @param {{name?: string, piece?: Piece | null}} [options] `name` is for a new piece of work
 */
export function replaceDoc(incoming, { name, piece } = {}) {
  const state = store.get();
  const { points, source, lesson } = incoming;
  const classes = taskOf(incoming).hasClasses ? classesFor(points, incoming.classes) : [-1, 1];
  const doc = classes === incoming.classes ? incoming : { ...incoming, classes };
  const own = points.y.length > 0 && !source && !lesson;
  const { history, beforeLesson } = historyAfter(state, doc);
  expected.abort();
  arrivals += 1;
  store.patch({
    doc,
    work: {
      piece: piece === undefined && own ? newPiece(name) : (piece ?? null),
      arrival: arrivals,
      beforeLesson,
    },
    ui: { ...brushFor(doc), ...RELEASED, loading: false },
    history,
  });
}

/**
 * A lesson is a detour. Each step has a history of its own, and the user's waits until the end.
 * @param {State} state
 * @param {Doc} next
 * @returns {{history: History, beforeLesson: State["work"]["beforeLesson"]}}
 */
function historyAfter(state, next) {
  const { doc, work, history } = state;
  const { beforeLesson } = work;
  const fresh = { past: [], future: [] };
  if (work.arrival === 0) return { history, beforeLesson };
  if (sameStep(doc.lesson, next.lesson)) return { history: remembered(), beforeLesson };
  if (!doc.lesson) return { history: fresh, beforeLesson: { ...memoryOf(state), history } };
  if (next.lesson || !beforeLesson) return { history: fresh, beforeLesson };
  const { history: waiting, ...before } = beforeLesson;
  return {
    history: next === before.doc ? waiting : withMemory(waiting, before),
    beforeLesson: null,
  };
}

/**
 * @param {"past" | "future"} from
 * @param {"past" | "future"} to
 */
function travel(from, to) {
  const state = store.get();
  const { doc, work, history } = state;
  const target = history[from].at(-1);
  if (!target) return;
  expected.abort();
  gestureRemembered = false;
  // The view stays, but for the parts that mean nothing with other data.
  const { range, equal, pair, slice } = target.doc.view;
  const view =
    target.arrival === work.arrival ? doc.view : { ...doc.view, range, equal, pair, slice };
  store.patch({
    doc: { ...target.doc, view },
    work: { piece: target.piece, arrival: target.arrival },
    ui: { ...brushFor(target.doc), ...RELEASED, loading: false },
    history: { [from]: history[from].slice(0, -1), [to]: [...history[to], memoryOf(state)] },
  });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");
