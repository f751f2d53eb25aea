/** Keeps the work in the browser's storage and in the address bar, whenever the user rests. */

import { isTrainedOn } from "../state/run.js";
import { blankDoc } from "../state/state.js";
import { store } from "../state/store.js";
import { watchAtRest } from "../ui/schedule.js";
import { toast } from "../ui/toast.js";
import { keepInAddress } from "./address.js";
import { readDocument, writeDocument } from "./document.js";
import { inheritSlot, keepBeyondTab } from "./earlier.js";
import { saveFile, saveText } from "./file.js";
import { DocumentError } from "./readers.js";
import { lastingStorage, tabStorage } from "./storage.js";

/** @import {Doc} from "../state/state.js" */

/** @type {Doc | null} */
let ownWork = null;
/** @type {Doc | null} what a fresh page opened on */
let example = null;
let warned = false;

/** The last document from outside a lesson, or null if the tab has shown nothing but lessons. */
export const workBeforeLesson = () => ownWork;

/** @param {Doc} doc */
export const isSomeonesWork = (doc) => doc !== blankDoc && !isTrainedOn(example, doc);

const isLosing = () => tabStorage.isLosing() || lastingStorage.isLosing();

/** The work that this tab held before it was reloaded, if any. */
export function resumeSession() {
  inheritSlot();
  ownWork = recallDoc("before-lesson");
  return recallDoc("work");
}

/** @param {"work" | "before-lesson"} slot */
function recallDoc(slot) {
  const text = tabStorage.recall(slot);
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
      if (fresh && kept === blankDoc && doc.source && !doc.lesson) kept = example = doc;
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
    // Another tab may have brought this work back, and taken it off the list.
    else keepOwnWork();
  });
  addEventListener("beforeunload", (event) => {
    if (!keep(store.get().doc)) keepOwnWork();
    if (isLosing()) event.preventDefault();
  });
}

function keepOwnWork() {
  if (ownWork && isSomeonesWork(ownWork)) keepBeyondTab(ownWork);
}

/** @param {Doc} doc */
function keepInStorage(doc) {
  tabStorage.remember("before-lesson", doc.lesson && ownWork && writeDocument(ownWork));
  tabStorage.remember("work", writeDocument(doc));
  keepOwnWork();
  if (isLosing() && !warned) {
    const remedy = tabStorage.isLosing() ? "" : " Discarding earlier work under Share makes room.";
    toast(`This browser has no room to keep your work.${remedy}`, {
      error: true,
      action: { label: "Save it as a file", run: () => saveFile(store.get().doc) },
    });
  }
  warned = isLosing();
}
