/** Opening a link or a file, with a way back to the work that it replaces. */

import { replaceDoc } from "../state/actions.js";
import { embedded } from "../state/boot.js";
import { isTrainedOn } from "../state/run.js";
import { store } from "../state/store.js";
import { trainFromScratch } from "../training/training.js";
import { toast } from "../ui/toast.js";
import { readDocument, writeDocument } from "./document.js";
import { discard, earlierWork, putAside } from "./earlier.js";
import { readFile } from "./file.js";
import { fromFragment } from "./link.js";
import { DocumentError } from "./readers.js";
import { isSomeonesWork, workBeforeLesson } from "./session.js";

/** @import {Doc} from "../state/state.js" */

/** @type {Doc | null} until it is edited, its link or file is a way back to it */
let lastOpened = null;

/** @param {string} fragment */
export const openLink = (fragment) => open("the link", fromFragment(fragment));

/** @param {File} file */
export const openFile = (file) => open(`“${file.name}”`, readFile(file));

/**
 * @param {string} what the origin, as a message names it
 * @param {Promise<Doc>} reading
 */
async function open(what, reading) {
  const doc = await reading.catch((error) => report(what, error));
  if (!doc) return;
  const displaced = swapIn(doc);
  lastOpened = doc;
  if (!displaced) return;
  toast(`Opened ${what}. Your earlier work is kept under Share.`, {
    action: { label: "Back to my work", run: () => bringBack(displaced) },
  });
}

/** For a page that opened on its example. On a shared computer the work may be someone else's. */
export function offerLastWork() {
  const [last] = embedded || location.hash ? [] : earlierWork();
  if (!last) return;
  toast(`Your last work is kept under Share: ${last.summary}.`, {
    action: { label: "Bring it back", run: () => bringBack(last) },
    untilEdit: true,
  });
}

/** @param {import("./earlier.js").Earlier} entry */
export function bringBack(entry) {
  try {
    const doc = readDocument(entry.text);
    discard(entry);
    swapIn(doc);
  } catch (error) {
    report("the earlier work", error);
  }
}

/**
 * @param {string} what
 * @param {unknown} error
 */
function report(what, error) {
  if (!(error instanceof DocumentError)) throw error;
  toast(`Could not open ${what}. ${error.message}`, { error: true });
  return null;
}

/**
 * @param {Doc} doc
 * @returns {import("./earlier.js").Earlier | undefined} the work put aside, if any was unsaved
 */
function swapIn(doc) {
  const present = store.get().doc;
  const incoming = writeDocument(doc);
  /** @param {Doc} work */
  const isUnsaved = (work) =>
    isSomeonesWork(work) && !isTrainedOn(lastOpened, work) && writeDocument(work) !== incoming;
  const atRisk = embedded ? [] : [...new Set([workBeforeLesson() ?? present, present])];
  const displaced = atRisk.filter(isUnsaved).map(putAside);
  replaceDoc(doc);
  // With live training off, the model of the work just replaced would stay on show.
  if (store.get().run.phase === "stale") trainFromScratch();
  return displaced[0];
}
