/** Tuning: a cross-validated map of C and γ, and sweeps along one parameter. */

import { setView } from "../state/actions.js";
import { same, store } from "../state/store.js";
import { taskOf } from "../state/tasks.js";
import { el } from "../ui/dom.js";
import { watchTab } from "../ui/schedule.js";
import { choices, say } from "./parts.js";
import { endingOf, runButton } from "./search.js";
import { mapView } from "./tune/map.js";
import { inputsOfKind, obstacle, replacesNu, startSearch, whyInapplicable } from "./tune/search.js";
import { sweepView } from "./tune/sweep.js";

/**
 * @import {Kind} from "./tune/search.js"
 * @typedef {import("./search.js").Search<any>} Search
 */

/** Past this many points a search takes long enough that it should be asked for. */
const MOST_POINTS_UNASKED = 500;

/** @type {Record<Kind, string>} */
const KINDS = { map: "C × γ map", C: "Sweep C", gamma: "Sweep γ", epsilon: "Sweep ε" };

/** @type {Map<Kind, Search>} the latest search of each kind */
const searches = new Map();

const notice = el("p", { id: "tune-notice" });
const caveat = el("p", { id: "tune-caveat", class: "hint" });
const button = runButton("tune-run", runOrCancel);
const views = { map: mapView(), sweep: sweepView() };

/** @param {HTMLElement} element */
export function mount(element) {
  const kinds = choices(
    "Search",
    KINDS,
    (state) => state.doc.view.search,
    (search) => setView({ search }),
  );
  // One that a link or a change of settings leaves chosen stays, with the reason it cannot run.
  for (const [at, kind] of /** @type {Kind[]} */ (Object.keys(KINDS)).entries()) {
    store.watch(
      ({ doc }) => Boolean(whyInapplicable(kind, doc)) && doc.view.search !== kind,
      (hidden) => kinds.children[at].toggleAttribute("hidden", hidden),
    );
  }
  store.watch(
    ({ doc }) => taskOf(doc).hasTargets,
    (hasTargets) => kinds.toggleAttribute("hidden", !hasTargets),
  );
  const results = [views.map.element, views.sweep.element];
  element.append(
    el("div", { class: "tab-section" }, kinds, notice, results, caveat, button.element),
  );
  watchTab(
    "tune",
    ({ doc, ui }) => [doc.points, doc.settings, doc.view, ui.dark],
    (_, { doc }) => {
      for (const [kind, search] of searches) if (!isCurrent(kind)) search.cancel();
      const unasked = doc.view.live && doc.points.y.length <= MOST_POINTS_UNASKED;
      if (unasked && !obstacle(doc) && !isCurrent(doc.view.search)) run();
      draw();
    },
  );
}

/**
 * Whether the latest search of this kind is of the points and settings as they now stand.
 * @param {Kind} kind
 */
const isCurrent = (kind) => same(searches.get(kind)?.inputs, inputsOfKind(kind, store.get().doc));

function run() {
  const { doc } = store.get();
  searches.set(doc.view.search, startSearch(doc, draw));
}

/** @param {Search} search */
const progressOf = ({ answer }) => (answer ? answer.results.length / answer.count : 0);

function runOrCancel() {
  const search = searches.get(store.get().doc.view.search);
  if (search?.phase === "running") search.cancel();
  else run();
  draw();
}

function draw() {
  const { doc } = store.get();
  const kind = doc.view.search;
  const reason = obstacle(doc);
  const search = reason ? undefined : searches.get(kind);
  const view = kind === "map" ? views.map : views.sweep;
  const running = search?.phase === "running";

  button.element.hidden = Boolean(reason);
  const caveats = [
    doc.settings.nu !== null &&
      replacesNu(kind, doc) &&
      "These models do without ν, so choosing one switches ν off.",
    doc.points.weight &&
      "They are trained with the points’ weights. In a score each point counts once.",
  ];
  caveat.textContent = caveats.filter(Boolean).join(" ");
  caveat.hidden = Boolean(reason) || !caveat.textContent;
  button.show(search ? "Run again" : "Run", search && running ? progressOf(search) : null);
  notice.dataset.phase = search && isCurrent(kind) ? search.phase : "none";

  // Until a new search has its plan, the last one's picture keeps the tab from jumping.
  for (const other of Object.values(views)) {
    if (other !== view || !(search?.answer || running)) other.element.hidden = true;
  }
  view.element.classList.toggle("outdated", !search?.answer || !isCurrent(kind));
  if (search?.answer && isCurrent(kind)) {
    view.element.hidden = false;
    view.draw(search.answer, doc);
  }
  if (reason) say(notice, reason);
  else say(notice, ...report(search, view.summary));
}

/**
 * @param {Search | undefined} search
 * @param {(answer: any) => string} summary
 * @returns {[string, ("" | "good" | "warn" | "bad")?]}
 */
function report(search, summary) {
  if (!search) return ["This trains many models, so it waits until you press Run."];
  if (!isCurrent(store.get().doc.view.search))
    return ["The points or settings have changed since this was run.", "warn"];
  if (search.phase === "running") return ["Training…"];
  if (search.phase === "failed") return [search.failure, "bad"];
  const found = search.answer ? summary(search.answer) : "";
  if (search.phase === "complete") return [found];
  return [
    `${endingOf(search)} with ${Math.floor(progressOf(search) * 100)}% done. ${found}`,
    "warn",
  ];
}
