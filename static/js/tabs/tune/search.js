/** The map and the sweeps as searches: what each asks the server, and when it applies. */

import { taskOf } from "../../state/tasks.js";
import { trainRequest } from "../../training/api.js";
import { trainingOf } from "../../training/job.js";
import { inputsOf, trainingBody, whyUnsearchable } from "../requests.js";
import { Search } from "../search.js";

/**
 * @import {Doc, Settings} from "../../state/state.js"
 * @typedef {Doc["view"]["search"]} Kind
 */

/** @type {Record<Kind, (keyof Settings)[]>} what each search chooses itself */
const VARIED = {
  map: ["C", "gamma", "hard_margin", "nu"],
  C: ["C", "hard_margin", "nu"],
  gamma: ["gamma"],
  epsilon: ["epsilon", "nu"],
};

/**
 * @param {Kind} kind
 * @param {Doc} doc
 */
export const inputsOfKind = (kind, doc) => [
  kind === "map" || doc.view.pair,
  ...inputsOf(doc, VARIED[kind]),
];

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
