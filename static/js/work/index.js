/** Opens the page's first document, and looks after the user's work from then on. */

import { OPENING_EXAMPLE } from "../controls/datasets.js";
import { embedded, inNotebook } from "../state/boot.js";
import { store } from "../state/store.js";
import { openFragment } from "./address.js";
import { loadDataset } from "./examples.js";
import { startNotebook } from "./notebook.js";
import { startVisits } from "./visits.js";

/** The embed view opens links alone: it neither reads nor writes the viewer's work. */
async function startEmbed() {
  addEventListener("hashchange", () => openFragment(location.hash));
  await openFragment(location.hash);
  if (store.get().work.arrival === 0) await loadDataset(OPENING_EXAMPLE);
}

export const openFirstDocument = embedded ? startEmbed : inNotebook ? startNotebook : startVisits;
