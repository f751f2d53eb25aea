/** Keeps the browser's history in step with the page, and the page with Back, Forward and reloads. */

import { OPENING_EXAMPLE } from "../controls/datasets.js";
import { bringBack, reportUnreadable } from "../share/opening.js";
import { awaitDoc, memoryOf, replaceDoc, sameStep } from "../state/history.js";
import { defaultSettings } from "../state/state.js";
import { store } from "../state/store.js";
import { formatCount } from "../ui/format.js";
import { watchAtRest } from "../ui/schedule.js";
import { fragmentFor, openFragment, stepFragment } from "./address.js";
import { loadDataset } from "./examples.js";
import { keep, pointToWork, startKeeping } from "./keeper.js";
import { follow, leaveBehind, placeOf, takeWhatWasLeft } from "./place.js";
import { bringOver } from "./released.js";
import { allEntries, put, retry } from "./shelf.js";

/**
 * @import {Doc, State} from "../state/state.js"
 * @import {Place} from "./place.js"
 */

/** @type {Doc | null} the opening example, which needs neither keeping nor an address */
let untouched = null;
/** The browser has moved, and the page is still catching up, so the history must not be written. */
let arriving = 0;

/** @param {State} state */
const placeNow = (state) => placeOf(state, state.doc === untouched);

/**
 * @param {State} state
 * @param {string} [fragment]
 */
function mark(state, fragment = location.hash) {
  try {
    history.replaceState(placeNow(state), "", location.pathname + location.search + fragment);
  } catch {
    // Browsers limit how often and how much. The work itself is in IndexedDB.
  }
}

/** Stores the work, and points the history's present entry and the address bar at it. */
async function record() {
  const state = store.get();
  const { hash } = location;
  if (state.work.arrival === 0) return;
  const bare = state.doc === untouched;
  const [fragment] = await Promise.all([bare ? "" : fragmentFor(state), keep(memoryOf(state))]);
  if (!arriving && store.get().doc === state.doc && location.hash === hash) mark(state, fragment);
}

/** @param {() => Promise<unknown>} catchUp */
async function arrive(catchUp) {
  const { arrival } = store.get().work;
  arriving += 1;
  try {
    await catchUp();
  } finally {
    arriving -= 1;
  }
  const state = store.get();
  const { lesson } = state.doc;
  if (!arriving && state.work.arrival !== arrival)
    mark(state, lesson ? stepFragment(lesson) : undefined);
}

async function openExample() {
  const { arrival } = store.get().work;
  await loadDataset(OPENING_EXAMPLE, { settings: defaultSettings });
  const { doc, work } = store.get();
  if (work.arrival !== arrival && doc.source === OPENING_EXAMPLE) untouched = doc;
}

/**
 * @param {Place} place
 * @param {boolean} first whether the page is empty, and so needs the work from before a lesson too
 * @returns {Promise<boolean>} false if there is nothing to return to
 */
async function returnTo({ shown, beforeLesson }, first) {
  let found = true;
  await awaitDoc(async (signal) => {
    const pointers = [first ? beforeLesson : null, shown];
    const memories = await Promise.all(
      pointers.map((pointer) => follow(pointer).catch(reportUnreadable("this tab's work"))),
    );
    signal.throwIfAborted();
    found = Boolean(memories[1]);
    for (const memory of memories) if (memory) replaceDoc(memory.doc, memory);
  });
  return found;
}

/** @param {PopStateEvent} event also fired when a link is pasted over the address */
function onMove({ state: place }) {
  arrive(async () => {
    if (place && (await returnTo(place, false))) return;
    await (place && !location.hash ? openExample() : openFragment(location.hash));
  });
}

/** Each step of a lesson gets an entry in the history, and so does the way out. */
function followSteps() {
  let before = store.get();
  store.watch(
    ({ doc, work }) => [doc, work],
    (_, after) => {
      const outgoing = before;
      before = after;
      if (arriving) return;
      const { lesson } = after.doc;
      const moved = !sameStep(outgoing.doc.lesson, lesson);
      if (moved) {
        mark(outgoing);
        history.pushState(null, "");
        mark(after, lesson ? stepFragment(lesson) : "");
      } else if (after.work.piece !== outgoing.work.piece) {
        // At once, since a link may be followed before the user rests.
        mark(after);
      }
    },
  );
}

/** On a shared computer the last work may be someone else's, so it is offered and not opened. */
async function offerLastWork() {
  const last = (await allEntries()).find(({ inLesson, size }) => !inLesson && size > 0);
  if (!last || store.get().doc !== untouched) return;
  const size = formatCount(last.size, "point");
  const action = { label: "Bring it back", run: () => bringBack(last) };
  pointToWork(`Your last work is kept under Share: ${last.name}, ${size}.`, action);
}

/** Opens what the tab last showed, then any new link in its address, or else the example. */
async function openFirst() {
  const { hash } = location;
  /** @type {Place | null} */
  const marked = history.state;
  const left = takeWhatWasLeft();
  const released = bringOver();
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // After Back the history's entry says what to show, and after a reload the closing page does.
  const returning = visit?.type === "back_forward" ? marked : null;
  const place = returning ?? released?.place ?? left ?? marked;
  for (const source of new Set([place, left]))
    for (const entry of source?.waiting ?? []) put(entry);

  const found = place !== null && (await returnTo(place, true));
  const ownAddress = marked !== null || hash === released?.address;
  if (!found || !ownAddress) await openFragment(hash);
  if (store.get().work.arrival > 0 || arriving > 1) return;
  await openExample();
  if (!hash) offerLastWork();
}

export async function startVisits() {
  startKeeping();
  followSteps();
  watchAtRest(record);
  addEventListener("popstate", onMove);
  // A phone may discard a hidden tab without unloading it.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return;
    retry();
    record();
  });
  addEventListener("pagehide", () => {
    const state = store.get();
    keep(memoryOf(state));
    if (state.work.arrival > 0) leaveBehind(placeNow(state));
  });
  await arrive(openFirst);
}
