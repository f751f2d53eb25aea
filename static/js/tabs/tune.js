/** Tuning: a cross-validated map of C and γ, and sweeps along one parameter. */

import { setView } from "../state/actions.js";
import { same, store } from "../state/store.js";
import { el, setText } from "../ui/dom.js";
import { watchTab } from "../ui/schedule.js";
import { choices, say } from "./parts.js";
import { mapView } from "./tune/map.js";
import { inputsOf, obstacle, Search, whyInapplicable } from "./tune/search.js";
import { sweepView } from "./tune/sweep.js";

/** @import {Kind} from "./tune/search.js" */

/** Past this many points a search takes long enough that it should be asked for. */
const MOST_POINTS_UNASKED = 500;

/** @type {Record<Kind, string>} */
const KINDS = { map: "C × γ map", C: "Sweep C", gamma: "Sweep γ", epsilon: "Sweep ε" };

/** @type {Map<Kind, Search>} the latest search of each kind */
const searches = new Map();

const notice = el("p", { id: "tune-notice" });
const button = el("button", { id: "tune-run", class: "button", onclick: runOrCancel });
const progress = el("progress", { "aria-label": "Share of the search done", value: 0 });
const controls = el("div", { class: "row" }, button, progress);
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
  const results = [views.map.element, views.sweep.element];
  element.append(el("div", { class: "tab-section" }, kinds, notice, results, controls));
  watchTab(
    "tune",
    ({ doc, ui }) => [doc.points, doc.settings, doc.view, ui.dark],
    (_, { doc }) => {
      for (const search of searches.values()) if (!isCurrent(search)) search.cancel();
      const unasked = doc.view.live && doc.points.y.length <= MOST_POINTS_UNASKED;
      if (unasked && !obstacle(doc) && !isCurrent(searches.get(doc.view.search))) run();
      draw();
    },
  );
}

/**
 * Whether a search is of the points and settings as they now stand.
 * @param {Search | undefined} search
 */
function isCurrent(search) {
  return search !== undefined && same(search.inputs, inputsOf(search.kind, store.get().doc));
}

function run() {
  const { doc } = store.get();
  searches.set(doc.view.search, new Search(doc.view.search, doc, draw));
}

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

  controls.hidden = Boolean(reason);
  setText(button, running ? "Cancel" : search ? "Run again" : "Run");
  progress.hidden = !running;
  progress.value = search?.progress ?? 0;
  notice.dataset.phase = isCurrent(search) ? search?.phase : "none";

  // Until a new search has its plan, the last one's picture keeps the tab from jumping.
  for (const other of Object.values(views)) {
    if (other !== view || !(search?.plan || running)) other.element.hidden = true;
  }
  view.element.classList.toggle("outdated", !search?.plan || !isCurrent(search));
  if (search?.plan) {
    view.element.hidden = false;
    view.draw(search, doc);
  }
  if (reason) say(notice, reason);
  else say(notice, ...report(search, view.summary));
}

/**
 * @param {Search | undefined} search
 * @param {(search: Search) => string} summary
 * @returns {[string, ("" | "good" | "warn" | "bad")?]}
 */
function report(search, summary) {
  if (!search) return ["This trains many models, so it waits until you press Run."];
  if (!isCurrent(search))
    return ["The points or settings have changed since this was run.", "warn"];
  if (search.phase === "running") return ["Training…"];
  if (search.phase === "failed") return [search.failure, "bad"];
  if (search.phase === "complete") return [summary(search), "good"];
  const ending = search.phase === "cancelled" ? "Cancelled" : "The server's time ran out";
  return [`${ending} with ${Math.floor(search.progress * 100)}% done. ${summary(search)}`, "warn"];
}
