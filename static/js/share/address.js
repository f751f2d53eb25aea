/** Keeps a link to the work in the address bar. */

import { store } from "../state/store.js";
import { toFragment } from "./link.js";
import { tabStorage } from "./storage.js";

/**
 * Whether this tab put the fragment in its own address bar, so that its storage is no older.
 * @param {string} fragment
 */
export const isOwnAddress = (fragment) => fragment === tabStorage.recall("address");

/**
 * Work too large for a link leaves the address bare, so that it never holds an older state.
 * @param {import("../state/state.js").Doc} doc
 */
export async function keepInAddress(doc) {
  // A lesson shows its own short link.
  if (doc.lesson) return tabStorage.remember("address", null);
  const before = location.hash;
  const fragment = await toFragment(doc);
  if (doc !== store.get().doc || location.hash !== before) return;
  history.replaceState(null, "", location.pathname + location.search + (fragment ?? ""));
  tabStorage.remember("address", tabStorage.isLosing() ? null : fragment);
}
