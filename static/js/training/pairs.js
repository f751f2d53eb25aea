/** With more than two classes, each pair has a machine. They come in the order 01, 02, …, 12, … */

/** @import {Label} from "../state/state.js" */

/**
 * @param {Label[]} classes sorted
 * @returns {[Label, Label][]}
 */
export const pairsOf = (classes) =>
  classes.flatMap((first, at) =>
    classes.slice(at + 1).map((second) => /** @type {[Label, Label]} */ ([first, second])),
  );

/**
 * The index of the chosen pair's machine, or null if no pair of these classes is chosen.
 * @param {Label[]} classes
 * @param {Label[] | null} chosen
 */
export function machineOf(classes, chosen) {
  const at = pairsOf(classes).findIndex((pair) => pair.every((label) => chosen?.includes(label)));
  return at < 0 ? null : at;
}

/**
 * Whether the plane shows the vote among many classes, and no one pair's margins.
 * @param {import("../state/state.js").State} state
 */
export function showsVote({ doc, run }) {
  const classes = run.trained?.classes ?? [];
  return classes.length > 2 && machineOf(classes, doc.view.pair) === null;
}
