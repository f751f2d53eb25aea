/** Keeps the work in the tab's storage and in the address bar, whenever the user rests. */

import { blankDoc } from "../state.js";
import { store } from "../store.js";
import { toast } from "../toast.js";
import { readDocument, writeDocument } from "./document.js";
import { saveFile, saveText } from "./file.js";
import { toFragment } from "./link.js";
import { DocumentError } from "./readers.js";
import { isLosing, recall, remember } from "./storage.js";

/** @import {Doc} from "../state.js" */

const REST_MS = 300;

/** @type {Doc | null} */
let ownWork = null;
let warned = false;

/** The last document from outside a lesson, or null if the tab has shown nothing but lessons. */
export const workBeforeLesson = () => ownWork;

/**
 * Whether this tab put the fragment in its own address bar, so that its storage is no older.
 * @param {string} fragment
 */
export const isOwnAddress = (fragment) => fragment === recall("address");

/** The work that this tab held before it was reloaded, if any. */
export function resumeSession() {
  ownWork = recallDoc("before-lesson");
  return recallDoc("work");
}

/** @param {"work" | "before-lesson"} slot */
function recallDoc(slot) {
  const text = recall(slot);
  if (text === null) return null;
  try {
    return readDocument(text);
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    toast(`This tab's work cannot be opened. ${error.message}`, {
      error: true,
      action: { label: "Save it as a file", run: () => saveText(text) },
    });
    return null;
  }
}

/**
 * Calls back with the document once it has stood still for a moment, and never during a drag.
 * @param {(doc: Doc) => void} callback
 */
export function watchAtRest(callback) {
  let timer = 0;
  store.watch(
    (state) => (state.ui.gesturing ? null : state.doc),
    (doc) => {
      clearTimeout(timer);
      if (doc) timer = setTimeout(callback, REST_MS, doc);
    },
  );
}

/**
 * Follows the document from now on.
 * @param {boolean} fresh the page is about to load its example, which is nobody's work
 */
export function keepSession(fresh) {
  let kept = blankDoc;
  store.watch(
    (state) => state.doc,
    (doc) => {
      if (doc === blankDoc) return;
      if (doc.lesson === null) ownWork = doc;
      if (fresh && kept === blankDoc && doc.source && !doc.lesson) kept = doc;
    },
  );
  /** @param {Doc} doc */
  const keep = (doc) => {
    if (doc === kept) return false;
    kept = doc;
    keepInStorage(doc);
    return true;
  };
  watchAtRest((doc) => keep(doc) && keepInAddress(doc));
  // A phone may discard a hidden tab without unloading it.
  document.addEventListener("visibilitychange", () => {
    const { doc } = store.get();
    if (keep(doc)) keepInAddress(doc);
  });
  addEventListener("beforeunload", (event) => {
    keep(store.get().doc);
    if (isLosing()) event.preventDefault();
  });
}

/** @param {Doc} doc */
function keepInStorage(doc) {
  remember("before-lesson", doc.lesson && ownWork && writeDocument(ownWork));
  remember("work", writeDocument(doc));
  if (isLosing() && !warned) {
    toast("This browser has no room to keep your work across a reload.", {
      error: true,
      action: { label: "Save it as a file", run: () => saveFile(store.get().doc) },
    });
  }
  warned = isLosing();
}

/**
 * Work too large for a link leaves the address bare, so that it never holds an older state.
 * @param {Doc} doc
 */
async function keepInAddress(doc) {
  // A lesson shows its own short link.
  if (doc.lesson) return remember("address", null);
  const before = location.hash;
  const fragment = await toFragment(doc);
  if (doc !== store.get().doc || location.hash !== before) return;
  history.replaceState(null, "", location.pathname + location.search + (fragment ?? ""));
  remember("address", isLosing() ? null : fragment);
}
