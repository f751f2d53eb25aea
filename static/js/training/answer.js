/**
 * The types of what /api/train sends. `schema.d.ts` is generated from the server's own schema.
 * Any number that has overflowed arrives as null.
 *
 * @typedef {import("./schema.d.ts").Snapshot & {slice?: Slice}} Snapshot the page adds the
 *   slice that it asked for
 * @typedef {{columns: number[], through: import("../state/state.js").Cell[]}} Slice
 * @typedef {import("./schema.d.ts").Machine} Machine
 * @typedef {import("./schema.d.ts").Scores} Scores
 * @typedef {import("./schema.d.ts").Plane} Plane
 * @typedef {import("./schema.d.ts").Curve} Curve
 * @typedef {import("./schema.d.ts").Projection} Projection
 * @typedef {import("./schema.d.ts").Overlap} Overlap
 */

export {};
