/** The map and the sweeps as searches: what each asks the server, and when it applies. */

import { taskOf } from "../../state/tasks.js";
import { trainRequest } from "../../training/api.js";
import { trainingOf } from "../../training/job.js";
import { SYMBOLS } from "../../ui/kernels.js";
import { inputsOf, trainingBody, whyUnsearchable } from "../requests.js";
import { Search } from "../search.js";

/**
 * @import {Doc, Settings} from "../../state/state.js"
 * @typedef {Doc["view"]["search"]} Kind
 */

/** @type {Record<Kind, (keyof Settings)[]>} what each search chooses itself */
const VARIED = {
  map: ["C", "gamma", "hard_margin"],
  C: ["C", "hard_margin"],
  gamma: ["gamma"],
  epsilon: ["epsilon"],
};

/**
 * @param {Kind} kind
 * @param {Doc} doc
 */
export const inputsOfKind = (kind, doc) => [
  kind === "map" || doc.view.pair,
  ...inputsOf(doc, replacesNu(kind, doc) ? [...VARIED[kind], "nu"] : VARIED[kind]),
];

/**
 * The map is of plain soft margins, and a sweep drops ν if ν would set the swept parameter.
 * @param {Kind} kind
 * @param {Doc} doc
 */
export const replacesNu = (kind, doc) => kind === "map" || taskOf(doc).nu.symbol === SYMBOLS[kind];

/**
 * @param {Kind} kind
 * @param {Doc} doc
 */
export function whyInapplicable(kind, doc) {
  if (kind === "epsilon" && !taskOf(doc).hasNumericTarget) {
    return "Only regression has an ε to sweep.";
  }
  return kind === "gamma" && doc.settings.kernel === "linear" ? "The linear kernel has no γ." : "";
}

/**
 * Why the search that is chosen cannot be run, if it cannot.
 * @param {Doc} doc
 */
export const obstacle = (doc) => whyUnsearchable(doc) || whyInapplicable(doc.view.search, doc);

/**
 * Starts the search that is chosen.
 * @param {Doc} doc
 * @param {() => void} onChange
 * @returns {Search<any>}
 */
export function startSearch(doc, onChange) {
  const kind = doc.view.search;
  const inputs = inputsOfKind(kind, doc);
  if (kind === "map") return new Search("api/tune", trainingBody(doc), inputs, onChange);
  const body = { ...trainRequest(doc), parameter: kind, pair: trainingOf(doc)?.pair };
  return new Search("api/sweep", body, inputs, onChange);
}
