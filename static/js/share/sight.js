/** What a link or a file hands to its reader. */

import { visibleRange } from "../plane/geometry.js";

/**
 * The document with all that is in sight as its box. A wide window shows more than the view's own
 * box, and a narrower one would cut that off.
 * @param {import("../state/state.js").State} state
 * @returns {import("../state/state.js").Doc}
 */
export const asSeen = (state) => ({
  ...state.doc,
  view: { ...state.doc.view, range: visibleRange(state) },
});
