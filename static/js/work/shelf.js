/**
 * The user's own work in IndexedDB. An entry never changes: a newer state is written under a new
 * key, and the old key goes in the same transaction. So two tabs that go on from one entry end
 * with an entry each, and neither writes over the other's.
 */

import {
  createStore,
  delMany,
  get,
  promisifyRequest,
  values,
} from "../../vendor/idb-keyval/index.js";

/** @import {Entry} from "./entry.js" */

const shelf = createStore("svm-playground", "work");

/** Entries that the browser has not yet taken, or has refused. @type {Map<string, Entry>} */
const waiting = new Map();
/** @type {WeakSet<Entry>} */
const refused = new WeakSet();

export const waitingEntries = () => [...waiting.values()];

/** Whether an entry is in this page's memory alone. @param {Entry} entry */
export const isRefused = (entry) => waiting.has(entry.key) && refused.has(entry);

/**
 * @param {Entry} entry
 * @returns {Promise<boolean>} whether the browser has it. If not, it waits in memory.
 */
export async function put(entry) {
  const { key } = entry;
  // A state that was never stored leaves the one before it to be removed.
  const outdated = entry.replaces.flatMap((old) => [old, ...(waiting.get(old)?.replaces ?? [])]);
  entry.replaces = [...new Set(outdated)];
  for (const old of outdated) waiting.delete(old);
  waiting.set(key, entry);
  try {
    await shelf("readwrite", (entries) => {
      entries.put({ ...entry, replaces: [] }, key);
      for (const old of outdated) entries.delete(old);
      // Without this, a write that begins as the page closes is dropped.
      entries.transaction.commit();
      return promisifyRequest(entries.transaction);
    });
  } catch {
    if (!(await stored(key))) {
      refused.add(entry);
      return false;
    }
  }
  entry.replaces = [];
  waiting.delete(key);
  return true;
}

/** Tries again to store what waits. */
export const retry = () => Promise.all(waitingEntries().map(put));

/** @type {(key: string) => Promise<Entry | undefined>} */
const stored = (key) => get(key, shelf).catch(() => undefined);

/** @returns {Promise<Entry[]>} newest first */
export async function allEntries() {
  /** @type {Entry[]} */
  const kept = await values(shelf).catch(() => []);
  const covered = waitingEntries().flatMap(({ key, replaces }) => [key, ...replaces]);
  return [...waiting.values(), ...kept.filter(({ key }) => !covered.includes(key))].sort(
    (a, b) => b.time - a.time,
  );
}

/**
 * An entry, or the latest state of its piece if the work has gone on since.
 * @param {Pick<Entry, "key" | "piece">} wanted
 */
export async function find({ key, piece }) {
  const exact = waiting.get(key) ?? (await stored(key));
  return exact ?? (await allEntries()).find((entry) => entry.piece === piece);
}

/** @param {Entry} entry */
export async function discard({ key, replaces }) {
  waiting.delete(key);
  await delMany([key, ...replaces], shelf).catch(() => {});
  await retry();
}
