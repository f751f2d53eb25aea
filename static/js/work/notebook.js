/** In a notebook the document belongs to Python, which hands it over and takes each change back. */

import { readDocument, writeDocument } from "../share/document.js";
import { awaitDoc, replaceDoc } from "../state/history.js";
import { store } from "../state/store.js";
import { ROOT } from "../training/api.js";
import { watchAtRest } from "../ui/schedule.js";
import { toast, toastError } from "../ui/toast.js";

const STOPPED = "Python has stopped, so these changes are not sent back. Run the cell again.";

/** @param {RequestInit} request */
async function exchange(request) {
  const response = await fetch(new URL("document", ROOT), request);
  if (!response.ok) throw new Error(`Python answered with status ${response.status}.`);
  return response.text();
}

export async function startNotebook() {
  await awaitDoc(async (signal) => {
    replaceDoc(readDocument(await exchange({ signal, cache: "no-store" })));
  }).catch(toastError);
  // What stands in for a document that did not open must not replace Python's.
  if (store.get().work.arrival === 0) return;

  let sent = store.get().doc;
  let failing = false;
  const sendLatest = async () => {
    const { doc } = store.get();
    if (doc === sent || doc.lesson) return;
    try {
      const headers = { "Content-Type": "application/json" };
      await exchange({ method: "PUT", headers, body: writeDocument(doc) });
      sent = doc;
      failing = false;
    } catch {
      if (!failing) toast(STOPPED, { error: true, lasting: true });
      failing = true;
    }
  };
  let queue = Promise.resolve();
  watchAtRest(() => {
    queue = queue.then(sendLatest);
  });
}
