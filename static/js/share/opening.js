/** Opening a link, a file or earlier work. One that cannot be read changes nothing. */

import { awaitDoc, newPiece, replaceDoc } from "../state/history.js";
import { toast } from "../ui/toast.js";
import { reopen } from "../work/keeper.js";
import { readFile } from "./file.js";
import { fromFragment } from "./link.js";
import { DocumentError } from "./readers.js";

/** @import {Doc, Piece} from "../state/state.js" */

/**
 * A link is its author's work until the reader edits it.
 * @param {string} fragment
 */
export const openLink = (fragment) =>
  open("the link", async () => ({ doc: await fromFragment(fragment), piece: null }));

/** @param {File} file */
export const openFile = (file) =>
  open(`“${file.name}”`, async () => ({ doc: await readFile(file), piece: newPiece(file.name) }));

/** @param {import("../work/entry.js").Entry} entry */
export const bringBack = (entry) => open("the earlier work", async () => reopen(entry));

/**
 * @param {string} what the origin, as a message names it
 * @param {() => Promise<{doc: Doc, piece: Piece | null}>} read
 */
async function open(what, read) {
  await awaitDoc(async (signal) => {
    const { doc, piece } = await read();
    signal.throwIfAborted();
    replaceDoc(doc, { piece });
  }).catch(reportUnreadable(what));
}

/** @type {(what: string) => (error: unknown) => null} */
export const reportUnreadable = (what) => (error) => {
  if (!(error instanceof DocumentError)) throw error;
  toast(`Could not open ${what}. ${error.message}`, { error: true });
  return null;
};
